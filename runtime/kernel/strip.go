package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// strip computes formulas for up to blockRows neighbouring rows, the first of them a multiple of 64.
// It computes rows that are not needed too, but their numbers mean nothing and raise no fault.
type strip struct {
	w           *worker
	steps       []Step
	extents     extents
	first, rows int
	// vectors has room for the numbers of each level. A step at one level leaves the lower ones alone.
	vectors scratch.Buffer[int64]
	// masks has masksPerStep for each step.
	masks scratch.Buffer[uint64]
}

const (
	levelWords   = blockRows + blockRows/2
	masksPerStep = 3
)

var everyBit = func() (mask [blockRows / 64]uint64) {
	fill(mask[:], math.MaxUint64)
	return mask
}()

// eachStrip yields each strip of m that has a row, with room for so many levels, and its part of the mask with the count of that.
func (w *worker) eachStrip(levels int, m morsel, yield func(s *strip, mask []uint64, count int)) {
	s := &w.strip
	s.w, s.steps, s.extents = w, w.x.plan.Steps, w.extents
	// One level is spare, for what is made of the result.
	w.fail(s.vectors.Resize(&w.x.budget, max(len(s.vectors.Data), (levels+1)*levelWords)))
	w.fail(s.masks.Resize(&w.x.budget, len(w.x.plan.Steps)*masksPerStep*blockRows/64))
	for s.first = m.first; s.first < m.hi && w.err == nil; s.first += blockRows {
		s.rows = min(blockRows, m.hi-s.first)
		mask, count := m.mask[(s.first-m.first)/64:][:words(s.rows)], s.rows
		if m.passed < m.hi-m.first {
			count = simd.Count(mask)
		}
		if count > 0 {
			yield(s, mask, count)
		}
	}
}

func (s *strip) free(budget *ql.Budget) {
	s.vectors.Free(budget)
	s.masks.Free(budget)
}

// room returns the vector of a level.
func (s *strip) room(narrow bool, level int) numbers {
	if narrow {
		return scratch.View[int32](s.vectors.Data[level*levelWords+blockRows:])[:s.rows]
	}
	return scratch.View[int32](s.vectors.Data[level*levelWords:][:s.rows])
}

// mask returns one of a step's own masks, as a copy of another. Inlining would save nothing beside the copy.
//
//go:noinline
func (s *strip) mask(id StepID, which int, from []uint64) []uint64 {
	mask := s.masks.Data[(int(id-1)*masksPerStep+which)*blockRows/64:][:words(s.rows)]
	copy(mask, from)
	return mask
}

// result computes a formula, with a number for each row.
func (s *strip) result(id StepID, narrow bool, needed []uint64) (numbers, []uint64) {
	n, nulls := s.number(id, narrow, needed, 0)
	if len(n) == len(zero(narrow)) {
		n = s.choose(everyBit[:], narrow, n, n, 0)
	}
	return n, nulls
}

// argument computes a lane's argument. If the lane only counts, only its NULLs may be there.
func (s *strip) argument(lane *Lane, narrow bool, needed []uint64, level int) (n numbers, nulls []uint64) {
	if lane.Column < 0 {
		f, _ := s.w.formulaOf(lane.Vector)
		if lane.Op == Counts {
			return nil, s.onlyNulls(f.id, needed, level)
		}
		return s.number(f.id, narrow, needed, level)
	}
	c := s.w.part.columns[lane.Column]
	if lane.Op != Counts {
		n = s.column(c, narrow, level)
	}
	return n, s.nulls(c)
}

// constant returns the number with the given key, which is within the bounds of f, in the form of its result.
func (s *strip) constant(f formula, key int64) numbers {
	if f.takesNarrow() {
		return s.narrowConstant(int32(key), f.levels)
	}
	return ofFloats(append(s.room(false, f.levels).floats()[:0], scalar.PickFloat(f.isFloat, column.KeyFloat(key), float64(key))))
}

func (s *strip) narrowConstant(v int32, level int) numbers { return append(s.room(true, level)[:0], v) }

// export fills out with the rows of a result whose bit is set, as a block's vector holds them.
func (s *strip) export(out []int64, f formula, n numbers, mask []uint64) {
	all, spare, base := len(out) == s.rows, s.room(f.takesNarrow(), f.levels), int64(min(f.lo, 0))
	if f.takesNarrow() && base < 0 {
		simd.Extend(spare, scratch.View[uint32](n), int32(-base))
		n = spare
	}
	switch {
	case f.takesNarrow() && all:
		simd.Widen(out, scratch.View[uint32](n), base)
	case f.takesNarrow():
		simd.Compress(out[:cap(out)], scratch.View[uint32](n), mask, base)
	case f.isFloat && all:
		copy(out, scratch.View[int64](n))
	case f.isFloat:
		simd.Compress(out[:cap(out)], scratch.View[int64](n), mask, 0)
	case all:
		simd.ToInts(out, n.floats())
	default:
		simd.ToInts(scratch.View[int64](spare), n.floats())
		simd.Compress(out[:cap(out)], scratch.View[int64](spare), mask, 0)
	}
}
