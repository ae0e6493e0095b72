package recipe

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

// planDemands finds the conjuncts of HAVING that a column's minimum and maximum may rule out for every group.
func (b *builder) planDemands() {
	q, conjuncts := b.query, conjunctsOf(b.query.Having)
	known := map[*check.Expr]bool{nil: false}
	var canFail func(e *check.Expr) bool
	canFail = func(e *check.Expr) bool {
		if _, seen := known[e]; !seen {
			// Expr.CanFail leaves out a total that does not fit.
			overflows := e.Op == check.Aggregate && b.Plan.Vectors[b.aggregateVector(e)-1].Defers
			known[e] = e.CanFail || overflows || slices.ContainsFunc(e.Args, canFail)
		}
		return known[e]
	}
	if canFail(q.Where) || slices.ContainsFunc(q.Keys, canFail) || slices.ContainsFunc(b.laneArgs, canFail) {
		return
	}
	// Ruling out the only conjunct that can fail also shows that it does not.
	if at := slices.IndexFunc(conjuncts, canFail); at >= 0 {
		if slices.ContainsFunc(conjuncts[at+1:], canFail) {
			return
		}
		conjuncts = conjuncts[at : at+1]
	}
	for _, e := range conjuncts {
		if isComparison(e) {
			b.planDemand(e, 0)
			b.planDemand(e, 1)
		}
	}
}

// planDemand takes a comparison whose operand at may be an aggregate, or INT arithmetic on one.
func (b *builder) planDemand(e *check.Expr, at int) {
	tested, then := peelArithmetic(e.Args[at])
	if tested.Op != check.Aggregate {
		return
	}
	call := &b.query.Aggregates[tested.Index]
	summed := call.Func == check.Sum && call.Arg.Type == schema.Int
	if !summed && call.Func != check.Min && call.Func != check.Max || call.Arg.Op != check.Column || call.Arg.Type.IsTerm() {
		return
	}
	ofColumn := new(*e)
	ofColumn.Args, ofColumn.CanFail = slices.Clone(e.Args), e.Args[1-at].CanFail
	if ofColumn.Args[at] = call.Arg; b.isColumnTest(ofColumn) {
		b.Plan.Demands = append(b.Plan.Demands, kernel.Demand{Test: b.test(ofColumn, false), Summed: summed, Then: then})
	}
}

// peelArithmetic returns what e starts from, and the operations with a positive literal that follow.
func peelArithmetic(e *check.Expr) (*check.Expr, []kernel.Arithmetic) {
	if e.Type != schema.Int || len(e.Args) != 2 || e.Args[1].Op != check.Literal || e.Args[1].Value.Int <= 0 {
		return e, nil
	}
	by := e.Args[1].Value.Int
	last, known := map[check.Op]kernel.Arithmetic{
		check.Add: {Plus: by}, check.Subtract: {Plus: -by}, check.Multiply: {Times: by}, check.Divide: {Over: by}, check.Remainder: {Modulo: by},
	}[e.Op]
	if !known {
		return e, nil
	}
	first, before := peelArithmetic(e.Args[0])
	return first, append(before, last)
}
