package oracle

import (
	"math/big"
	"slices"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// nativeAggregate gives BanyanDB's meaning to a statement whose only aggregate is
// over a field that GROUP BY names after a tag.
func (x *execution) nativeAggregate(st *statement) {
	q := x.query
	if len(x.aggregates) != 1 {
		return
	}
	call := x.aggregates[0]
	field := call.arg.column
	at := slices.IndexFunc(st.keys, func(key *expr) bool { return key.column == field })
	if field == nil || field.Role != schema.Field || at < 1 || !slices.ContainsFunc(st.keys[:at], isTag) || isOrdinal(q.GroupBy[at]) {
		return
	}
	if q.Time == nil || q.Having != nil {
		panic(refuse("GROUP BY names the aggregated field"))
	}
	st.keys = slices.Delete(st.keys, at, at+1)

	result := &expr{eval: func(s *scope) cell.Value { return s.results[0] }}
	switch {
	case call.name == "COUNT":
		result.typ = schema.Int
		result = x.cast(result, field.Type, false)
	case field.Type == schema.Int && (call.name == "AVG" || call.name == "MEAN"):
		call.finish = func(values []cell.Value) cell.Value {
			return x.fit(new(big.Int).Quo(intTotal(values), big.NewInt(int64(len(values)))))
		}
	}
	tags := slices.DeleteFunc(st.items, func(it item) bool { return !isTag(it.expr) })
	st.items = slices.Concat(tags, []item{{name: field.Name, expr: result}})

	reversed := len(q.OrderBy) > 0 && st.order[len(st.order)-1].desc
	if q.Top != nil {
		st.order = []sortKey{{expr: result, desc: st.order[0].desc}}
	}
	st.representative = func(g *group) cell.Row {
		first := g.rows[0]
		if reversed {
			first = g.rows[len(g.rows)-1]
		}
		for _, row := range g.rows {
			for _, tag := range tags {
				if cell.Compare(row[0], first[0]) == 0 && cell.Compare(tag.eval(&scope{row: row}), tag.eval(&scope{row: first})) != 0 {
					x.unspecified("several rows are the first of a group")
				}
			}
		}
		return first
	}
}

func isTag(e *expr) bool { return e.column != nil && e.column.Role == schema.Tag }

func isOrdinal(e syntax.Expr) bool {
	_, is := e.(*syntax.Int)
	return is
}
