package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// A mask has a bit for each row from first, a multiple of 64, up to end.

// filter clears the bits of the rows that fail any of the filters.
func (w *worker) filter(filters []Filter, first, end int, mask []uint64) {
	for i := range filters {
		if f := &filters[i]; f.Test != 0 {
			w.apply(&w.part.tests[f.Test-1], first, end, mask)
		} else {
			w.filterAny(f.Any, first, end, mask)
		}
	}
}

func (w *worker) filterAny(choices [][]Filter, first, end int, mask []uint64) {
	var memory scratch.Buffer[uint64]
	if w.fail(memory.Resize(&w.x.budget, 2*len(mask))); w.err != nil {
		return
	}
	// Each choice sees only the rows that the earlier ones left.
	left, passed := memory.Data[:len(mask)], memory.Data[len(mask):][:len(mask)]
	copy(left, mask)
	for _, choice := range choices {
		copy(passed, left)
		w.filter(choice, first, end, passed)
		anyLeft := uint64(0)
		for i := range left {
			left[i] &^= passed[i]
			anyLeft |= left[i]
		}
		if anyLeft == 0 || !w.proceed() {
			break
		}
	}
	for i := range left {
		mask[i] &^= left[i]
	}
	memory.Free(&w.x.budget)
}

// apply clears the bits of the rows that fail t.
func (w *worker) apply(t *segmentTest, first, end int, mask []uint64) {
	switch t.verdict() {
	case everyRow:
		return
	case noRow:
		clear(mask)
		return
	}
	occupied := int64(0)
	for _, word := range mask {
		occupied += scalar.Bit(word != 0)
	}
	if int(occupied) > len(mask)/4 {
		w.applyRun(t, first, end, mask)
		return
	}
	for at := 0; at < len(mask); at++ {
		start := at
		for at < len(mask) && mask[at] != 0 {
			at++
		}
		if at > start {
			w.applyRun(t, first+64*start, min(end, first+64*at), mask[start:at])
		}
	}
}

func (w *worker) applyRun(t *segmentTest, first, end int, mask []uint64) {
	hits, more := w.hits.Data[:len(mask)], w.hits.Data[len(mask):][:len(mask)]
	c := t.column
	switch t.form {
	case noValue:
		clear(hits)
	case everyValue:
		fill(hits, math.MaxUint64)
	case inRows:
		hits = t.bits.Data[first/64:][:len(mask)]
	case inRanges:
		maskRange(hits, c, first, end, t.ranges[0])
		for _, r := range t.ranges[1:t.rangeCount] {
			maskRange(more, c, first, end, r)
			for i := range hits {
				hits[i] |= more[i]
			}
		}
	case inSet:
		t.maskSet(hits, first, end)
	default:
		t.maskList(hits, first, end)
	}
	invert, nullPasses := uint64(-scalar.Bit(t.invert)), uint64(-scalar.Bit(t.nullPasses))
	if c.Nulls == nil {
		for i, word := range hits[:len(mask)] {
			mask[i] &= word ^ invert
		}
		return
	}
	for i, nulls := range c.Nulls[first/64:][:len(mask)] {
		mask[i] &= (hits[i]^invert)&^nulls | nulls&nullPasses
	}
}

// maskRange compares at the column's own width. r lies within its minimum and maximum.
func maskRange(hits []uint64, c *column.Column, first, end int, r valueRange) {
	p := &c.Ints
	lo, span := r.lo-p.Base, r.hi-r.lo
	switch {
	case c.Floats != nil:
		maskFloats(hits, c.Floats[first:end], r)
	case p.U8 != nil:
		simd.RangeU8(hits, p.U8[first:end], uint8(lo), uint8(span))
	case p.U16 != nil:
		simd.RangeU16(hits, p.U16[first:end], uint16(lo), uint16(span))
	case p.U32 != nil:
		simd.RangeU32(hits, p.U32[first:end], uint32(lo), uint32(span))
	case p.I64 != nil:
		simd.RangeI64(hits, p.I64[first:end], r.lo, uint64(span))
	default:
		fill(hits, math.MaxUint64)
	}
}

// maskFloats finds the floats whose keys lie in r. It may set bits past the last row.
func maskFloats(hits []uint64, floats []float64, r valueRange) {
	const lowest = -(column.NaNKey - 1)
	if r.hi < column.NaNKey {
		simd.RangeF64(hits, floats, column.KeyFloat(max(r.lo, lowest)), column.KeyFloat(r.hi))
		return
	}
	// The processor orders no NaN, so find what is below the range instead.
	if r.lo > lowest {
		simd.RangeF64(hits, floats, math.Inf(-1), column.KeyFloat(r.lo-1))
	} else {
		clear(hits)
	}
	for i := range hits {
		hits[i] = ^hits[i]
	}
}

func (t *segmentTest) maskSet(hits []uint64, first, end int) {
	p, set := &t.column.Ints, t.bits.Data
	switch offset := p.Base - t.origin; {
	case p.U8 != nil && offset == 0:
		simd.SetU8(hits, p.U8[first:end], (*[4]uint64)(set))
	case p.U8 != nil:
		maskMembers(hits, p.U8[first:end], set, offset)
	case p.U16 != nil:
		maskMembers(hits, p.U16[first:end], set, offset)
	case p.U32 != nil:
		maskMembers(hits, p.U32[first:end], set, offset)
	default:
		maskMembers(hits, p.I64[first:end], set, -t.origin)
	}
}

func maskMembers[T uint8 | uint16 | uint32 | int64](hits []uint64, values []T, set []uint64, offset int64) {
	for i := range hits {
		word, run := uint64(0), values[64*i:min(len(values), 64*i+64)]
		for j := len(run) - 1; j >= 0; j-- {
			bit := uint64(int64(run[j]) + offset)
			word += word + set[bit/64]>>(bit%64)&1
		}
		hits[i] = word
	}
}

func (t *segmentTest) maskList(hits []uint64, first, end int) {
	clear(hits)
	c, isFloat := t.column, t.bound.spec.Type == schema.Float
	for row := first; row < end; row++ {
		var key int64
		if isFloat {
			key = column.FloatKey(c.Floats[row])
		} else {
			key = c.Ints.At(row)
		}
		if hasBit(t.bound.sieve.Data, t.bound.sieveBit(key)) && t.bound.OfInt(key) {
			setBit(hits, uint(row-first))
		}
	}
}
