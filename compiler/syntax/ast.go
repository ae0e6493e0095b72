// Package syntax parses BydbQL into a tree with byte spans. It knows no schema,
// so the tree keeps every detail of spelling that a schema can give a meaning to.
package syntax

import (
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

// Span is embedded in every node. It is the zero Span where a part is absent.
type Span = diag.Span

// File is a parsed .ql file. Statements with a syntax error are left out.
type File struct {
	// Source holds the decoded text that spans refer to.
	Source  *diag.File
	Creates []*Create
	Queries []*Query
}

// Name is the name of a table, group, stage, alias or declared column.
type Name struct {
	Span
	// Text has no quotes or escapes.
	Text string
}

// Kind is the word before a table's name.
type Kind uint8

// The kinds of table. AnyKind means that the word was left out.
const (
	AnyKind Kind = iota
	Measure
	Stream
	Trace
	Property
)

// String returns the kind as BydbQL spells it.
func (k Kind) String() string { return [...]string{"", "MEASURE", "STREAM", "TRACE", "PROPERTY"}[k] }

// Create is CREATE MEASURE or CREATE STREAM.
type Create struct {
	Span
	Kind    schema.Kind
	Name    Name
	Groups  []Name
	Columns []ColumnDef
	Entity  []Name
}

// ColumnDef declares a tag or a field.
type ColumnDef struct {
	Span
	Role             schema.Role
	Name             Name
	Type             schema.Type
	NotNull, Indexed bool
	// Analyzer is nil without ANALYZER. Its value is not checked here.
	Analyzer *String
}

// Returns is the word after a query's name.
type Returns uint8

// The shapes of a result. Many is the default.
const (
	Many Returns = iota
	One
	Iter
)

// Header is what the comments before a query say.
type Header struct {
	// Name is nil without a "-- name:" comment. It is an exported Go identifier.
	Name    *Name
	Returns Returns
	// Doc holds the comment lines after the name, without their markers.
	Doc []string
	// Declared holds the "-- param:" comments.
	Declared []ParamDecl
}

// ParamDecl is "-- param: name TYPE [NULL]".
type ParamDecl struct {
	Span
	// Name has no @. For a ? it is the derived name or the position, such as "1".
	Name     Name
	Type     schema.Type
	Nullable bool
}

// Query is SELECT or SHOW TOP. Its span leaves out the Header and the semicolon.
type Query struct {
	Span
	Header
	// Show is set for SHOW TOP, which has a Top without a Field, and no Items.
	Show     bool
	Distinct bool
	Top      *Top
	// Items is empty for SELECT (), and may be empty after a Top.
	Items []Item
	From  From
	Time  *TimeClause
	// Where, Having, Limit and Offset are nil if absent.
	Where   Expr
	GroupBy []Expr
	Having  Expr
	// AggregateBy is the function of SHOW TOP, or nil.
	AggregateBy *Name
	OrderBy     []Order
	// Limit and Offset are each an *Int, which may be negative, or a *Param.
	Limit, Offset Expr
	// Trace is WITH QUERY_TRACE.
	Trace bool
	// Params lists every ? and @name in order of appearance, repeats included.
	Params []*Param
}

// Top is "TOP n field [ASC|DESC]".
type Top struct {
	Span
	// Count is an *Int or a *Param.
	Count     Expr
	Field     Expr
	Direction Direction
}

// Item is one entry of the select list. For *, which stands alone, Expr is a *Star.
type Item struct {
	Span
	Expr  Expr
	Alias *Name
}

// From is the FROM clause.
type From struct {
	Span
	Kind           Kind
	Name           Name
	Groups, Stages []Name
}

// TimeClause is "TIME op Value" or "TIME BETWEEN Value AND End".
// Each bound is a *String in either quote, an *Int or a *Param.
type TimeClause struct {
	Span
	// Op is a comparison other than NotEqual. With BETWEEN it is GreaterOrEqual.
	Op Op
	// End is nil without BETWEEN.
	Value, End Expr
}

// Direction is ASC or DESC.
type Direction uint8

// The directions. NoDirection means that the word was left out.
const (
	NoDirection Direction = iota
	Asc
	Desc
)

// Order is one key of ORDER BY.
type Order struct {
	Span
	// Expr is nil for a bare "ORDER BY ASC|DESC", which is then the only key.
	Expr       Expr
	Direction  Direction
	NullsFirst bool
}
