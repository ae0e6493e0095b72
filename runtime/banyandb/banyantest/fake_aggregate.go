package banyantest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func (q *fakeQuery) aggregate(rows [][]ql.Value) (reply wire.Message, err error) {
	function := api.Function(q.Int(q.Sub(q.request, api.QueryAggregate), api.AggregateFunction))
	if function < api.Max || function > api.Sum {
		return nil, errors.New("trap: a mean below 1 comes back as 1")
	}
	q.log.Function = function.String()
	names := q.Texts(q.Sub(q.request, api.QueryGroupBy, api.Only, api.Only), api.FamilyTags)
	if slices.ContainsFunc(q.Entity, func(tag string) bool { return !slices.Contains(names, tag) }) {
		return nil, errors.New("trap: a cluster miscounts groups that span series")
	}
	keys, err := q.positions(schema.Tag, names)
	if err != nil {
		return nil, err
	}
	if q.fields, err = q.positions(schema.Field, []string{q.Text(q.request, api.QueryAggregate, api.AggregateField)}); err != nil {
		return nil, err
	}
	groups := groupRows(rows, keys)
	if len(groups) > q.limit {
		return nil, errors.New("trap: a limit below the number of groups gives partial totals")
	}
	for _, group := range groups {
		result, field := slices.Clone(group[0]), q.fields[0]
		if q.faults.MovedShard || q.faults.LaggingReplica {
			group = group[1:]
		}
		if q.Columns[field-1].Type == schema.Int {
			result[field] = ql.Value{Int: fold(function, group, field, math.MinInt64, math.MaxInt64, func(v ql.Value) int64 { return v.Int })}
		} else {
			result[field] = ql.Value{Float: fold(function, group, field, -math.MaxFloat64, math.MaxFloat64, func(v ql.Value) float64 { return v.Float })}
		}
		reply = reply.Sub(api.ReplyRows, q.encodeRow(result))
	}
	if q.Int(q.request, api.QueryTrace) != 0 && !q.faults.NoTrace {
		reply = reply.Sub(api.ReplyTrace, q.trace(len(rows), len(groups)))
	}
	return reply, nil
}

// groupRows takes NULL for 0 or the empty string, as the server does.
func groupRows(rows [][]ql.Value, keys []int) (groups [][][]ql.Value) {
	positions := map[string]int{}
	for _, row := range rows {
		var key []byte
		for _, at := range keys {
			key = fmt.Appendf(key, "%d%q", row[at].Int, row[at].Text)
		}
		at, known := positions[string(key)]
		if !known {
			at, positions[string(key)], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], row)
	}
	return groups
}

// fold wraps a sum, passes over NaN in MIN and MAX, and never gives NULL.
func fold[N int64 | float64](function api.Function, rows [][]ql.Value, field int, least, greatest N, number func(ql.Value) N) N {
	result := map[api.Function]N{api.Min: greatest, api.Max: least}[function]
	for _, row := range rows {
		switch v := number(row[field]); {
		case row[field].Null:
		case function == api.Count:
			result++
		case function == api.Sum:
			result += v
		case function == api.Min && v < result, function == api.Max && v > result:
			result = v
		}
	}
	return result
}

// trace tells what each node aggregated.
func (q *fakeQuery) trace(rows, groups int) wire.Message {
	name, nodes := "groupby-agg-map", [][2]int{{rows, groups}, {rows, groups}}
	switch {
	case q.faults.MovedShard:
		nodes = [][2]int{{rows - groups, groups}, {rows, groups}, {groups, groups}}
	case q.faults.LaggingReplica:
		nodes[0][0] -= groups
	case !q.faults.Cluster:
		name, nodes = "groupby-agg-all", nodes[:1]
	}
	note := func(key string, n int) wire.Message {
		return wire.New().Text(api.NoteKey, key).Text(api.NoteValue, strconv.Itoa(n))
	}
	root := wire.New().Text(api.SpanName, "measure-grpc")
	for _, n := range nodes {
		root = root.Sub(api.SpanChildren, wire.New().Text(api.SpanName, name).Sub(api.SpanNotes, note("rows_in", n[0])).Sub(api.SpanNotes, note("groups_out", n[1])))
	}
	return wire.New().Sub(api.TraceSpans, root)
}
