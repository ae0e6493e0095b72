package emit

import (
	"math"
	"strconv"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// expr is a Go expression without effects, which knows the variables that it reads.
type expr struct {
	code jen.Code
	uses []*variable
	// size counts operators and calls. At zero, the expression may be repeated freely.
	size int
	// binary says that the expression needs parentheses as an operand.
	binary bool
	// literal says that Go sees an untyped constant.
	literal bool
	// negates is the expression of which this is the negation, or nil.
	negates *expr
}

var (
	yes = &expr{code: jen.True(), literal: true}
	no  = &expr{code: jen.False(), literal: true}
)

func combine(code jen.Code, operands ...*expr) *expr {
	e := &expr{code: code, size: 1}
	for _, operand := range operands {
		e.uses, e.size = append(e.uses, operand.uses...), e.size+operand.size
	}
	return e
}

// selector is combine for a field or an element, which costs nothing to repeat.
func selector(code jen.Code, operands ...*expr) *expr {
	e := combine(code, operands...)
	e.size = 0
	return e
}

func codes(exprs []*expr) []jen.Code {
	all := make([]jen.Code, len(exprs))
	for i, e := range exprs {
		all[i] = e.code
	}
	return all
}

func call(function jen.Code, args ...*expr) *expr {
	return combine(jen.Add(function).Call(codes(args)...), args...)
}

func callScalar(name string, args ...*expr) *expr { return call(jen.Qual(scalarPath, name), args...) }

func (e *expr) method(name string, args ...*expr) *expr {
	return combine(jen.Add(e.code).Dot(name).Call(codes(args)...), append(args, e)...)
}

func (e *expr) field(name string) *expr { return selector(jen.Add(e.code).Dot(name), e) }

func (e *expr) index(i *expr) *expr { return selector(jen.Add(e.code).Index(i.code), e, i) }

func (e *expr) operand() jen.Code {
	if e.binary {
		return jen.Parens(e.code)
	}
	return e.code
}

func binary(left *expr, operator string, right *expr) *expr {
	e := combine(jen.Add(left.operand()).Op(operator).Add(right.operand()), left, right)
	e.binary = true
	return e
}

func not(e *expr) *expr {
	switch {
	case e == yes:
		return no
	case e == no:
		return yes
	case e.negates != nil:
		return e.negates
	}
	negated := combine(jen.Op("!").Add(e.operand()), e)
	negated.size, negated.negates = e.size, e
	return negated
}

// and does not branch, so it costs the same however the rows fall.
func and(a, b *expr) *expr {
	switch {
	case a == no || b == no:
		return no
	case a == yes || a == b:
		return b
	case b == yes:
		return a
	}
	return callScalar("And", a, b)
}

func or(a, b *expr) *expr {
	switch {
	case a == yes || b == yes:
		return yes
	case a == no || a == b:
		return b
	case b == no:
		return a
	}
	return callScalar("Or", a, b)
}

// pick is a if cond holds and else b, without a branch. A nil value does not matter.
func pick(t schema.Type, cond, a, b *expr) *expr {
	switch {
	case a == nil:
		return b
	case b == nil || a == b || cond == yes:
		return a
	case cond == no:
		return b
	case t == schema.Float:
		return callScalar("PickFloat", cond, a, b)
	case t == schema.Bool:
		return pickBool(cond, a, b)
	case a.literal && b.literal:
		return call(jen.Qual(scalarPath, "Pick").Types(kernelType(t)), cond, a, b)
	}
	return callScalar("Pick", cond, a, b)
}

func pickBool(cond, a, b *expr) *expr {
	switch {
	case b == no:
		return and(cond, a)
	case a == no:
		return and(not(cond), b)
	case a == yes:
		return or(cond, b)
	case b == yes:
		return or(not(cond), a)
	}
	return callScalar("PickBool", cond, a, b)
}

func number[T ~int | ~int8 | ~int32 | ~int64](n T) *expr {
	return &expr{code: jen.Op(strconv.FormatInt(int64(n), 10)), literal: true, binary: n < 0}
}

func text(s string) *expr { return &expr{code: jen.Lit(s), literal: true} }

func float(f float64) *expr {
	// Go's constants have no negative zero, infinity or NaN.
	if math.IsNaN(f) || math.IsInf(f, 0) || f == 0 && math.Signbit(f) {
		return selector(jen.Qual("math", "Float64frombits").Call(jen.Op("0x" + strconv.FormatUint(math.Float64bits(f), 16))))
	}
	digits := strconv.FormatFloat(f, 'g', -1, 64)
	if !strings.ContainsAny(digits, ".e") {
		digits += ".0"
	}
	return &expr{code: jen.Op(digits), literal: true, binary: f < 0}
}

func literal(t schema.Type, v ql.Value) *expr {
	switch {
	case t == schema.Bool && v.Int != 0:
		return yes
	case t == schema.Bool:
		return no
	case t == schema.Float:
		return float(v.Float)
	case t.IsTerm():
		return text(v.Text)
	}
	return number(v.Int)
}

func zero(t schema.Type) *expr { return literal(t, ql.Value{}) }

// kernelType is the Go type of a value inside a loop.
func kernelType(t schema.Type) *jen.Statement {
	switch {
	case t == schema.Bool:
		return jen.Bool()
	case t == schema.Float:
		return jen.Float64()
	case t.IsTerm():
		return jen.String()
	}
	return jen.Int64()
}

// vectorKind names the methods of kernel.Block that read and write a type.
func vectorKind(t schema.Type) string {
	switch {
	case t == schema.Float:
		return "Floats"
	case t.IsTerm():
		return "Texts"
	}
	return "Ints"
}
