package kernel

import (
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// pushdown describes an execution to its Source.
type pushdown execution

var comparisons = map[TestOp]ql.Comparison{
	Equal: ql.OneOf, In: ql.OneOf, Less: ql.Less, LessOrEqual: ql.LessOrEqual, Greater: ql.Greater, GreaterOrEqual: ql.GreaterOrEqual,
}

func (p *pushdown) Criteria() (criteria []ql.Criterion, whole bool) {
	criteria, whole = p.criteria(p.where.Filter)
	return criteria, whole && p.where.Residual == 0
}

func (p *pushdown) criteria(filters []Filter) (criteria []ql.Criterion, whole bool) {
	whole = true
	for _, f := range filters {
		var more []ql.Criterion
		var exact bool
		if f.Test != 0 {
			more, exact = p.tests[f.Test-1].criterion()
		} else {
			more, exact = p.anyCriteria(f.Any)
		}
		criteria, whole = append(criteria, more...), whole && exact
	}
	return criteria, whole
}

// anyCriteria sees through an OR that the bindings have settled, as in an optional
// filter, and through one whose choices are all values of one column.
func (p *pushdown) anyCriteria(choices [][]Filter) (criteria []ql.Criterion, whole bool) {
	x := (*execution)(p)
	var open [][]Filter
	for _, choice := range choices {
		times := x.timeRange(choice)
		if criteria, whole = p.criteria(choice); whole && len(criteria) == 0 && times == allTime {
			return nil, true
		}
		if times.lo <= times.hi {
			open = append(open, choice)
		}
	}
	if len(open) == 1 {
		return p.criteria(open[0])
	}
	union := ql.Criterion{Op: ql.OneOf}
	for i, choice := range open {
		one, exact := p.criteria(choice)
		if !exact || len(one) != 1 || one[0].Op != ql.OneOf || i > 0 && one[0].Column != union.Column || x.timeRange(choice) != allTime {
			return nil, false
		}
		union.Column, union.Values = one[0].Column, append(union.Values, one[0].Values...)
	}
	if len(open) == 0 {
		return nil, true
	}
	return []ql.Criterion{union}, true
}

// criterion returns the test as a criterion, if it is one. exact says that nothing
// of it is left beyond that and the request's time range.
func (t *BoundTest) criterion() (criteria []ql.Criterion, exact bool) {
	spec := t.spec
	if spec.Op == IsTrue || t.boundsTime() || t.timeRange() == noTime {
		return nil, true
	}
	op, isComparison := comparisons[spec.Op]
	if !isComparison || spec.Not || spec.Type != schema.Int && spec.Type != schema.String || t.x.plan.Values[spec.Values[0]-1].Type != spec.Type {
		return nil, false
	}
	c := ql.Criterion{Column: spec.Column, Op: op}
	if spec.Op != In {
		v := &t.x.values[spec.Values[0]-1]
		c.Values = []ql.Value{{Int: v.Int, Text: v.Text}}
	}
	for _, v := range t.ints.Data {
		c.Values = append(c.Values, ql.Value{Int: v})
	}
	for _, s := range t.texts.Data {
		c.Values = append(c.Values, ql.Value{Text: s})
	}
	return []ql.Criterion{c}, true
}

func (p *pushdown) Aggregation() *ql.Aggregation {
	plan := p.plan
	if !plan.Grouped {
		return nil
	}
	aggregation := &ql.Aggregation{Lanes: []ql.Lane{{Func: ql.Exists}}}
	if plan.CountsRows {
		aggregation.Lanes[0].Func = ql.CountRows
	}
	for _, id := range plan.Keys {
		if plan.vector(id).Origin != FromColumn {
			return nil
		}
		aggregation.Keys = append(aggregation.Keys, plan.vector(id).Index)
	}
	for _, lane := range plan.Lanes[1:] {
		if lane.Column < 0 || lane.Words() == 0 {
			return nil
		}
		function := [...]ql.LaneFunc{Counts: ql.Count, Sums: ql.Sum, Min: ql.Min, Max: ql.Max}[lane.Op]
		aggregation.Lanes = append(aggregation.Lanes, ql.Lane{Func: function, Column: lane.Column})
	}
	return aggregation
}
