package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/scalar"
)

// havingKeepsNothing reports whether the minima and maxima of the parts, which have so
// many rows, show that no group can meet a demand.
func (x *execution) havingKeepsNothing(rows int, how mode) (bool, error) {
	// Exported groups go on to be merged with those of other rows.
	if !x.onlyBatch || how.export != nil {
		return false, nil
	}
	for _, demand := range x.plan.Demands {
		bound := &x.tests[demand.Test-1]
		values, err := x.valuesOf(bound.spec.Column)
		if err != nil || values.lo > values.hi {
			return err == nil, err
		}
		values, fits := demand.rangeOf(values, rows)
		if !fits {
			return false, nil
		}
		var t segmentTest
		if t.prepareCheaply(bound, wholeColumn, values.lo, values.hi); t.verdict() == noRow {
			return true, nil
		}
	}
	return false, nil
}

// rangeOf returns the range of what d tests, given that of its column in so many rows, unless a step may overflow.
func (d *Demand) rangeOf(values valueRange, rows int) (_ valueRange, fits bool) {
	if fits = true; d.Summed {
		var totals valueRange
		totals, fits = values.apply(scalar.Mul, int64(rows))
		values = valueRange{min(values.lo, totals.lo), max(values.hi, totals.hi)}
	}
	for i := 0; i < len(d.Then) && fits; i++ {
		switch step := d.Then[i]; {
		case step.Plus != 0:
			values, fits = values.apply(scalar.Add, step.Plus)
		case step.Times != 0:
			values, fits = values.apply(scalar.Mul, step.Times)
		case step.Over != 0:
			values, fits = values.apply(scalar.Div, step.Over)
		default:
			values = valueRange{max(min(values.lo, 0), 1-step.Modulo), min(max(values.hi, 0), step.Modulo-1)}
		}
	}
	return values, fits
}

// apply maps r by an operation that keeps order.
func (r valueRange) apply(operation func(a, b int64) (int64, bool), by int64) (_ valueRange, fits bool) {
	lo, loFits := operation(r.lo, by)
	hi, hiFits := operation(r.hi, by)
	return valueRange{lo, hi}, loFits && hiFits
}

// valuesOf returns the range of a column in all the parts. It is empty if every row is NULL.
func (x *execution) valuesOf(index int) (valueRange, error) {
	values := valueRange{math.MaxInt64, math.MinInt64}
	for _, p := range x.parts {
		c, err := p.column(x.plan, index)
		if err != nil {
			return values, err
		}
		if c != nil {
			values = valueRange{min(values.lo, c.Min), max(values.hi, c.Max)}
		}
	}
	return values, nil
}
