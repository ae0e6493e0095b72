// Package schema describes tables: their columns, types and index rules.
// The compiler and the runtime share this one model.
package schema

import "slices"

// Type is the type of a column, a parameter or an expression.
type Type uint8

// The types of BydbQL. The zero Type is not a type.
const (
	Int Type = iota + 1
	Float
	String
	Bool
	Timestamp
	Binary
	IntArray
	StringArray
)

var typeNames = [...]string{"", "INT", "FLOAT", "STRING", "BOOL", "TIMESTAMP", "BINARY", "INT_ARRAY", "STRING_ARRAY"}

// String returns the type as BydbQL spells it.
func (t Type) String() string {
	if int(t) >= len(typeNames) {
		return ""
	}
	return typeNames[t]
}

// TypeNamed returns the type with the given upper-case name.
func TypeNamed(name string) (Type, bool) {
	i := slices.Index(typeNames[:], name)
	return Type(max(i, 0)), i > 0
}

// IsArray reports whether t is INT_ARRAY or STRING_ARRAY.
func (t Type) IsArray() bool { return t == IntArray || t == StringArray }

// IsTerm reports whether values of t are held as byte strings in a dictionary.
func (t Type) IsTerm() bool { return t == String || t == Binary || t.IsArray() }

// Role tells a tag from a field of the same name.
type Role uint8

// The roles of a column.
const (
	Time Role = iota
	Tag
	Field
)

// String returns the role as BydbQL spells it.
func (r Role) String() string { return [...]string{"TIME", "TAG", "FIELD"}[r] }

// Column is a tag, a field or a table's time. Name and Role identify it.
type Column struct {
	Name    string
	Role    Role
	Type    Type
	NotNull bool
}

// TimeColumn returns the column that every table has.
func TimeColumn() Column { return Column{Name: "time", Role: Time, Type: Timestamp, NotNull: true} }

// Kind is the kind of a table.
type Kind uint8

// The kinds of table that qlc can query.
const (
	Measure Kind = iota
	Stream
)

// String returns the kind as BydbQL spells it.
func (k Kind) String() string { return [...]string{"MEASURE", "STREAM"}[k] }

// Table is one measure or stream in one group. Treat it as immutable once shared.
type Table struct {
	Kind  Kind
	Group string
	Name  string
	// Columns holds the tags and fields in schema order. Time is implied.
	Columns []Column
	// Indexes holds the rules bound to the table. INDEXED declares an
	// inverted rule named after its tag.
	Indexes []Index
	// Entity names the tags that identify a series on BanyanDB.
	Entity []string
}

// Find returns the position in Columns of the column with this name and role, or -1.
//
//go:noinline
func (t *Table) Find(name string, role Role) int {
	for i := range t.Columns {
		if c := &t.Columns[i]; c.Role == role && c.Name == name {
			return i
		}
	}
	return -1
}

// FullName returns "group.name".
//
//go:noinline
func (t *Table) FullName() string { return t.Group + "." + t.Name }
