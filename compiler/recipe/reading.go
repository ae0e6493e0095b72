package recipe

import "github.com/qlc/qlc/compiler/check"

// reading says what an expression depends on. It is the only column that it reads
// if that has a dictionary, or one of the two values below.
type reading struct {
	column *check.Expr
	rows   bool
}

var (
	readsNothing = reading{}
	readsRows    = reading{rows: true}
)

func (b *builder) reading(e *check.Expr) reading {
	if r, known := b.reads[e]; known {
		return r
	}
	r := readsNothing
	switch e.Op {
	case check.Column:
		if r = readsRows; e.Type.IsTerm() {
			r = reading{column: e}
		}
	case check.Key, check.Aggregate, check.Like, check.ILike:
		// A pattern searches the whole dictionary by itself, far faster than a loop could.
		r = readsRows
	}
	for _, arg := range e.Args {
		if other := b.reading(arg); r == readsNothing {
			r = other
		} else if other != readsNothing && other != r {
			r = readsRows
		}
	}
	b.reads[e] = r
	return r
}

func (b *builder) isConstant(e *check.Expr) bool { return b.reading(e) == readsNothing }

// isPerTerm reports whether e is worth computing once for each term of a dictionary.
func (b *builder) isPerTerm(e *check.Expr) bool {
	bare := e
	for bare.Op == check.Not || bare.Op == check.IsNull {
		bare = bare.Args[0]
	}
	return b.reading(e).column != nil && bare.Op != check.Column
}
