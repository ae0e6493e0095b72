package check_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/schema"
)

// requireContract holds q to what Query and Expr promise the later stages.
func requireContract(t testing.TB, q *check.Query) {
	t.Helper()
	require.Equal(t, schema.TimeColumn(), q.Columns[0])
	require.NotEmpty(t, q.Outputs)
	rows, results := &contract{t, q, false, map[*check.Expr]bool{}}, &contract{t, q, q.Grouped, map[*check.Expr]bool{}}
	for _, e := range []*check.Expr{q.Where, q.Having} {
		require.True(t, e == nil || e.Type == schema.Bool)
	}
	rows.visit(q.Where, q.Limit, q.Offset)
	rows.visit(q.Keys...)
	for _, call := range q.Aggregates {
		rows.visit(call.Arg, call.Filter, call.Fraction)
		results.visit(call.Result)
	}
	results.visit(q.Having)
	for _, output := range q.Outputs {
		results.visit(output.Expr)
	}
	for _, order := range q.Order {
		results.visit(order.Expr)
	}
	names := map[string]bool{}
	for _, p := range q.Params {
		require.NotZero(t, p.Type)
		require.False(t, names[p.Name], "two parameters are named %s", p.Name)
		names[p.Name] = true
	}
}

type contract struct {
	t          testing.TB
	q          *check.Query
	overGroups bool
	seen       map[*check.Expr]bool
}

func (c *contract) visit(exprs ...*check.Expr) {
	for _, e := range exprs {
		if e == nil || c.seen[e] {
			continue
		}
		c.seen[e] = true
		canFail := e.Fails || slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return arg.CanFail })
		if e.Type == 0 || e.Pos == "" || e.CanFail != canFail || !c.fits(e) {
			require.Failf(c.t, "broken contract", "%s %s in %s", opNames[e.Op], e.Text, c.q.Text)
		}
		c.visit(e.Args...)
	}
}

// fits reports whether e has the operands that its operator takes.
func (c *contract) fits(e *check.Expr) bool {
	all := func(typ schema.Type, args ...*check.Expr) bool {
		return !slices.ContainsFunc(args, func(arg *check.Expr) bool { return arg.Type != typ })
	}
	number := func(e *check.Expr) bool { return e.Type == schema.Int || e.Type == schema.Float }
	compares := check.Equal <= e.Op && e.Op <= check.GreaterOrEqual
	if !compares && slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return arg.Value.Era != 0 }) {
		return false
	}
	if compares || e.Op == check.NullIf {
		return e.Args[0].Type == e.Args[1].Type || number(e.Args[0]) && number(e.Args[1])
	}
	switch e.Op {
	case check.Column:
		return !c.overGroups && c.q.Columns[e.Index].Type == e.Type && c.q.Columns[e.Index].NotNull != e.Nullable
	case check.Key:
		return c.overGroups && c.q.Keys[e.Index].Type == e.Type
	case check.Aggregate:
		return c.overGroups && c.q.Aggregates[e.Index].Result == e
	case check.Parameter:
		return c.q.Params[e.Index].Type == e.Type && c.q.Params[e.Index].Nullable == e.Nullable
	case check.Negate, check.Add, check.Subtract, check.Multiply, check.Divide, check.Remainder, check.Abs:
		return number(e) && all(e.Type, e.Args...)
	case check.And, check.Or, check.Concat:
		return len(e.Args) > 1 && all(e.Type, e.Args...) && !slices.ContainsFunc(e.Args, func(arg *check.Expr) bool { return arg.Op == e.Op })
	case check.Not, check.Coalesce, check.Least, check.Greatest, check.Floor, check.Ceil, check.Lower, check.Upper, check.TimeBucket:
		return all(e.Type, e.Args...)
	case check.In:
		list := e.Args[1]
		return list.Type == e.Args[0].Type && (list.Op == check.List || list.Op == check.Parameter && c.q.Params[list.Index].List)
	case check.Like, check.ILike, check.MatchAny, check.MatchAll:
		return all(schema.String, e.Args...) && (e.Args[0].Op == check.Column || e.Args[0].Op == check.Key)
	case check.Case:
		for i := 0; i+1 < len(e.Args); i += 2 {
			if e.Args[i].Type != schema.Bool || e.Args[i+1].Type != e.Type {
				return false
			}
		}
		return len(e.Args)%2 == 1 && e.Args[len(e.Args)-1].Type == e.Type
	case check.Cast, check.TryCast:
		return e.Args[0].Type != e.Type
	}
	return true
}
