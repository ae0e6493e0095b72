package recipe

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// These spare a query the hashing of a computed string in every row.

// codedVector is vector for a key or an aggregate's argument. If that is a term computed
// from columns of terms and integers alone, the runtime can remember it under their codes.
func (b *builder) codedVector(e *check.Expr) kernel.VectorID {
	id := b.vector(e)
	if e.Type.IsTerm() && e.Op != check.Column {
		b.Plan.Vectors[id-1].Sources = b.sources(e)
	}
	return id
}

// sources returns the vectors of the columns that e reads, or nil if one of them has no codes.
func (b *builder) sources(e *check.Expr) (sources []kernel.VectorID) {
	for _, column := range codedColumns(e) {
		sources = append(sources, b.vector(column))
	}
	return sources
}

func codedColumns(e *check.Expr) (columns []*check.Expr) {
	seen, coded := map[*check.Expr]bool{}, true
	var visit func(e *check.Expr)
	visit = func(e *check.Expr) {
		if seen[e] {
			return
		}
		if seen[e] = true; e.Op == check.Column {
			columns, coded = append(columns, e), coded && e.Type != schema.Float && e.Type != schema.Timestamp
		}
		for _, arg := range e.Args {
			visit(arg)
		}
	}
	if visit(e); !coded {
		return nil
	}
	return columns
}

// isWorthRemembering reports whether e is a number whose loop works on terms in each row,
// and which the runtime can remember under its columns' codes.
func (b *builder) isWorthRemembering(e *check.Expr) bool {
	return !e.Type.IsTerm() && b.worksOnTerms(e, map[*check.Expr]bool{}) && codedColumns(e) != nil
}

func (b *builder) worksOnTerms(e *check.Expr, seen map[*check.Expr]bool) bool {
	if seen[e] || b.isConstant(e) || b.isPerTerm(e) || b.isColumnTest(e) {
		return false
	}
	seen[e] = true
	return slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return arg.Type.IsTerm() || b.worksOnTerms(arg, seen) })
}

// numberNames turns key k, if it is a CASE that gives one of some literal strings, into
// one that gives their numbers. Those order as the strings do.
func (b *builder) numberNames(k int, key *check.Expr) *check.Expr {
	if key.Op != check.Case || key.Type != schema.String || b.isPerTerm(key) {
		return key
	}
	isResult := func(i int) bool { return i%2 == 1 || i == len(key.Args)-1 }
	var names []string
	for i, arg := range key.Args {
		if isResult(i) && arg.Op != check.Literal {
			return key
		} else if isResult(i) && !arg.Value.Null {
			names = append(names, arg.Value.Text)
		}
	}
	slices.Sort(names)
	names = slices.Compact(names)
	numbered := *key
	numbered.Type, numbered.Text, numbered.Args = schema.Int, "number of "+key.Text, slices.Clone(key.Args)
	for i, arg := range key.Args {
		if number, _ := slices.BinarySearch(names, arg.Value.Text); isResult(i) {
			numbered.Args[i] = literalOf(schema.Int, ql.Value{Int: int64(number), Null: arg.Value.Null})
		}
	}
	number := &check.Expr{Op: check.Key, Type: schema.Int, Nullable: key.Nullable, Index: k, Text: "number"}
	named := &check.Expr{Op: check.Case, Type: schema.String, Nullable: key.Nullable, Text: key.Text}
	for i, name := range names {
		isName := &check.Expr{Op: check.Equal, Type: schema.Bool, Nullable: key.Nullable, Args: []*check.Expr{number, literalOf(schema.Int, ql.Value{Int: int64(i)})}}
		named.Args = append(named.Args, isName, literalOf(schema.String, ql.Value{Text: name}))
	}
	named.Args = append(named.Args, literalOf(schema.String, ql.Value{Null: true}))
	b.namedKeys[k] = named
	return &numbered
}

// isNamedKey reports whether e reads the text of a key that is grouped by its number.
func (b *builder) isNamedKey(e *check.Expr) bool {
	return e.Op == check.Key && e.Type == schema.String && b.namedKeys[e.Index] != nil
}

func literalOf(t schema.Type, v ql.Value) *check.Expr {
	return &check.Expr{Op: check.Literal, Type: t, Nullable: v.Null, Value: v, Text: "literal"}
}
