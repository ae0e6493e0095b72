// Package pages decodes the columns of a Parquet file, a page at a time.
package pages

import (
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/qlc/qlc/runtime/schema"
)

// meaning is what a column's stored values stand for.
type meaning uint8

const (
	plain meaning = iota
	unsigned
	instant // ticks since 1970
	legacyInstant
	clock // ticks since midnight
	decimal
	uuid
)

// Leaf is one column of values. The members of a struct are named outer.inner.
type Leaf struct {
	Name string
	// Type is that of the values, or of a list's elements.
	Type schema.Type
	// Refusal says what the column is, if it cannot be loaded.
	Refusal string
	// Chunk is the column's position in each row group.
	Chunk int
	List  bool
	// Wall is set for times that have no zone.
	Wall bool

	kind    parquet.Kind
	meaning meaning
	tick    int64 // in nanoseconds
	scale   int
	// defined is the definition level of a value, and element that of a list's element, which may be NULL.
	defined, element byte
}

// Leaves lists the columns of a file.
func Leaves(file *parquet.File) []*Leaf {
	var leaves []*Leaf
	for _, c := range file.Root().Columns() {
		leaves = collect(leaves, c)
	}
	return leaves
}

func collect(leaves []*Leaf, c *parquet.Column) []*Leaf {
	leaf := &Leaf{Name: strings.Join(c.Path(), ".")}
	repeated := c
	if members := c.Columns(); !c.Repeated() && len(members) == 1 && members[0].Repeated() && c.Type().LogicalType() != nil {
		repeated = members[0]
	}
	if repeated.Repeated() {
		if c = repeated; len(c.Columns()) == 1 {
			c = c.Columns()[0]
		}
		if !c.Leaf() || c.MaxRepetitionLevel() > 1 {
			leaf.Type, leaf.Refusal = schema.String, "a map, or a list of lists or structs"
			return append(leaves, leaf)
		}
		leaf.List, leaf.element = true, byte(repeated.MaxDefinitionLevel())
	}
	if !c.Leaf() {
		for _, member := range c.Columns() {
			leaves = collect(leaves, member)
		}
		return leaves
	}
	leaf.Chunk, leaf.defined = c.Index(), byte(c.MaxDefinitionLevel())
	leaf.describe(c.Type())
	return append(leaves, leaf)
}

var storedTypes = map[parquet.Kind]schema.Type{
	parquet.Boolean: schema.Bool, parquet.Int32: schema.Int, parquet.Int64: schema.Int, parquet.Int96: schema.Timestamp,
	parquet.Float: schema.Float, parquet.Double: schema.Float, parquet.ByteArray: schema.Binary, parquet.FixedLenByteArray: schema.Binary,
}

func (l *Leaf) describe(t parquet.Type) {
	if l.kind, l.Type = t.Kind(), storedTypes[t.Kind()]; l.kind == parquet.Int96 {
		l.meaning = legacyInstant
	}
	if t.LogicalType() == nil {
		return
	}
	switch logical := t.LogicalType().Value.(type) {
	case *format.StringType, *format.EnumType, *format.JsonType:
		l.Type = schema.String
	case *format.NullType:
		l.Type = 0
	case *format.UUIDType:
		l.Type, l.meaning = schema.String, uuid
	case *format.IntType:
		if !logical.IsSigned {
			l.meaning = unsigned
		}
	case *format.DateType:
		l.Type, l.meaning, l.tick, l.Wall = schema.Timestamp, instant, 24*3600*1e9, true
	case *format.TimestampType:
		l.Type, l.meaning, l.tick, l.Wall = schema.Timestamp, instant, int64(logical.Unit.Value.Duration()), !logical.IsAdjustedToUTC
	case *format.TimeType:
		l.Type, l.meaning, l.tick = schema.String, clock, int64(logical.Unit.Value.Duration())
	case *format.DecimalType:
		if l.Type, l.meaning, l.scale = schema.Float, decimal, int(logical.Scale); l.scale == 0 {
			l.Type = schema.Int
		} else if l.scale < 0 || l.scale > 300 {
			l.Refusal = "a decimal with an impossible scale"
		}
	}
}

// Direct reports whether a column's Values can be appended to a column of type t
// as they are. Those of any other go by way of their text.
func (l *Leaf) Direct(t schema.Type) bool {
	switch {
	case l.List || l.meaning == clock || l.meaning == uuid:
		return false
	case l.Type == schema.String:
		return t == schema.String || t == schema.Binary
	}
	return t == l.Type
}
