package column

import (
	"iter"
	"math"
	"math/bits"

	"github.com/qlc/qlc/runtime/simd"
)

// Pack copies values, which lie in least..greatest, at the narrowest width.
func Pack(values []int64, least, greatest int64) Packed {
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

func narrow[T simd.Narrow](values []int64, base int64) []T {
	offsets := make([]T, len(values))
	for i, v := range values {
		offsets[i] = T(v - base)
	}
	return offsets
}

func (p *Packed) bytes() int64 {
	return int64(wordBytes*len(p.I64) + 4*len(p.U32) + 2*len(p.U16) + len(p.U8))
}

// Widen returns len(out) rows from first on, in out unless they are stored so.
func (p *Packed) Widen(out []int64, first int) []int64 {
	switch end := first + len(out); {
	case p.I64 != nil:
		return p.I64[first:end]
	case p.U8 != nil:
		simd.Widen(out, p.U8[first:end], p.Base)
	case p.U16 != nil:
		simd.Widen(out, p.U16[first:end], p.Base)
	case p.U32 != nil:
		simd.Widen(out, p.U32[first:end], p.Base)
	default:
		for i := range out {
			out[i] = p.Base
		}
	}
	return out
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
