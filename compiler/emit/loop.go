package emit

import (
	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

// inlineSize is the most operators that an expression has before it gets a name.
const inlineSize = 5

// value is a node's value in the current row. data is nil if it is always NULL.
type value struct{ data, null *expr }

// loop builds one function that loops over a block's rows.
type loop struct {
	names   *namespace
	variant *recipe.Variant
	// block, length and row are the variables b, n and i.
	block, length, row *expr
	setup, body        []statement
	// inputs holds the variables that setup defines, by what they read.
	inputs map[input]*expr
	// scopes holds the nodes already computed for the rows that reach here.
	scopes []map[*recipe.Node]value
	// reached says whether the row needs what is being computed without a branch.
	reached *expr
	// faults, if not nil, is where a fault is noted instead of being returned.
	faults *expr
	// inStrips says that the rows are a segment's, which the runtime reads ahead of the loop.
	// overSlots says that it also reads their states ahead.
	inStrips, overSlots bool
}

type input struct {
	method string
	id     int
}

func (q *query) newLoop(variant *recipe.Variant) *loop {
	l := &loop{names: q.locals(), variant: variant, inputs: map[input]*expr{}, scopes: []map[*recipe.Node]value{{}}, reached: yes}
	l.block, l.row = selector(jen.Id("b")), (&variable{name: "i"}).expr()
	length := &variable{name: "n"}
	l.length, l.setup = length.expr(), []statement{define(l.block.method("Len"), length)}
	return l
}

// hoist names a value before the loop.
func (l *loop) hoist(name string, e *expr) *expr {
	v := &variable{name: l.names.take(name)}
	l.setup = append(l.setup, define(e, v))
	return v.expr()
}

// column names a slice before the loop, cut so that Go drops its bounds checks.
func (l *loop) column(name string, slice *expr) *expr {
	return l.hoist(name, combine(jen.Add(slice.code).Index(jen.Empty(), l.length.code), slice, l.length)).index(l.row)
}

// input returns the variable that holds what a method of the block returns for id.
func (l *loop) input(method string, id int, define func(read *expr) *expr) *expr {
	key := input{method, id}
	if l.inputs[key] == nil {
		l.inputs[key] = define(l.block.method(method, number(id)))
	}
	return l.inputs[key]
}

// element reads the current row of a vector.
func (l *loop) element(method string, id kernel.VectorID, name string) *expr {
	return l.input(method, int(id), func(read *expr) *expr { return l.column(name, read) })
}

func (l *loop) add(s statement) { l.body = append(l.body, s) }

// named returns e as an expression that may be repeated.
func (l *loop) named(name string, e *expr) *expr {
	if e == nil || e.size == 0 {
		return e
	}
	v := &variable{name: l.names.take(name)}
	l.add(define(e, v))
	return v.expr()
}

// short returns e, named if it has grown long.
func (l *loop) short(name string, e *expr) *expr {
	if e != nil && e.size > inlineSize {
		return l.named(name, e)
	}
	return e
}

// results names the results of a call that has several.
func (l *loop) results(e *expr, names ...string) []*expr {
	variables, exprs := make([]*variable, len(names)), make([]*expr, len(names))
	for i, name := range names {
		variables[i] = &variable{name: l.names.take(name)}
		exprs[i] = variables[i].expr()
	}
	l.add(define(e, variables...))
	return exprs
}

// raise fails a row that reaches here and meets cond.
func (l *loop) raise(cond, fault *expr) {
	if cond = and(cond, l.reached); cond != no {
		l.add(branch(cond, l.failure(fault), nil))
	}
}

// raiseRare is raise for a failure that is seldom even possible, so that rows need
// not work out whether it would count.
func (l *loop) raiseRare(failed, counts, fault *expr) {
	switch counts = and(counts, l.reached); counts {
	case no:
	case yes:
		l.add(branch(failed, l.failure(fault), nil))
	default:
		l.add(branch(combine(jen.Add(failed.code).Op("&&").Add(counts.code), failed, counts), l.failure(fault), nil))
	}
}

func (l *loop) failure(fault *expr) []statement {
	if l.faults == nil {
		return []statement{effect(jen.Return(fault.code), fault)}
	}
	return []statement{store(l.faults, "=", fault), effect(jen.Continue())}
}

func (l *loop) statements() []jen.Code {
	body := printAll(l.body)
	rows := jen.For(jen.Range().Add(l.length.use())).Block(body...)
	switch {
	case l.row.uses[0].used && l.inStrips:
		rows = l.strips(body)
	case l.row.uses[0].used:
		rows = jen.For(jen.Id("i").Op(":=").Range().Add(l.length.code)).Block(body...)
	}
	return append(printAll(l.setup), rows)
}

// strips prints the loop over the rows as one in kernel.Block.Strip's pieces.
func (l *loop) strips(body []jen.Code) *jen.Statement {
	first, end, i, n := jen.Id(l.names.take("first")), jen.Id(l.names.take("end")), l.row.code, l.length.code
	method, step := "Strip", jen.Qual(kernelPath, "StripRows")
	if l.overSlots {
		method, step = "SlotStrip", jen.Add(l.block.code).Dot("SlotStripRows").Call()
	}
	bounds := jen.List(i, end).Op(":=").Add(l.block.code).Dot(method).Call(first, n)
	strip := jen.For(bounds, jen.Add(i).Op("<").Add(end), jen.Add(i).Op("++")).Block(body...)
	return jen.For(jen.Add(first).Op(":=").Lit(0), jen.Add(first).Op("<").Add(n), jen.Add(first).Op("+=").Add(step)).Block(strip)
}

func blockParam() jen.Code { return jen.Id("b").Op("*").Qual(kernelPath, "Block") }

// vectorLoop prints the loop that fills a vector, or that probes its first arm.
func (q *query) vectorLoop(name string, plan recipe.Loop) jen.Code {
	spec := q.Plan.Vectors[plan.Vector-1]
	if plan.Probe {
		return q.loopFunctions(name, "succeeds if all rows take the first arm of "+oneLine(spec.Text), plan.Variants, func(l *loop) {
			l.inStrips = plan.OverRows
			l.raiseRare(not(l.operand(plan.Node).data), yes, number(1))
		})
	}
	return q.loopFunctions(name, "computes "+oneLine(spec.Text), plan.Variants, func(l *loop) {
		if l.inStrips = plan.OverRows; spec.Defers {
			l.faults = l.column("faults", l.block.method("OutFaults"))
		}
		out := l.column("out", l.block.method("Out"+vectorKind(spec.Type)))
		result := l.operand(plan.Node)
		if spec.Type == schema.Bool {
			result.data = callScalar("Bit", result.data)
		}
		l.add(store(out, "=", result.data))
		if result.null != no {
			l.add(store(l.column("outNull", l.block.method("OutNulls")), "=", result.null))
		}
	})
}
