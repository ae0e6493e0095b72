package simd

import "math/bits"

// Mix spreads a word's bits over the upper ones of the result.
func Mix(word uint64) uint64 {
	word *= 0x9E3779B97F4A7C15
	return (word ^ word>>32) * 0xD6E8FEB86659FD93
}

// FindWords looks each of words up at its first place in a hash table: the entry that the
// upper bits of word*multiplier name. An entry is a position in stored, and there is a
// power of two of them. dst[i] becomes one less than that position if the word is there, and else -1.
func FindWords(dst, words []int64, entries []uint32, stored []int64, multiplier uint64) {
	dst = exactly(dst, len(words))
	n, shift := vectored(len(words), wideRound), uint64(bits.LeadingZeros64(uint64(len(entries)-1)))
	if n > 0 {
		findWordsAVX2(dst, words[:n], entries, stored, multiplier, shift)
	}
	for i := n; i < len(words); i++ {
		entry := int64(entries[uint64(words[i])*multiplier>>(shift&63)])
		dst[i] = entry&-int64(bit(stored[entry] == words[i])) - 1
	}
}
