package api

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Types is indexed by schema.Role, and then by the values of ColumnType.
var Types = [...][]schema.Type{
	schema.Tag:   {0, schema.String, schema.Int, schema.StringArray, schema.IntArray, schema.Binary, schema.Timestamp},
	schema.Field: {0, schema.String, schema.Int, schema.Binary, schema.Float},
}

// A value is a message with one field, whose number gives the type.
var valueTypes = [...][]schema.Type{
	schema.Tag:   {0, 0, schema.String, schema.StringArray, schema.Int, schema.IntArray, schema.Binary, schema.Timestamp},
	schema.Field: {0, 0, schema.String, schema.Int, schema.Binary, schema.Float},
}

const valueNull = 1

// Encode returns v as the value of a tag or field, whose type BanyanDB must have.
func Encode(role schema.Role, t schema.Type, v ql.Value) wire.Message {
	m, n := wire.New(), wire.Number(slices.Index(valueTypes[role], t))
	switch {
	case v.Null:
		return m.Int(valueNull, 0)
	case t == schema.Int:
		return m.Sub(n, wire.New().Int(Only, v.Int))
	case t == schema.Float:
		return m.Sub(n, wire.New().Float(Only, v.Float))
	case t == schema.String:
		return m.Sub(n, wire.New().Text(Only, v.Text))
	case t == schema.Timestamp:
		return m.Time(n, v.Int)
	case t == schema.IntArray:
		return m.Sub(n, wire.New().Ints(Only, column.IntArray(v.Text)))
	case t == schema.StringArray:
		return m.Sub(n, wire.New().Text(Only, column.StringArray(v.Text)...))
	}
	return m.Text(n, v.Text)
}

// Value is a decoded tag or field. The zero Value is NULL.
type Value struct {
	Type schema.Type
	// Int holds an INT, a TIMESTAMP, or the bits of a FLOAT.
	Int int64
	// Term holds the other types. It shares the message's memory, or the Decoder's
	// until its next array.
	Term []byte
}

// Owned returns a copy of v that shares no memory.
func (v Value) Owned() ql.Value {
	if v.Type == schema.Float {
		return ql.Value{Float: math.Float64frombits(uint64(v.Int))}
	}
	return ql.Value{Null: v.Type == 0, Int: v.Int, Text: string(v.Term)}
}

// Decoder reads values.
type Decoder struct {
	wire.Parser
	term []byte
	ints []int64
}

// Value decodes the value of a tag or field.
func (d *Decoder) Value(role schema.Role, m wire.Message) (v Value) {
	if len(m) == 0 {
		return v
	}
	field, _ := d.Next(m)
	if int(field.Number) >= len(valueTypes[role]) {
		d.Damaged = true
		return v
	}
	switch v.Type = valueTypes[role][field.Number]; v.Type {
	case schema.Int, schema.Float:
		v.Int = d.Int(field.Sub, Only)
	case schema.String:
		v.Term = d.Get(field.Sub, Only).Sub
	case schema.Binary:
		v.Term = field.Sub
	case schema.Timestamp:
		v.Int = d.Time(field.Sub)
	case schema.IntArray, schema.StringArray:
		v.Term = d.array(v.Type, field.Sub)
	}
	return v
}

func (d *Decoder) array(t schema.Type, list wire.Message) []byte {
	d.term = d.term[:0]
	if t == schema.StringArray {
		for element := range d.Each(list, Only) {
			d.term = column.AppendStringElement(d.term, string(element))
		}
		return d.term
	}
	d.ints = d.Ints(d.ints[:0], list, Only)
	for _, element := range d.ints {
		d.term = column.AppendIntElement(d.term, element)
	}
	return d.term
}

// Named returns the identity of a schema object.
func Named(group, name string) wire.Message {
	return wire.New().Text(IdentityGroup, group).Text(IdentityName, name)
}
