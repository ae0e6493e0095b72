package kernel

import (
	"cmp"
	"math"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// A formula reads a number that follows from a term in the worker's cache of it. Filling that costs
// a call for each term, so a worker proves such steps only when it meets many rows that pass.

// rowsPerTerm is how many rows of a part each term must have, on average.
const rowsPerTerm = 4

func (w *worker) useExtents(all extents) {
	// What suited the lanes under other extents may not now.
	w.extents, w.groups.apart.serial = all, 0
}

// measureTerms proves what it can of the steps from first to last, for the rest of the worker's stay in a part.
// It does nothing unless half the rows of m passed, or if it has done so many steps already.
func (w *worker) measureTerms(m *morsel, first, last StepID) {
	if last-first < w.stepsMeasured || m.indexed || 2*m.passed < m.hi-m.lo {
		return
	}
	plan, p, changed := w.x.plan, w.part, false
	for i := int(first - 1); i < int(last); i++ {
		if step := &plan.Steps[i]; step.Op == ReadTerms {
			if !changed {
				w.ownExtents, changed = resized(w.ownExtents, len(p.extents)), true
				copy(w.ownExtents, w.extents)
				w.useExtents(w.ownExtents)
			}
			w.extents[i] = w.extentOfTerms(step)
		}
		if changed {
			w.extents.complete(plan, p.columns, i)
		}
	}
	w.stepsMeasured = last - first + 1
}

// firstStep returns where the steps of the formula that ends at root begin.
func (p *Plan) firstStep(root StepID) StepID {
	for p.step(root).A != 0 {
		root = cmp.Or(p.step(root).When, p.step(root).A)
	}
	return root
}

func (w *worker) extentOfTerms(step *Step) extent {
	c, cache, e := w.part.columns[step.Column], &w.termCaches[step.Vector-1], plainExtent
	if e.proved = c != nil && c.Dict.Len() <= (w.part.hi-w.part.lo)/rowsPerTerm; e.proved && cache.dict != c.Dict {
		cache.fill(w, step.Vector, c.Dict)
	}
	// The generated loop knows which rows need a term that fails.
	if e.proved = e.proved && w.err == nil && cache.faults.Data == nil; !e.proved {
		return e
	}
	all, used := cache.values.all(), c.Dict.Len()+int(scalar.Bit(c.Nulls != nil))
	e.lo, e.hi, e.narrow, e.levels = math.Inf(1), math.Inf(-1), true, 2
	for code, v := range all.ints[:used] {
		if all.nulls != nil && all.nulls[code] {
			e.nullable = true
			continue
		}
		number := scalar.PickFloat(step.IsFloat, math.Float64frombits(uint64(v)), float64(v))
		e.lo, e.hi = min(e.lo, number), max(e.hi, number)
	}
	if e.proved = e.lo <= e.hi; !e.proved {
		e.lo, e.hi = 0, 0
	}
	return e
}

// terms computes ReadTerms.
func (s *strip) terms(id StepID, level int) (n numbers, nulls []uint64) {
	step, e := &s.steps[id-1], &s.extents[id-1]
	c, cache := s.w.part.columns[step.Column], &s.w.termCaches[step.Vector-1].values
	codes, known := s.room(true, level), cache.ints.Data
	if s.extend(codes, &c.Ints, 0); c.Nulls != nil {
		simd.ChooseInts(codes, s.nulls(c), s.narrowConstant(int32(c.Dict.Len()), level+1), codes)
	}
	if e.nullable {
		flags := s.w.codes.makeNulls(s.rows)
		gatherNulls(flags, cache.nulls.Data, codes)
		nulls = s.mask(id, 0, nil)
		simd.Range(nulls, scratch.View[uint8](flags), 1, 0)
	}
	if e.narrow {
		gather(codes, known, codes)
		return codes, nulls
	}
	n = s.room(false, level)
	if gather(scratch.View[int64](n), known, codes); !step.IsFloat {
		simd.ToFloats(n.floats(), scratch.View[int64](n))
	}
	return n, nulls
}
