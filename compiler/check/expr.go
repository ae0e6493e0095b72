package check

import (
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Expr is a typed expression. Within a Query, equal expressions are one pointer,
// so expressions form a graph: a walk must remember what it has visited.
type Expr struct {
	Op   Op
	Type schema.Type
	// Nullable is false only if no row can make the expression NULL.
	Nullable bool
	// Fails is true if this operator can raise an error, and CanFail if it or any
	// operand can. Both follow from operators, literals and types alone.
	Fails, CanFail bool
	Args           []*Expr
	// Index and Value mean what Op says.
	Index int
	Value ql.Value
	// Text is the first occurrence as written, shortened if long, and Pos is its
	// "file:line:column", with the file's base name. Errors quote them.
	Text, Pos string

	// id numbers the expressions of a query, and span is the first occurrence.
	id   uint32
	span diag.Span
	// aggregates says that this is an Aggregate or has one among its operands.
	aggregates bool
}

// Op is the operator of an Expr. Operands have the operator's own type unless
// noted, since the checker writes every implicit conversion as a Cast. A NULL
// operand gives NULL unless noted.
type Op uint8

// The operators.
const (
	// Literal is Value. A NULL has the type that its context needs.
	Literal Op = iota
	// Now is the execution's "now" plus Value.Int nanoseconds.
	Now
	// Parameter, Column, Key and Aggregate read the element at Index of the
	// Query's Params, Columns, Keys and Aggregates.
	Parameter
	Column
	Key
	Aggregate
	// List is a list of literals in Value's Ints, Floats or Texts, with the type of
	// its elements. Value.Null is set if it also held a NULL.
	List

	Negate
	Add
	Subtract
	Multiply
	Divide
	Remainder
	// Concat has two operands or more.
	Concat

	// Equal to GreaterOrEqual compare two values of one type, or an INT and a FLOAT.
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual

	// And and Or have two operands or more, none of the same operator.
	And
	Or
	Not
	// IsNull is never NULL.
	IsNull
	// In tests Args[0] against Args[1], a List or a list Parameter of the same type.
	// With an empty list it is FALSE, even for NULL.
	In
	// Contains tests an array or scalar, Args[0], against Args[1:]. Each is a List, or
	// a Parameter (list or not), of the element type. It is never NULL.
	Contains
	// Like and ILike test Args[0], a Column or a Key that is one, against Args[1], a
	// Literal or Parameter. Value.Text is the escape, or empty for none.
	Like
	ILike
	// MatchAny and MatchAll search Args[0], as for Like, for the tokens of Args[1:], as
	// for Contains. Value.Text names their analyzer, or is empty for the index's own.
	MatchAny
	MatchAll

	// Case holds pairs of condition and result, and then always an ELSE.
	Case
	Coalesce
	// NullIf is Args[0], or NULL if it equals Args[1]. They compare as for Equal.
	NullIf
	// Least and Greatest skip NULLs.
	Least
	Greatest
	// Cast and TryCast convert from another type: between any two of INT, FLOAT and
	// STRING; BOOL and TIMESTAMP to and from INT and STRING; STRING to and from BINARY.
	// A TryCast that cannot fail is a Cast.
	Cast
	TryCast

	Abs
	// Floor and Ceil take FLOAT. Of an INT they are the INT itself.
	Floor
	Ceil
	// Round takes an INT or FLOAT and always the digits, an INT.
	Round
	Lower
	Upper
	// Length takes a STRING.
	Length
	// Substring takes a STRING and one or two INTs.
	Substring
	// TimeBucket floors Args[0] to a width of Value.Int nanoseconds. Value.Text is the
	// zone, or empty.
	TimeBucket

	// Tuple packs operands of any type, NULLs too, into a BINARY that orders as they
	// do. Member reads operand Index of the Tuple that gave Args[0], and Value.Ints
	// holds that Tuple's operand types. With Min and Max they pick a group's first row.
	Tuple
	Member
)
