package recipe

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
)

// planWitnesses finds the conjuncts of HAVING that compare a column's MIN or MAX with a constant.
// That is a value of some row, so no group is kept if the comparison holds for no row.
func (b *builder) planWitnesses() {
	q := b.query
	if slices.ContainsFunc(slices.Concat([]*check.Expr{q.Where, q.Having}, q.Keys, b.laneArgs), func(e *check.Expr) bool { return e != nil && e.CanFail }) {
		return
	}
	for _, e := range conjunctsOf(q.Having) {
		if !isComparison(e) {
			continue
		}
		at := slices.IndexFunc(e.Args, func(arg *check.Expr) bool { return arg.Op == check.Aggregate })
		if at < 0 {
			continue
		}
		if call := &q.Aggregates[e.Args[at].Index]; call.Func == check.Min || call.Func == check.Max {
			ofRow := new(*e)
			ofRow.Args = slices.Clone(e.Args)
			if ofRow.Args[at] = call.Arg; call.Arg.Op == check.Column && b.isColumnTest(ofRow) {
				b.Plan.Witnesses = append(b.Plan.Witnesses, b.test(ofRow, false))
			}
		}
	}
}
