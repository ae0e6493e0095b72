package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// findWords is scalar, which beats the vector gather instructions. What it gains on Go is the prefetch, and no bounds checks.
func (a assembler) findWords() {
	a.routine("findWords", "(dst, words []int64, entries []uint64, multiplier uint64)", func() {
		dst, words := a.cursor("dst", roundBytes), a.cursor("words", roundBytes)
		entries, none, multiplier, half := a.cursor("entries", 0), a.constant(0), a.argument("multiplier"), a.length("entries")
		a.MOVQ(half, reg.RDX)
		a.SHRQ(operand.U8(1), half)
		a.loop("words", round, func() {
			a.prefetch(words, 8)
			for i := range round {
				hash, place, number := a.GP64(), a.GP64(), a.GP64()
				a.MOVQ(words.Offset(8*i), hash)
				a.IMULQ(multiplier, hash)
				a.MULXQ(hash, number, place)
				a.XORQ(entries.Idx(place, 8), number)
				a.CMPQ(number, half)
				a.CMOVQCC(none, number)
				a.DECQ(number)
				a.MOVQ(number, dst.Offset(8*i))
			}
		}, dst, words)
	})
}
