package syntax

import (
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

// Expr is a pointer to one of the node types of this file. No tree is deeper than
// a small multiple of MaxNesting, even after Arith.Resolve, so a walk may recurse.
type Expr interface {
	Range() Span
}

// Op is an operator.
type Op uint8

// The operators.
const (
	Or Op = iota + 1
	And
	Not
	Equal
	NotEqual
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	Concat
	Add
	Subtract
	Multiply
	Divide
	Remainder
	Negate
)

var opNames = [...]string{"", "OR", "AND", "NOT", "=", "!=", "<", "<=", ">", ">=", "||", "+", "-", "*", "/", "%", "-"}

// String returns the operator as BydbQL spells it.
func (o Op) String() string { return opNames[o] }

// Int is an integer literal. A sign just before it is part of it.
type Int struct {
	Span
	Value int64
}

// Float is a finite literal with a point or an exponent. A sign just before it is part of it.
type Float struct {
	Span
	Value float64
}

// Bool is TRUE or FALSE. Neither word is reserved, so it is the column Word if
// the schema has one.
type Bool struct {
	Span
	Value bool
	Word  string
}

// Null is the word NULL.
type Null struct{ Span }

// String is quoted text with no :: after it. Its place and Quote decide whether
// it is a string or a column's name.
type String struct {
	Span
	// Value is decoded. Through \x escapes it may be invalid UTF-8.
	Value string
	// Quote is ' or ".
	Quote byte
}

// Column is a bare name, dots included, or any name before ::TAG or ::FIELD.
// It may be "time" in any letter case.
type Column struct {
	Span
	Name string
	// Quote is ', " or 0. A quoted Column always has a Role.
	Quote byte
	// Role is schema.Tag or schema.Field if HasRole is set.
	Role    schema.Role
	HasRole bool
}

// Param is ? or @name.
type Param struct {
	Span
	// Name has no @, and is empty for a ?.
	Name string
	// Position counts the statement's ? marks from 1. It is 0 for an @name.
	Position int
}

// Star is the * of SELECT * or COUNT(*).
type Star struct{ Span }

// Paren is an expression in parentheses.
type Paren struct {
	Span
	X Expr
}

// Unary is Not or Negate.
type Unary struct {
	Span
	Op Op
	X  Expr
}

// Binary is a comparison or arithmetic.
type Binary struct {
	Span
	Op          Op
	Left, Right Expr
}

// Chain is two or more operands joined by one of Or, And and Concat.
type Chain struct {
	Span
	Op       Op
	Operands []Expr
}

// Arith is arithmetic in which a - or * without spaces, as in a-b, may be part
// of a column's name. Only a schema can settle its shape: call Resolve.
// All other arithmetic is parsed straight to Binary nodes.
type Arith struct {
	Span
	source   *diag.File
	operands []Expr
	// ops[i] stands between operands i and i+1.
	ops []Op
}

// IsNull is "X IS [NOT] NULL".
type IsNull struct {
	Span
	X   Expr
	Not bool
}

// In is "X [NOT] IN (List)". List may be empty.
type In struct {
	Span
	X    Expr
	Not  bool
	List []Expr
}

// Between is "X [NOT] BETWEEN Low AND High".
type Between struct {
	Span
	X         Expr
	Not       bool
	Low, High Expr
}

// Like is "X [NOT] LIKE|ILIKE Pattern [ESCAPE Escape]". The grammar takes any
// operand in each place, so that the checker can say what is wrong with it.
type Like struct {
	Span
	X Expr
	// Fold is set for ILIKE.
	Not, Fold bool
	// Escape is nil if absent.
	Pattern, Escape Expr
}

// Contains is "X [NOT] CONTAINS v" or "X [NOT] CONTAINS (v, ...)", or the same with HAVING.
type Contains struct {
	Span
	X   Expr
	Not bool
	// Values may be empty. Listed is set if they are in parentheses.
	Values []Expr
	Listed bool
}

// Match is "X MATCH(v | (v, ...) [, Analyzer [, Operator]])".
type Match struct {
	Span
	X Expr
	// Listed is set if Values are in parentheses of their own.
	Values []Expr
	Listed bool
	// Analyzer and Operator are nil if absent. Their values are not checked here.
	Analyzer, Operator *String
}

// Case is a CASE expression. Operand is nil in the searched form, and Else if absent.
type Case struct {
	Span
	Operand Expr
	Whens   []When
	Else    Expr
}

// When is one arm of a Case.
type When struct{ Condition, Result Expr }

// Cast is CAST or TRY_CAST.
type Cast struct {
	Span
	X    Expr
	Type schema.Type
	Try  bool
}

// Call is a call of any function or aggregate, COALESCE included.
type Call struct {
	Span
	// Name is as written, in any letter case, and may be no known function.
	Name     Name
	Distinct bool
	// Args is one *Star for f(*).
	Args []Expr
	// Filter is the condition of FILTER (WHERE ...), or nil.
	Filter Expr
}
