package kernel

import (
	"bytes"
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

const (
	// sketchRows is how many rows maskBySketch takes. It gives up if more than one in rowsPerDoubt needs its value.
	sketchRows, rowsPerDoubt = 16 * blockRows, 32
	// manyCodes have a row in most cache lines.
	manyCodes = 32
)

// maskRange finds the rows of one zone that lie in r, which lies within the column's minimum and maximum.
func (w *worker) maskRange(hits []uint64, c *column.Column, first, end int, r valueRange) {
	var sketch *column.Sketch
	// A strip has too few doubts to wait for them together.
	if end-first > blockRows {
		sketch = c.Sketch(end - first)
	}
	// If many rows pass and their values are needed, all are read anyway.
	if sketch != nil && sketch.Code(r.hi)-sketch.Code(r.lo) > manyCodes && w.x.plan.columnVector(slices.Index(w.part.columns, c)) != 0 {
		sketch = nil
	}
	for sketch != nil && first < end && maskBySketch(hits, c, sketch, first, min(first+sketchRows, end), r) {
		first, hits = first+sketchRows, hits[min(sketchRows/64, len(hits)):]
	}
	if first < end {
		maskValues(hits, c, first, end, r)
	}
}

// maskBySketch reads the values of only those rows whose code is that of an end of r.
func maskBySketch(hits []uint64, c *column.Column, sketch *column.Sketch, first, end int, r valueRange) bool {
	var positions [sketchRows / rowsPerDoubt]uint16
	var memory [len(positions)]int64
	codes, values, doubts := sketch.Codes[first:end], c.Wide()[first:end], positions[:0]
	least, greatest := c.Zone(first)
	lo, hi := sketch.Code(r.lo), sketch.Code(r.hi)
	simd.Range(hits, codes, lo, hi-lo)
	for i, needed := range [...]bool{r.lo > least, r.hi < greatest && (hi != lo || r.lo <= least)} {
		for at := 0; needed; at++ {
			skipped := bytes.IndexByte(codes[at:], [...]uint8{lo, hi}[i])
			if at += skipped; skipped < 0 {
				break
			}
			if len(doubts) == cap(doubts) {
				return false
			}
			doubts = append(doubts, uint16(at))
		}
	}
	// So short a loop waits for many rows at once.
	keys := memory[:len(doubts)]
	for i, row := range doubts {
		keys[i] = values[row]
	}
	if c.Floats != nil {
		simd.FloatKeys(keys, scratch.View[float64](keys))
	}
	for i, row := range doubts {
		hits[row/64] &^= uint64(scalar.Bit(uint64(keys[i]-r.lo) > uint64(r.hi-r.lo))) << (row % 64)
	}
	return true
}

// maskValues compares at the column's own width.
func maskValues(hits []uint64, c *column.Column, first, end int, r valueRange) {
	p := &c.Ints
	lo, span := r.lo-p.Base, r.hi-r.lo
	switch {
	case c.Floats != nil:
		maskFloats(hits, c.Floats[first:end], r)
	case p.U8 != nil:
		simd.Range(hits, p.U8[first:end], uint8(lo), uint8(span))
	case p.U16 != nil:
		simd.Range(hits, p.U16[first:end], uint16(lo), uint16(span))
	case p.U32 != nil:
		simd.Range(hits, p.U32[first:end], uint32(lo), uint32(span))
	case p.I64 != nil:
		simd.Range(hits, p.I64[first:end], r.lo, span)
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
