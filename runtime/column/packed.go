package column

import (
	"iter"
	"math"
	"math/bits"
)

type offset interface{ uint8 | uint16 | uint32 }

// pack copies values, which lie in least..greatest, at the narrowest width.
func pack(values []int64, least, greatest int64) Packed {
	switch span := uint64(greatest - least); {
	case span == 0:
		return Packed{Base: least}
	case span <= math.MaxUint8:
		return Packed{Base: least, U8: narrow[uint8](values, least)}
	case span <= math.MaxUint16:
		return Packed{Base: least, U16: narrow[uint16](values, least)}
	case span <= math.MaxUint32:
		return Packed{Base: least, U32: narrow[uint32](values, least)}
	}
	wide := make([]int64, len(values))
	copy(wide, values)
	return Packed{I64: wide}
}

func narrow[T offset](values []int64, base int64) []T {
	offsets := make([]T, len(values))
	for i, v := range values {
		offsets[i] = T(v - base)
	}
	return offsets
}

// unpack fills values from row from onward.
func (p *Packed) unpack(values []int64, from int) {
	switch {
	case p.I64 != nil:
		copy(values, p.I64[from:])
	case p.U8 != nil:
		widen(values, p.U8[from:], p.Base)
	case p.U16 != nil:
		widen(values, p.U16[from:], p.Base)
	case p.U32 != nil:
		widen(values, p.U32[from:], p.Base)
	default:
		for i := range values {
			values[i] = p.Base
		}
	}
}

func widen[T offset](values []int64, offsets []T, base int64) {
	for i, o := range offsets[:len(values)] {
		values[i] = base + int64(o)
	}
}

// setBits yields the positions of a mask's set bits, in ascending order.
func setBits(mask []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range mask {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
