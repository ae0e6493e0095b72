package oracle

import (
	"cmp"
	"slices"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// page orders the candidates, and puts those that OFFSET and LIMIT keep in the outcome.
func (x *execution) page(st *statement, candidates []candidate, raw bool) []candidate {
	total := st.paged || len(st.order) > 0
	if total {
		slices.SortStableFunc(candidates, func(a, b candidate) int { return x.rank(st, a, b) })
	}
	start := min(st.offset, int64(len(candidates)))
	end := start + min(st.limit, int64(len(candidates))-start)
	if end > start {
		for _, c := range candidates[:end] {
			x.need(c.sortBy...)
		}
	}
	page := candidates[start:end]
	for i, c := range page {
		x.need(c.values...)
		x.outcome.Rows = append(x.outcome.Rows, c.values)
		// Without ORDER BY or a page, only the time of raw rows fixes an order.
		if total || i == 0 || raw && cell.Compare(page[i-1].ties[0], c.ties[0]) != 0 {
			x.outcome.runs = append(x.outcome.runs, 0)
		}
		x.outcome.runs[len(x.outcome.runs)-1]++
	}
	return page
}

func (x *execution) rank(st *statement, a, b candidate) int {
	for i, key := range st.order {
		if sign := x.rankValues(key, a.sortBy[i], b.sortBy[i]); sign != 0 {
			return sign
		}
	}
	for i := range a.ties {
		if sign := x.rankValues(sortKey{}, a.ties[i], b.ties[i]); sign != 0 {
			return sign
		}
	}
	return 0
}

// rankValues puts a value that failed first, so that it lands on every page that
// it could have belonged to.
func (x *execution) rankValues(key sortKey, a, b cell.Value) int {
	class := func(v cell.Value) int {
		switch {
		case isFailed(v):
			return -2
		case v != nil:
			return 0
		case key.nullsFirst:
			return -1
		}
		return 1
	}
	switch {
	case class(a) != 0 || class(b) != 0:
		return cmp.Compare(class(a), class(b))
	case key.desc:
		return x.order(b, a)
	}
	return x.order(a, b)
}

// pastPage reports whether a scan in time order can fill the page before it meets row.
func (st *statement) pastPage(row cell.Row, page []candidate) bool {
	beyond := 1
	if len(st.order) > 0 {
		if first := st.order[0]; first.column == nil || first.column.Role != schema.Time {
			return false
		} else if first.desc {
			beyond = -1
		}
	}
	return len(page) > 0 && int64(len(page)) == st.limit && cell.Compare(row[0], page[len(page)-1].ties[0]) == beyond
}
