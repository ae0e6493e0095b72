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
		if at := slices.IndexFunc(e.Args, func(arg *check.Expr) bool { return arg.Op == check.Aggregate }); at >= 0 && isComparison(e) {
			b.planDemand(e, at)
		}
	}
}

// planDemand takes a comparison whose operand at is an aggregate.
func (b *builder) planDemand(e *check.Expr, at int) {
	call := &b.query.Aggregates[e.Args[at].Index]
	summed := call.Func == check.Sum && call.Arg.Type == schema.Int
	if !summed && call.Func != check.Min && call.Func != check.Max || call.Arg.Op != check.Column || call.Arg.Type.IsTerm() {
		return
	}
	ofColumn := new(*e)
	ofColumn.Args, ofColumn.CanFail = slices.Clone(e.Args), e.Args[1-at].CanFail
	if ofColumn.Args[at] = call.Arg; b.isColumnTest(ofColumn) {
		b.Plan.Demands = append(b.Plan.Demands, kernel.Demand{Test: b.test(ofColumn, false), Summed: summed})
	}
}
