package oracle

import (
	"slices"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// scope is what an expression reads: a row, or a group's first row and the
// results of its aggregates.
type scope struct {
	row     cell.Row
	results []cell.Value
}

// expr is an expression whose names are resolved.
type expr struct {
	// typ is zero for a NULL of no known type.
	typ  schema.Type
	eval func(*scope) cell.Value
	// canFail follows from operators, literals and types, never from the data.
	canFail bool
	// literal is set for a literal, constant for anything made of literals, and
	// bound for anything that reads no row.
	literal, constant, bound bool
	// column is set for a bare column.
	column *schema.Column
}

func literal(v cell.Value) *expr {
	return &expr{typ: cell.TypeOf(v), literal: true, constant: true, bound: true, eval: func(*scope) cell.Value { return v }}
}

// is reports whether e is a literal whose value passes the test.
func is[T int64 | float64](e *expr, test func(T) bool) bool {
	if !e.literal {
		return false
	}
	v, ok := e.eval(nil).(T)
	return ok && test(v)
}

// derive returns an expression over operands. fails says whether its own operator can.
func (x *execution) derive(typ schema.Type, fails bool, operands []*expr, eval func(*scope) cell.Value) *expr {
	e := &expr{typ: typ, eval: eval, canFail: fails, constant: true, bound: true}
	for _, operand := range operands {
		e.canFail = e.canFail || operand.canFail
		e.constant = e.constant && operand.constant
		e.bound = e.bound && operand.bound
	}
	if x.folding && e.constant && x.succeeds(e) {
		e.literal, e.canFail = true, false
	}
	return e
}

// succeeds evaluates an expression that reads no row, and leaves no trace of it.
func (x *execution) succeeds(e *expr) bool {
	before := *x.outcome
	defer func() { *x.outcome = before }()
	return !isFailed(e.eval(nil))
}

// strict is propagate for an operator that needs the exact value of its operands.
func (x *execution) strict(typ schema.Type, fails bool, apply func(v []cell.Value) cell.Value, operands ...*expr) *expr {
	return x.propagate(typ, fails, func(v []cell.Value) cell.Value {
		if slices.ContainsFunc(v, isRounded) {
			return x.unspecified("an operand depends on the order of a float sum")
		}
		return apply(v)
	}, operands...)
}

// propagate returns an operator that evaluates every operand, and is NULL if any is.
func (x *execution) propagate(typ schema.Type, fails bool, apply func(v []cell.Value) cell.Value, operands ...*expr) *expr {
	// Whether NULL + 1 / n reaches the division is left open, as in PostgreSQL.
	alwaysNull := slices.ContainsFunc(operands, func(e *expr) bool { return e.bound && x.succeeds(e) && e.eval(nil) == nil })
	e := x.derive(typ, fails, operands, func(s *scope) cell.Value {
		values := evalAll(operands, s)
		switch {
		case !alwaysNull && slices.ContainsFunc(values, isFailed):
			return failed{}
		case slices.Contains(values, nil):
			return nil
		}
		return apply(values)
	})
	if x.folding && alwaysNull {
		e.canFail = false
	}
	return e
}

func evalAll(list []*expr, s *scope) cell.Row {
	values := make(cell.Row, len(list))
	for i, e := range list {
		values[i] = e.eval(s)
	}
	return values
}

func mapAll(list []syntax.Expr, bind func(syntax.Expr) *expr) []*expr {
	bound := make([]*expr, len(list))
	for i, e := range list {
		bound[i] = bind(e)
	}
	return bound
}

func (x *execution) bind(e syntax.Expr) *expr {
	switch e := x.settle(e).(type) {
	case *syntax.Null:
		return literal(nil)
	case *syntax.Int:
		return literal(e.Value)
	case *syntax.Float:
		return literal(e.Value)
	case *syntax.Bool:
		return literal(e.Value)
	case *syntax.String:
		if e.Quote == '"' {
			return x.column(&syntax.Column{Name: e.Value})
		}
		return literal(e.Value)
	case *syntax.Column:
		return x.column(e)
	case *syntax.Param:
		return x.param(e)
	case *syntax.Paren:
		return x.bind(e.X)
	case *syntax.Unary:
		if e.Op == syntax.Not {
			return x.not(true, x.bind(e.X))
		}
		return x.negate(x.bind(e.X))
	case *syntax.Binary:
		if e.Op >= syntax.Add {
			return x.arithmetic(e.Op, x.bind(e.Left), x.bind(e.Right))
		}
		return x.comparison(e)
	case *syntax.Chain:
		if e.Op == syntax.Concat {
			return x.concat(mapAll(e.Operands, x.bind))
		}
		return x.connect(e.Op, mapAll(e.Operands, x.bind)...)
	case *syntax.IsNull:
		return x.not(e.Not, x.isNull(x.subject(e.X)))
	case *syntax.In:
		return x.not(e.Not, x.in(e))
	case *syntax.Between:
		return x.not(e.Not, x.between(e))
	case *syntax.Like:
		return x.not(e.Not, x.like(e))
	case *syntax.Contains:
		return x.not(e.Not, x.contains(e))
	case *syntax.Match:
		return x.match(e)
	case *syntax.Case:
		return x.choose(e)
	case *syntax.Cast:
		return x.cast(x.bind(e.X), e.Type, e.Try)
	case *syntax.Call:
		return x.call(e)
	default:
		panic(refuse("%T is not an expression", e))
	}
}
