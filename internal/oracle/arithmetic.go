package oracle

import (
	"math"
	"math/big"
	"strconv"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

var intOperators = map[syntax.Op]func(z, a, b *big.Int) *big.Int{
	syntax.Add: (*big.Int).Add, syntax.Subtract: (*big.Int).Sub, syntax.Multiply: (*big.Int).Mul,
	syntax.Divide: (*big.Int).Quo, syntax.Remainder: (*big.Int).Rem,
}

func (x *execution) arithmetic(op syntax.Op, left, right *expr) *expr {
	operands := []*expr{left, right}
	typ := x.unify(operands)
	if typ != 0 && !isNumber(typ) || typ == schema.Float && op == syntax.Remainder {
		panic(refuse("%s on %s", op, typ))
	}
	fails := true
	switch {
	case op == syntax.Remainder:
		fails = !is(right, func(n int64) bool { return n != 0 })
	case op == syntax.Divide && typ == schema.Int:
		fails = !is(right, func(n int64) bool { return n != 0 && n != -1 })
	case op == syntax.Divide:
		fails = !is(right, func(n int64) bool { return n != 0 }) && !is(right, func(f float64) bool { return math.Abs(f) >= 1 })
	}
	return x.proven(x.strict(typ, fails, func(v []cell.Value) cell.Value {
		if op >= syntax.Divide && (v[1] == int64(0) || v[1] == 0.0) {
			return x.fail(ql.DivisionByZero)
		}
		if typ == schema.Float {
			return x.floatArithmetic(op, v[0].(float64), v[1].(float64))
		}
		return x.fit(intOperators[op](new(big.Int), big.NewInt(v[0].(int64)), big.NewInt(v[1].(int64))))
	}, operands...))
}

// proven notes that arithmetic over literals which succeeds cannot fail.
func (x *execution) proven(e *expr) *expr {
	if e.constant && x.succeeds(e) {
		e.canFail = false
	}
	return e
}

func (x *execution) fit(n *big.Int) cell.Value {
	if !n.IsInt64() {
		return x.fail(ql.Overflow)
	}
	return n.Int64()
}

func (x *execution) floatArithmetic(op syntax.Op, a, b float64) cell.Value {
	var result float64
	switch op {
	case syntax.Add:
		result = a + b
	case syntax.Subtract:
		result = a - b
	case syntax.Multiply:
		result = a * b
	default:
		result = a / b
	}
	if isFinite(a) && isFinite(b) && !isFinite(result) {
		return x.fail(ql.Overflow)
	}
	return result
}

func isFinite(f float64) bool { return !math.IsInf(f, 0) && !math.IsNaN(f) }

// signed applies an operator of the sign, which fails only for the least INT.
func (x *execution) signed(operand *expr, ofInt func(z, n *big.Int) *big.Int, ofFloat func(float64) float64) *expr {
	return x.proven(x.strict(operand.typ, operand.typ == schema.Int, func(v []cell.Value) cell.Value {
		if f, ok := v[0].(float64); ok {
			return ofFloat(f)
		}
		return x.fit(ofInt(new(big.Int), big.NewInt(v[0].(int64))))
	}, operand))
}

func (x *execution) negate(operand *expr) *expr {
	return x.signed(operand, (*big.Int).Neg, func(f float64) float64 { return -f })
}

// whole is FLOOR or CEIL.
func (x *execution) whole(operand *expr, ofFloat func(float64) float64) *expr {
	return x.strict(operand.typ, false, func(v []cell.Value) cell.Value {
		if f, ok := v[0].(float64); ok {
			return ofFloat(f)
		}
		return v[0]
	}, operand)
}

func (x *execution) round(operand, digits *expr) *expr {
	return x.strict(operand.typ, !is(digits, func(n int64) bool { return n >= 0 }), func(v []cell.Value) cell.Value {
		// No float has digits further from the point than this.
		places := min(max(v[1].(int64), -400), 1100)
		f, isFloat := v[0].(float64)
		if !isFloat {
			return x.fit(roundAway(big.NewRat(v[0].(int64), 1), places).Num())
		}
		if !isFinite(f) {
			return f
		}
		written, _ := new(big.Rat).SetString(strconv.FormatFloat(f, 'e', -1, 64))
		result, _ := roundAway(new(big.Rat).SetFloat64(f), places).Float64()
		if other, _ := roundAway(written, places).Float64(); other != result {
			return x.unspecified("ROUND of a float that is a half only as written in decimal")
		}
		if !isFinite(result) {
			return x.fail(ql.Overflow)
		}
		if result == 0 {
			x.signedZero = true
		}
		return result
	}, operand, digits)
}

// roundAway rounds to a number of decimal places, half away from zero.
func roundAway(r *big.Rat, places int64) *big.Rat {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(max(places, -places)), nil))
	if places < 0 {
		scale.Inv(scale)
	}
	scaled := new(big.Rat).Mul(r, scale)
	scaled.Add(scaled, big.NewRat(int64(r.Sign()), 2))
	scaled.SetInt(new(big.Int).Quo(scaled.Num(), scaled.Denom()))
	return scaled.Quo(scaled, scale)
}
