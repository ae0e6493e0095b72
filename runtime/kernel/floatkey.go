package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/scalar"
)

// swapWholeKeys trades the key of each small whole float with that number as an integer,
// which is the key of a float that data hardly holds. Rounded floats can then index an
// array. The swap is its own inverse.
func swapWholeKeys(out, keys []int64) {
	for i, key := range keys[:len(out)] {
		sign := key >> 63
		size := key ^ sign - sign
		if f := math.Float64frombits(uint64(size)); size < 1<<31 {
			size = int64(math.Float64bits(float64(size)))
		} else if f < 1<<31 && float64(int64(f)) == f {
			size = int64(f)
		}
		out[i] = size ^ sign - sign
	}
}

// wholeKeys is FloatKeys and swapWholeKeys in one, for floats that are all small and
// whole. It reports whether they were.
func wholeKeys(keys []int64, floats []float64) bool {
	for i, f := range floats[:len(keys)] {
		keys[i] = scalar.SmallFloatToInt(f)
		if float64(keys[i]) != f || uint64(keys[i]+1<<30) >= 1<<31 {
			return false
		}
	}
	return true
}
