// Package kernel is what generated queries call. Hosts need not name it, and it
// changes with the compiler: regenerate after an upgrade.
//
// A generated query is a Plan and a few loops. The Plan numbers the query's
// vectors, each holding one value for every selected row of a Block. The runtime
// fills those that come from columns, tests and groups; a generated loop fills
// the rest. A vector is made when first asked for.
package kernel

import (
	"slices"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// RunGoGenerateForABI2 is named by generated code, so that code made for another
// version of this package does not compile.
const RunGoGenerateForABI2 = true

// Plan is the immutable description of one query.
type Plan struct {
	Name, Fingerprint string

	Kind           schema.Kind
	Table          string
	Groups, Stages []string
	Columns        []schema.Column
	// Indexes lists the indexes that the live schema must have.
	Indexes []Index

	// Values lists what is fixed for an execution. The parameters come first.
	Values  []Value
	Tests   []Test
	Vectors []Vector
	Steps   []Step
	Faults  []FaultInfo

	// Filter is the part of WHERE that masks can decide, and Residual the rest.
	Filter          []Filter
	Residual        VectorID
	ResidualCanFail bool
	// Unfailing, if it has a filter, replaces those three in an execution in which no value fails.
	Unfailing Where

	Grouped bool
	Keys    []VectorID
	// Lanes make up a group's state. The first counts its rows.
	Lanes []Lane
	// Accumulate adds a block's rows to the fixed-size lanes, if there are keys.
	// Without keys, the runtime reduces each lane's vector.
	Accumulate Loop
	// CountsRows is false if the first lane only shows that a group exists.
	CountsRows bool
	Having     VectorID
	// Demands lists conjuncts of Having. It is empty if anything else could fail before a group is dropped.
	Demands []Demand

	// Outputs lists the result's vectors, and then those that only order it.
	Outputs []VectorID
	// Order includes the tie-breaks. It is empty if any order will do.
	Order []Order
	// Distinct drops repeated rows. Order then names every output.
	Distinct      bool
	Limit, Offset ValueID
}

// Where is WHERE as a Plan holds it.
type Where struct {
	Filter          []Filter
	Residual        VectorID
	ResidualCanFail bool
}

// Demand is a Test of a column of numbers, but applied to a group's MIN or MAX of it or, if Summed, its SUM.
type Demand struct {
	Test   TestID
	Summed bool
	// Then is applied to that, in order, before the test.
	Then []Arithmetic
}

// Arithmetic is one INT operation with a literal: the field that is not zero. All but Plus are positive.
type Arithmetic struct{ Plus, Times, Over, Modulo int64 }

// Index is an index that a query relies on.
type Index struct {
	Tag string
	// Analyzer is that which MATCH was compiled against. It is empty for LIKE.
	Analyzer string
}

// VectorID numbers a Plan's Vectors from 1. Zero is none.
type VectorID int

// ValueID numbers a Plan's Values from 1. Zero is none.
type ValueID int

// TestID numbers a Plan's Tests from 1. Zero is none.
type TestID int

// Fault numbers a Plan's Faults from 1. Zero is success.
type Fault int32

// FaultInfo is an error that a query can raise.
type FaultInfo struct {
	Code    ql.Code
	Message string
}

// Loop is a generated loop over the rows of a block.
type Loop func(b *Block) Fault

// Value is a parameter, a literal, a time relative to "now" or an expression of those.
type Value struct {
	// Param is the name of a parameter.
	Param string
	Type  schema.Type
	// Nullable and List describe a parameter.
	Nullable, List bool
	// Bound marks a time that is only compared, and so may lie outside int64 nanoseconds.
	Bound   bool
	Literal ql.Value
	// FromNow makes Literal.Int an offset from "now".
	FromNow bool
	// Vector computes an expression, on a block of one row.
	Vector VectorID
}

// Origin says where a vector comes from.
type Origin uint8

// The origins of a vector.
const (
	// FromLoop is filled by Loop.
	FromLoop Origin = iota
	// FromColumn is Columns[Index].
	FromColumn
	// FromTerms is filled by Loop from the vector Of, a dictionary column, and from
	// values. The runtime may run the loop once for each term instead of each row.
	FromTerms
	// FromFormula has only its Formula. Where that is of no use, Accumulate computes the value.
	FromFormula
	// FromTest says for each row whether Test is TRUE.
	FromTest
	// FromBuckets is the number of each row's time bucket of Width nanoseconds.
	// Of is the time column's vector.
	FromBuckets
	// FromKey is a group's Keys[Index].
	FromKey
	// FromLane is the total, count, least or greatest value in Lanes[Index].
	FromLane
	// FromMean is Lanes[Index] divided by Lanes[Count], in the vector's own type.
	FromMean
	// FromPercentile is the percentile Fraction of Lanes[Index].
	FromPercentile
)

// Vector describes one vector.
type Vector struct {
	// Text is the expression, for the reader.
	Text     string
	Origin   Origin
	Type     schema.Type
	Nullable bool
	// Defers means that each row's fault is noted in Block.Faults and not raised,
	// because the row may not need the value.
	Defers bool
	Loop   Loop
	// If TakesFirstArm succeeds, every row takes the first arm of the CASE that Loop
	// computes, and the vector is FirstArm. Its fault only means that a row does not.
	TakesFirstArm Loop
	FirstArm      VectorID
	// Formula, if set, is another way to get what Loop computes.
	Formula StepID
	// Sources lists the columns' vectors from which alone a key of terms, or a number that takes
	// work on terms, is computed. None is a FLOAT.
	Sources []VectorID
	Index   int
	Of      VectorID
	Test    TestID
	// Width is set if the vector is a key that numbers time buckets.
	Width int64
	// Count is the lane that counts the values behind Lanes[Index].
	Count    int
	Fraction ValueID
	// Overflow is raised by a total, or the start of such a bucket, that does not fit.
	Overflow Fault
}

// TestOp is the operator of a Test.
type TestOp uint8

// The operators of a Test.
const (
	// IsTrue tests a BOOL value, and no column.
	IsTrue TestOp = iota
	IsNull
	Equal
	Less
	LessOrEqual
	Greater
	GreaterOrEqual
	In
	Contains
	Like
	ILike
	Match
	// TermIsTrue tests Vector, which is FromTerms.
	TermIsTrue
	// These compare the column with Other, which has its type.
	EqualsOther
	LessThanOther
)

// Test compares a column with values or another column. It never fails for a row.
type Test struct {
	// Text is the expression, for the reader.
	Text string
	Op   TestOp
	// Not tests for FALSE instead of TRUE.
	Not bool
	// Column and Other are positions in Columns. Column is -1 if only loops call the test.
	Column, Other int
	// Type is that of what is tested.
	Type   schema.Type
	Values []ValueID
	Vector VectorID
	Escape string
	// Matcher makes the test of a MATCH from its bound values.
	Matcher func(values []string) func(term string) bool
}

// Filter passes a row if Test holds for it or, without a Test, if any of Any does.
// A list of filters passes a row if all of them do.
type Filter struct {
	Test TestID
	Any  [][]Filter
}

// LaneOp is what a Lane keeps.
type LaneOp uint8

// The kinds of lane. In a generated state, the first four are the types Count,
// IntSum or FloatSum, Least and Greatest; of terms, Min and Max have no fixed size.
const (
	// Counts counts the rows in which Vector is not NULL, or all rows without one.
	Counts LaneOp = iota
	Sums
	Min
	Max
	// Distincts keeps the set of values.
	Distincts
	// Collects keeps every value.
	Collects
)

// Lane is one piece of a group's state.
type Lane struct {
	// Text is the call, for the reader.
	Text string
	Op   LaneOp
	Type schema.Type
	// Vector is the argument. It is absent if only Accumulate can compute it.
	Vector VectorID
	// Column is the argument's position in Columns, or -1 if it is no plain column.
	Column int
	// Chosen, if it has a filter, is another way to get the argument.
	Chosen Chosen
}

// Chosen is an argument that counts only in the rows which pass Filter. There it is
// Columns[Column] or, if Column is -1, the INT Literal.
type Chosen struct {
	Filter  []Filter
	Column  int
	Literal int64
}

// Words returns how many 64-bit words the lane takes in a state, or 0 if it has no fixed size.
//
//go:noinline
func (l *Lane) Words() int {
	switch {
	case l.Op == Sums:
		return 2
	case l.Op == Counts, l.Op <= Max && !l.Type.IsTerm():
		return 1
	}
	return 0
}

func (l *Lane) sumsInts() bool { return l.Op == Sums && l.Type == schema.Int }

func (l *Lane) sumsFloats() bool { return l.Op == Sums && l.Type == schema.Float }

// Order is one sort key.
type Order struct {
	// Output is a position in Outputs.
	Output           int
	Desc, NullsFirst bool
}

func (p *Plan) vector(id VectorID) *Vector { return &p.Vectors[id-1] }

func (p *Plan) columnVector(column int) VectorID {
	return 1 + VectorID(slices.IndexFunc(p.Vectors, func(v Vector) bool { return v.Origin == FromColumn && v.Index == column }))
}

func (p *Plan) fault(f Fault) error {
	return ql.Errorf(p.Faults[f-1].Code, "%s", p.Faults[f-1].Message)
}

// GroupsInRuns reports whether the rows of a group lie together: there is no key, or only a bucket of their time.
func (p *Plan) GroupsInRuns() bool {
	return len(p.Keys) == 0 || len(p.Keys) == 1 && p.vector(p.Keys[0]).Origin == FromBuckets
}

// leadingColumn returns the column by which raw rows are ordered first, or -1.
func (p *Plan) leadingColumn() int {
	if p.Grouped {
		return -1
	}
	if v := p.vector(p.Outputs[p.Order[0].Output]); v.Origin == FromColumn {
		return v.Index
	}
	return -1
}
