package recipe

import (
	"cmp"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

var (
	falseLiteral = &check.Expr{Op: check.Literal, Type: schema.Bool, Text: "FALSE"}
	trueLiteral  = &check.Expr{Op: check.Literal, Type: schema.Bool, Value: ql.Value{Int: 1}, Text: "TRUE"}
)

// planWhere gives the runtime's masks the conjuncts that they can decide, and a
// loop the rest: first those that cannot fail, then the others in their order.
func (b *builder) planWhere() {
	where := b.query.Where
	if where == nil {
		return
	}
	b.purpose = "Where"
	var safe, fallible []*check.Expr
	// A conjunct that fails only by a constant is a test wherever that does not, unless it would hide a fault before it.
	var unfailing []kernel.Filter
	for _, e := range conjunctsOf(where) {
		switch {
		case e.CanFail:
			if test := withoutFault(e); len(unfailing) == len(fallible) && (isComparison(e) || e.Op == check.In) && b.isColumnTest(test) {
				unfailing = append(unfailing, kernel.Filter{Test: b.test(test, false)})
			}
			fallible = append(fallible, isTrue(e))
		case b.isMaskable(e):
			b.Plan.Filter = append(b.Plan.Filter, b.filters(e, false)...)
		default:
			safe = append(safe, isTrue(e))
		}
	}
	b.sortByCost(b.Plan.Filter)
	b.Plan.Residual, b.Plan.ResidualCanFail = b.residual(safe, fallible)
	if other := &b.Plan.Unfailing; len(unfailing) > 0 {
		other.Filter = slices.Concat(b.Plan.Filter, unfailing)
		b.sortByCost(other.Filter)
		other.Residual, other.ResidualCanFail = b.residual(safe, fallible[len(unfailing):])
	}
}

func conjunctsOf(e *check.Expr) []*check.Expr {
	if e.Op == check.And {
		return e.Args
	}
	return []*check.Expr{e}
}

func (b *builder) residual(safe, fallible []*check.Expr) (id kernel.VectorID, canFail bool) {
	if rest := slices.Concat(safe, fallible); len(rest) > 0 {
		id = b.vector(allOf(rest))
	}
	return id, len(fallible) > 0
}

func withoutFault(e *check.Expr) *check.Expr {
	e = new(*e)
	e.CanFail = false
	return e
}

// isTrue returns e with FALSE in place of UNKNOWN.
func isTrue(e *check.Expr) *check.Expr {
	if !e.Nullable {
		return e
	}
	return &check.Expr{Op: check.Coalesce, Type: schema.Bool, CanFail: e.CanFail, Args: []*check.Expr{e, falseLiteral}, Text: e.Text, Pos: e.Pos}
}

func allOf(conjuncts []*check.Expr) *check.Expr {
	if len(conjuncts) == 1 {
		return conjuncts[0]
	}
	all := &check.Expr{Op: check.And, Type: schema.Bool, Args: conjuncts}
	var texts []string
	for _, e := range conjuncts {
		all.CanFail, texts = all.CanFail || e.CanFail, append(texts, e.Text)
	}
	const shown = 4
	if len(texts) > shown {
		texts = append(texts[:shown], "...")
	}
	all.Text = strings.Join(texts, " AND ")
	return all
}

func isLogic(e *check.Expr) bool { return e.Op == check.And || e.Op == check.Or || e.Op == check.Not }

// isMaskable reports whether e, which cannot fail, is made of tests alone.
func (b *builder) isMaskable(e *check.Expr) bool {
	is, known := b.maskable[e]
	if !known {
		is = b.isConstant(e) || b.isColumnTest(e) || isPairTest(e) || b.isPerTerm(e) ||
			isLogic(e) && !slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return !b.isMaskable(arg) })
		b.maskable[e] = is
	}
	return is
}

// filters returns the filters that pass the rows where e is TRUE or, if not is set,
// FALSE. With NOT pushed down to the tests, UNKNOWN needs no mask of its own.
func (b *builder) filters(e *check.Expr, not bool) []kernel.Filter {
	switch {
	case e.Op == check.Not:
		return b.filters(e.Args[0], !not)
	case !isLogic(e) || b.isConstant(e):
		return []kernel.Filter{{Test: b.test(e, not)}}
	}
	var choices [][]kernel.Filter
	for _, arg := range e.Args {
		choices = append(choices, b.filters(arg, not))
	}
	if (e.Op == check.And) != not {
		all := slices.Concat(choices...)
		b.sortByCost(all)
		return all
	}
	slices.SortStableFunc(choices, func(x, y []kernel.Filter) int { return cmp.Compare(b.cost(x[0]), b.cost(y[0])) })
	return []kernel.Filter{{Any: choices}}
}

// sortByCost puts first the filters that may rule a segment out for the least work.
func (b *builder) sortByCost(filters []kernel.Filter) {
	slices.SortStableFunc(filters, func(x, y kernel.Filter) int { return cmp.Compare(b.cost(x), b.cost(y)) })
}

func (b *builder) cost(f kernel.Filter) int {
	if f.Test == 0 {
		return 4
	}
	switch test := &b.Plan.Tests[f.Test-1]; {
	case test.Op >= kernel.EqualsOther:
		return 4
	case test.Column <= 0:
		return test.Column + 1
	case test.Op < kernel.In:
		return 2
	case test.Op == kernel.In:
		return 3
	}
	return 5
}
