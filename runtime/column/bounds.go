package column

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/simd"
)

// intBounds returns the least and greatest of the rows from one up to another.
func intBounds(p *Packed, from, to int) (least, greatest int64) {
	var memory [1024]int64
	least, greatest = math.MaxInt64, math.MinInt64
	for ; from < to; from += len(memory) {
		lo, hi := simd.Bounds(p.Widen(memory[:min(len(memory), to-from)], from))
		least, greatest = min(least, lo), max(greatest, hi)
	}
	return least, greatest
}

// isSorted reports whether so many rows of p are in ascending order.
func isSorted(p *Packed, rows int) bool {
	var memory [1024]int64
	for from := 0; from < rows-1; from += len(memory) - 1 {
		if !slices.IsSorted(p.Widen(memory[:min(len(memory), rows-from)], from)) {
			return false
		}
	}
	return true
}

// Few floats widen the bounds of those before them. So a vector test asks whether one
// of a stretch does, and only then are they looked at one by one.

const stretchRows = 256

type stretchMask [stretchRows / 64]uint64

func (m *stretchMask) isFull() bool { return m[0]&m[1]&m[2]&m[3] == math.MaxUint64 }

// floatBounds returns the least and greatest FloatKey of the rows that are not NULL.
func floatBounds(values []float64, nulls []uint64) (least, greatest int64) {
	least, greatest = math.MaxInt64, math.MinInt64
	for from := 0; from < len(values); from += stretchRows {
		stretch, within := values[from:min(from+stretchRows, len(values))], stretchMask{}
		if least <= greatest {
			simd.RangeF64(within[:], stretch, KeyFloat(least), KeyFloat(min(greatest, NaNKey-1)))
		}
		for w := 0; w < len(within) && from/64+w < len(nulls); w++ {
			within[w] |= nulls[from/64+w]
		}
		if within.isFull() {
			continue
		}
		for i, f := range stretch {
			if !isSet(within[:], i) {
				least, greatest = min(least, FloatKey(f)), max(greatest, FloatKey(f))
			}
		}
	}
	return least, greatest
}
