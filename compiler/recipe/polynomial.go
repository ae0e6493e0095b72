package recipe

import (
	"cmp"
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// maxPolynomialNodes keeps a polynomial to so few terms that a pass for each beats one loop.
const maxPolynomialNodes = 24

// term is a kernel.Term whose columns have no vectors yet.
type term struct {
	factor  int64
	columns []*check.Expr
}

// polynomial writes INT arithmetic on columns and literals, or a comparison of such, as a sum.
// For anything else, that has no terms.
func (b *builder) polynomial(e *check.Expr) (p kernel.Polynomial) {
	if e.Op == check.Coalesce && e.Args[len(e.Args)-1] == falseLiteral {
		e = e.Args[0]
	}
	if isComparison(e) {
		difference := &check.Expr{Op: check.Subtract, Type: schema.Int, Args: make([]*check.Expr, 2)}
		difference.Args[0], difference.Args[1], p.Op, p.Not = plainComparison(e)
		e = difference
	}
	terms := expand(e, new(maxPolynomialNodes))
	if !slices.ContainsFunc(terms, readsColumn) {
		return kernel.Polynomial{}
	}
	// A bare column that comes first costs nothing.
	isBare := func(t term) int64 { return scalar.Bit(t.factor == 1 && len(t.columns) == 1) }
	slices.SortStableFunc(terms, func(x, y term) int { return cmp.Compare(isBare(y), isBare(x)) })
	for _, t := range terms {
		var vectors [2]kernel.VectorID
		for i, column := range t.columns {
			vectors[i] = b.vector(column)
		}
		p.Terms = append(p.Terms, kernel.Term{Factor: t.factor, A: vectors[0], B: vectors[1]})
	}
	return p
}

func readsColumn(t term) bool { return t.columns != nil }

// expand returns the terms of e, or nil. It combines none, so that their sizes bound every step of e.
func expand(e *check.Expr, nodesLeft *int) []term {
	if *nodesLeft--; *nodesLeft < 0 || e.Type != schema.Int || e.Value.Null {
		return nil
	}
	switch e.Op {
	case check.Literal:
		return []term{{factor: e.Value.Int}}
	case check.Column:
		return []term{{1, []*check.Expr{e}}}
	case check.Coalesce:
		if !e.Args[0].Nullable {
			return expand(e.Args[0], nodesLeft)
		}
	case check.Negate:
		return product(expand(e.Args[0], nodesLeft), []term{{factor: -1}})
	case check.Multiply:
		return product(expand(e.Args[0], nodesLeft), expand(e.Args[1], nodesLeft))
	case check.Add, check.Subtract:
		left, right := expand(e.Args[0], nodesLeft), expand(e.Args[1], nodesLeft)
		if e.Op == check.Subtract {
			right = product(right, []term{{factor: -1}})
		}
		if left != nil && right != nil {
			return append(left, right...)
		}
	}
	return nil
}

// product multiplies terms by a single one, or returns nil.
func product(terms, by []term) (result []term) {
	if len(by) > 1 {
		terms, by = by, terms
	}
	if len(by) != 1 {
		return nil
	}
	for _, t := range terms {
		factor, fits := scalar.Mul(t.factor, by[0].factor)
		columns := slices.Concat(t.columns, by[0].columns)
		// A zero would hide the size of what it multiplies, unless that is a mere sign.
		hides := factor == 0 && (readsColumn(by[0]) || by[0].factor != -1)
		if !fits || hides || len(columns) > 2 || len(columns) == 2 && factor != 1 {
			return nil
		}
		result = append(result, term{factor, columns})
	}
	return result
}
