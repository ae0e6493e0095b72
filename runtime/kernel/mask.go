package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// A mask has a bit for each row from first, a multiple of 64, up to end. The
// functions that narrow one take the count of its set bits, and return the new count.

// filter clears the bits of the rows that fail any of the filters. Without withPostings,
// it leaves out those that are postings.
func (w *worker) filter(filters []Filter, first, end int, mask []uint64, count int, withPostings bool) int {
	for i := 0; i < len(filters) && count > 0; i++ {
		if filters[i].Test == 0 {
			count = w.filterAny(filters[i].Any, first, end, mask, count)
			continue
		}
		t := &w.part.tests[filters[i].Test-1]
		if i+1 < len(filters) && filters[i+1].Test != 0 {
			// The two ends of a range take one pass.
			if next := &w.part.tests[filters[i+1].Test-1]; t.isOneRange() && next.isOneRange() && t.column == next.column {
				a, b := t.ranges[0], next.ranges[0]
				t, i = &segmentTest{column: t.column}, i+1
				t.setRange(valueRange{max(a.lo, b.lo), min(a.hi, b.hi)}, t.column.Min, t.column.Max)
			}
		}
		if withPostings || t.form != inRows {
			count = w.apply(t, first, end, mask, count)
		}
	}
	return count
}

func (w *worker) filterAny(choices [][]Filter, first, end int, mask []uint64, count int) int {
	var memory scratch.Buffer[uint64]
	defer memory.Free(&w.x.budget)
	if w.fail(memory.Resize(&w.x.budget, 2*len(mask))); w.err != nil {
		return 0
	}
	// Each choice sees only the rows that the earlier ones left.
	left, passed := memory.Data[:len(mask)], memory.Data[len(mask):]
	copy(left, mask)
	for i := 0; i < len(choices) && count > 0 && w.proceed(); i++ {
		copy(passed, left)
		if w.filter(choices[i], first, end, passed, count, true) > 0 {
			count = simd.Intersect(left, passed, true)
		}
	}
	return simd.Intersect(mask, left, true)
}

// apply clears the bits of the rows that fail t.
func (w *worker) apply(t *segmentTest, first, end int, mask []uint64, count int) int {
	if t.form == inRanges && t.rangeCount == 1 {
		// The rows lie in one zone, whose bounds may settle the test.
		inZone := *t
		lo, hi := t.column.Zone(first)
		inZone.setRange(t.ranges[0], lo, hi)
		t = &inZone
	}
	switch verdict := t.verdict(); {
	case verdict == everyRow:
		return count
	case verdict == noRow:
		clear(mask)
		return 0
	case t.form == byPairs:
		return w.applyToPairs(t, morsel{first: first, lo: first, hi: end, passed: count, mask: mask})
	case t.form > everyValue && t.form != inRows && len(mask) > blockRows/64 && count*maskedBytes/2 < (end-first)*storedWidth(t.column):
		return w.applyToFew(t, morsel{first: first, lo: first, hi: end, passed: count, mask: mask})
	}
	return w.applyRun(t, first, end, mask)
}

// narrowByBlocks has test narrow a mask of each block of m, clears the bits of m that it did, and counts the rest.
func (w *worker) narrowByBlocks(m morsel, test func(b *Block, passed []uint64) int) (count int) {
	w.eachBlockOf(m, func(b *Block) bool {
		passed := b.fullMask()
		count += test(b, passed)
		for i, offset := range b.selection {
			m.mask[offset/64] &^= (^passed[uint(i)/64] >> (uint(i) % 64) & 1) << (offset % 64)
		}
		return true
	})
	return count
}

// applyToFew gathers the rows that are left into a column of their own, and tests that.
func (w *worker) applyToFew(t *segmentTest, m morsel) int {
	c, few := t.column, *t
	return w.narrowByBlocks(m, func(b *Block, passed []uint64) int {
		if c.Floats != nil {
			few.column = w.asColumn(b.unpackFloats(c, &w.codes.intStore), true)
		} else {
			few.column = w.asColumn(b.unpack(&c.Ints, &w.codes.intStore), false)
		}
		if c.Nulls != nil {
			nulls := w.codes.makeNulls(b.n)
			b.gatherBits(nulls, c.Nulls, 0)
			w.gathered.Nulls = w.gatheredNulls[:]
			simd.Range(w.gathered.Nulls, scratch.View[uint8](nulls), 1, 0)
		}
		return w.applyRun(&few, 0, b.n, passed)
	})
}

// asColumn returns integers, or the bits of floats, as a column that is valid until the next call.
func (w *worker) asColumn(numbers []int64, areFloats bool) *column.Column {
	if w.gathered = (column.Column{Ints: column.Packed{I64: numbers}}); areFloats {
		w.gathered = column.Column{Floats: scratch.View[float64](numbers)}
	}
	return &w.gathered
}

func (w *worker) applyRun(t *segmentTest, first, end int, mask []uint64) int {
	hits, more := w.hits[:len(mask)], w.hits[len(mask):][:len(mask)]
	c, invert := t.column, t.invert
	switch t.form {
	case noValue:
		clear(hits)
	case everyValue:
		fill(hits, math.MaxUint64)
	case inRows:
		return simd.Intersect(mask, t.bits.Data[first/64:], false)
	case inRanges:
		if t.rangeCount == 1 {
			w.maskRange(hits, c, first, end, t.ranges[0])
			break
		}
		// The rows outside all the ranges are quicker to find.
		fill(hits, math.MaxUint64)
		for _, r := range t.ranges[:t.rangeCount] {
			w.maskRange(more, c, first, end, r)
			simd.Intersect(hits, more, true)
		}
		invert = !invert
	case inSet:
		t.maskSet(hits, first, end)
	default:
		w.maskUnlisted(t, hits, first, end)
		invert = !invert
	}
	switch {
	case c.Nulls == nil:
	case t.nullPasses == invert:
		simd.Intersect(hits, c.Nulls[first/64:], true)
	default:
		// Both sides are turned over, so that a NULL row's bit can be cleared here too.
		fill(more, math.MaxUint64)
		simd.Intersect(more, hits, true)
		simd.Intersect(more, c.Nulls[first/64:], true)
		hits, invert = more, !invert
	}
	return simd.Intersect(mask, hits, invert)
}

func (t *segmentTest) maskSet(hits []uint64, first, end int) {
	p, set := &t.column.Ints, t.bits.Data
	switch offset := p.Base - t.origin; {
	case p.U8 != nil && offset == 0:
		simd.SetU8(hits, p.U8[first:end], (*[4]uint64)(set))
	case p.U8 != nil:
		simd.Members(hits, p.U8[first:end], set, offset)
	case p.U16 != nil:
		simd.Set(hits, p.U16[first:end], set, offset)
	case p.U32 != nil:
		simd.Set(hits, p.U32[first:end], set, offset)
	default:
		simd.Members(hits, p.I64[first:end], set, -t.origin)
	}
}

// maskUnlisted finds the rows that are not in a list of numbers.
func (w *worker) maskUnlisted(t *segmentTest, hits []uint64, first, end int) {
	for at := first; at < end; at += blockRows {
		keys := stored(&w.codes.keyStore, min(blockRows, end-at))
		if c := t.column; c.Floats != nil {
			simd.FloatKeys(keys, c.Floats[at:][:len(keys)])
		} else {
			keys = c.Ints.Widen(keys, at)
		}
		t.bound.maskOthers(hits[(at-first)/64:][:words(len(keys))], keys, stored(&w.lookedUp, len(keys)))
	}
}
