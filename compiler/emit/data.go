package emit

import (
	"math"
	"reflect"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// constantNames lists the constants of each enumeration, in the order of their values.
var constantNames = map[reflect.Type][]string{
	reflect.TypeFor[schema.Type]():      {"", "Int", "Float", "String", "Bool", "Timestamp", "Binary", "IntArray", "StringArray"},
	reflect.TypeFor[schema.Role]():      {"Time", "Tag", "Field"},
	reflect.TypeFor[schema.Kind]():      {"Measure", "Stream"},
	reflect.TypeFor[schema.IndexType](): {"Inverted", "Skipping", "Tree", "Unspecified"},
	reflect.TypeFor[kernel.LaneOp]():    {"Counts", "Sums", "Min", "Max", "Distincts", "Collects"},
	reflect.TypeFor[kernel.StepOp](): {
		"Plus", "Minus", "Times", "Smaller", "Larger", "Quotient", "Remainder", "Over", "Abs", "Floor", "Ceil", "RoundEven", "RoundAway",
		"ReadColumn", "ReadValue", "ReadTerms", "ToFloat", "If", "Coalesce", "Passes", "Below", "Same", "Missing", "Both", "Either",
	},
	reflect.TypeFor[kernel.Origin](): {
		"FromLoop", "FromColumn", "FromTerms", "FromFormula", "FromTest", "FromBuckets", "FromKey", "FromLane", "FromMean", "FromPercentile",
	},
	reflect.TypeFor[kernel.TestOp](): {
		"IsTrue", "IsNull", "Equal", "Less", "LessOrEqual", "Greater", "GreaterOrEqual", "In", "Contains", "Like", "ILike", "Match", "TermIsTrue",
		"EqualsOther", "LessThanOther",
	},
}

// numbered holds the lists whose items other code names by number.
var numbered = map[string]bool{"Values": true, "Tests": true, "Vectors": true, "Steps": true, "Faults": true}

var eachOnALine = jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}

// functions holds the code of function fields, by their address.
type functions map[uintptr]jen.Code

func (f functions) set(field reflect.Value, code jen.Code) { f[field.Pointer()] = code }

// data prints the struct that v points to as a composite literal, without its zero fields.
func (f functions) data(v reflect.Value) jen.Code {
	return typeCode(v.Elem().Type()).Custom(eachOnALine, f.fields(v.Elem(), true)...)
}

func (f functions) fields(v reflect.Value, top bool) []jen.Code {
	var fields []jen.Code
	for field, value := range v.Fields() {
		code := f[value.Addr().Pointer()]
		switch {
		case field.Type.Kind() == reflect.Func && code != nil:
		case isZero(value) && field.Type != reflect.TypeFor[kernel.StepOp]():
			continue
		case top && field.Type.Kind() == reflect.Slice && field.Type.Elem().Kind() == reflect.Struct:
			code = f.table(value, numbered[field.Name])
		case field.Type.Kind() == reflect.Slice || field.Type.Kind() == reflect.Struct:
			code = typeCode(field.Type).Add(f.item(value))
		default:
			code = f.item(value)
		}
		fields = append(fields, jen.Id(field.Name).Op(":").Add(code))
	}
	return fields
}

// table prints a list of structs, one on each line, and may number them.
func (f functions) table(list reflect.Value, withNumbers bool) jen.Code {
	rows := make([]jen.Code, list.Len())
	for i := range rows {
		if rows[i] = f.item(list.Index(i)); withNumbers {
			rows[i] = jen.Commentf("/* %d */", i+1).Add(rows[i])
		}
	}
	return typeCode(list.Type()).Custom(eachOnALine, rows...)
}

// item prints a value whose type Go knows from its place.
func (f functions) item(v reflect.Value) jen.Code {
	switch t := v.Type(); {
	case constantNames[t] != nil:
		return jen.Qual(t.PkgPath(), constantNames[t][v.Uint()])
	case t == reflect.TypeFor[ql.Code]():
		return jen.Qual(qlPath, v.String())
	case t.Kind() == reflect.Struct:
		return jen.Values(f.fields(v, false)...)
	case t.Kind() == reflect.Slice:
		items := make([]jen.Code, v.Len())
		for i := range items {
			items[i] = f.item(v.Index(i))
		}
		return jen.Values(items...)
	case v.CanInt():
		return number(v.Int()).code
	case v.CanFloat():
		return float(v.Float()).code
	}
	return jen.Lit(v.Interface())
}

func typeCode(t reflect.Type) *jen.Statement {
	switch {
	case t.Kind() == reflect.Slice:
		return jen.Index().Add(typeCode(t.Elem()))
	case t.PkgPath() == "":
		return jen.Id(t.Name())
	}
	return jen.Qual(t.PkgPath(), t.Name())
}

// isZero is reflect's, except that a negative zero is not one.
func isZero(v reflect.Value) bool {
	if v.Kind() != reflect.Struct {
		return v.IsZero() && (!v.CanFloat() || !math.Signbit(v.Float()))
	}
	for _, field := range v.Fields() {
		if !isZero(field) {
			return false
		}
	}
	return true
}
