package oracle

import (
	"math"
	"slices"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
)

// statement is a query whose names are resolved.
type statement struct {
	items []item
	keys  []*expr
	// having is nil if absent.
	having        *expr
	order         []sortKey
	limit, offset int64
	paged         bool
	// representative, if set, returns the row that stands for a group.
	representative func(*group) cell.Row
}

type item struct {
	name    string
	aliased bool
	*expr
}

type sortKey struct {
	*expr
	desc, nullsFirst bool
}

// candidate is a row of the result before ordering and paging.
type candidate struct{ sortBy, ties, values cell.Row }

func (x *execution) run() {
	st := x.statement()
	grouped := len(st.keys) > 0 || len(x.aggregates) > 0 || st.having != nil
	passed, failing := x.where()
	if x.badBinding {
		x.outcome.Fails = true
		return
	}
	var candidates []candidate
	if grouped {
		candidates = x.groups(st, passed)
	} else {
		for _, row := range passed {
			c := st.candidate(&scope{row: row})
			c.ties = append(cell.Row{row[0]}, c.values...)
			candidates = append(candidates, c)
		}
	}
	if x.query.Distinct {
		candidates = x.distinct(candidates)
	}
	raw := !grouped && !x.query.Distinct
	page := x.page(st, candidates, raw)
	for _, row := range failing {
		if !raw || !st.pastPage(row, page) {
			x.outcome.Fails = true
		}
	}
	if st.limit == 0 || st.offset == math.MaxInt64 {
		x.outcome.Fails = false // no row is needed
	}
	x.outcome.finish(x.query.Returns == syntax.One)
}

// need notes that the result depends on values.
func (x *execution) need(values ...cell.Value) {
	if slices.ContainsFunc(values, isFailed) {
		x.outcome.Fails = true
	}
}

func (x *execution) statement() *statement {
	q := x.query
	st := &statement{limit: x.count(q.Limit, math.MaxInt64), offset: x.count(q.Offset, 0)}
	st.paged = q.Limit != nil || q.Offset != nil || q.Returns == syntax.One
	if q.Returns == syntax.One {
		st.limit = min(st.limit, 1)
	}
	for _, it := range q.Items {
		st.items = append(st.items, x.items(it)...)
	}
	for _, key := range q.GroupBy {
		st.keys = append(st.keys, x.reference(st, key, false))
	}
	if q.Having != nil {
		st.having = x.condition(q.Having)
	}
	if q.Top != nil {
		st.limit = min(st.limit, max(0, x.count(q.Top.Count, 0)-st.offset))
		st.order = append(st.order, sortKey{expr: x.reference(st, q.Top.Field, true), desc: q.Top.Direction == syntax.Desc})
	}
	for _, key := range q.OrderBy {
		by := x.columnAt(0)
		if key.Expr != nil {
			by = x.reference(st, key.Expr, true)
		}
		st.order = append(st.order, sortKey{expr: by, desc: key.Direction == syntax.Desc, nullsFirst: key.NullsFirst})
	}
	x.nativeAggregate(st)
	for _, it := range st.items {
		x.outcome.Columns = append(x.outcome.Columns, it.name)
	}
	return st
}

func (x *execution) count(e syntax.Expr, absent int64) int64 {
	if e == nil {
		return absent
	}
	n := x.bind(e).eval(nil).(int64)
	if n < 0 {
		x.refuseBinding()
	}
	return n
}

func (x *execution) items(it syntax.Item) (items []item) {
	if _, star := it.Expr.(*syntax.Star); star {
		for i, c := range x.columns {
			items = append(items, item{name: c.Name, expr: x.columnAt(i)})
		}
		return items
	}
	if it.Alias != nil {
		return []item{{name: it.Alias.Text, aliased: true, expr: x.bind(it.Expr)}}
	}
	e := x.named(it.Expr)
	if _, cast := it.Expr.(*syntax.Cast); e.column != nil && !cast {
		return []item{{name: e.column.Name, expr: e}}
	}
	return []item{{name: x.file.Source.Slice(it.Expr.Range()), expr: e}}
}

// reference binds a key, which may be an ordinal or an alias. As in PostgreSQL, an
// alias hides a column in ORDER BY, and a column hides an alias in GROUP BY.
func (x *execution) reference(st *statement, e syntax.Expr, aliasFirst bool) *expr {
	if ordinal, ok := e.(*syntax.Int); ok {
		if ordinal.Value < 1 || ordinal.Value > int64(len(st.items)) {
			panic(refuse("no item %d", ordinal.Value))
		}
		return st.items[ordinal.Value-1].expr
	}
	if name, ok := x.bareName(e); ok && (aliasFirst || !x.hasColumn(name)) {
		for _, it := range st.items {
			if it.aliased && it.name == name {
				return it.expr
			}
		}
	}
	return x.named(e)
}

func (st *statement) candidate(s *scope) (c candidate) {
	for _, key := range st.order {
		c.sortBy = append(c.sortBy, key.eval(s))
	}
	for _, it := range st.items {
		c.values = append(c.values, it.eval(s))
	}
	return c
}

func (x *execution) groups(st *statement, rows []cell.Row) (candidates []candidate) {
	for _, g := range x.gather(rows, st.keys) {
		s := x.summarise(g)
		if st.representative != nil {
			s.row = st.representative(g)
		}
		if st.having != nil {
			verdict := st.having.eval(s)
			if x.need(verdict); verdict != true {
				continue
			}
		}
		c := st.candidate(s)
		c.ties = g.key
		candidates = append(candidates, c)
	}
	return candidates
}

func (x *execution) distinct(candidates []candidate) (kept []candidate) {
	seen := map[string]bool{}
	for _, c := range candidates {
		x.need(c.values...)
		x.noteZeros(c.values)
		if len(candidates) > 1 && slices.ContainsFunc(c.values, isRounded) {
			x.unspecified("DISTINCT depends on the order of a float sum")
		}
		if key := c.values.Key(); !seen[key] {
			seen[key], c.ties = true, c.values
			kept = append(kept, c)
		}
	}
	return kept
}
