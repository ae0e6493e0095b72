package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// swapWholeKeys trades the key of each small whole float with that number as an integer,
// which is the key of a float that data hardly holds. Rounded floats can then index an
// array. The swap is its own inverse.
func swapWholeKeys(out, keys []int64) {
	for i, key := range keys[:len(out)] {
		sign := key >> 63
		size := key ^ sign - sign
		// A whole number below 2^31 leaves the last 22 bits clear. Zero needs no swap, and would often mispredict.
		if scalar.And(size != 0, scalar.Or(size<<42 == 0, size < 1<<31)) {
			if f := math.Float64frombits(uint64(size)); size < 1<<31 {
				size = int64(math.Float64bits(float64(size)))
			} else if f < 1<<31 && float64(int64(f)) == f {
				size = int64(f)
			}
		}
		out[i] = size ^ sign - sign
	}
}

// fromFloats encodes floats that need only be told apart.
func fromFloats(keys []int64, v *values) keyindex.Key {
	// If all are small and whole, the swap leaves just their integers.
	if simd.WholeFloats(keys, v.floats()) {
		if lo, hi := simd.Bounds(keys); within(30, lo, hi, false) {
			return keyindex.Key{Values: keys, Nulls: v.nulls, Bounded: true, Lo: lo, Hi: hi}
		}
	}
	simd.FloatKeys(keys, v.floats())
	swapWholeKeys(keys, keys)
	return keyindex.Key{Values: keys, Nulls: v.nulls}
}
