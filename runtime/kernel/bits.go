package kernel

import (
	"iter"
	"math/bits"
)

func words(bits int) int { return (bits + 63) / 64 }

func hasBit(mask []uint64, i uint) bool { return mask[i/64]>>(i%64)&1 != 0 }

func setBit(mask []uint64, i uint) { mask[i/64] |= 1 << (i % 64) }

// setBits sets the bits from lo up to hi.
func setBits(mask []uint64, lo, hi int) {
	first, last := lo/64, (hi-1)/64
	head, tail := ^uint64(0)<<(lo%64), ^uint64(0)>>(63-(hi-1)%64)
	if first == last {
		mask[first] |= head & tail
		return
	}
	mask[first] |= head
	fill(mask[first+1:last], ^uint64(0))
	mask[last] |= tail
}

// setOnly makes mask, whose first and last words hold lo and hi-1, the bits from lo up to hi.
func setOnly(mask []uint64, lo, hi int) {
	mask[0], mask[len(mask)-1] = 0, 0
	setBits(mask, lo, hi)
}

// ones yields the position of each set bit.
func ones(mask []uint64) iter.Seq[int] {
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
