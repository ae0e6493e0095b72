package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// cutoff is the test on the leading sort key that a row must pass to have a
// chance of the page, once enough rows have been seen.
type cutoff struct {
	hasCutoff bool
	// cutsRows says that the key is a column, so the test can join the filter.
	cutsRows   bool
	test       Test
	bound      BoundTest
	nullPasses bool
}

// mayStopEarly reports whether the query wants a page of rows in time order, either way.
func (r *rowBuffer) mayStopEarly() bool {
	return r.wanted > 0 && r.wanted < math.MaxInt && r.w.x.plan.leadingColumn() == 0
}

// outranks reports whether s is wholly beyond the cutoff of a query in time order.
func (r *rowBuffer) outranks(s span) bool {
	if !r.cutsRows || r.w.x.plan.leadingColumn() != 0 {
		return false
	}
	first, last := s.part.firstTime, s.part.lastTime
	if s.part.serial == r.w.entered {
		first, last = s.part.time(s.lo), s.part.time(s.hi-1)
	}
	return first > r.bound.hi || last < r.bound.lo
}

// applyCutoff clears the bits of a morsel's rows that are beyond the cutoff.
func (r *rowBuffer) applyCutoff(first, end int, mask []uint64, count int) int {
	w := r.w
	leading := w.x.plan.leadingColumn()
	c := w.part.columns[leading]
	var lo, hi int64
	switch {
	case leading == 0:
		lo, hi = w.part.time(first), w.part.time(end-1)
	case c != nil:
		lo, hi = c.Min, c.Max
	}
	var t segmentTest
	t.prepareCheaply(&r.bound, c, lo, hi)
	t.nullPasses = r.nullPasses
	return w.apply(&t, first, end, mask, count)
}

// keepWithinCutoff drops the rows of b that are beyond the cutoff.
func (r *rowBuffer) keepWithinCutoff(b *Block) {
	plan := r.w.x.plan
	v, mask, bound := b.strict(plan.Outputs[plan.Order[0].Output]), b.newMask(), &r.bound
	switch {
	case bound.never:
		clear(mask)
	case r.test.Type.IsTerm():
		clear(mask)
		for i, s := range v.texts {
			if r.test.Op == LessOrEqual && s <= bound.text || r.test.Op == GreaterOrEqual && s >= bound.text {
				setBit(mask, uint(i))
			}
		}
	case r.test.Type == schema.Float:
		maskFloats(mask, v.floats(), valueRange{bound.lo, bound.hi})
		mask[len(mask)-1] &= math.MaxUint64 >> (-b.n & 63)
	default:
		simd.RangeI64(mask, v.ints, bound.lo, uint64(bound.hi-bound.lo))
	}
	if v.nulls != nil {
		nullPasses := uint64(-scalar.Bit(r.nullPasses))
		var nulls [blockRows / 64]uint64
		simd.RangeU8(nulls[:], scratch.View[uint8](v.nulls), 1, 0)
		for i := range mask {
			mask[i] = mask[i]&^nulls[i] | nulls[i]&nullPasses
		}
	}
	b.keep(mask)
}
