package check

import (
	"fmt"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

// groupKey resolves one entry of GROUP BY. As in PostgreSQL, a column hides an alias here.
func (c *checker) groupKey(s *clauses, node syntax.Expr) written {
	span := node.Range()
	node = c.interpretWhole(node, func(name string) bool { return c.from.has(name) || c.aliases[name] != nil })
	if n, ok := node.(*syntax.Column); ok && c.from.has(n.Name) {
		return c.whole(n, span)
	}
	key := c.key(s, node, span)
	if key.aggregates {
		key.Expr = c.fail(span, "", "GROUP BY %s names the aggregate %s, which cannot be a key", c.text(span), c.show(key.Expr))
	}
	return key
}

// sortKeys resolves one entry of ORDER BY. Here an alias hides a column.
func (c *checker) sortKeys(s *clauses, n syntax.Order) []sortKey {
	sorted := func(w written) sortKey { return sortKey{w, n.Direction == syntax.Desc, n.NullsFirst} }
	if n.Expr == nil {
		return []sortKey{sorted(written{c.columnAt(n.Span, timeIndex), n.Span, true})}
	}
	span := n.Expr.Range()
	isName := func(name string) bool { return c.from.has(name) || c.aliases[name] != nil }
	node := c.interpretWhole(n.Expr, func(name string) bool { return isName(name) || c.from.rule(name) != nil })
	name, ok := node.(*syntax.Column)
	if !ok || name.HasRole || isName(name.Name) || c.from.rule(name.Name) == nil {
		return []sortKey{sorted(c.key(s, node, span))}
	}
	var keys []sortKey
	for _, tag := range c.ruleTags(name) {
		keys = append(keys, sorted(c.whole(&syntax.Column{Span: span, Name: tag, Role: schema.Tag, HasRole: true}, span)))
	}
	return keys
}

// key resolves an ordinal, an alias or an expression.
func (c *checker) key(s *clauses, node syntax.Expr, span diag.Span) written {
	switch n := node.(type) {
	case *syntax.Int:
		if n.Value < 1 || n.Value > int64(len(s.items)) {
			return written{Expr: c.fail(span, fmt.Sprintf("the select list has items 1 to %d", len(s.items)),
				"%s %d names no item of the select list", c.clause, n.Value), at: span}
		}
		return written{Expr: s.items[n.Value-1].Expr, at: span}
	case *syntax.Param:
		return written{Expr: c.fail(span, "a parameter is a value and cannot choose a column; write a query for each, or use CASE",
			"%s cannot be a key of %s", c.text(span), c.clause), at: span}
	case *syntax.Column:
		name := n.Name
		if isTime(name) && c.aliases[name] == nil {
			name = "time"
		}
		switch found := s.byName[name]; {
		case n.HasRole || len(found) == 0:
		case len(found) > 1 && !anyInvalid(found...):
			return written{Expr: c.fail(span, "give them different aliases", "%s %s is ambiguous: two result columns have that name", c.clause, c.text(span)), at: span}
		default:
			return written{Expr: found[0], at: span}
		}
	}
	return c.whole(node, span)
}

// rule returns an index rule of this name that some group has, or nil.
func (s *scope) rule(name string) *schema.Index {
	for _, t := range s.tables {
		if rule := ruleOf(t, name); rule != nil {
			return rule
		}
	}
	return nil
}

// ruleOf passes over a rule that names a removed tag.
func ruleOf(t *schema.Table, name string) *schema.Index {
	for i, rule := range t.Indexes {
		if rule.Name == name && len(rule.Tags) > 0 && !slices.ContainsFunc(rule.Tags, func(tag string) bool { return t.Find(tag, schema.Tag) < 0 }) {
			return &t.Indexes[i]
		}
	}
	return nil
}

// ruleTags returns the tags of an index rule, if the groups agree on them.
func (c *checker) ruleTags(n *syntax.Column) []string {
	tags := c.from.rule(n.Name).Tags
	for _, t := range c.from.tables {
		if rule := ruleOf(t, n.Name); rule != nil && !slices.Equal(rule.Tags, tags) {
			c.fail(n.Span, "name the tags", "index rule %q covers different tags in different groups", n.Name)
			return nil
		}
	}
	return tags
}
