package kernel

import "github.com/qlc/qlc/runtime/simd"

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
