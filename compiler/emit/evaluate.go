package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/runtime/schema"
)

// evaluate adds the statements that compute n, unless the row has it already.
func (l *loop) evaluate(n *recipe.Node) value {
	for _, scope := range slices.Backward(l.scopes) {
		if v, known := scope[n]; known {
			return v
		}
	}
	v, name := l.compute(n), l.short
	if n.Shared {
		name = l.named
	}
	if !n.Nullable {
		v.null = no
	}
	v = value{name("x", v.data), name("null", v.null)}
	l.scopes[len(l.scopes)-1][n] = v
	return v
}

// operand is evaluate for a reader that needs data even if it is always NULL.
func (l *loop) operand(n *recipe.Node) value {
	v := l.evaluate(n)
	if v.data == nil {
		v.data = zero(n.Type)
	}
	return v
}

func (l *loop) compute(n *recipe.Node) value {
	switch n.Kind {
	case recipe.ReadVector:
		return l.readVector(n)
	case recipe.ReadValue:
		return l.readValue(n)
	case recipe.ReadTest, recipe.CallTest:
		return l.test(n)
	case recipe.BucketNumber, recipe.BucketStart:
		return l.strict(n)
	}
	switch n.Op {
	case check.Literal:
		if n.Value.Null {
			return value{nil, yes}
		}
		return value{literal(n.Type, n.Value), no}
	case check.IsNull:
		return value{l.evaluate(n.Args[0]).null, no}
	case check.And, check.Or:
		return l.logic(n)
	case check.Case, check.Coalesce:
		return l.firstArm(n)
	case check.NullIf:
		return l.nullIf(n)
	case check.Least, check.Greatest:
		return l.extreme(n)
	case check.Tuple:
		return l.tuple(n)
	case check.Member:
		return l.member(n)
	}
	return l.strict(n)
}

func fromStored(t schema.Type, stored *expr) *expr {
	if t == schema.Bool {
		return binary(stored, "!=", number(0))
	}
	return stored
}

func (l *loop) readVector(n *recipe.Node) value {
	name := localName(n.Name)
	if n.Defers {
		fault := l.element("Faults", n.Vector, name+"Fault")
		l.raise(binary(fault, "!=", number(0)), fault)
	}
	data := fromStored(n.Type, l.element(vectorKind(n.Type), n.Vector, name))
	if slices.Contains(l.variant.NotNull, n.Vector) {
		return value{data, no}
	}
	return value{data, l.element("Nulls", n.Vector, name+"Null")}
}

// bound returns a field of one of the execution's values, read before the loop.
func (l *loop) bound(n *recipe.Node, field, suffix string) *expr {
	key := input{field, int(n.Constant)}
	if l.inputs[key] == nil {
		l.inputs[key] = l.hoist(localName(n.Name)+suffix, l.block.method("Value", number(n.Constant)).field(field))
	}
	return l.inputs[key]
}

func (l *loop) readValue(n *recipe.Node) value {
	if n.Defers {
		fault := l.input("ValueFault", int(n.Constant), func(read *expr) *expr { return l.hoist(localName(n.Name)+"Fault", read) })
		l.raiseRare(binary(fault, "!=", number(0)), yes, fault)
	}
	kind := vectorKind(n.Type)
	return value{fromStored(n.Type, l.bound(n, kind[:len(kind)-1], "")), l.bound(n, "Null", "Null")}
}

func (l *loop) test(n *recipe.Node) value {
	tested := l.operand(n.Args[0])
	test := l.input("Test", int(n.Test), func(read *expr) *expr { return l.hoist("test", read) })
	var holds *expr
	if n.Kind == recipe.ReadTest {
		holds = l.element("Bools", n.Vector, "holds")
	} else {
		tested.null = l.named("null", tested.null)
		if n.Args[0].Type == schema.Bool {
			tested.data = callScalar("Bit", tested.data)
		}
		kind := vectorKind(n.Args[0].Type)
		if holds = test.method("Of"+kind[:len(kind)-1], tested.data); tested.null != no {
			holds = binary(not(tested.null), "&&", holds)
		}
		holds = l.named("holds", holds)
	}
	null := tested.null
	if n.MayBeEmpty {
		null = and(null, not(test.field("NullIsFalse")))
	}
	if n.MayBeUnknown {
		null = or(null, and(not(holds), test.field("Unknown")))
	}
	return value{holds, null}
}

// typed returns e so that Go does not fold it as an exact constant.
func (l *loop) typed(t schema.Type, e *expr) *expr {
	if !e.literal || t == schema.Bool {
		return e
	}
	return l.named("x", call(kernelType(t), e))
}

func (l *loop) nullIf(n *recipe.Node) value {
	a := l.operand(n.Args[0])
	a.data = l.named("x", a.data)
	b := l.operand(n.Args[1])
	equal := l.compare(check.Equal, n.Args[0], n.Args[1], a.data, b.data)
	return value{a.data, or(a.null, and(not(b.null), equal))}
}

// extreme is LEAST or GREATEST.
func (l *loop) extreme(n *recipe.Node) value {
	beats := check.Less
	if n.Op == check.Greatest {
		beats = check.Greater
	}
	best := l.operand(n.Args[0])
	for _, arg := range n.Args[1:] {
		best = value{l.named("best", best.data), l.named("null", best.null)}
		v := l.operand(arg)
		v = value{l.named("x", v.data), l.named("null", v.null)}
		better := or(best.null, and(not(v.null), l.compare(beats, arg, arg, v.data, best.data)))
		best = value{pick(n.Type, better, v.data, best.data), and(best.null, v.null)}
	}
	return best
}

// asInt returns a value that is no term as the integer that orders it.
func asInt(t schema.Type, data *expr) *expr {
	switch t {
	case schema.Bool:
		return callScalar("Bit", data)
	case schema.Float:
		return call(jen.Qual(columnPath, "FloatKey"), data)
	}
	return data
}

func (l *loop) arena() *expr { return l.block.field("Text") }

func (l *loop) tuple(n *recipe.Node) value {
	members := make([]*expr, len(n.Args))
	for i, arg := range n.Args {
		if v := l.operand(arg); arg.Type.IsTerm() {
			members[i] = l.arena().method("TextMember", v.data, v.null)
		} else {
			members[i] = l.arena().method("IntMember", asInt(arg.Type, v.data), v.null)
		}
	}
	return value{l.arena().method("Concat", members...), no}
}

func (l *loop) member(n *recipe.Node) value {
	tuple := l.operand(n.Args[0])
	var member value
	rest := pick(schema.Binary, tuple.null, text(""), tuple.data)
	for _, t := range n.Value.Ints[:n.Index+1] {
		cut := "CutIntMember"
		if schema.Type(t).IsTerm() {
			cut = "CutTextMember"
		}
		parts := l.results(callScalar(cut, rest), "member", "null", "rest")
		member, rest = value{parts[0], parts[1]}, parts[2]
	}
	if n.Type == schema.Float {
		member.data = call(jen.Qual(columnPath, "KeyFloat"), member.data)
	}
	return value{fromStored(n.Type, member.data), member.null}
}
