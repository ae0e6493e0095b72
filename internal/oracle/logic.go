package oracle

import (
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// not returns NOT e if negated is set, and else e.
func (x *execution) not(negated bool, e *expr) *expr {
	if !negated {
		return e
	}
	return x.strict(schema.Bool, false, func(v []cell.Value) cell.Value { return v[0] == false }, e)
}

// connect is AND or OR, from left to right.
func (x *execution) connect(op syntax.Op, operands ...*expr) *expr {
	decisive := op == syntax.Or
	return x.derive(schema.Bool, false, operands, func(s *scope) cell.Value {
		var result cell.Value = !decisive
		for _, operand := range operands {
			switch v := operand.eval(s); {
			case v == decisive || isFailed(v):
				return v
			case v == nil:
				result = nil
			}
		}
		return result
	})
}

// condition binds e where only TRUE counts. There NULL AND 1 / 0 > 0 cannot pass
// whatever the division gives, so it may fail but need not.
func (x *execution) condition(e syntax.Expr) *expr {
	full, least := x.bind(e), x.equals(e, true)
	return x.derive(schema.Bool, false, []*expr{full}, func(s *scope) cell.Value {
		if v := full.eval(s); !isFailed(v) {
			return v == true
		}
		return least(s)
	})
}

// equals tests whether e is want, evaluating no more than that takes.
func (x *execution) equals(e syntax.Expr, want bool) func(*scope) cell.Value {
	switch e := e.(type) {
	case *syntax.Paren:
		return x.equals(e.X, want)
	case *syntax.Unary:
		return x.equals(e.X, !want)
	case *syntax.Between:
		low, high := x.bounds(e)
		return inTurn(want == e.Not, holds(low, want != e.Not), holds(high, want != e.Not))
	case *syntax.Chain:
		var tests []func(*scope) cell.Value
		for _, operand := range e.Operands {
			tests = append(tests, x.equals(operand, want))
		}
		return inTurn((e.Op == syntax.Or) == want, tests...)
	}
	return holds(x.bind(e), want)
}

func holds(e *expr, want bool) func(*scope) cell.Value {
	return func(s *scope) cell.Value {
		v := e.eval(s)
		if isFailed(v) {
			return v
		}
		return v == want
	}
}

// inTurn runs tests until one fails or gives the decisive answer.
func inTurn(decisive bool, tests ...func(*scope) cell.Value) func(*scope) cell.Value {
	return func(s *scope) cell.Value {
		for _, test := range tests {
			if v := test(s); v != !decisive {
				return v
			}
		}
		return !decisive
	}
}

// unify gives the arms of a choice one type: FLOAT where INT and FLOAT meet.
func (x *execution) unify(arms []*expr) schema.Type {
	var typ schema.Type
	for _, arm := range arms {
		switch {
		case typ == 0 || typ == schema.Int && arm.typ == schema.Float:
			typ = arm.typ
		case arm.typ != 0 && arm.typ != typ && (typ != schema.Float || arm.typ != schema.Int):
			panic(refuse("arms of type %s and %s", typ, arm.typ))
		}
	}
	for i, arm := range arms {
		arms[i] = x.cast(arm, typ, false)
	}
	return typ
}

// choose is CASE.
func (x *execution) choose(e *syntax.Case) *expr {
	var conditions, results []*expr
	for _, when := range e.Whens {
		if e.Operand == nil {
			conditions = append(conditions, x.condition(when.Condition))
		} else {
			conditions = append(conditions, x.compare(syntax.Equal, x.bind(e.Operand), x.bind(when.Condition)))
		}
		results = append(results, x.bind(when.Result))
	}
	otherwise := literal(nil)
	if e.Else != nil {
		otherwise = x.bind(e.Else)
	}
	conditions, results = append(conditions, literal(true)), append(results, otherwise)
	typ := x.unify(results)
	return x.derive(typ, false, append(conditions, results...), func(s *scope) cell.Value {
		for i, condition := range conditions {
			switch v := condition.eval(s); {
			case isFailed(v):
				return v
			case v == true:
				return results[i].eval(s)
			}
		}
		return nil
	})
}

func (x *execution) coalesce(arms []*expr) *expr {
	typ := x.unify(arms)
	return x.derive(typ, false, arms, func(s *scope) cell.Value {
		for _, arm := range arms {
			if v := arm.eval(s); v != nil {
				return v
			}
		}
		return nil
	})
}
