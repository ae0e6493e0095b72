package kernel

import (
	"math"
	"slices"
	"time"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// bind settles all that follows from the parameters, before any data is read.
func (x *execution) bind(how mode) error {
	plan := x.plan
	if err := x.bindValues(); err != nil {
		return err
	}
	if err := x.bindPage(how); err != nil {
		return err
	}
	if err := x.canceled(); err != nil {
		return err
	}
	w := x.addWorker()
	for i := range plan.Tests {
		x.tests = append(x.tests, BoundTest{spec: &plan.Tests[i], x: x})
	}
	// A constant may apply a search, as in @mode IN ('a', 'b'), and a comparison may read a constant.
	if err := x.bindTests(false); err != nil {
		return err
	}
	for i := 0; i < len(plan.Values) && w.err == nil; i++ {
		if id := plan.Values[i].Vector; id != 0 {
			x.compute(w, i, id)
		}
	}
	if w.err != nil {
		return w.err
	}
	if err := x.bindTests(true); err != nil {
		return err
	}
	x.where = Where{plan.Filter, plan.Residual, plan.ResidualCanFail}
	if plan.Unfailing.Filter != nil && slices.Max(x.valueFaults) == 0 {
		x.where = plan.Unfailing
	}
	times := x.timeRange(x.where.Filter)
	if x.pageStart == x.pageEnd {
		times = noTime
	}
	x.request = ql.Request{
		Query: plan.Name, Fingerprint: plan.Fingerprint, Kind: plan.Kind, Table: plan.Table, Groups: plan.Groups, Stages: plan.Stages,
		Columns: plan.Columns, From: times.lo, To: times.hi, Pushdown: (*pushdown)(x),
		Bindings: x.values[:plan.params()], Now: x.options.Now, Limits: x.options.Limits, Budget: &x.budget,
	}
	if how.streams && x.leadingColumn == 0 && !plan.Order[0].Desc {
		x.request.InTimeOrder, x.request.TimeVector = true, plan.Order[0].Output
	}
	return nil
}

// bindTests binds the tests that read a computed constant, or those that do not.
func (x *execution) bindTests(computed bool) error {
	isComputed := func(id ValueID) bool { return x.plan.Values[id-1].Vector != 0 }
	for i := range x.tests {
		if slices.ContainsFunc(x.tests[i].spec.Values, isComputed) != computed {
			continue
		}
		if err := x.tests[i].bind(); err != nil {
			return err
		}
	}
	return nil
}

func (p *Plan) params() int {
	n := 0
	for n < len(p.Values) && p.Values[n].Param != "" {
		n++
	}
	return n
}

func (x *execution) bindValues() error {
	plan, params := x.plan, x.plan.params()
	if len(x.values) != params {
		return ql.Errorf(ql.InvalidArgument, "%s takes %d parameters, not %d", plan.Name, params, len(x.values))
	}
	x.values, x.valueFaults = resized(x.values, len(plan.Values)), resized(x.valueFaults, len(plan.Values))
	clear(x.valueFaults)
	for i := range plan.Values {
		spec, v := &plan.Values[i], &x.values[i]
		switch {
		case spec.FromNow:
			*v = ql.TimeValue(x.options.Now.Add(time.Duration(spec.Literal.Int)))
		case i >= params:
			*v = spec.Literal
		case v.Null && !spec.Nullable:
			return ql.Errorf(ql.InvalidArgument, "parameter %s cannot be NULL", spec.Param)
		case !spec.holds(v):
			return ql.Errorf(ql.InvalidArgument, "parameter %s is not of type %s", spec.Param, spec.Type)
		}
		if v.Era != 0 && !spec.Bound && !spec.List {
			return ql.Errorf(ql.InvalidArgument, "the time %s is outside the years 1677 to 2262, so a query can only compare with it",
				time.Unix(v.Int, 0).UTC().Format(time.RFC3339))
		}
	}
	for i := range plan.Vectors {
		if id := plan.Vectors[i].Fraction; id != 0 {
			if fraction := x.values[id-1].Float; !(fraction >= 0 && fraction <= 1) {
				return ql.Errorf(ql.InvalidArgument, "the fraction of PERCENTILE must be from 0 to 1, not %v", fraction)
			}
		}
	}
	return nil
}

// holds reports whether v, which may come from the network, is a value of this parameter.
func (spec *Value) holds(v *ql.Value) bool {
	isFloat, isTerm := spec.Type == schema.Float, spec.Type.IsTerm()
	return (len(v.Ints) == 0 || spec.List && !isFloat && !isTerm) && (len(v.Floats) == 0 || spec.List && isFloat) &&
		(len(v.Texts) == 0 || spec.List && isTerm) && (v.Era == 0 || spec.Type == schema.Timestamp) &&
		(spec.Type != schema.Bool || v.Int>>1 == 0)
}

func (x *execution) bindPage(how mode) error {
	offset, limit := int64(0), int64(math.MaxInt64)
	if id := x.plan.Offset; id != 0 {
		offset = x.values[id-1].Int
	}
	if id := x.plan.Limit; id != 0 {
		limit = x.values[id-1].Int
	}
	switch {
	case offset < 0:
		return ql.Errorf(ql.InvalidArgument, "OFFSET must not be negative, and is %d", offset)
	case limit < 0:
		return ql.Errorf(ql.InvalidArgument, "LIMIT must not be negative, and is %d", limit)
	}
	end, fits := scalar.Add(offset, limit)
	x.pageStart, x.pageEnd = int(min(offset, math.MaxInt)), int(min(scalar.Pick(fits, end, math.MaxInt64), math.MaxInt))
	// Only the caller knows which of its workers' rows the offset skips.
	if how.export != nil && limit > 0 {
		x.pageStart = 0
	}
	return nil
}

// compute evaluates the constant expression Values[i].
func (x *execution) compute(w *worker, i int, id VectorID) {
	w.block.selectRows(0, 1, nil)
	v, value := w.block.load(id), &x.values[i]
	switch value.Null = v.nulls != nil; {
	case v.faults != nil && v.faults[0] != 0:
		x.valueFaults[i] = v.faults[0]
	case v.texts != nil:
		value.Text = x.valueText.Concat(v.texts[0])
		w.fail(x.valueText.Err)
	default:
		value.Int, value.Float = v.ints[0], v.floats()[0]
	}
}

var (
	allTime = valueRange{math.MinInt64, math.MaxInt64}
	noTime  = valueRange{math.MaxInt64, math.MinInt64}
)

// timeRange returns the times of the rows that can pass filters.
func (x *execution) timeRange(filters []Filter) valueRange {
	all := allTime
	for _, f := range filters {
		hull := noTime
		if f.Test != 0 {
			hull = x.tests[f.Test-1].timeRange()
		}
		for _, choice := range f.Any {
			if r := x.timeRange(choice); r.lo <= r.hi {
				hull = valueRange{min(hull.lo, r.lo), max(hull.hi, r.hi)}
			}
		}
		all = valueRange{max(all.lo, hull.lo), min(all.hi, hull.hi)}
	}
	return all
}

func (t *BoundTest) timeRange() valueRange {
	switch spec := t.spec; {
	case spec.Not && t.Unknown, spec.Op == IsTrue && t.never != spec.Not, t.never && !spec.Not:
		return noTime
	case t.boundsTime():
		return valueRange{t.lo, t.hi}
	}
	return allTime
}

// boundsTime reports whether the test is just a range of the time column.
func (t *BoundTest) boundsTime() bool {
	return t.spec.Column == 0 && !t.spec.Not && t.spec.Op >= Equal && t.spec.Op <= GreaterOrEqual
}
