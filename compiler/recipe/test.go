package recipe

import (
	"cmp"
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

type testKey struct {
	expr *check.Expr
	not  bool
}

// inequality is one as a test, as the test of its opposite, and with its operands swapped.
type inequality struct {
	plain, opposite kernel.TestOp
	mirrored        check.Op
}

var inequalities = map[check.Op]inequality{
	check.Less:           {kernel.Less, kernel.GreaterOrEqual, check.Greater},
	check.LessOrEqual:    {kernel.LessOrEqual, kernel.Greater, check.GreaterOrEqual},
	check.Greater:        {kernel.Greater, kernel.LessOrEqual, check.Less},
	check.GreaterOrEqual: {kernel.GreaterOrEqual, kernel.Less, check.LessOrEqual},
}

// searches holds the operators that only a bound test can apply.
var searches = map[check.Op]kernel.TestOp{
	check.In: kernel.In, check.Contains: kernel.Contains, check.Like: kernel.Like, check.ILike: kernel.ILike,
	check.MatchAny: kernel.Match, check.MatchAll: kernel.Match,
}

func isComparison(e *check.Expr) bool { return e.Op >= check.Equal && e.Op <= check.GreaterOrEqual }

func isSearch(e *check.Expr) bool { return searches[e.Op] != 0 }

func holdsSearch(e *check.Expr, seen map[*check.Expr]bool) bool {
	if seen[e] {
		return false
	}
	seen[e] = true
	return isSearch(e) || slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return holdsSearch(arg, seen) })
}

// subject returns what a predicate tests, and the values that it tests it against.
func subject(e *check.Expr) (tested *check.Expr, values []*check.Expr) {
	switch {
	case e.Op == check.Column:
		return e, []*check.Expr{trueLiteral}
	case isComparison(e) && e.Args[0].Op != check.Column:
		return e.Args[1], e.Args[:1]
	}
	return e.Args[0], e.Args[1:]
}

// isColumnTest reports whether e tests a plain column against constants that cannot fail.
func (b *builder) isColumnTest(e *check.Expr) bool {
	if e.Type != schema.Bool || e.CanFail || e.Op != check.Column && e.Op != check.IsNull && !isComparison(e) && !isSearch(e) {
		return false
	}
	tested, values := subject(e)
	return tested.Op == check.Column && !slices.ContainsFunc(values, func(v *check.Expr) bool { return !b.isConstant(v) })
}

// isPairTest reports whether e compares two plain columns of one type.
func isPairTest(e *check.Expr) bool {
	if !isComparison(e) {
		return false
	}
	a, b := e.Args[0], e.Args[1]
	return a.Op == check.Column && b.Op == check.Column && a.Type == b.Type
}

// plainComparison writes a comparison as a < b or a = b, or the opposite of one of those.
func plainComparison(e *check.Expr) (a, b *check.Expr, op kernel.TestOp, opposite bool) {
	if a, b, op = e.Args[0], e.Args[1], kernel.Less; e.Op == check.Greater || e.Op == check.LessOrEqual {
		a, b = b, a
	} else if e.Op == check.Equal || e.Op == check.NotEqual {
		op = kernel.Equal
	}
	return a, b, op, e.Op == check.NotEqual || e.Op == check.LessOrEqual || e.Op == check.GreaterOrEqual
}

func describePair(e *check.Expr, not bool) kernel.Test {
	a, b, op, opposite := plainComparison(e)
	test := kernel.Test{Op: kernel.EqualsOther, Not: not != opposite, Column: a.Index, Other: b.Index, Type: a.Type}
	if op == kernel.Less {
		test.Op = kernel.LessThanOther
	}
	return test
}

// test returns the test that e is TRUE or, if not is set, FALSE, for a filter or a vector.
func (b *builder) test(e *check.Expr, not bool) kernel.TestID {
	if id := b.tests[testKey{e, not}]; id != 0 {
		return id
	}
	test := kernel.Test{Not: not, Column: -1, Type: schema.Bool}
	switch {
	case b.isConstant(e):
		test.Op, test.Values = kernel.IsTrue, []kernel.ValueID{b.value(e)}
	case b.isColumnTest(e):
		test = b.describe(e, not)
	case isPairTest(e):
		test = describePair(e, not)
	default:
		column := b.reading(e).column
		test.Op, test.Column, test.Type, test.Vector = kernel.TermIsTrue, column.Index, column.Type, b.vector(e)
	}
	id := b.addTest(e, not, test)
	b.tests[testKey{e, not}] = id
	return id
}

func (b *builder) addTest(e *check.Expr, not bool, test kernel.Test) kernel.TestID {
	if test.Text = e.Text; not {
		test.Text = "NOT (" + e.Text + ")"
	}
	b.Plan.Tests = append(b.Plan.Tests, test)
	id := kernel.TestID(len(b.Plan.Tests))
	switch test.Op {
	case kernel.Like, kernel.ILike:
		b.require(kernel.Index{Tag: b.searchedTag(e)})
	case kernel.Match:
		index := kernel.Index{Tag: b.searchedTag(e)}
		for _, table := range b.query.Tables {
			// A group may lack the tag. The checker has seen to the others.
			analyzer, _ := table.MatchAnalyzer(index.Tag)
			index.Analyzer = cmp.Or(index.Analyzer, analyzer)
		}
		b.require(index)
		b.Matchers[id] = Matcher{IndexAnalyzer: index.Analyzer, QueryAnalyzer: cmp.Or(e.Value.Text, index.Analyzer), All: e.Op == check.MatchAll}
	}
	return id
}

// describe returns the test of a column test or a search.
func (b *builder) describe(e *check.Expr, not bool) kernel.Test {
	tested, values := subject(e)
	test := kernel.Test{Op: searches[e.Op], Not: not, Column: -1, Type: tested.Type}
	if tested.Op == check.Column {
		test.Column = tested.Index
	}
	for _, v := range values {
		test.Values = append(test.Values, b.value(v))
	}
	switch {
	case e.Op == check.Column:
		test.Op = kernel.Equal
	case e.Op == check.IsNull:
		test.Op = kernel.IsNull
	case e.Op == check.Like, e.Op == check.ILike:
		test.Escape = e.Value.Text
	case isComparison(e):
		test.Op, test.Not = comparisonOp(e, tested, not)
	}
	return test
}

// comparisonOp puts the column on the left, and turns NOT of an inequality into its opposite.
func comparisonOp(e, tested *check.Expr, not bool) (op kernel.TestOp, stillNot bool) {
	c, isInequality := inequalities[e.Op]
	if !isInequality {
		return kernel.Equal, not != (e.Op == check.NotEqual)
	}
	if tested != e.Args[0] {
		c = inequalities[c.mirrored]
	}
	if not {
		return c.opposite, false
	}
	return c.plain, false
}

func (b *builder) searchedTag(e *check.Expr) string {
	tested := e.Args[0]
	if tested.Op == check.Key {
		tested = b.query.Keys[tested.Index]
	}
	return b.query.Columns[tested.Index].Name
}

func (b *builder) require(index kernel.Index) {
	if !slices.Contains(b.Plan.Indexes, index) {
		b.Plan.Indexes = append(b.Plan.Indexes, index)
	}
}
