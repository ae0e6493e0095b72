package column

import (
	"math"

	"github.com/qlc/qlc/runtime/simd"
)

// Few values widen the bounds of those before them. So a vector test asks whether one
// of a stretch does, and only then are they looked at one by one.

const stretchRows = 256

type stretchMask [stretchRows / 64]uint64

func (m *stretchMask) isFull() bool { return m[0]&m[1]&m[2]&m[3] == math.MaxUint64 }

func bounds[T offset | int64](values []T) (least, greatest T) {
	least, greatest = values[0], values[0]
	for from := 0; from < len(values); from += stretchRows {
		stretch, within := values[from:min(from+stretchRows, len(values))], stretchMask{}
		switch stretch := any(stretch).(type) {
		case []uint8:
			simd.RangeU8(within[:], stretch, uint8(least), uint8(greatest-least))
		case []uint16:
			simd.RangeU16(within[:], stretch, uint16(least), uint16(greatest-least))
		case []uint32:
			simd.RangeU32(within[:], stretch, uint32(least), uint32(greatest-least))
		case []int64:
			simd.RangeI64(within[:], stretch, int64(least), uint64(greatest-least))
		}
		if within.isFull() {
			continue
		}
		for _, v := range stretch {
			least, greatest = min(least, v), max(greatest, v)
		}
	}
	return least, greatest
}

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
