package check

import (
	"math"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// operator is an arithmetic operator, with the runtime's functions to fold it.
type operator struct {
	op     Op
	ints   func(a, b int64) (int64, bool)
	floats func(a, b float64) (float64, bool)
}

var operators = map[syntax.Op]operator{
	syntax.Add:       {Add, scalar.Add, scalar.AddFloat},
	syntax.Subtract:  {Subtract, scalar.Sub, scalar.SubFloat},
	syntax.Multiply:  {Multiply, scalar.Mul, scalar.MulFloat},
	syntax.Divide:    {Divide, scalar.Div, scalar.DivFloat},
	syntax.Remainder: {Remainder, scalar.Rem, nil},
	syntax.Negate: {
		Negate,
		func(a, _ int64) (int64, bool) { return scalar.Neg(a) },
		func(a, _ float64) (float64, bool) { return -a, true },
	},
}

func isNumber(t schema.Type) bool { return t == schema.Int || t == schema.Float }

// arithmetic applies an operator to one operand or two.
func (c *checker) arithmetic(span diag.Span, symbol syntax.Op, operands ...*Expr) *Expr {
	if anyInvalid(operands...) || !c.accepts(span, symbol, operands) {
		return invalid
	}
	return c.unify(span, symbol.String(), operands, func(args []*Expr) *Expr {
		if !c.accepts(span, symbol, args) {
			return invalid
		}
		o, typ, left, right := operators[symbol], args[0].Type, args[0], args[len(args)-1]
		if left.isConstant(typ) && right.isConstant(typ) {
			if folded, ok := o.fold(typ, left.Value, right.Value); ok {
				return c.literal(span, typ, folded)
			}
		}
		return c.strict(span, Expr{Op: o.op, Type: typ, Fails: o.fails(right), Args: args})
	})
}

// accepts reports whether the operands that have a type suit an operator.
func (c *checker) accepts(span diag.Span, symbol syntax.Op, operands []*Expr) bool {
	for _, e := range operands {
		switch {
		case e.Type == schema.Float && symbol == syntax.Remainder:
			c.fail(span, c.castHint(e, schema.Int), "%% takes INTs, but %s is FLOAT", c.show(e))
			return false
		case !e.isUntyped() && !isNumber(e.Type):
			c.fail(span, c.numberHint(symbol, e), "%s takes numbers, but %s is %s", symbol, c.show(e), e.Type)
			return false
		}
	}
	return true
}

func (c *checker) numberHint(symbol syntax.Op, e *Expr) string {
	switch {
	case e.Type == schema.Timestamp:
		return "compare with an offset from now, as in time > '-1h', or " + c.castHint(e, schema.Int) + " for milliseconds"
	case e.Type == schema.String && symbol == syntax.Add:
		return "join text with ||"
	}
	return c.castHint(e, schema.Int)
}

func (o operator) fold(typ schema.Type, a, b ql.Value) (result ql.Value, ok bool) {
	if typ == schema.Int {
		result.Int, ok = o.ints(a.Int, b.Int)
	} else {
		result.Float, ok = o.floats(a.Float, b.Float)
	}
	return result, ok
}

// fails reports whether the operator can raise an error, given its last operand.
func (o operator) fails(last *Expr) bool {
	switch v := last.Value; {
	case o.op == Negate:
		return last.Type == schema.Int
	case o.op != Divide && o.op != Remainder, !last.isLiteral():
		return true
	case v.Null:
		return false
	case last.Type == schema.Float:
		return math.Abs(v.Float) < 1
	default:
		return v.Int == 0 || v.Int == -1 && o.op == Divide
	}
}
