package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// These put formulas to use: as the residual, as a vector of a block, and as an argument of one group.

// formula is a step that no other has as an operand, in the part at hand.
type formula struct {
	id StepID
	*extent
	isFloat bool
}

// formulaOf returns a vector's formula in the worker's part, and whether it can stand in for the generated loop there.
func (w *worker) formulaOf(id VectorID) (f formula, usable bool) {
	if id == 0 || w.x.plan.vector(id).Formula == 0 {
		return f, false
	}
	spec := w.x.plan.vector(id)
	f = formula{spec.Formula, &w.extents[spec.Formula-1], spec.Type == schema.Float}
	// Without the vector code one loop is faster, but it would add up a run's floats in another order.
	return f, f.proved && (simd.Vectored() || w.x.plan.GroupsInRuns() && w.x.sumsFloats)
}

// keys returns the formula's bounds as the integers that order them.
func (f formula) keys() (lo, hi int64) {
	if f.isFloat {
		return column.FloatKey(f.lo), column.FloatKey(f.hi)
	}
	return int64(f.lo), int64(f.hi)
}

// isDense reports whether computing all the rows of m beats gathering those that passed.
func (m *morsel) isDense() bool { return !m.indexed && m.passed*maxDenseGap >= m.hi-m.lo }

// residualVerdict returns what the minima and maxima of the worker's part say of the residual.
func (w *worker) residualVerdict() verdict {
	if f, _ := w.formulaOf(w.x.where.Residual); f.id != 0 {
		return w.extents[w.x.plan.step(f.id).When-1].verdict
	}
	if w.x.where.Residual == 0 {
		return everyRow
	}
	return someRows
}

// applyResidual narrows m by the residual, if that takes no loop, and reports whether it did.
func (w *worker) applyResidual(m *morsel) bool {
	if w.residualVerdict() == everyRow {
		return true
	}
	// Rows after the end of a page must raise no fault.
	f, usable := w.formulaOf(w.x.where.Residual)
	if !usable || f.risky && !w.x.plan.Grouped || !m.isDense() {
		return false
	}
	passed, when := 0, w.x.plan.step(f.id).When
	w.eachStrip(f.levels, *m, func(s *strip, mask []uint64, count int) { passed += s.keep(when, mask, count, 0) })
	m.passed = passed
	return true
}

// isDense reports whether the block's rows lie close enough to be had under a mask.
func (b *Block) isDense() bool { return b.selection == nil || b.dense != nil && b.denseFrom%64 == 0 }

// asMorsel returns the rows of a block that isDense.
func (b *Block) asMorsel() morsel {
	m := morsel{first: b.denseFrom, lo: b.row(0), hi: b.row(b.n-1) + 1, passed: b.n, mask: b.dense}
	if b.selection == nil {
		m.first = m.lo &^ 63
		m.mask = b.denseStore[:words(m.hi-m.first)]
		setOnly(m.mask, m.lo-m.first, m.hi-m.first)
	}
	return m
}

// loadFormula fills v from the vector's formula, and reports whether it could.
func (b *Block) loadFormula(id VectorID, v *vector) bool {
	f, usable := b.w.formulaOf(id)
	if !usable || !b.isDense() {
		return false
	}
	var nulls [len(b.denseStore)]uint64
	m, out := b.asMorsel(), v.makeInts(b.n)
	b.w.eachStrip(f.levels, m, func(s *strip, mask []uint64, count int) {
		n, some := s.result(f.id, f.takesNarrow(), mask)
		s.export(out[:count], f, n, mask)
		out = out[count:]
		copy(nulls[(s.first-m.first)/64:][:len(mask)], some)
	})
	if f.nullable {
		b.gatherBits(v.makeNulls(b.n), nulls[:], m.first)
		v.dropFalseNulls()
	}
	v.lo, v.hi = f.keys()
	v.bounded = true
	return true
}

// reducesFormula reports whether a lane's formula can be reduced under the mask of m.
func (w *worker) reducesFormula(lane *Lane, m morsel) bool {
	f, usable := w.formulaOf(lane.Vector)
	// A strip's total must be finite, and exact if it is an INT.
	return usable && lane.Words() > 0 && m.isDense() && f.size()*blockRows < scalar.PickFloat(f.isFloat, math.MaxFloat64/2, simd.MaxWhole)
}

// reduceFormula adds m to a lane that reducesFormula, and to the later ones that have the same argument.
func (g *groupTable) reduceFormula(first int, m morsel, state []int64) {
	lanes := g.w.x.plan.Lanes
	f, _ := g.w.formulaOf(lanes[first].Vector)
	g.w.eachStrip(f.levels, m, func(s *strip, mask []uint64, count int) {
		n, nulls := s.result(f.id, f.takesNarrow(), mask)
		if nulls != nil {
			count = simd.Intersect(mask, nulls, true)
		}
		for i := first; i < len(lanes); i++ {
			switch lane, state := &lanes[i], state[g.offsets[i]:]; {
			case lane.Vector != lanes[first].Vector || lane.Words() == 0 || lane.Chosen.Filter != nil:
				continue
			case lane.Op == Counts:
				state[0] += int64(count)
			case lane.Op != Sums:
				s.reduceExtreme(lane.Op, f, n, mask, state)
			case f.isFloat:
				floatSumAt(state, 0).AddSmall(simd.SumFloats(n.floats(), mask))
			default:
				intSumAt(state, 0).Add(s.sumInts(f, n, mask))
			}
			g.reduced[i] = true
		}
	})
}

func (s *strip) sumInts(f formula, n numbers, mask []uint64) int64 {
	if !f.takesNarrow() {
		return int64(simd.SumFloats(n.floats(), mask))
	}
	total := int64(simd.Sum(scratch.View[uint32](n), mask))
	if f.lo < 0 {
		total -= int64(simd.Intersect(s.compare(f.id, true, n, zero(true), false), mask, false)) << 32
	}
	return total
}

// reduceExtreme looks only at the rows that beat the best so far.
func (s *strip) reduceExtreme(op LaneOp, f formula, n numbers, mask []uint64, state []int64) {
	flip, better := extremeFlip(op), s.mask(f.id, 1, mask)
	lo, hi := f.keys()
	best, count := state[0]^flip, 0
	switch {
	case !(&valueRange{lo, hi}).beat(op, best):
	case best < lo || best > hi:
		count = simd.Count(better)
	case op == Min:
		count = simd.Intersect(better, s.compare(f.id, f.takesNarrow(), n, s.constant(f, best), false), false)
	default:
		count = simd.Intersect(better, s.compare(f.id, f.takesNarrow(), s.constant(f, best), n, false), false)
	}
	if count == 0 {
		return
	}
	keys := s.w.codes.makeInts(count)
	if s.export(keys, f, n, better); f.isFloat {
		simd.FloatKeys(keys, scratch.View[float64](keys))
	}
	lo, hi = simd.Bounds(keys)
	state[0] = scalar.Pick(op == Min, lo, hi) ^ flip
}
