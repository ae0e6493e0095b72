package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

// written is a select item, a key or a condition, still in terms of columns.
type written struct {
	*Expr
	at diag.Span
	// named is set if it is spelled as a bare column.
	named bool
}

type selected struct {
	written
	name    string
	aliased bool
}

type sortKey struct {
	written
	desc, nullsFirst bool
}

// clauses holds what a statement selects, before grouping is applied.
type clauses struct {
	items []selected
	// byName holds the items of each name that an alias gives.
	byName map[string][]*Expr
	keys   []written
	// having has no Expr if it is absent.
	having written
	// top holds the keys of TOP, and order those of ORDER BY.
	top, order []sortKey
}

// query makes one pass over the statement. The result is whole only if there was
// no mistake and every parameter had its type.
func (c *checker) query() *Query {
	n := c.statement
	q := &Query{Returns: shapes[n.Returns], Doc: n.Doc, Text: c.file.Slice(n.Span), Tables: c.from.tables, Trace: n.Trace}
	for _, stage := range n.From.Stages {
		q.Stages = append(q.Stages, stage.Text)
	}

	var s clauses
	c.clause, c.overGroups = "SELECT", true
	c.selectList(&s)
	c.clause, c.overGroups = "WHERE", false
	q.Where = c.where()
	c.clause = "GROUP BY"
	for _, node := range n.GroupBy {
		s.keys = append(s.keys, c.groupKey(&s, node))
	}
	c.clause, c.overGroups = "HAVING", true
	if n.Having != nil {
		s.having = written{Expr: c.condition("HAVING", n.Having), at: n.Having.Range()}
	}
	c.clause = "ORDER BY"
	if n.Top != nil {
		s.top = c.sortKeys(&s, syntax.Order{Span: n.Top.Field.Range(), Expr: n.Top.Field, Direction: n.Top.Direction})
	}
	for _, order := range n.OrderBy {
		s.order = append(s.order, c.sortKeys(&s, order)...)
	}
	c.page(q)

	if c.rewriteNativeAggregate(&s) {
		c.group(q, &s)
	}
	return q
}

var shapes = [...]Returns{syntax.Many: Many, syntax.One: One, syntax.Iter: Iter}

func (c *checker) selectList(s *clauses) {
	n := c.statement
	items := n.Items
	if len(items) == 0 {
		if n.Top == nil {
			c.fail(n.Span, "name some columns, or write SELECT *", "SELECT () selects nothing, which only a trace allows")
			return
		}
		items = []syntax.Item{{Span: n.Top.Field.Range(), Expr: n.Top.Field}}
	}
	for _, item := range items {
		if _, star := item.Expr.(*syntax.Star); !star {
			s.items = append(s.items, c.item(item))
			continue
		}
		for i, column := range c.from.columns {
			s.items = append(s.items, selected{written: written{c.columnAt(item.Span, i), item.Span, true}, name: column.Name})
		}
	}
	s.byName = map[string][]*Expr{}
	for _, item := range s.items {
		if found := s.byName[item.name]; c.aliases[item.name] != nil && len(found) < 2 && !slices.Contains(found, item.Expr) {
			s.byName[item.name] = append(found, item.Expr)
		}
	}
}

func (c *checker) item(n syntax.Item) selected {
	span := n.Expr.Range()
	if n.Alias != nil {
		e := c.typed(c.labelled(n.Alias.Text, n.Expr, anywhere))
		return selected{Expr: e, at: span, name: n.Alias.Text, aliased: true}
	}
	item := selected{written: c.whole(c.interpretWhole(n.Expr, c.from.has), span), name: c.file.Slice(span)}
	if item.named {
		item.name = c.from.columns[item.Index].Name
	}
	return item
}

// interpretWhole is interpret for a whole select item or key, which parentheses do not change.
func (c *checker) interpretWhole(node syntax.Expr, isName func(string) bool) syntax.Expr {
	if inner := unparen(node); inner != node {
		return c.interpret(inner, anywhere, isName)
	}
	return c.interpret(node, asName, isName)
}

// whole checks what interpretWhole returned.
func (c *checker) whole(node syntax.Expr, span diag.Span) written {
	if node == nil {
		return written{Expr: invalid, at: span}
	}
	_, named := node.(*syntax.Column)
	e := c.typed(c.expr(node))
	return written{e, span, named && e != invalid}
}

func (c *checker) where() *Expr {
	n := c.statement
	var conjuncts []*Expr
	var span diag.Span
	if n.Time != nil {
		conjuncts, span = append(conjuncts, c.timeClause(n.Time)), n.Time.Span
	}
	if n.Where != nil {
		conjuncts, span = append(conjuncts, c.condition("WHERE", n.Where)), cmp.Or(span, n.Where.Range()).To(n.Where.Range())
	}
	if conjuncts == nil {
		return nil
	}
	return c.join(span, And, conjuncts...)
}

// page sets the limit and offset. TOP keeps its rows first, and those two page through them.
func (c *checker) page(q *Query) {
	n := c.statement
	q.Limit, q.Offset = c.count("LIMIT", "limit", n.Limit), c.count("OFFSET", "offset", n.Offset)
	if n.Top == nil {
		return
	}
	top := c.count("TOP", "top", n.Top.Count)
	if q.Limit == nil && q.Offset == nil {
		q.Limit = top
		return
	}
	limit, offset := cmp.Or(q.Limit, c.integer(n.Top.Span, math.MaxInt64)), cmp.Or(q.Offset, c.integer(n.Top.Span, 0))
	switch {
	case anyInvalid(top, limit, offset):
	case top.isLiteral() && limit.isLiteral() && offset.isLiteral():
		q.Limit = c.integer(n.Top.Span, min(limit.Value.Int, max(top.Value.Int-offset.Value.Int, 0)))
	default:
		c.fail(n.Top.Span, "write ORDER BY in place of TOP", "TOP goes with LIMIT or OFFSET only if all are literals")
	}
}

// count checks a number of rows, or returns nil if node is.
func (c *checker) count(keyword, label string, node syntax.Expr) *Expr {
	if node == nil {
		return nil
	}
	switch e := c.settle(c.labelled(label, node, anywhere), want{schema.Int, firm}); {
	case e == invalid:
		return invalid
	case e.Type != schema.Int:
		return c.fail(node.Range(), "", "%s needs an INT, but %s is %s", keyword, c.text(node.Range()), e.Type)
	case e.Nullable:
		return c.fail(node.Range(), "pass a large number to keep every row", "%s cannot be NULL, but %s can", keyword, c.text(node.Range()))
	case e.Value.Int < 0:
		return c.fail(node.Range(), "", "%s cannot be negative", keyword)
	default:
		return e
	}
}
