package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/runtime/schema"
)

// hostType says how a host's Go code holds the values of a type.
type hostType struct {
	code jen.Code
	// binder is the function of package kernel that binds one. With "List" it binds a slice.
	binder string
	// appender is the method of column.Builder that appends one.
	appender string
	// convert makes one from a vector's element. It is nil if that is one already.
	convert jen.Code
}

var hostTypes = map[schema.Type]hostType{
	schema.Int:         {jen.Int64(), "Int", "AppendInt", nil},
	schema.Float:       {jen.Float64(), "Float", "AppendFloat", nil},
	schema.String:      {jen.String(), "String", "AppendString", nil},
	schema.Bool:        {jen.Bool(), "Bool", "AppendBool", nil},
	schema.Timestamp:   {jen.Qual("time", "Time"), "Timestamp", "AppendTime", jen.Qual(kernelPath, "Time")},
	schema.Binary:      {jen.Index().Byte(), "Binary", "AppendBytes", jen.Index().Byte()},
	schema.IntArray:    {jen.Index().Int64(), "IntArray", "AppendInts", jen.Qual(columnPath, "IntArray")},
	schema.StringArray: {jen.Index().String(), "StringArray", "AppendStrings", jen.Qual(columnPath, "StringArray")},
}

// member is a field of a struct that hosts see.
type member struct {
	// name is the column's or parameter's, and goName the field's.
	name, goName   string
	typ            schema.Type
	nullable, list bool
}

// hostStruct names the members, and prints their struct.
func hostStruct(members []member) jen.Code {
	goNames, jsonNames := newNamespace(), map[string]bool{}
	fields := make([]jen.Code, len(members))
	for i := range members {
		m := &members[i]
		wanted := exportedName(m.name)
		m.goName = goNames.take(wanted)
		typ := hostTypes[m.typ].code
		if m.list {
			typ = jen.Index().Add(typ)
		}
		if m.nullable {
			typ = jen.Qual(qlPath, "Null").Types(typ)
		}
		tag := jsonName(m.name)
		for suffix := max(m.goName[len(wanted):], "2"); jsonNames[tag]; {
			tag += "_" + suffix
		}
		jsonNames[tag] = true
		fields[i] = jen.Id(m.goName).Add(typ).Tag(map[string]string{"json": tag})
	}
	return jen.Struct(fields...)
}
