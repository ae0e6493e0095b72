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
		if demand.Summed {
			lo, loFits := scalar.Mul(values.lo, int64(rows))
			hi, hiFits := scalar.Mul(values.hi, int64(rows))
			if !loFits || !hiFits {
				return false, nil
			}
			values = valueRange{min(values.lo, lo), max(values.hi, hi)}
		}
		var t segmentTest
		if t.prepareCheaply(bound, wholeColumn, values.lo, values.hi); t.verdict() == noRow {
			return true, nil
		}
	}
	return false, nil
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
