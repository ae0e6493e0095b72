package oracle

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func (x *execution) call(e *syntax.Call) *expr {
	name := strings.ToUpper(e.Name.Text)
	if slices.Contains([]string{"COUNT", "SUM", "AVG", "MEAN", "MIN", "MAX", "PERCENTILE"}, name) {
		return x.aggregate(name, e)
	}
	args := mapAll(e.Args, x.bind)
	switch name {
	case "ABS":
		return x.signed(args[0], (*big.Int).Abs, math.Abs)
	case "FLOOR":
		return x.whole(args[0], math.Floor)
	case "CEIL":
		return x.whole(args[0], math.Ceil)
	case "ROUND":
		return x.round(args[0], append(args, literal(int64(0)))[1])
	case "COALESCE":
		return x.coalesce(args)
	case "NULLIF":
		return x.nullIf(args[0], args[1])
	case "LEAST":
		return x.extreme(args, -1)
	case "GREATEST":
		return x.extreme(args, 1)
	case "LOWER":
		return x.recase(args[0], unicode.ToLower)
	case "UPPER":
		return x.recase(args[0], unicode.ToUpper)
	case "LENGTH":
		return x.strict(schema.Int, false, func(v []cell.Value) cell.Value { return int64(len(x.scalars(v[0]))) }, args[0])
	case "SUBSTRING":
		return x.substring(args)
	case "TIME_BUCKET":
		return x.timeBucket(args)
	}
	panic(refuse("no function %s", name))
}

func (x *execution) nullIf(first, second *expr) *expr {
	equal := x.compare(syntax.Equal, first, second)
	return x.derive(first.typ, false, []*expr{first, second}, func(s *scope) cell.Value {
		switch v := equal.eval(s); {
		case isFailed(v):
			return v
		case v == true:
			return nil
		}
		return first.eval(s)
	})
}

// extreme is LEAST for the sign -1 and GREATEST for 1.
func (x *execution) extreme(args []*expr, sign int) *expr {
	typ := x.unify(args)
	return x.derive(typ, false, args, func(s *scope) cell.Value {
		values := evalAll(args, s)
		if slices.ContainsFunc(values, isFailed) {
			return failed{}
		}
		return x.furthest(values, sign)
	})
}

// furthest returns the least or the greatest of the values that are not NULL.
func (x *execution) furthest(values []cell.Value, sign int) (best cell.Value) {
	x.noteZeros(values)
	for _, v := range values {
		if v != nil && (best == nil || x.order(v, best) == sign) {
			best = v
		}
	}
	return best
}

// noteZeros is called on values of which one stands for all that equal it.
func (x *execution) noteZeros(values []cell.Value) {
	for _, v := range values {
		if v == 0.0 && math.Signbit(v.(float64)) {
			x.signedZero = true
		}
	}
}

func (x *execution) scalars(v cell.Value) []rune {
	if !utf8.ValidString(v.(string)) {
		x.unspecified("the scalars of text that is not UTF-8")
	}
	return []rune(v.(string))
}

func (x *execution) recase(operand *expr, to func(rune) rune) *expr {
	return x.strict(schema.String, false, func(v []cell.Value) cell.Value { return strings.Map(to, string(x.scalars(v[0]))) }, operand)
}

func (x *execution) concat(operands []*expr) *expr {
	return x.strict(schema.String, false, func(v []cell.Value) cell.Value {
		var joined string
		for _, part := range v {
			joined += part.(string)
		}
		return joined
	}, operands...)
}

func (x *execution) substring(args []*expr) *expr {
	counted := len(args) == 3
	return x.strict(schema.String, counted && !is(args[2], func(n int64) bool { return n >= 0 }), func(v []cell.Value) cell.Value {
		if counted && v[2].(int64) < 0 {
			return x.fail(ql.InvalidArgument)
		}
		from := v[1].(int64)
		var kept []rune
		for i, r := range x.scalars(v[0]) {
			// Positions count from 1, and those before 1 use up the count too.
			if position := int64(i + 1); position >= from && (!counted || position-v[2].(int64) < from) {
				kept = append(kept, r)
			}
		}
		return string(kept)
	}, args...)
}
