package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) selections() {
	a.indexes()
	a.expand()
	a.compress()
	a.routine("extract", "(dst, v, mask []uint64)", func() {
		dst, v, mask := a.cursor("dst", 8), a.cursor("v", 8), a.cursor("mask", 8)
		a.loop("mask", 1, func() {
			word := a.GP64()
			a.MOVQ(v.Mem, word)
			a.PEXTQ(mask.Mem, word, word)
			a.MOVQ(word, dst.Mem)
		}, dst, v, mask)
	})
}

// bitPositions packs the positions of each byte's set bits into a word, a byte each.
func bitPositions() []uint64 {
	words := make([]uint64, 256)
	for value := range words {
		for bit := 7; bit >= 0; bit-- {
			if value>>bit&1 != 0 {
				words[value] = words[value]<<8 | uint64(bit)
			}
		}
	}
	return words
}

// halfPositions is bitPositions for four bits, each of which stands for the two halves of a word.
func halfPositions() []uint64 {
	words := make([]uint64, 16)
	for value := range words {
		doubled := 0
		for bit := range 4 {
			doubled |= value >> bit & 1 * 3 << (2 * bit)
		}
		words[value] = bitPositions()[doubled]
	}
	return words
}

// indexes stores more entries than a word has bits set, to avoid a branch for
// each, so it stops at the first word for which dst lacks room for 64.
func (a assembler) indexes() {
	const sparseBits = 4
	positions := a.table("bitPositions", bitPositions()...)
	a.routine("indexes", "(dst []uint16, mask []uint64, first uint64) (count, words int)", func() {
		dst, mask, first := a.cursor("dst", 0), a.cursor("mask", 0), a.argument("first")
		room, total, count, words := a.length("dst"), a.length("mask"), a.constant(0), a.constant(0)
		table, eight := a.GP64(), a.splat(a.constant(8), 2)
		a.LEAQ(positions, table)
		a.SUBQ(operand.U8(64), room)

		a.Label("loop")
		a.CMPQ(words, total)
		a.JGE(operand.LabelRef("done"))
		a.CMPQ(count, room)
		a.JG(operand.LabelRef("done"))
		word, set, ahead := a.GP64(), a.GP64(), a.GP64()
		// Eight empty words in a row are common only in masks sparse enough to gain by the test.
		a.TESTQ(operand.U32(7), words)
		a.JNZ(operand.LabelRef("word"))
		a.LEAQ(operand.Mem{Base: words, Disp: 8}, ahead)
		a.CMPQ(ahead, total)
		a.JG(operand.LabelRef("word"))
		all := a.apply(fixed(a.VPOR), mask.Idx(words, 8).Offset(vectorBytes), a.load(mask.Idx(words, 8)))
		a.VPTEST(all, all)
		a.JNZ(operand.LabelRef("word"))
		a.MOVQ(ahead, words)
		a.ADDQ(operand.U32(8*64), first)
		a.JMP(operand.LabelRef("loop"))

		a.Label("word")
		a.MOVQ(mask.Idx(words, 8), word)
		a.POPCNTQ(word, set)
		a.CMPQ(set, operand.U8(sparseBits))
		a.JA(operand.LabelRef("dense"))
		for i := range sparseBits {
			position := a.GP64()
			a.TZCNTQ(word, position)
			a.ADDQ(first, position)
			a.MOVW(position.As16(), dst.Idx(count, 2).Offset(2*i))
			a.BLSRQ(word, word)
		}
		a.ADDQ(set, count)
		a.Label("next")
		a.ADDQ(operand.U8(64), first)
		a.INCQ(words)
		a.JMP(operand.LabelRef("loop"))

		a.Label("dense")
		base := a.splat(first, 2).AsX()
		for i := range 8 {
			bits, entries := a.GP64(), a.XMM()
			a.MOVBQZX(mask.Idx(words, 8).Offset(i), bits)
			a.VPMOVZXBW(operand.Mem{Base: table, Index: bits, Scale: 8}, entries)
			a.VPADDW(base, entries, entries)
			a.VMOVDQU(entries, dst.Idx(count, 2))
			a.VPADDW(eight.AsX(), base, base)
			a.POPCNTQ(bits, bits)
			a.ADDQ(bits, count)
		}
		a.JMP(operand.LabelRef("next"))

		a.Label("done")
		a.results(count, words)
	})
}

func (a assembler) results(values ...reg.Register) {
	for i, value := range values {
		a.Store(value, a.ReturnIndex(i))
	}
}

func (a assembler) expand() {
	a.routine("expand", "(dst []bool, mask []uint64)", func() {
		dst, mask, choose, one := a.cursor("dst", 64), a.cursor("mask", 8), a.laneChooser(1), a.splat(a.constant(1), 1)
		a.loop("dst", 64, func() {
			for half := range 2 {
				a.VMOVDQU(a.apply(fixed(a.VPAND), one, choose(mask.Mem, half)), dst.vector(half))
			}
		}, dst, mask)
	})
}

// compress moves the chosen ones of a vector to the front, and stores them all. It stops
// at the first word for which dst lacks room, and returns how many it has stored and read.
func (a assembler) compress() {
	a.routineByWidth("compress", "dst []int64, v []byte, mask []uint64, base int64) (count, done int)", allWidths, func(width int) {
		positions, full := a.table("bitPositions", bitPositions()...), a.newLabel("full")
		if width == 8 {
			positions = a.table("halfPositions", halfPositions()...)
		}
		dst, v, mask, base := a.cursor("dst", 0), a.cursor("v", 64*width), a.cursor("mask", 8), a.splat(a.argument("base"), 8)
		table, room, count, done := a.GP64(), a.length("dst"), a.constant(0), a.constant(0)
		a.LEAQ(positions, table)
		a.SUBQ(operand.U8(8), room)
		a.loop("v", 64, func() {
			after := a.GP64()
			a.POPCNTQ(mask.Mem, after)
			a.ADDQ(count, after)
			a.CMPQ(after, room)
			a.JG(operand.LabelRef(full))
			a.prefetch(v, max(width, 2))
			step := min(8, vectorBytes/width)
			for first := 0; first < 64; first += step {
				bits := a.GP64()
				a.MOVBQZX(mask.Offset(first/8), bits)
				if first%8 != 0 {
					a.SHRQ(operand.U8(step), bits)
				} else if step < 8 {
					a.ANDQ(operand.U8(1<<step-1), bits)
				}
				order := a.apply(a.VPMOVZXBD, operand.Mem{Base: table, Index: bits, Scale: 8})
				chosen := a.apply(a.VPERMD, a.doubleWords(min(width, 4), v.Offset(width*first)), order)
				for i, x := range a.quadWords(width, chosen) {
					a.VMOVDQU(a.apply(a.VPADDQ, base, x), dst.Idx(count, 8).Offset(i*vectorBytes))
				}
				a.POPCNTQ(bits, bits)
				a.ADDQ(bits, count)
			}
			a.ADDQ(operand.U8(64), done)
		}, v, mask)
		a.Label(full)
		a.results(count, done)
	})
}

// quadWords returns in 64-bit lanes what x holds: words if width is 8, and else 32-bit lanes.
func (a assembler) quadWords(width int, x reg.VecVirtual) []reg.VecVirtual {
	if width == 8 {
		return []reg.VecVirtual{x}
	}
	upper := a.XMM()
	a.VEXTRACTI128(operand.U8(1), x, upper)
	return []reg.VecVirtual{a.apply(a.VPMOVZXDQ, x.AsX()), a.apply(a.VPMOVZXDQ, upper)}
}
