package recipe

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

// chosen sees whether a lane's argument is a column or a number in the rows that pass some
// tests, and adds nothing in the others. FILTER is such, and so is CASE WHEN c THEN 1 ELSE 0 END in a SUM.
func (b *builder) chosen(lane *kernel.Lane, arg *check.Expr) (none kernel.Chosen) {
	if arg.Op != check.Case || len(arg.Args) != 3 || arg.CanFail || !b.isCheapTest(arg.Args[0]) {
		return none
	}
	then, otherwise := arg.Args[1], arg.Args[2]
	isZero := otherwise.Value.Int == 0 && otherwise.Value.Float == 0
	if otherwise.Op != check.Literal || !otherwise.Value.Null && (lane.Op != kernel.Sums || !isZero) {
		return none
	}
	chosen := kernel.Chosen{Column: -1}
	switch isValue := then.Op == check.Literal && !then.Value.Null; {
	case then.Op == check.Column && then.Type == arg.Type:
		chosen.Column = then.Index
		b.columnVector(then.Index)
	case isValue && lane.Op == kernel.Sums && lane.Type == schema.Int:
		chosen.Literal = then.Value.Int
	case !isValue || lane.Op != kernel.Counts:
		return none
	}
	chosen.Filter = b.filters(arg.Args[0], false)
	return chosen
}

// isCheapTest reports whether e is made of tests of columns that search no dictionary.
func (b *builder) isCheapTest(e *check.Expr) bool {
	if isLogic(e) {
		return !slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return !b.isCheapTest(arg) })
	}
	return isPairTest(e) || b.isColumnTest(e) && (!isSearch(e) || e.Op == check.In)
}
