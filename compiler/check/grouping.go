package check

import (
	"fmt"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
)

// group fills in the parts of q that depend on whether and how it groups.
func (c *checker) group(q *Query, s *clauses) {
	n := c.statement
	keys, order := s.keys, slices.Concat(s.top, s.order)
	q.Grouped = len(keys) > 0 || len(c.calls) > 0 || n.Having != nil
	if n.Distinct {
		if !c.checkDistinctOrder(s.items, order) {
			return
		}
		if q.Distinct = q.Grouped; !q.Grouped {
			q.Grouped = true
			for _, item := range s.items {
				keys = append(keys, item.written)
			}
		}
	}

	g := grouping{checker: c, lifted: map[*Expr]*Expr{}, chains: map[[2]*Expr][]*Expr{}}
	for _, key := range keys {
		if key.Expr == invalid {
			return
		}
		if g.lifted[key.Expr] == nil {
			g.addKey(key.Expr, len(q.Keys))
			q.Keys = append(q.Keys, key.Expr)
		}
	}
	result := func(w written) *Expr {
		if !q.Grouped || w.Expr == nil {
			return w.Expr
		}
		return g.lift(w.Expr, w.at)
	}
	for _, item := range s.items {
		q.Outputs = append(q.Outputs, Output{Name: item.name, Expr: result(item.written)})
	}
	q.Having = result(s.having)
	for _, key := range order {
		q.Order = append(q.Order, Order{Expr: result(key.written), Desc: key.desc, NullsFirst: key.nullsFirst})
	}
	q.Aggregates = c.calls
}

func (c *checker) checkDistinctOrder(items []selected, order []sortKey) bool {
	isItem := map[*Expr]bool{}
	for _, item := range items {
		isItem[item.Expr] = true
	}
	ok := true
	for _, key := range order {
		if !isItem[key.Expr] && key.Expr != invalid && !isItem[invalid] {
			c.fail(key.at, "select it too, or use GROUP BY and order by an aggregate", "SELECT DISTINCT cannot order by %s, which it does not select", c.show(key.Expr))
			ok = false
		}
	}
	return ok
}

// grouping rewrites expressions over rows as expressions over groups.
type grouping struct {
	*checker
	lifted map[*Expr]*Expr
	// chains holds the keys that are an And, Or or Concat, by their first two operands.
	chains map[[2]*Expr][]*Expr
}

func (g *grouping) addKey(key *Expr, index int) {
	g.lifted[key] = g.node(key.span, Expr{Op: Key, Type: key.Type, Nullable: key.Nullable, Index: index})
	if key.Op == And || key.Op == Or || key.Op == Concat {
		start := [2]*Expr(key.Args)
		g.chains[start] = append(g.chains[start], key)
	}
}

// lift replaces the keys in e, which is written at span. No column may remain.
func (g *grouping) lift(e *Expr, span diag.Span) *Expr {
	if len(e.Args) == 0 && e.Op != Column {
		// A literal or parameter stays one even as a key, since some operators need that.
		return e
	}
	if g.lifted[e] != nil {
		return g.lifted[e]
	}
	if e.Op == Column {
		g.lifted[e] = g.ungrouped(e, span)
		return invalid
	}
	copied := *e
	copied.Args = nil
	for rest := e.Args; len(rest) > 0; {
		next, width := g.leadingKey(e.Op, rest)
		copied.Args, rest = append(copied.Args, g.lift(next, span)), rest[width:]
	}
	g.lifted[e] = g.node(e.span, copied)
	return g.lifted[e]
}

// leadingKey finds a key such as a || b at the start of the flat a || b || c, and
// returns it with the number of operands it covers. Failing that, it returns the first.
func (g *grouping) leadingKey(op Op, operands []*Expr) (*Expr, int) {
	found, width := operands[0], 1
	if len(operands) < 2 {
		return found, width
	}
	for _, key := range g.chains[[2]*Expr(operands)] {
		if n := len(key.Args); key.Op == op && width < n && n <= len(operands) && slices.Equal(key.Args, operands[:n]) {
			found, width = key, n
		}
	}
	return found, width
}

func (g *grouping) ungrouped(column *Expr, span diag.Span) *Expr {
	if g.full() {
		return invalid
	}
	if at := slices.IndexFunc(g.uses, func(u use) bool { return u.column == column && within(u.span, span) }); at >= 0 {
		span = g.uses[at].span
	}
	name := g.show(column)
	hint := fmt.Sprintf("add %s to GROUP BY, or write an aggregate such as MAX(%s)", g.text(span), name)
	if item := g.aliases[name]; item != nil && !within(span, item.Span) && g.statement.Having != nil && within(span, g.statement.Having.Range()) {
		hint = "HAVING does not see aliases: write " + g.text(item.Expr.Range())
	} else if g.text(span) == "*" {
		return g.fail(span, "name keys and aggregates", "* reads columns of rows, but the query gives groups")
	} else if order := g.statement.OrderBy; len(order) == 1 && order[0].Span == span && order[0].Expr == nil {
		return g.fail(span, "put a key or an aggregate before it, such as MAX(time)", "a bare %s orders rows by time, but the query gives groups", g.text(span))
	}
	return g.fail(span, hint, "column %q is neither a key of GROUP BY nor inside an aggregate", name)
}
