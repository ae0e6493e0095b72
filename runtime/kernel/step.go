package kernel

import "github.com/qlc/qlc/runtime/simd"

// A formula is arithmetic and logic on columns of numbers, written as a tree of steps. Where a
// segment's minima and maxima prove that no step overflows, each takes one vector primitive, and
// together they stand in for the generated loop.

// StepID numbers a Plan's Steps from 1. Zero is none.
type StepID int

// Step is a number, or a condition that says in which rows it is TRUE. Its operands come
// before it among the Plan's Steps, and no other step has them.
type Step struct {
	Op         StepOp
	IsFloat    bool
	When, A, B StepID
	// Not makes Below, Same or Missing test for FALSE.
	Not    bool
	Column int
	Value  ValueID
	// Vector is the FromTerms vector of ReadTerms.
	Vector VectorID
	Filter []Filter
	// ZeroFault is raised by a divisor of zero.
	ZeroFault Fault
}

// StepOp is the operator of a Step.
type StepOp uint8

// The operators of arithmetic, on A and any B.
const (
	Plus      = StepOp(simd.Plus)
	Minus     = StepOp(simd.Minus)
	Times     = StepOp(simd.Times)
	Smaller   = StepOp(simd.Smaller)
	Larger    = StepOp(simd.Larger)
	Quotient  = StepOp(simd.Quotient)
	Remainder = StepOp(simd.Remainder)
	Over      = StepOp(simd.Over)
	Abs       = StepOp(simd.Abs)
	Floor     = StepOp(simd.Floor)
	Ceil      = StepOp(simd.Ceil)
	RoundEven = StepOp(simd.RoundEven)
	RoundAway = StepOp(simd.RoundAway)
)

// The other numbers, and then the conditions.
const (
	ReadColumn = RoundAway + 1 + iota
	ReadValue
	// ReadTerms looks up what Vector holds for the term of each row of Column.
	ReadTerms
	ToFloat
	// If is A where When is TRUE, and Coalesce where A is not NULL. Elsewhere they are B.
	If
	Coalesce

	// Passes is TRUE in the rows that pass Filter.
	Passes
	// Below and Same compare the numbers A and B, and Missing says that A is NULL.
	Below
	Same
	Missing
	// Both and Either join the conditions A and B. Only the rows that A leaves open need B.
	Both
	Either
)

func (p *Plan) step(id StepID) *Step { return &p.Steps[id-1] }
