package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// numbers is a step's value in each row, or in all if there is only one. If the step is not narrow,
// they are floats that take two items each. One slice, unlike two, stays in registers.
type numbers []int32

func (n numbers) floats() []float64 { return scratch.View[float64](n) }

func ofFloats(floats []float64) numbers { return scratch.View[int32](floats) }

// zero returns that number for every row.
func zero(narrow bool) numbers { return scratch.View[int32](zeroSlots[:])[:2-scalar.Bit(narrow)] }

// repeat puts the one narrow number in each row of out.
func repeat(out, one numbers) { simd.ChooseInts(out, everyBit[:], one, one) }

// number computes a step in the needed rows. Only whole numbers that fit can be had as narrow ones. nulls is nil if no row is NULL.
func (s *strip) number(id StepID, narrow bool, needed []uint64, level int) (n numbers, nulls []uint64) {
	step, e := &s.steps[id-1], &s.extents[id-1]
	isNarrow := e.takesNarrow()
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
	case ReadTerms:
		n, nulls = s.terms(id, level)
	case ToFloat:
		// An INT has no negative zero, though its float may.
		n, nulls = s.number(step.A, false, needed, level)
		if !s.extents[step.A-1].takesNarrow() {
			n = s.apply(simd.Plus, false, n, zero(false), level)
		}
	case If, Coalesce:
		n, nulls = s.choice(id, needed, level)
	default:
		if e.wideDivision {
			n, nulls = s.divideWide(step, level)
			break
		}
		var b numbers
		if n, b, nulls = s.operands(id, needed, level); e.risky && step.ZeroFault != 0 {
			s.checkDivisor(id, b, nulls, needed)
		}
		n = s.apply(simd.Op(step.Op), isNarrow, n, b, level)
	}
	if isNarrow != narrow {
		n = s.convert(n, narrow, level)
	}
	return n, nulls
}

// convert makes floats narrow, or narrow numbers floats.
func (s *strip) convert(n numbers, narrow bool, level int) numbers {
	out := s.room(narrow, level)
	if narrow {
		simd.ToNarrow(out, n.floats())
		return out[:len(n)/2]
	}
	simd.NarrowToFloats(out.floats(), n)
	return out[:2*len(n)]
}

//go:noinline
func (s *strip) nulls(c *column.Column) []uint64 {
	if c.Nulls == nil {
		return nil
	}
	return c.Nulls[s.first/64:]
}

func (s *strip) column(c *column.Column, narrow bool, level int) numbers {
	n := s.room(narrow, level)
	switch {
	case c.Floats != nil:
		return ofFloats(c.Floats[s.first:][:s.rows])
	case narrow:
		s.extend(n, &c.Ints, 0)
	default:
		simd.ToFloats(n.floats(), c.Ints.Widen(scratch.View[int64](n), s.first))
	}
	return n
}

// extend fills out with the strip's rows of p, which are not I64, and adds more to each.
func (s *strip) extend(out []int32, p *column.Packed, more int32) {
	switch end, base := s.first+s.rows, int32(p.Base)+more; {
	case p.U8 != nil:
		simd.Extend(out, p.U8[s.first:end], base)
	case p.U16 != nil:
		simd.Extend(out, p.U16[s.first:end], base)
	case p.U32 != nil:
		simd.Extend(out, p.U32[s.first:end], base)
	default:
		repeat(out, append(out[:0], base))
	}
}

func (s *strip) divideWide(step *Step, level int) (n numbers, nulls []uint64) {
	c, n := s.w.part.columns[s.steps[step.A-1].Column], s.room(false, level)
	simd.DivideWide(n.floats(), c.Ints.Widen(scratch.View[int64](n), s.first), int64(s.extents[step.B-1].lo), step.Op == Remainder)
	return n, s.nulls(c)
}

// operands computes A and any B, which is otherwise A again. nulls has the rows in which either is NULL.
func (s *strip) operands(id StepID, needed []uint64, level int) (a, b numbers, nulls []uint64) {
	step, narrow := &s.steps[id-1], s.extents[id-1].takesNarrow()
	if a, nulls = s.number(step.A, narrow, needed, level); step.B == 0 {
		return a, a, nulls
	}
	b, more := s.number(step.B, narrow, needed, level+1)
	return a, b, s.eitherNull(id, nulls, more)
}

func (s *strip) eitherNull(id StepID, nulls, more []uint64) []uint64 {
	switch {
	case nulls == nil:
		return more
	case more != nil:
		nulls = s.mask(id, 0, nulls)
		for i := range nulls {
			nulls[i] |= more[i]
		}
	}
	return nulls
}

// onlyNulls returns the nulls of a step, and computes only the numbers that they depend on or that may fail.
func (s *strip) onlyNulls(id StepID, needed []uint64, level int) (nulls []uint64) {
	switch step, e := &s.steps[id-1], &s.extents[id-1]; {
	case !e.nullable && !e.risky:
	case step.Op == ReadColumn:
		nulls = s.nulls(s.w.part.columns[step.Column])
	case !e.risky && (step.Op < ReadColumn || step.Op == ToFloat):
		if nulls = s.onlyNulls(step.A, needed, level); step.B != 0 {
			nulls = s.eitherNull(id, nulls, s.onlyNulls(step.B, needed, level))
		}
	default:
		_, nulls = s.number(id, e.takesNarrow(), needed, level)
	}
	return nulls
}

func (s *strip) checkDivisor(id StepID, divisor numbers, nulls, needed []uint64) {
	narrow, zeros := s.extents[id-1].takesNarrow(), s.mask(id, 1, needed)
	if nulls != nil {
		simd.Intersect(zeros, nulls, true)
	}
	if simd.Intersect(zeros, s.compare(id, narrow, divisor, zero(narrow), true), false) > 0 {
		s.w.fail(s.w.x.plan.fault(s.steps[id-1].ZeroFault))
	}
}

func (s *strip) apply(op simd.Op, narrow bool, a, b numbers, level int) numbers {
	n := s.room(narrow, level)[:max(len(a), len(b))]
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
	return s.choose(taken, narrow, n, b, level), nullsOfArms(taken, nulls, others, more)
}

// choose returns a number for each row: a if its bit is set, and else b.
func (s *strip) choose(mask []uint64, narrow bool, a, b numbers, level int) numbers {
	out := s.room(narrow, level)
	if narrow {
		simd.ChooseInts(out, mask, a, b)
	} else {
		simd.ChooseFloats(out.floats(), mask, a.floats(), b.floats())
	}
	return out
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
