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
	extents     []extent
	first, rows int
	// vectors has room for the numbers of each level. A step at one level leaves the lower ones alone.
	vectors scratch.Buffer[float64]
	// masks has masksPerStep for each step.
	masks scratch.Buffer[uint64]
}

const (
	levelWords   = blockRows + blockRows/2
	masksPerStep = 3
)

// numbers is a step's value in each row, or in all if there is only one. If the step is not narrow,
// they are floats that take two items each. One slice, unlike two, stays in registers.
type numbers []int32

func (n numbers) floats() []float64 { return scratch.View[float64](n) }

func ofFloats(floats []float64) numbers { return scratch.View[int32](floats) }

var everyBit = func() (mask [blockRows / 64]uint64) {
	fill(mask[:], math.MaxUint64)
	return mask
}()

// zero returns that number for every row.
func zero(narrow bool) numbers { return scratch.View[int32](zeroSlots[:])[:2-scalar.Bit(narrow)] }

// eachStrip yields each strip of m that has a row, with room for so many levels, and its part of the mask with the count of that.
func (w *worker) eachStrip(levels int, m morsel, yield func(s *strip, mask []uint64, count int)) {
	s := &w.strip
	s.w, s.steps, s.extents = w, w.x.plan.Steps, w.part.extents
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
	return ofFloats(s.vectors.Data[level*levelWords:][:s.rows])
}

// mask returns one of a step's own masks, as a copy of another.
func (s *strip) mask(id StepID, which int, from []uint64) []uint64 {
	mask := s.masks.Data[(int(id-1)*masksPerStep+which)*blockRows/64:][:words(s.rows)]
	copy(mask, from)
	return mask
}

// number computes a step in the needed rows. Only a narrow one can be had as narrow numbers. nulls is nil if no row is NULL.
func (s *strip) number(id StepID, narrow bool, needed []uint64, level int) (n numbers, nulls []uint64) {
	step, e := &s.steps[id-1], &s.extents[id-1]
	isNarrow := e.narrow
	switch step.Op {
	case ReadValue:
		if n, isNarrow = ofFloats(e.asFloat[:]), narrow; narrow {
			n = e.asInt[:]
		}
		if e.nullable {
			nulls = everyBit[:]
		}
	case ReadColumn:
		c := s.w.part.columns[step.Column]
		n, nulls = s.column(c, isNarrow, level), s.nulls(c)
	case ToFloat:
		// An INT has no negative zero, though its float may.
		if n, nulls = s.number(step.A, false, needed, level); !s.extents[step.A-1].narrow {
			n = s.apply(simd.Plus, false, n, zero(false), level)
		}
	case If, Coalesce:
		n, nulls = s.choice(id, needed, level)
	default:
		var b numbers
		if n, b, nulls = s.operands(id, needed, level); e.risky && step.ZeroFault != 0 {
			s.checkDivisor(id, b, nulls, needed)
		}
		n = s.apply(simd.Op(step.Op), isNarrow, n, b, level)
	}
	if isNarrow && !narrow {
		floats := s.room(false, level).floats()[:len(n)]
		simd.NarrowToFloats(floats, n)
		n = ofFloats(floats)
	}
	return n, nulls
}

func (s *strip) nulls(c *column.Column) []uint64 {
	if c.Nulls == nil {
		return nil
	}
	return c.Nulls[s.first/64:]
}

func (s *strip) column(c *column.Column, narrow bool, level int) numbers {
	p, end, n := &c.Ints, s.first+s.rows, s.room(narrow, level)
	switch {
	case c.Floats != nil:
		return ofFloats(c.Floats[s.first:end])
	case !narrow:
		simd.ToFloats(n.floats(), widened(scratch.View[int64](n), p, s.first))
	case p.U8 != nil:
		simd.ExtendU8(n, p.U8[s.first:end], int32(p.Base))
	case p.U16 != nil:
		simd.ExtendU16(n, p.U16[s.first:end], int32(p.Base))
	case p.U32 != nil:
		simd.ExtendU32(n, p.U32[s.first:end], int32(p.Base))
	default:
		n = append(n[:0], int32(p.Base))
	}
	return n
}

// operands computes A and any B, which is otherwise A again. nulls has the rows in which either is NULL.
func (s *strip) operands(id StepID, needed []uint64, level int) (a, b numbers, nulls []uint64) {
	step, narrow := &s.steps[id-1], s.extents[id-1].narrow
	if a, nulls = s.number(step.A, narrow, needed, level); step.B == 0 {
		return a, a, nulls
	}
	b, more := s.number(step.B, narrow, needed, level+1)
	switch {
	case nulls == nil:
		nulls = more
	case more != nil:
		nulls = s.mask(id, 0, nulls)
		for i := range nulls {
			nulls[i] |= more[i]
		}
	}
	return a, b, nulls
}

func (s *strip) checkDivisor(id StepID, divisor numbers, nulls, needed []uint64) {
	narrow, zeros := s.extents[id-1].narrow, s.mask(id, 1, needed)
	if nulls != nil {
		simd.Intersect(zeros, nulls, true)
	}
	if simd.Intersect(zeros, s.compare(id, narrow, divisor, zero(narrow), true), false) > 0 {
		s.w.fail(s.w.x.plan.fault(s.steps[id-1].ZeroFault))
	}
}

func (s *strip) apply(op simd.Op, narrow bool, a, b numbers, level int) numbers {
	n := s.room(narrow, level)
	if narrow {
		op.OfInts(n, a, b)
	} else {
		op.OfFloats(n.floats(), a.floats(), b.floats())
	}
	return n
}

// choice computes If or Coalesce. An arm that no row takes costs nothing.
func (s *strip) choice(id StepID, needed []uint64, level int) (n numbers, nulls []uint64) {
	step, narrow := &s.steps[id-1], s.extents[id-1].narrow
	taken, others := s.mask(id, 0, needed), s.mask(id, 1, needed)
	var b numbers
	var more []uint64
	if step.Op == Coalesce {
		if n, nulls = s.number(step.A, narrow, needed, level); nulls == nil || simd.Intersect(others, nulls, false) == 0 {
			return n, nil
		}
		simd.Intersect(taken, nulls, true)
		b, more = s.number(step.B, narrow, others, level+1)
		nulls = nil
	} else {
		switch {
		case s.keep(step.When, taken, simd.Count(taken), level) == 0:
			return s.number(step.B, narrow, needed, level)
		case simd.Intersect(others, taken, true) == 0:
			return s.number(step.A, narrow, needed, level)
		case s.steps[step.B-1].Op == ReadValue && s.extents[step.B-1].nullable:
			n, nulls = s.number(step.A, narrow, taken, level)
			return n, nullsOfArms(taken, nulls, others, everyBit[:])
		}
		// In this order, a long CASE takes no more levels than a short one.
		b, more = s.number(step.B, narrow, others, level)
		n, nulls = s.number(step.A, narrow, taken, level+1)
	}
	out := s.room(narrow, level)
	if narrow {
		simd.ChooseInts(out, taken, n, b)
	} else {
		simd.ChooseFloats(out.floats(), taken, n.floats(), b.floats())
	}
	return out, nullsOfArms(taken, nulls, others, more)
}

// nullsOfArms returns the rows that take a NULL from one arm or the other, in the memory of others.
func nullsOfArms(taken, nulls, others, more []uint64) []uint64 {
	if nulls == nil && more == nil {
		return nil
	}
	for i := range others {
		others[i] = wordOf(nulls, i)&taken[i] | wordOf(more, i)&others[i]
	}
	return others
}

func wordOf(nulls []uint64, i int) uint64 {
	if nulls == nil {
		return 0
	}
	return nulls[i]
}

// keep clears the bits of the rows in which a condition is not TRUE. It takes the count of
// the set bits, which is not zero, and returns the new one.
func (s *strip) keep(id StepID, mask []uint64, count, level int) int {
	switch s.extents[id-1].verdict {
	case everyRow:
		return count
	case noRow:
		clear(mask)
		return 0
	case someRows:
	}
	switch step := &s.steps[id-1]; step.Op {
	case Passes:
		return s.w.filter(step.Filter, s.first, s.first+s.rows, mask, count, true)
	case Both:
		if count = s.keep(step.A, mask, count, level); count == 0 {
			return 0
		}
		return s.keep(step.B, mask, count, level)
	case Either:
		left := s.mask(id, 0, mask)
		for _, choice := range [...]StepID{step.A, step.B} {
			if passed := s.mask(id, 1, left); count > 0 && s.keep(choice, passed, count, level) > 0 {
				count = simd.Intersect(left, passed, true)
			}
		}
		return simd.Intersect(mask, left, true)
	case Missing:
		if _, nulls := s.number(step.A, s.extents[id-1].narrow, mask, level); nulls != nil {
			return simd.Intersect(mask, nulls, step.Not)
		}
		return simd.Intersect(mask, everyBit[:], !step.Not)
	default:
		a, b, nulls := s.operands(id, mask, level)
		if nulls != nil {
			simd.Intersect(mask, nulls, true)
		}
		return simd.Intersect(mask, s.compare(id, s.extents[id-1].narrow, a, b, step.Op == Same), step.Not)
	}
}

// compare returns the rows in which a < b or, with equal, a = b.
func (s *strip) compare(id StepID, narrow bool, a, b numbers, equal bool) []uint64 {
	hits := s.mask(id, 2, nil)
	if narrow {
		simd.CompareInts(hits, s.rows, a, b, equal)
	} else {
		simd.CompareFloats(hits, s.rows, a.floats(), b.floats(), equal)
	}
	return hits
}

// result computes a formula, with a number for each row.
func (s *strip) result(f formula, needed []uint64) (numbers, []uint64) {
	n, nulls := s.number(f.id, f.narrow, needed, 0)
	if len(n) == len(zero(f.narrow)) {
		n = s.apply(simd.Larger, f.narrow, n, n, 0)
	}
	return n, nulls
}

// argument computes a lane's argument, which is narrow unless the lane only counts. Then only its NULLs may be there.
func (s *strip) argument(lane *Lane, needed []uint64) (n numbers, nulls []uint64) {
	if lane.Column < 0 {
		f, _ := s.w.formulaOf(lane.Vector)
		return s.number(f.id, f.narrow, needed, 0)
	}
	c := s.w.part.columns[lane.Column]
	if lane.Op != Counts {
		n = s.column(c, true, 0)
	}
	return n, s.nulls(c)
}

// constant returns the number with the given key, which is within the bounds of f, in the form of its result.
func (s *strip) constant(f formula, key int64) numbers {
	spare := s.room(f.narrow, f.levels)
	if f.narrow {
		return append(spare[:0], int32(key))
	}
	return ofFloats(append(spare.floats()[:0], scalar.PickFloat(f.isFloat, column.KeyFloat(key), float64(key))))
}

// export fills out with the rows of a result whose bit is set, as a block's vector holds them.
func (s *strip) export(out []int64, f formula, n numbers, mask []uint64) {
	all, spare, base := len(out) == s.rows, s.room(f.narrow, f.levels), int64(min(f.lo, 0))
	if f.narrow && base < 0 {
		simd.ExtendU32(spare, scratch.View[uint32](n), int32(-base))
		n = spare
	}
	switch {
	case f.narrow && all:
		simd.WidenU32(out, scratch.View[uint32](n), base)
	case f.narrow:
		simd.CompressU32(out[:cap(out)], scratch.View[uint32](n), mask, base)
	case f.isFloat && all:
		copy(out, scratch.View[int64](n))
	case f.isFloat:
		simd.CompressI64(out[:cap(out)], scratch.View[int64](n), mask, 0)
	case all:
		simd.ToInts(out, n.floats())
	default:
		simd.ToInts(scratch.View[int64](spare), n.floats())
		simd.CompressI64(out[:cap(out)], scratch.View[int64](spare), mask, 0)
	}
}
