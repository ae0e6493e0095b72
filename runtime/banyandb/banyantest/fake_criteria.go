package banyantest

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

type predicate func(row []ql.Value) bool

// condition is a leaf of a request's criteria.
type condition struct {
	tag     string
	op      int64
	values  []ql.Value
	underOr bool
}

func (t *Table) ruleOn(tag string) *schema.Index {
	if at := slices.IndexFunc(t.Indexes, func(i schema.Index) bool { return slices.Contains(i.Tags, tag) }); at >= 0 {
		return &t.Indexes[at]
	}
	return nil
}

func (q *fakeQuery) compile(criteria wire.Message) (predicate, error) {
	var conditions []condition
	passes := q.walk(criteria, false, &conditions)
	var onEntity []condition
	for _, c := range conditions {
		q.log.Conditions = append(q.log.Conditions, c.tag)
		if err := q.admit(c); err != nil {
			return nil, err
		}
		if slices.Contains(q.Entity, c.tag) {
			onEntity = append(onEntity, c)
		}
	}
	if q.IndexMode || q.Kind == schema.Measure && q.searches(criteria) > 1 {
		return nil, errors.New("trap: an AND of index searches makes later queries lose rows")
	}
	for i, c := range onEntity {
		switch {
		case c.underOr:
			return nil, errors.New("trap: OR with an entity tag loses rows")
		case c.op != api.Equal && c.op != api.In || len(c.values) == 0 || len(c.values) > 1 && len(onEntity) > 1:
			return nil, errors.New("invalid query options: series is required")
		case i >= len(q.Entity) || !slices.ContainsFunc(onEntity, func(c condition) bool { return c.tag == q.Entity[i] }):
			return nil, errors.New("trap: the wildcard for a skipped entity tag loses rows")
		}
	}
	return passes, nil
}

// searches counts the parts of an AND that use an inverted index.
func (q *fakeQuery) searches(criteria wire.Message) int {
	if logic := q.Sub(criteria, api.CriteriaLogic); q.Int(logic, api.LogicOp) == api.And {
		return q.searches(q.Sub(logic, api.LogicLeft)) + q.searches(q.Sub(logic, api.LogicRight))
	}
	if slices.Contains(q.Entity, q.Text(criteria, api.CriteriaCondition, api.ConditionTag)) {
		return 0
	}
	return 1
}

func (q *fakeQuery) admit(c condition) error {
	rule, entity := q.ruleOn(c.tag), slices.Contains(q.Entity, c.tag)
	switch {
	case q.Find(c.tag, schema.Tag) < 0:
		return errors.New("tag is not defined")
	case slices.ContainsFunc(c.values, func(v ql.Value) bool { return !utf8.ValidString(v.Text) }):
		return errors.New("string field contains invalid UTF-8")
	case !slices.Contains([]int64{api.Equal, api.In, api.Less, api.LessOrEqual, api.Greater, api.GreaterOrEqual}, c.op):
		return errors.New("trap: a negation keeps NULL rows, and on a skipping index stops the server")
	case entity:
		return nil
	case rule == nil && q.Kind == schema.Measure:
		return errors.New("mandatory index rule")
	case rule == nil || rule.Type != schema.Inverted:
		return errors.New("trap: without an inverted index the limit cuts the scan before the filter")
	case rule.Analyzer != "" && (rule.Analyzer != "keyword" || q.Kind == schema.Stream) || len(rule.Tags) > 1:
		return errors.New("trap: the index does not find this tag's whole values")
	case q.Kind == schema.Stream && q.Columns[q.Find(c.tag, schema.Tag)].Type == schema.Int && c.op != api.Equal && c.op != api.In:
		return errors.New("trap: a stream compares integers by a difference that overflows")
	}
	return nil
}

func (q *fakeQuery) walk(criteria wire.Message, underOr bool, conditions *[]condition) predicate {
	if logic := q.Sub(criteria, api.CriteriaLogic); logic != nil {
		or := q.Int(logic, api.LogicOp) == api.Or
		left, right := q.walk(q.Sub(logic, api.LogicLeft), underOr || or, conditions), q.walk(q.Sub(logic, api.LogicRight), underOr || or, conditions)
		if or {
			return func(row []ql.Value) bool { return left(row) || right(row) }
		}
		return func(row []ql.Value) bool { return left(row) && right(row) }
	}
	m := q.Sub(criteria, api.CriteriaCondition)
	c := condition{tag: q.Text(m, api.ConditionTag), op: q.Int(m, api.ConditionOp), underOr: underOr}
	switch v := q.Value(schema.Tag, q.Sub(m, api.ConditionValue)); v.Type {
	case schema.IntArray:
		for _, element := range column.IntArray(string(v.Term)) {
			c.values = append(c.values, ql.Value{Int: element})
		}
	case schema.StringArray:
		for _, element := range column.StringArray(string(v.Term)) {
			c.values = append(c.values, ql.Value{Text: element})
		}
	default:
		c.values = []ql.Value{v.Owned()}
	}
	*conditions = append(*conditions, c)
	at, indexedFrom := q.Find(c.tag, schema.Tag)+1, int64(0)
	if rule := q.ruleOn(c.tag); rule != nil && q.Kind == schema.Stream {
		indexedFrom = q.added[rule.Name]
	}
	return func(row []ql.Value) bool {
		return !row[at].Null && row[0].Int >= indexedFrom && c.holds(q.Columns[at-1].Type, row[at])
	}
}

// holds leaves out the open end of a range, as the server's index does.
func (c condition) holds(t schema.Type, v ql.Value) bool {
	compare := func(to ql.Value) int { return cmp.Or(cmp.Compare(v.Int, to.Int), strings.Compare(v.Text, to.Text)) }
	empty := t == schema.String && v.Text == ""
	switch c.op {
	case api.Less, api.LessOrEqual:
		return !empty && v.Int != math.MinInt64 && (compare(c.values[0]) < 0 || c.op == api.LessOrEqual && compare(c.values[0]) == 0)
	case api.Greater, api.GreaterOrEqual:
		return !empty && v.Int != math.MaxInt64 && (compare(c.values[0]) > 0 || c.op == api.GreaterOrEqual && compare(c.values[0]) == 0)
	}
	return slices.ContainsFunc(c.values, func(listed ql.Value) bool { return compare(listed) == 0 })
}
