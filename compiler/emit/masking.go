package emit

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/runtime/schema"
)

// nestedArms is the most arms of a CASE that nest. Longer ones go on in a new
// statement, so that the code grows in step with the query.
const nestedArms = 16

// side computes some values for the rows on one side of a choice.
type side func() []*expr

// choose returns then's values where cond holds, and otherwise's elsewhere. If the
// sides are cheap, every row computes both, and only their faults are masked.
func (l *loop) choose(cond *expr, cheap bool, types []schema.Type, then, otherwise side) []*expr {
	switch cond {
	case yes:
		return then()
	case no:
		return otherwise()
	}
	chosen := make([]*expr, len(types))
	if cheap {
		cond = l.named("cond", cond)
		a, b := l.masked(cond, then), l.masked(not(cond), otherwise)
		for i, t := range types {
			chosen[i] = l.short("x", pick(t, cond, a[i], b[i]))
		}
		return chosen
	}
	before := l.body
	l.body = nil
	a, thenBody := l.masked(yes, then), l.body
	l.body = nil
	b, elseBody := l.masked(yes, otherwise), l.body
	l.body = before
	for i, t := range types {
		if a[i] == b[i] && (a[i] == nil || a[i].literal) {
			chosen[i] = a[i]
			continue
		}
		v := &variable{name: l.names.take(map[bool]string{false: "x", true: "is"}[t == schema.Bool])}
		l.add(declare(v, kernelType(t)))
		thenBody, elseBody, chosen[i] = assigned(thenBody, v, a[i]), assigned(elseBody, v, b[i]), v.expr()
	}
	l.add(branch(cond, thenBody, elseBody))
	return chosen
}

// assigned adds the setting of v, unless its zero value will do.
func assigned(body []statement, v *variable, e *expr) []statement {
	if e == nil || e == no {
		return body
	}
	return append(body, assign(v, e))
}

// masked computes a side whose faults count only where cond holds.
func (l *loop) masked(cond *expr, compute side) []*expr {
	reached := l.reached
	l.reached, l.scopes = l.short("reached", and(reached, cond)), append(l.scopes, map[*recipe.Node]value{})
	values := compute()
	l.reached, l.scopes = reached, l.scopes[:len(l.scopes)-1]
	return values
}

// logic is AND or OR. A row stays open until an operand decides it.
func (l *loop) logic(n *recipe.Node) value {
	open, unknown := yes, no
	for i, arg := range n.Args {
		open = l.short("open", open)
		if n.Nullable {
			open = l.named("open", open)
		}
		next := l.choose(open, l.variant.IsCheap(n.Args[i:i+1]), []schema.Type{schema.Bool, schema.Bool}, func() []*expr {
			v := l.operand(arg)
			if v.null = l.named("null", v.null); n.Op == check.Or {
				v.data = not(v.data)
			}
			return []*expr{or(v.null, v.data), v.null}
		}, func() []*expr { return []*expr{no, no} })
		open, unknown = next[0], l.short("unknown", or(unknown, next[1]))
	}
	if n.Nullable {
		open = l.named("open", open)
	}
	if n.Op == check.Or {
		return value{not(open), and(open, unknown)}
	}
	return value{open, and(open, unknown)}
}

// firstArm is CASE or COALESCE.
func (l *loop) firstArm(n *recipe.Node) value {
	width := 1
	if n.Op == check.Case {
		width = 2
	}
	// The outcome is the data, whether that is NULL, and whether no arm has been taken.
	types, outcome := []schema.Type{n.Type, schema.Bool, schema.Bool}, []*expr{nil, nil, yes}
	for run := range slices.Chunk(n.Args, nestedArms*width) {
		last, before := &run[len(run)-1] == &n.Args[len(n.Args)-1], outcome
		outcome = l.choose(before[2], false, types,
			func() []*expr { return l.arms(run, width, last, types) },
			func() []*expr { return []*expr{before[0], before[1], no} })
	}
	return value{outcome[0], outcome[1]}
}

// arms computes the first arm that a row takes. Each has width nodes, except that
// the last node of all is taken without a test.
func (l *loop) arms(nodes []*recipe.Node, width int, last bool, types []schema.Type) []*expr {
	switch {
	case len(nodes) == 0:
		return []*expr{nil, nil, yes}
	case len(nodes) == 1 && last:
		v := l.evaluate(nodes[0])
		return []*expr{v.data, v.null, no}
	}
	first := l.operand(nodes[0])
	taken, result := not(first.null), func() []*expr { return []*expr{first.data, no, no} }
	if width == 2 {
		taken, result = and(taken, first.data), func() []*expr { return l.arms(nodes[1:2], width, true, types) }
	}
	return l.choose(taken, l.variant.IsCheap(nodes[1:]), types, result, func() []*expr { return l.arms(nodes[width:], width, last, types) })
}
