package kernel

import (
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

// measureTerms gives the worker extents of its own for the rest of its stay in a part, if the plan reads terms.
func (w *worker) measureTerms() {
	plan, p, own := w.x.plan, w.part, extents(nil)
	for i := 0; i < len(plan.Steps) && !w.termsMeasured; i++ {
		if step := &plan.Steps[i]; step.Op == ReadTerms {
			if own == nil {
				w.ownExtents = resized(w.ownExtents, len(p.extents))
				own = w.ownExtents
				copy(own, p.extents)
				w.useExtents(own)
			}
			own[i] = w.extentOfTerms(step)
		}
		if own != nil {
			own.complete(plan, p.columns, i)
		}
	}
	w.termsMeasured = true
}

func (w *worker) extentOfTerms(step *Step) extent {
	c, cache, e := w.part.columns[step.Column], &w.termCaches[step.Vector-1], plainExtent
	if c != nil && cache.dict != c.Dict && c.Dict.Len() <= (w.part.hi-w.part.lo)/rowsPerTerm {
		cache.fill(w, step.Vector, c.Dict)
	}
	// The generated loop knows which rows need a term that fails.
	if e.proved = c != nil && cache.dict == c.Dict && cache.faults.Data == nil; !e.proved {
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
		lookUpCodes(flags, cache.nulls.Data, codes)
		nulls = s.mask(id, 0, nil)
		simd.RangeU8(nulls, scratch.View[uint8](flags), 1, 0)
	}
	if e.narrow {
		narrowCodes(codes, known)
		return codes, nulls
	}
	n = s.room(false, level)
	if lookUpCodes(scratch.View[int64](n), known, codes); !step.IsFloat {
		simd.ToFloats(n.floats(), scratch.View[int64](n))
	}
	return n, nulls
}

func lookUpCodes[T int64 | bool](out, known []T, codes []int32) {
	for i, code := range codes[:len(out)] {
		out[i] = known[code]
	}
}

// narrowCodes replaces each code with its number.
//
//go:noinline
func narrowCodes(codes []int32, known []int64) {
	for ; len(codes) >= 4; codes = codes[4:] {
		codes[0], codes[1], codes[2], codes[3] = int32(known[codes[0]]), int32(known[codes[1]]), int32(known[codes[2]]), int32(known[codes[3]])
	}
	for i, code := range codes {
		codes[i] = int32(known[code])
	}
}
