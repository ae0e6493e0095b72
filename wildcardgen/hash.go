package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
)

// findWords hashes with vectors and then looks up with scalars, which beat the vector gather instructions.
func (a assembler) findWords() {
	a.routine("findWords", "(dst, words []int64, entries []uint32, stored []int64, seed, shift uint64)", func() {
		dst, words := a.cursor("dst", roundBytes), a.cursor("words", roundBytes)
		seed, shift := a.splat(a.argument("seed"), 8), a.splat(a.argument("shift"), 8)
		first, second := a.multiplier(0x9E3779B97F4A7C15), a.multiplier(0xD6E8FEB86659FD93)
		a.loop("words", round, func() {
			a.prefetch(words, 8)
			for i := range unroll {
				hash := first(a.apply(fixed(a.VPXOR), words.vector(i), seed))
				hash = second(a.apply(fixed(a.VPXOR), hash, a.apply(a.VPSRLQ, operand.U8(32), hash)))
				a.VMOVDQU(a.apply(a.VPSRLVQ, shift, hash), dst.vector(i))
			}
		}, dst, words)

		dst, words = a.cursor("dst", roundBytes), a.cursor("words", roundBytes)
		entries, stored, none := a.cursor("entries", 0), a.cursor("stored", 0), a.constant(0)
		a.loop("words", round, func() {
			for i := range round {
				word, entry := a.GP64(), a.GP64()
				a.MOVQ(dst.Offset(8*i), entry)
				a.MOVQ(words.Offset(8*i), word)
				a.MOVLQZX(entries.Idx(entry, 4), entry)
				a.CMPQ(stored.Idx(entry, 8), word)
				a.CMOVQNE(none, entry)
				a.DECQ(entry)
				a.MOVQ(entry, dst.Offset(8*i))
			}
		}, dst, words)
	})
}

// multiplier returns what multiplies words by a constant. AVX2 multiplies only their halves.
func (a assembler) multiplier(by uint64) func(x vector) vector {
	straight, crossed := a.splat(a.constant(by), 8), a.splat(a.constant(bits.RotateLeft64(by, 32)), 8)
	return func(x vector) vector {
		halves := a.apply(a.VPMULLD, crossed, x)
		upper := a.apply(a.VPSLLQ, operand.U8(32), a.apply(a.VPADDD, halves, a.apply(a.VPSRLQ, operand.U8(32), halves)))
		return a.apply(a.VPADDQ, upper, a.apply(a.VPMULUDQ, straight, x))
	}
}
