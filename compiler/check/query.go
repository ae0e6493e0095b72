package check

import "github.com/qlc/qlc/runtime/schema"

// Returns is the shape of a generated function's result.
type Returns uint8

// The shapes that a "-- name:" comment can ask for.
const (
	Many Returns = iota
	One
	Iter
)

// Query is a checked query in plain SQL terms: BanyanDB's own forms, the TIME
// clause, ordinals, aliases and * have all been rewritten. It is immutable.
type Query struct {
	// Name is an exported Go identifier.
	Name    string
	Returns Returns
	// Doc holds the comment lines after the name, and Text the statement as written.
	Doc  []string
	Text string

	// Tables holds the queried table of each group. They share a kind and a name.
	Tables []*schema.Table
	Stages []string
	// Columns lists the time and then each column that an expression reads. One
	// that is nullable or absent in any group is nullable here.
	Columns []schema.Column
	// Params is in order of first appearance.
	Params []Param

	// Where is nil if every row passes.
	Where *Expr

	// Grouped is true with GROUP BY, an aggregate, HAVING or DISTINCT. Having,
	// Outputs and Order then read Key and Aggregate expressions, never a Column.
	Grouped bool
	// Keys and Aggregates hold no repeats.
	Keys       []*Expr
	Aggregates []Call
	Having     *Expr

	Outputs []Output
	// Distinct is SELECT DISTINCT over groups, and Order then holds only outputs.
	// Over rows, DISTINCT becomes a grouping by the outputs and this is false.
	Distinct bool
	// Order is what the query asks for, without the default order and tie-breaks.
	Order []Order
	// Limit and Offset are nil, or an INT Literal or Param that is not nullable.
	Limit, Offset *Expr
	// Trace is WITH QUERY_TRACE.
	Trace bool
}

// Param is a parameter.
type Param struct {
	// Name is the @name, or the name taken from the context of a ?. Names are distinct.
	Name string
	// Position counts the query's ? marks from 1. It is 0 for an @name.
	Position int
	// Type is that of the value, or of each element if List is set.
	Type           schema.Type
	Nullable, List bool
}

// Output is a result column.
type Output struct {
	// Name is the alias, else the column's name, else the text. It may repeat.
	Name string
	Expr *Expr
}

// Order is one sort key.
type Order struct {
	Expr             *Expr
	Desc, NullsFirst bool
}

// Func is an aggregate function.
type Func uint8

// The aggregate functions.
const (
	// Count counts rows if Arg is nil.
	Count Func = iota
	CountDistinct
	// Sum takes INT or FLOAT and keeps the type.
	Sum
	// Avg takes INT or FLOAT and gives FLOAT.
	Avg
	// TruncatedAvg takes INT and gives INT: the mean in BanyanDB's own form.
	TruncatedAvg
	Min
	Max
	// Percentile takes INT or FLOAT and gives FLOAT.
	Percentile
)

// Call is a call of an aggregate function.
type Call struct {
	Func Func
	// Filter is nil without FILTER. Arg is evaluated only for rows that pass it.
	Arg, Filter *Expr
	// Fraction is PERCENTILE's: a FLOAT Literal or Param that is not nullable.
	Fraction *Expr
	// Result is the Aggregate expression that reads this call.
	Result *Expr
}
