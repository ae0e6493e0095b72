package kernel

import (
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// These stand in for a generated loop in the parts where its polynomial cannot overflow.

// isBorrowed reports whether a term at this position starts the sum as it is, and so may have any width.
func (t Term) isBorrowed(position int) bool { return position == 0 && t.Factor == 1 && t.B == 0 }

// sumTerms fills v with constant plus the terms of p that read columns.
func (b *Block) sumTerms(p *Polynomial, constant int64, v *vector) {
	v.values = values{ints: zeroSlots[:b.n]}
	for i, term := range p.Terms {
		if term.A == 0 {
			continue
		}
		sum, x := v.ints, b.load(term.A)
		v.addNulls(x.nulls)
		switch {
		case term.B != 0:
			y := b.load(term.B)
			v.addNulls(y.nulls)
			simd.AddProducts(v.makeInts(b.n), sum, x.ints, y.ints, constant)
		case term.isBorrowed(i):
			v.ints = x.ints
			continue
		default:
			simd.AddScaled(v.makeInts(b.n), sum, x.ints, term.Factor, constant)
		}
		constant = 0
	}
	if sum := v.ints; constant != 0 {
		simd.AddScaled(v.makeInts(b.n), sum, sum, 0, constant)
	}
}

// compare returns the mask of the rows in which a BOOL vector is TRUE, or nil if that takes its loop.
func (b *Block) compare(id VectorID) []uint64 {
	p, e, v := &b.w.x.plan.vector(id).Polynomial, b.w.extentOf(id), &b.w.codes
	if e.always {
		return b.fullMask()
	}
	if !e.inPasses {
		return nil
	}
	var hits [blockRows / 64]uint64
	if b.sumTerms(p, 0, v); p.Op == Equal {
		simd.RangeI64(hits[:], v.ints, -e.constant, 0)
	} else {
		simd.RangeI64(hits[:], v.ints, -safeSize, uint64(safeSize-1-e.constant))
	}
	mask := b.rowsWithValue(v)
	simd.Intersect(mask, hits[:], p.Not)
	return mask
}

// isLinear reports whether a lane can be reduced from its argument's columns, one by one.
func (w *worker) isLinear(lane *Lane) bool {
	return lane.Op <= Sums && w.extentOf(lane.Vector).linear
}

// reduceLinear adds m to a lane that isLinear.
func (w *worker) reduceLinear(lane *Lane, m morsel, state []int64) {
	terms := w.x.plan.vector(lane.Vector).Polynomial.Terms
	for _, term := range terms {
		if term.A != 0 && w.columnOf(term.A).Nulls != nil {
			m.passed = simd.Intersect(m.mask, w.columnOf(term.A).Nulls[m.first/64:], true)
		}
	}
	if lane.Op == Counts {
		state[0] += int64(m.passed)
		return
	}
	var total int64
	for _, term := range terms {
		if term.A == 0 {
			total += term.Factor * int64(m.passed)
		} else {
			total += term.Factor * sumPacked(&w.columnOf(term.A).Ints, m).low
		}
	}
	if lane.Type == schema.Float {
		floatSumAt(state, 0).AddSmall(float64(total))
	} else {
		intSumAt(state, 0).Add(total)
	}
}
