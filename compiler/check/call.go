package check

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
)

// invocation is a call with the function's name in upper case.
type invocation struct {
	*syntax.Call
	name string
}

func (c *checker) call(n *syntax.Call) *Expr {
	call := invocation{n, strings.ToUpper(n.Name.Text)}
	if f, ok := aggregates[call.name]; ok {
		return c.aggregate(call, f)
	}
	f, ok := functions[call.name]
	switch {
	case !ok:
		return c.unknownFunction(call)
	case n.Distinct || n.Filter != nil:
		return c.fail(n.Span, "", "DISTINCT and FILTER apply to aggregates, and %s is not one", call.name)
	case !c.counted(call, f):
		return invalid
	}
	args := make([]*Expr, len(n.Args))
	for i := range args {
		args[i] = c.argument(call, f, i, anywhere)
	}
	if anyInvalid(args...) {
		return invalid
	}
	e := Expr{Op: f.op, Type: cmp.Or(f.result, args[0].Type), Fails: f.fails != nil && f.fails(args), Args: args}
	if f.build != nil {
		return f.build(c, call, e)
	}
	return c.strict(n.Span, e)
}

func (c *checker) unknownFunction(call invocation) *Expr {
	hint := functionAdvice[call.name]
	if hint == "" && !c.full() {
		names := slices.AppendSeq(slices.Collect(maps.Keys(functions)), maps.Keys(aggregates))
		slices.Sort(names)
		hint = cmp.Or(diag.DidYouMean(call.name, names), "the functions are "+strings.Join(names, ", "))
	}
	return c.fail(call.Name.Span, hint, "unknown function %s", diag.Shorten(call.Name.Text))
}

// counted reports whether a call has as many arguments as its function takes.
func (c *checker) counted(call invocation, f signature) bool {
	given, least := len(call.Args), len(f.args)-f.optional
	if given >= least && (given <= len(f.args) || f.variadic) {
		return true
	}
	amount := "few"
	if given >= least {
		amount = "many"
	}
	c.fail(call.Span, "write "+f.usage(call.name), "too %s arguments for %s", amount, call.name)
	return false
}

// usage returns a synopsis, such as "ROUND(number [, digits])".
func (f signature) usage(name string) string {
	text := name + "(" + f.args[0].name
	for i, arg := range f.args[1:] {
		if i+1 >= len(f.args)-f.optional {
			text += " ["
		}
		text += ", " + arg.name
	}
	if f.variadic {
		text += ", ..."
	}
	return text + strings.Repeat("]", f.optional) + ")"
}

// argument checks one argument of a call. If any type will do, it may stay untyped.
func (c *checker) argument(call invocation, f signature, index int, at place) *Expr {
	arg, node := f.args[min(index, len(f.args)-1)], call.Args[index]
	label := ""
	if index > 0 {
		label = arg.name
		if arg.types == nil {
			label = c.labelOf(call.Args[0])
		}
	}
	e := c.labelled(label, node, at)
	if arg.types == nil {
		return e
	}
	w, wanted := want{arg.types[0], firm}, arg.types[0].String()
	if len(arg.types) > 1 {
		w.evidence, wanted = guess, "INT or FLOAT"
	}
	if e = c.settle(e, w); e == invalid || slices.Contains(arg.types, e.Type) {
		return e
	}
	hint := "write " + f.usage(call.name)
	for _, to := range arg.types {
		if castable(e.Type, to) && !e.isLiteral() && index == 0 && f.op != TimeBucket {
			hint = c.castHint(e, to)
		}
	}
	return c.fail(node.Range(), hint, "%s needs %s here, but %s is %s", call.name, wanted, c.text(node.Range()), e.Type)
}
