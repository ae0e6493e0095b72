package main

// findWords is scalar, which beats the vector gather instructions. What it gains on Go is the prefetch, and no bounds checks.
func (a assembler) findWords() {
	a.routine("findWords", "(dst, words []int64, entries []uint32, stored []int64, multiplier, shift uint64)", func() {
		dst, words := a.cursor("dst", roundBytes), a.cursor("words", roundBytes)
		entries, stored, none := a.cursor("entries", 0), a.cursor("stored", 0), a.constant(0)
		multiplier, shift := a.argument("multiplier"), a.argument("shift")
		a.loop("words", round, func() {
			a.prefetch(words, 8)
			for i := range round {
				word, entry := a.GP64(), a.GP64()
				a.MOVQ(words.Offset(8*i), word)
				a.MOVQ(word, entry)
				a.IMULQ(multiplier, entry)
				a.SHRXQ(shift, entry, entry)
				a.MOVLQZX(entries.Idx(entry, 4), entry)
				a.CMPQ(stored.Idx(entry, 8), word)
				a.CMOVQNE(none, entry)
				a.DECQ(entry)
				a.MOVQ(entry, dst.Offset(8*i))
			}
		}, dst, words)
	})
}
