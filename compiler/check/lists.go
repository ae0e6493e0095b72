package check

import (
	"fmt"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// elementType returns the type of an array's elements. A scalar holds itself.
func elementType(t schema.Type) schema.Type {
	switch t {
	case schema.IntArray:
		return schema.Int
	case schema.StringArray:
		return schema.String
	}
	return t
}

// list gathers literals of one type, sorted and without repeats.
func (c *checker) list(span diag.Span, typ schema.Type, literals []*Expr) *Expr {
	var v ql.Value
	for _, e := range literals {
		switch {
		case e.Value.Null:
			v.Null = true
		case typ == schema.Float:
			v.Floats = append(v.Floats, e.Value.Float)
		case typ.IsTerm():
			v.Texts = append(v.Texts, e.Value.Text)
		default:
			v.Ints = append(v.Ints, e.Value.Int)
		}
	}
	slices.Sort(v.Ints)
	slices.Sort(v.Floats)
	slices.Sort(v.Texts)
	v.Ints, v.Floats, v.Texts = slices.Compact(v.Ints), slices.Compact(v.Floats), slices.Compact(v.Texts)
	return c.node(span, Expr{Op: List, Type: typ, Nullable: v.Null, Value: v})
}

// loneParameter returns the parameter that is a whole list, or nil.
func loneParameter(list []syntax.Expr) *syntax.Param {
	if len(list) != 1 {
		return nil
	}
	n, _ := list[0].(*syntax.Param)
	return n
}

func (c *checker) values(label string, nodes []syntax.Expr, at place) []*Expr {
	values := make([]*Expr, len(nodes))
	for i, node := range nodes {
		values[i] = c.labelled(label, node, at)
	}
	return values
}

func (c *checker) in(n *syntax.In) *Expr {
	x, label := c.exprAt(n.X, onLeft), c.labelOf(n.X)
	if x.Type.IsArray() {
		x = c.fail(n.Span, fmt.Sprintf("write %s CONTAINS (...) for all of the values, or join a CONTAINS for each with OR", c.show(x)),
			"IN tests one value, but %s is %s", c.show(x), x.Type)
	}
	in := func(list *Expr) *Expr {
		return c.strict(n.Span, Expr{Op: In, Type: schema.Bool, Args: []*Expr{x, list}})
	}
	if lone := loneParameter(n.List); lone != nil {
		x = c.typed(x)
		return in(c.listParameter(lone, label, x))
	}
	items := c.values(label, n.List, onRight)
	if x = c.settleBy(x, items...); x == invalid {
		return invalid
	}
	if len(items) == 0 {
		return c.node(n.Span, Expr{Op: In, Type: schema.Bool, Args: []*Expr{x, c.list(n.Span, x.Type, nil)}})
	}

	var literals, tests []*Expr
	// never is a literal that x cannot equal, such as 2.5 for an INT, or else NULL.
	var never *Expr
	said := len(c.mistakes)
	for i, item := range items {
		span := n.List[i].Range()
		switch left, right := c.operands(span, Equal, x, item); {
		case len(c.mistakes) > said:
			return invalid
		case !right.isLiteral() || left != x:
			tests = append(tests, c.compare(span, Equal, left, right))
		case right.Value.Null:
			literals, never = append(literals, right), right
		case right.Type == x.Type && right.Value.Era == 0:
			literals = append(literals, right)
		case never == nil:
			never = right
		}
	}
	switch {
	case slices.ContainsFunc(literals, func(e *Expr) bool { return !e.Value.Null }):
		tests = slices.Insert(tests, 0, in(c.list(n.Span, x.Type, literals)))
	case never != nil:
		// An empty list would give FALSE where this must give NULL.
		tests = slices.Insert(tests, 0, c.compare(n.Span, Equal, x, never))
	}
	return c.join(n.Span, Or, tests...)
}

func (c *checker) contains(n *syntax.Contains) *Expr {
	x, label := c.exprAt(n.X, onLeft), c.labelOf(n.X)
	var request []*Expr
	if lone := loneParameter(n.Values); lone != nil && (n.Listed || c.params.of[lone].List || c.params.of[lone].Type.IsArray()) {
		x = c.typed(x)
		request = []*Expr{c.listParameter(lone, label, x)}
	} else {
		values := c.values(label, n.Values, asValue)
		x = c.settleBy(x, values...)
		if request = c.request("CONTAINS", x, n.Values, values); len(request) == 0 {
			return c.boolean(n.Span, false)
		}
	}
	return c.node(n.Span, Expr{Op: Contains, Type: schema.Bool, Args: append([]*Expr{x}, request...)})
}

// request returns the values that CONTAINS or MATCH looks for in x, as a List and
// parameters. It returns nothing if there are none, or x cannot hold one of them.
func (c *checker) request(keyword string, x *Expr, nodes []syntax.Expr, values []*Expr) []*Expr {
	if x == invalid {
		return []*Expr{invalid}
	}
	element := elementType(x.Type)
	var literals, request []*Expr
	possible := true
	for i, value := range values {
		span := nodes[i].Range()
		switch value = c.adapt(span, Equal, c.settle(value, want{element, firm}), x, element); {
		case value == invalid:
			return []*Expr{invalid}
		case value.Op == Now:
			return []*Expr{c.fail(span, "compare with =", "%s cannot take a time that is relative to now", keyword)}
		case value.Op != Literal && value.Op != Parameter:
			return []*Expr{c.fail(span, "", "%s takes literals and parameters, and %s is neither", keyword, c.text(span))}
		case !comparableTypes(value.Type, element), value.Op == Parameter && value.Type != element:
			return []*Expr{c.fail(span, "", "%s holds %s, but %s is %s", c.show(x), element, c.text(span), value.Type)}
		case value.Op == Parameter:
			request = append(request, value)
		case value.Value.Null || value.Type != element || value.Value.Era != 0:
			possible = false
		default:
			literals = append(literals, value)
		}
	}
	if !possible {
		return nil
	}
	if literals != nil {
		request = slices.Insert(request, 0, c.list(nodes[0].Range(), element, literals))
	}
	return request
}
