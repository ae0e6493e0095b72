package column

import (
	"math"
	"sync/atomic"
	"unsafe"

	"github.com/qlc/qlc/runtime/simd"
)

// Sketch has a byte for each row of a column of 8-byte values. A greater value never has a lesser code, and each
// code has about as many rows. So a range is found in the codes, and only the rows at its ends need their values.
type Sketch struct {
	Codes []uint8
	// starts has the least value, or FloatKey, of each code but the first.
	starts *[sketchCodes]int64
	// scanned counts the rows that were scanned before it was ready.
	scanned atomic.Int64
	ready   atomic.Bool
}

const (
	sketchCodes = 256
	// scansPerSketch is how many scans of a column take as long as making its sketch.
	scansPerSketch = 6
)

// Code returns the code of a value, or of a FloatKey.
//
//go:noinline
func (s *Sketch) Code(key int64) (code uint8) {
	for step := uint8(sketchCodes / 2); step > 0; step /= 2 {
		var reached uint8
		if s.starts[code|step] <= key {
			reached = 1
		}
		code |= step & -reached
	}
	return code
}

// Sketch returns the column's sketch, or nil, for a scan of so many rows. The scan that brings the rows
// scanned without one to scansPerSketch times the column's makes it.
func (c *Column) Sketch(rows int) *Sketch {
	due := int64(scansPerSketch * len(c.Wide()))
	if c.surveyed != c || due == 0 {
		return nil
	}
	s := c.sketch
	if s.ready.Load() {
		return s
	}
	if scanned := s.scanned.Add(int64(rows)); scanned < due || scanned-int64(rows) >= due {
		return nil
	}
	s.draw(c)
	return s
}

// SketchNow makes the sketch of a large column of 8-byte values, ahead of any scan.
func (c *Column) SketchNow() { c.Sketch(scansPerSketch * MaxRows) }

// Wide returns the values of a column that stores 8 bytes for each, or the bits of its floats.
//
//go:noinline
func (c *Column) Wide() []int64 {
	if c.Floats != nil {
		return *(*[]int64)(unsafe.Pointer(&c.Floats))
	}
	return c.Ints.I64
}

func (s *Sketch) draw(c *Column) {
	const perCode = 16
	values := c.Wide()
	keyOf := func(row int) int64 {
		if c.Floats != nil {
			return FloatKey(c.Floats[row])
		}
		return values[row]
	}
	sample := make([]keyed, 2*perCode*sketchCodes)
	sample, spare := sample[:len(sample)/2], sample[len(sample)/2:]
	for i := range sample {
		// Even steps could keep time with the data.
		sample[i].key = uint64(keyOf(int(simd.Mix(uint64(i))>>32%uint64(len(values)))) ^ math.MinInt64)
	}
	sortKeyed(sample, spare)
	s.Codes, s.starts = make([]uint8, len(values)), new([sketchCodes]int64)
	for code := range s.starts {
		s.starts[code] = int64(sample[code*perCode].key) ^ math.MinInt64
	}
	for row := range s.Codes {
		s.Codes[row] = s.Code(keyOf(row))
	}
	s.ready.Store(true)
}

func (s *Sketch) bytes() int64 {
	if s == nil || !s.ready.Load() {
		return 0
	}
	return int64(len(s.Codes))
}
