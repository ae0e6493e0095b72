package simd

import "math/bits"

// Indexes writes first plus the position of each set bit of mask to dst, in
// order, and returns their count. It may overwrite the 64 entries after them,
// and is fastest if dst has those to spare.
func Indexes(dst []uint16, mask []uint64, first uint16) int {
	count, done := 0, 0
	if useAVX2 {
		count, done = indexesAVX2(dst, mask, uint64(first))
	}
	for w := done; w < len(mask); w++ {
		base := first + uint16(64*w)
		for word := mask[w]; word != 0; word &= word - 1 {
			dst[count] = base + uint16(bits.TrailingZeros64(word))
			count++
		}
	}
	return count
}

// Expand sets each dst[i] to bit i of mask.
func Expand(dst []bool, mask []uint64) {
	n := vectored(len(dst), maskRound)
	if n > 0 {
		expandAVX2(dst[:n], exactly(mask, n/64))
	}
	for i := uint(n); i < uint(len(dst)); i++ {
		dst[i] = mask[i/64]>>(i%64)&1 != 0
	}
}

// Intersect keeps the bits of mask that are set in other, or with invert those that
// are not, and returns their count.
func Intersect(mask, other []uint64, invert bool) (count int) {
	flip, other := -bit(invert), exactly(other, len(mask))
	n := vectored(len(mask), wideRound)
	if n > 0 {
		count = intersectAVX2(mask[:n], other, flip)
	}
	for i := n; i < len(mask); i++ {
		mask[i] &= other[i] ^ flip
		count += bits.OnesCount64(mask[i])
	}
	return count
}

// Count returns how many bits of mask are set.
//
//go:noinline
func Count(mask []uint64) (count int) {
	for _, word := range mask {
		count += bits.OnesCount64(word)
	}
	return count
}
