package check

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

// parameters is what the passes over a statement know about its parameters.
type parameters struct {
	*reporter
	declarations []syntax.ParamDecl
	all          []*parameter
	of           map[*syntax.Param]*parameter

	// learned says that this pass changed a parameter, and so must be repeated.
	learned bool
	// guessing lets a literal type a parameter, once nothing firmer can.
	guessing bool
	// frozen forbids learning, in the last pass.
	frozen bool
}

type parameter struct {
	Param
	index int
	first diag.Span
}

func newParameters(r *reporter, statement *syntax.Query) *parameters {
	ps := &parameters{reporter: r, declarations: statement.Declared, of: map[*syntax.Param]*parameter{}}
	named := map[string]*parameter{}
	for _, n := range statement.Params {
		p := named[n.Name]
		if p == nil || n.Name == "" {
			p = &parameter{Name: n.Name, Position: n.Position, index: len(ps.all), first: n.Span}
			ps.all, named[n.Name] = append(ps.all, p), p
		}
		ps.of[n] = p
	}
	return ps
}

// learn changes one fact about a parameter.
func (ps *parameters) learn[T comparable](fact *T, value T) {
	if *fact != value && !ps.frozen {
		*fact, ps.learned = value, true
	}
}

// nameAndDeclare makes the names that the first pass gave each ? distinct, and then
// applies the "-- param:" comments, which may use them.
func (ps *parameters) nameAndDeclare() {
	byName := map[string]*parameter{}
	for _, p := range ps.all {
		if p.Position == 0 {
			byName[p.Name] = p
		} else {
			byName[strconv.Itoa(p.Position)] = p
		}
	}
	repeats := map[string]int{}
	for _, p := range ps.all {
		if p.Position > 0 {
			base := cmp.Or(p.Name, "param")
			for p.Name = base; byName[p.Name] != nil; {
				repeats[base]++
				p.Name = fmt.Sprintf("%s_%d", base, repeats[base]+1)
			}
			byName[p.Name] = p
		}
		if len(ps.declarations) > 0 {
			p.Type, ps.learned = 0, true
		}
	}
	for _, d := range ps.declarations {
		switch p := byName[d.Name.Text]; {
		case p == nil:
			ps.fail(d.Name.Span, ps.unknownHint(d.Name.Text), "the query has no parameter %q", diag.Shorten(d.Name.Text))
		case p.Type != 0:
			ps.fail(d.Name.Span, "", "parameter %q is declared twice", p.Name)
		default:
			p.Type, p.Nullable = d.Type, p.Nullable || d.Nullable
		}
	}
}

func (ps *parameters) unknownHint(name string) string {
	if len(ps.all) == 0 || ps.full() {
		return "remove the comment"
	}
	names := make([]string, len(ps.all))
	for i, p := range ps.all {
		names[i] = p.Name
	}
	return cmp.Or(diag.DidYouMean(name, names), "its parameters are "+listed(names))
}

func (ps *parameters) anyUntyped() bool {
	return slices.ContainsFunc(ps.all, func(p *parameter) bool { return p.Type == 0 })
}

func (ps *parameters) reportUntyped() {
	for _, p := range ps.all {
		if p.Type != 0 {
			continue
		}
		spelled, declared := "@"+p.Name, p.Name
		if p.Position > 0 {
			spelled, declared = fmt.Sprintf("? number %d", p.Position), strconv.Itoa(p.Position)
		}
		ps.fail(p.first, fmt.Sprintf("declare it before the query, as in -- param: %s INT, or write CAST(%s AS INT)", declared, ps.text(p.first)),
			"nothing tells the type of %s", spelled)
	}
}

func (ps *parameters) list() []Param {
	var params []Param
	for _, p := range ps.all {
		params = append(params, p.Param)
	}
	return params
}

// parameter returns what a ? or @name refers to. A ? takes its name from its first visit.
func (c *checker) parameter(n *syntax.Param) *parameter {
	p := c.params.of[n]
	p.Name = cmp.Or(p.Name, c.label)
	return p
}

// read returns the expression that reads p, or invalid while p has no type.
func (c *checker) read(span diag.Span, p *parameter) *Expr {
	if p.Type == 0 {
		return invalid
	}
	return c.node(span, Expr{Op: Parameter, Type: p.Type, Nullable: p.Nullable, Index: p.index})
}

// teach gives p the type that its context wants, if it has none and the evidence is enough.
func (c *checker) teach(p *parameter, w want) {
	if p.Type == 0 && (w.evidence == firm || w.evidence == guess && c.params.guessing) {
		c.params.learn(&p.Type, w.typ)
	}
}

// scalarParameter checks a parameter that stands for one value.
func (c *checker) scalarParameter(n *syntax.Param) *Expr {
	p := c.parameter(n)
	switch {
	case p.List:
		return c.fail(n.Span, "use two parameters", "%s is one value here, but a list in IN or CONTAINS", c.text(n.Span))
	case p.Type != 0:
		return c.read(n.Span, p)
	}
	return c.postpone(n.Span, schema.String, func(w want) *Expr {
		c.teach(p, w)
		return c.read(n.Span, p)
	})
}

// listParameter checks a parameter that stands for a list of values like x's elements.
func (c *checker) listParameter(n *syntax.Param, label string, x *Expr) *Expr {
	p := c.params.of[n]
	p.Name = cmp.Or(p.Name, label)
	c.params.learn(&p.List, true)
	if x == invalid {
		return invalid
	}
	element := elementType(x.Type)
	c.teach(p, want{element, firm})
	// A list may be declared as an array, and times as text.
	c.params.learn(&p.Type, elementType(p.Type))
	if p.Type == schema.String && element == schema.Timestamp {
		c.params.learn(&p.Type, element)
	}
	if p.Type != 0 && p.Type != element {
		return c.fail(n.Span, "", "%s is a list of %s, but %s needs a list of %s", c.text(n.Span), p.Type, c.show(x), element)
	}
	return c.read(n.Span, p)
}

// labelled checks node so that a ? in it is named label, unless that is empty.
func (c *checker) labelled(label string, node syntax.Expr, at place) *Expr {
	outer := c.label
	c.label = cmp.Or(label, outer)
	e := c.exprAt(node, at)
	c.label = outer
	return e
}

// labelOf returns the name for a ? that is compared with node, or "".
func (c *checker) labelOf(node syntax.Expr) string {
	switch n := unparen(node).(type) {
	case *syntax.Column:
		if isTime(n.Name) {
			return "time"
		}
		return n.Name
	case *syntax.String:
		if c.from.has(n.Value) {
			return n.Value
		}
	case *syntax.Arith:
		if text := c.file.Slice(n.Span); c.from.has(text) {
			return text
		}
	case *syntax.Cast:
		return c.labelOf(n.X)
	case *syntax.Call:
		label := strings.ToLower(n.Name.Text)
		if len(n.Args) > 0 {
			return joinLabel(label, c.labelOf(n.Args[0]))
		}
		return label
	}
	return ""
}

func joinLabel(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return first + "_" + second
}
