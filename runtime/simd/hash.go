package simd

import "math/bits"

// Mix spreads a word's bits over the upper ones of the result.
func Mix(word uint64) uint64 {
	word *= 0x9E3779B97F4A7C15
	return (word ^ word>>32) * 0xD6E8FEB86659FD93
}

// Locate returns the place of a word in a hash table whose size is a power of two, and its tag. The upper
// bits of word*multiplier are the place, and the others, moved to the top, the tag.
func Locate(word int64, multiplier uint64, size int) (place, tag uint64) {
	return bits.Mul64(uint64(word)*multiplier, uint64(size))
}

// FindWords looks each of words up at the place that [Locate] gives it. If the entry is its tag
// plus a number below half the table's size, dst[i] becomes one less than that number, and else -1.
func FindWords(dst, words []int64, entries []uint64, multiplier uint64) {
	dst = exactly(dst, len(words))
	n, size := vectored(len(words), wideRound), uint64(len(entries))
	if _ = entries[0]; n > 0 {
		findWordsAVX2(dst, words[:n], entries, multiplier)
	}
	for i := n; i < len(words); i++ {
		place, tag := Locate(words[i], multiplier, len(entries))
		number := entries[place] ^ tag
		dst[i] = int64(number&-bit(number < size/2)) - 1
	}
}
