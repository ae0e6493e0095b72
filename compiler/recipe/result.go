package recipe

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

var oneRow = &check.Expr{Op: check.Literal, Type: schema.Int, Value: ql.Value{Int: 1}, Text: "1"}

// planResult plans the outputs, their order with its tie-breaks, and the page.
func (b *builder) planResult() {
	q, plan := b.query, &b.Plan
	b.purpose = "Select"
	positions, ordered := map[kernel.VectorID]int{}, map[kernel.VectorID]bool{}
	output := func(id kernel.VectorID) int {
		if _, known := positions[id]; !known {
			positions[id], plan.Outputs = len(plan.Outputs), append(plan.Outputs, id)
		}
		return positions[id]
	}
	orderBy := func(id kernel.VectorID, desc, nullsFirst bool) {
		if !ordered[id] {
			ordered[id], plan.Order = true, append(plan.Order, kernel.Order{Output: output(id), Desc: desc, NullsFirst: nullsFirst})
		}
	}
	for _, o := range q.Outputs {
		b.Results = append(b.Results, b.vector(o.Expr))
		output(b.vector(o.Expr))
	}
	b.planPage()
	b.purpose = "Order"
	for _, o := range q.Order {
		orderBy(b.vector(o.Expr), o.Desc, o.NullsFirst)
	}
	// Rows that tie on all that they show need no tie-break, unless one may show -0 and another 0.
	mayDiffer := func(id kernel.VectorID) bool { return !ordered[id] || plan.Vectors[id-1].Type == schema.Float }
	if !q.Grouped && slices.ContainsFunc(b.Results, mayDiffer) {
		orderBy(b.columnVector(0), false, false)
	}
	plan.Distinct = q.Distinct
	switch {
	case len(q.Order) == 0 && plan.Limit == 0 && plan.Offset == 0 && !q.Distinct:
	case len(q.Keys) > 0 && !q.Distinct:
		for k := range q.Keys {
			orderBy(b.keyVector(k), false, false)
		}
	default:
		for _, id := range b.Results {
			orderBy(id, false, false)
		}
	}
}

func (b *builder) planPage() {
	q := b.query
	switch {
	case q.Limit != nil:
		b.Plan.Limit = b.value(q.Limit)
	case q.Returns == check.One && (!q.Grouped || len(q.Keys) > 0):
		b.Plan.Limit = b.value(oneRow)
	}
	if q.Offset != nil {
		b.Plan.Offset = b.value(q.Offset)
	}
}
