package check

import (
	"fmt"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// BanyanDB spells "the sum of value for each id" as
//
//	SELECT id, value, SUM(value) FROM ... TIME ... GROUP BY id, value
//
// where SQL would make value a key. This file gives that form its meaning, and
// refuses the statements that are too near it to be read either way in silence.

// rewriteNativeAggregate rewrites s to plain SQL if it has BanyanDB's form. It
// returns false if a mistake leaves open how the statement groups.
func (c *checker) rewriteNativeAggregate(s *clauses) bool {
	field, call, found := c.aggregatedKey(s)
	broken := slices.ContainsFunc(s.items, func(item selected) bool { return item.Expr == invalid }) ||
		slices.ContainsFunc(s.keys, func(key written) bool { return key.Expr == invalid }) ||
		slices.ContainsFunc(slices.Concat(s.top, s.order), func(key sortKey) bool { return key.Expr == invalid })
	if broken {
		return !found && (c.statement.Time == nil || len(s.keys) < 2)
	}
	// With several aggregates and no TIME clause, no small edit leads to the form.
	if !found || len(c.calls) > 1 && c.statement.Time == nil {
		return true
	}
	reason := c.notNative(s, call)
	if reason == "" {
		c.rewriteNative(s, call)
		return true
	}
	name := c.show(field.Expr)
	c.fail(field.at, fmt.Sprintf("to aggregate it, remove the bare %s from GROUP BY and SELECT; to group by it, select it and write its ordinal in GROUP BY", name),
		"GROUP BY %s has two readings: in SQL the aggregated field is a key, and in BanyanDB's form, which needs %s, it is not", name, reason)
	return false
}

// aggregatedKey finds a bare field that GROUP BY names after a tag, and a call over it.
func (c *checker) aggregatedKey(s *clauses) (field written, call Call, found bool) {
	afterTag := false
	for _, key := range s.keys {
		if call, ok := c.overBare[key.Expr]; ok && afterTag && key.named && c.hasRole(key.Expr, schema.Field) {
			return key, call, true
		}
		afterTag = afterTag || key.named && c.hasRole(key.Expr, schema.Tag)
	}
	return written{}, Call{}, false
}

// notNative returns what the statement lacks to have BanyanDB's form, or "".
func (c *checker) notNative(s *clauses, call Call) string {
	n := c.statement
	switch {
	case n.Time == nil:
		return "a TIME clause"
	case n.Having != nil:
		return "no HAVING clause"
	case n.Distinct:
		return "no DISTINCT"
	case len(c.calls) > 1:
		return "only one aggregate"
	case call.Filter != nil || call.Func == CountDistinct || call.Func == Percentile:
		return "a plain SUM, MEAN, COUNT, MIN or MAX"
	case !slices.ContainsFunc(s.items, func(item selected) bool { return item.Op == Aggregate }),
		slices.ContainsFunc(s.items, func(item selected) bool { return item.Op != Aggregate && (!item.named || item.Index == timeIndex) }):
		return "the aggregate and only unaliased tags and fields in the select list"
	case slices.ContainsFunc(slices.Concat(s.top, s.order), func(key sortKey) bool { return key.Op != Aggregate && key.Op != Column }):
		return "no expression in ORDER BY"
	}
	return ""
}

func (c *checker) rewriteNative(s *clauses, call Call) {
	field, span := call.Arg, call.Result.span
	s.keys = slices.DeleteFunc(s.keys, func(key written) bool { return key.Expr == field })
	result := c.nativeResult(call)

	first := Min
	if len(s.order) > 0 && s.order[0].desc && c.hasRole(s.order[0].Expr, schema.Time) {
		first = Max
	}
	var items []selected
	total := selected{Expr: result, at: span, name: c.from.columns[field.Index].Name}
	for _, item := range s.items {
		if c.hasRole(item.Expr, schema.Tag) {
			items = append(items, item)
		} else if item.aliased {
			total.name = item.name
		}
	}
	meaning := c.firstRow(span, first, items, s.keys)
	meaning[field], meaning[call.Result] = result, result
	if len(s.top) > 0 {
		// TOP ranks the groups, and an order by time only picks their first rows.
		s.order = slices.DeleteFunc(s.order, func(key sortKey) bool { return c.hasRole(key.Expr, schema.Time) })
	}
	rewrite := func(w *written) {
		if c.hasRole(w.Expr, schema.Time) {
			w.Expr = c.state(w.at, Call{Func: first, Arg: w.Expr}, schema.Timestamp)
		} else if e := meaning[w.Expr]; e != nil {
			w.Expr = e
		}
	}
	for i := range items {
		rewrite(&items[i].written)
	}
	for _, keys := range [][]sortKey{s.top, s.order} {
		for i := range keys {
			rewrite(&keys[i].written)
		}
	}
	s.items = slices.Concat(items, []selected{total})
}

// nativeResult replaces the statement's only call by one with the field's own type.
func (c *checker) nativeResult(call Call) *Expr {
	result, field := call.Result, call.Arg
	switch {
	case call.Func == Avg && field.Type == schema.Int:
		c.calls, c.callAt = nil, map[Call]int{}
		return c.state(result.span, Call{Func: TruncatedAvg, Arg: field}, schema.Int)
	case call.Func == Count && field.Type == schema.Float:
		return c.convert(result.span, result, schema.Float, false)
	}
	return result
}

// firstRow returns, for each selected tag that is no key, its value in the group's
// earliest row, or with Max its latest.
func (c *checker) firstRow(span diag.Span, first Func, tags []selected, keys []written) map[*Expr]*Expr {
	known := map[*Expr]bool{}
	for _, key := range keys {
		known[key.Expr] = true
	}
	row, types := []*Expr{c.columnAt(span, timeIndex)}, []int64{int64(schema.Timestamp)}
	for _, tag := range tags {
		if !known[tag.Expr] {
			known[tag.Expr] = true
			row, types = append(row, tag.Expr), append(types, int64(tag.Type))
		}
	}
	members := map[*Expr]*Expr{}
	for i := 1; i < len(row); i++ {
		tuple := c.node(span, Expr{Op: Tuple, Type: schema.Binary, Args: row})
		chosen := c.state(span, Call{Func: first, Arg: tuple}, schema.Binary)
		members[row[i]] = c.node(row[i].span, Expr{
			Op: Member, Type: row[i].Type, Nullable: row[i].Nullable, Index: i, Args: []*Expr{chosen}, Value: ql.Value{Ints: types},
		})
	}
	return members
}
