package main

import "github.com/mmcloughlin/avo/operand"

// findWords is scalar. What it gains on Go is the prefetch, and half as many instructions.
func (a assembler) findWords() {
	a.routine("findWords", "(dst, words []int64, entries []uint32, stored []int64, seed, shift uint64)", func() {
		dst, words, entries, stored := a.cursor("dst", roundBytes), a.cursor("words", roundBytes), a.cursor("entries", 0), a.cursor("stored", 0)
		seed, shift, first, second, none := a.argument("seed"), a.argument("shift"), a.constant(0x9E3779B97F4A7C15), a.constant(0xD6E8FEB86659FD93), a.constant(0)
		a.loop("words", round, func() {
			a.prefetch(words, 8)
			for i := range round {
				word, hash, upper := a.GP64(), a.GP64(), a.GP64()
				a.MOVQ(words.Offset(8*i), word)
				a.MOVQ(word, hash)
				a.XORQ(seed, hash)
				a.IMULQ(first, hash)
				a.MOVQ(hash, upper)
				a.SHRQ(operand.U8(32), upper)
				a.XORQ(upper, hash)
				a.IMULQ(second, hash)
				a.SHRXQ(shift, hash, hash)
				a.MOVLQZX(entries.Idx(hash, 4), hash)
				a.CMPQ(stored.Idx(hash, 8), word)
				a.CMOVQNE(none, hash)
				a.DECQ(hash)
				a.MOVQ(hash, dst.Offset(8*i))
			}
		}, dst, words)
	})
}
