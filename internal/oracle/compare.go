package oracle

import (
	"math"
	"math/big"
	"slices"
	"strconv"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// order compares two values that are not NULL, an INT and a FLOAT by exact value.
func (x *execution) order(a, b cell.Value) int {
	if r, ok := a.(Rounded); ok {
		if other, slack := magnitude(b); math.Abs(r.Value-other) <= r.Slack+slack {
			x.unspecified("a comparison depends on the order of a float sum")
		}
		return x.order(r.Value, b)
	}
	_, aInt := a.(int64)
	_, bInt := b.(int64)
	f, aFloat := a.(float64)
	switch {
	case isRounded(b), aInt && !bInt:
		return -x.order(b, a)
	case aFloat && bInt && math.IsNaN(f):
		return 1
	case aFloat && bInt:
		return big.NewFloat(f).Cmp(new(big.Float).SetInt64(b.(int64)))
	}
	return cell.Compare(a, b)
}

func (x *execution) comparison(e *syntax.Binary) *expr {
	left := x.subject(e.Left)
	if _, word := e.Right.(*syntax.Null); word && (e.Op == syntax.Equal || e.Op == syntax.NotEqual) {
		return x.not(e.Op == syntax.NotEqual, x.isNull(left))
	}
	return x.compare(e.Op, left, x.object(e.Right))
}

func (x *execution) compare(op syntax.Op, left, right *expr) *expr {
	left, right = x.coerce(left, right), x.coerce(right, left)
	numbers := isNumber(left.typ) && isNumber(right.typ)
	if !numbers && left.typ != 0 && right.typ != 0 && left.typ != right.typ {
		panic(refuse("%s %s %s", left.typ, op, right.typ))
	}
	signs := map[syntax.Op][]int{
		syntax.Equal: {0}, syntax.NotEqual: {-1, 1},
		syntax.Less: {-1}, syntax.LessOrEqual: {-1, 0},
		syntax.Greater: {1}, syntax.GreaterOrEqual: {0, 1},
	}[op]
	return x.propagate(schema.Bool, false, func(v []cell.Value) cell.Value { return slices.Contains(signs, x.order(v[0], v[1])) }, left, right)
}

func isNumber(t schema.Type) bool { return t == schema.Int || t == schema.Float }

// coerce reads a literal as the type of what it is compared with, where the language does.
func (x *execution) coerce(e, other *expr) *expr {
	if !e.literal {
		return e
	}
	tag := other.column != nil && other.column.Role == schema.Tag
	switch v := e.eval(nil).(type) {
	case string:
		if other.typ == schema.Timestamp {
			return x.instant(v)
		}
		if n, err := strconv.ParseInt(v, 10, 64); tag && elementType(other.typ) == schema.Int && err == nil {
			return literal(n)
		}
	case int64:
		if tag && elementType(other.typ) == schema.String {
			return literal(strconv.FormatInt(v, 10))
		}
	}
	return e
}

func elementType(t schema.Type) schema.Type {
	switch t {
	case schema.IntArray:
		return schema.Int
	case schema.StringArray:
		return schema.String
	}
	return t
}

// elements returns the values that v holds. A scalar holds itself.
func elements(v cell.Value) (held []cell.Value) {
	switch v := v.(type) {
	case []int64:
		for _, n := range v {
			held = append(held, n)
		}
	case []string:
		for _, s := range v {
			held = append(held, s)
		}
	default:
		held = append(held, v)
	}
	return held
}

// list binds a value list, in which a lone parameter stands for its elements.
func (x *execution) list(values []syntax.Expr) (items []*expr, slice bool) {
	items = mapAll(values, x.object)
	if len(values) != 1 {
		return items, false
	}
	if _, lone := values[0].(*syntax.Param); !lone {
		return items, false
	}
	bound := items[0].eval(nil)
	items = nil
	for _, v := range elements(bound) {
		items = append(items, &expr{typ: cell.TypeOf(v), bound: true, eval: func(*scope) cell.Value { return v }})
	}
	return items, true
}

func (x *execution) isNull(operand *expr) *expr {
	return x.derive(schema.Bool, false, []*expr{operand}, func(s *scope) cell.Value {
		v := operand.eval(s)
		if isFailed(v) {
			return v
		}
		return v == nil
	})
}

// in tries the items in no stated order, so one that fails may hide behind a match.
func (x *execution) in(e *syntax.In) *expr {
	subject := x.subject(e.X)
	items, slice := x.list(e.List)
	var tests []*expr
	for _, item := range items {
		tests = append(tests, x.compare(syntax.Equal, subject, item))
	}
	operands := append([]*expr{subject}, items...)
	if x.folding && len(e.List) == 0 {
		operands = nil
	}
	in := x.derive(schema.Bool, false, operands, func(s *scope) cell.Value {
		if len(operands) > 0 {
			subject.eval(s)
		}
		found := evalAll(tests, s)
		for _, v := range []cell.Value{true, failed{}, nil} {
			if slices.Contains(found, v) {
				return v
			}
		}
		return false
	})
	in.constant, in.literal = in.constant && !slice, in.literal && !slice
	return in
}

func (x *execution) bounds(e *syntax.Between) (low, high *expr) {
	subject := x.subject(e.X)
	return x.compare(syntax.GreaterOrEqual, subject, x.object(e.Low)), x.compare(syntax.LessOrEqual, subject, x.object(e.High))
}

// between is two comparisons, of which the second may be made though the first is FALSE.
func (x *execution) between(e *syntax.Between) *expr {
	low, high := x.bounds(e)
	both := x.connect(syntax.And, low, high)
	return x.derive(schema.Bool, false, []*expr{both}, func(s *scope) cell.Value {
		high.eval(s)
		return both.eval(s)
	})
}

func (x *execution) contains(e *syntax.Contains) *expr {
	source := x.subject(e.X)
	requests, slice := x.list(e.Values)
	if slice && len(requests) == 0 {
		x.refuseBinding()
	}
	for i, request := range requests {
		requests[i] = x.coerce(request, source)
	}
	return x.derive(schema.Bool, false, append([]*expr{source}, requests...), func(s *scope) cell.Value {
		v, wanted := source.eval(s), evalAll(requests, s)
		if len(wanted) == 0 || slices.Contains(wanted, nil) || v == nil {
			return false
		}
		if isFailed(v) {
			return v
		}
		for _, want := range wanted {
			if !slices.ContainsFunc(elements(v), func(held cell.Value) bool { return x.order(held, want) == 0 }) {
				return false
			}
		}
		return true
	})
}

func (x *execution) refuseBinding() {
	x.badBinding = true
	x.outcome.allow(ql.InvalidArgument)
}
