package check

import (
	"cmp"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

// NULL, a parameter of unknown type, and an operator over only those have no type
// until their context settles one. Until then they are an Expr with the zero Type,
// which never becomes an operand.

// evidence is how well a context tells a parameter's type.
type evidence uint8

const (
	// none types a NULL, but no parameter.
	none evidence = iota
	// guess is a literal or a cast: in "@p > 0 AND price > @p" the column decides.
	guess
	firm
)

// want is the type that a context offers.
type want struct {
	typ      schema.Type
	evidence evidence
}

// like is what standing beside e offers.
func like(e *Expr) want {
	if e.Op == Literal {
		return want{e.Type, guess}
	}
	return want{e.Type, firm}
}

type postponed struct {
	build func(want) *Expr
	built map[want]*Expr
	// fallback is the type where the context offers none.
	fallback schema.Type
}

// postpone returns an untyped expression. build may give another type than it is asked for.
func (c *checker) postpone(span diag.Span, fallback schema.Type, build func(want) *Expr) *Expr {
	e := &Expr{span: span}
	c.untyped[e] = &postponed{build: build, fallback: fallback}
	return e
}

func (c *checker) untypedNull(span diag.Span) *Expr {
	return c.postpone(span, schema.String, func(w want) *Expr { return c.null(span, w.typ) })
}

func (e *Expr) isUntyped() bool { return e.Type == 0 && e != invalid }

// settle offers e a type, and returns it typed or invalid.
func (c *checker) settle(e *Expr, w want) *Expr {
	if !e.isUntyped() {
		return e
	}
	p := c.untyped[e]
	if p.built == nil {
		p.built = map[want]*Expr{}
	}
	if p.built[w] == nil {
		p.built[w] = p.build(w)
	}
	return p.built[w]
}

// typed settles e where any type will do.
func (c *checker) typed(e *Expr) *Expr {
	if !e.isUntyped() {
		return e
	}
	return c.settle(e, want{c.untyped[e].fallback, none})
}

// settleBy settles e like the first of others that has a type.
func (c *checker) settleBy(e *Expr, others ...*Expr) *Expr {
	for _, other := range others {
		if other.Type != 0 {
			return c.settle(e, like(other))
		}
	}
	return c.settle(e, want{schema.Int, none})
}

// unify gives arms one type, FLOAT if they mix it with INT, and builds what they are part of.
func (c *checker) unify(span diag.Span, what string, arms []*Expr, build func(arms []*Expr) *Expr) *Expr {
	if anyInvalid(arms...) {
		return invalid
	}
	settled := func(w want) *Expr {
		typed := make([]*Expr, len(arms))
		for i, arm := range arms {
			typed[i] = c.settle(arm, w)
		}
		return c.unify(span, what, typed, build)
	}
	var widest *Expr
	strongest := guess
	for _, arm := range arms {
		switch {
		case arm.isUntyped():
			continue
		case widest == nil, widest.Type == schema.Int && arm.Type == schema.Float:
			widest = arm
		case !comparableTypes(widest.Type, arm.Type):
			hint := cmp.Or(c.castHint(arm, widest.Type), c.castHint(widest, arm.Type))
			if widest.Type == schema.Timestamp && arm.isConstant(schema.String) {
				hint = "outside a comparison, write a time as CAST('2026-01-31T00:00:00Z' AS TIMESTAMP), or pass it as a parameter"
			}
			return c.fail(span, hint, "%s mixes %s and %s", what, c.describe(widest), c.describe(arm))
		}
		strongest = max(strongest, like(arm).evidence)
	}
	switch {
	case widest == nil:
		return c.postpone(span, schema.Int, settled)
	case slices.ContainsFunc(arms, (*Expr).isUntyped):
		return settled(want{widest.Type, strongest})
	}
	converted := make([]*Expr, len(arms))
	for i, arm := range arms {
		converted[i] = c.convert(arm.span, arm, widest.Type, false)
	}
	return build(converted)
}
