package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) terms() {
	a.lengths()
	a.distances("distances", 1)
	a.distances("farDistances", 2)
	a.placeHits()
	a.steps()
}

// lengths takes as v the offsets of the terms' starts, and reads one more.
func (a assembler) lengths() {
	a.routine("lengths", "(mask []uint64, v []uint32, least, span uint64)", func() {
		lo, span := a.splat(a.argument("least"), 4), a.splat(a.argument("span"), 4)
		a.maskLoop(4, false, func(starts operand.Mem) reg.VecVirtual {
			excess := a.apply(a.VPSUBD, lo, a.apply(a.VPSUBD, starts, a.load(starts.Offset(4))))
			return a.apply(a.VPCMPEQD, excess, a.apply(a.VPMINUD, span, excess))
		})
	})
}

// termsPerRound is how many offsets fill a vector.
const termsPerRound = 8

// distances finds how far each term's first hit is from its start, looking at least 56 bits ahead for each
// of loads. The first bit of hits is that of the offset origin. It reads no text, which leaves memory
// free to deliver the text from next on.
func (a assembler) distances(name string, loads int) {
	const lines = 2
	a.routine(name, "(dst, offsets []uint32, hits []uint64, origin uint64, next string)", func() {
		dst, offsets, hits := a.cursor("dst", vectorBytes), a.cursor("offsets", vectorBytes), a.cursor("hits", 0)
		next, origin, three := a.cursor("next", 64*lines), a.argument("origin"), a.constant(3)
		a.SHRXQ(three, origin, origin)
		a.SUBQ(origin, hits.Base)
		var together func()
		if loads == 1 {
			together = a.distancesTogether(dst.Mem, offsets.Mem, hits.Mem)
		}
		a.loop("dst", termsPerRound, func() {
			for line := range lines {
				a.PREFETCHT1(next.Offset(64 * line))
			}
			if together != nil {
				together()
			}
			for i := range termsPerRound {
				a.distance(dst.Offset(4*i), offsets.Offset(4*i), hits.Mem, three, loads)
			}
			a.Label("measured")
		}, dst, offsets, next)
	})
}

// distance is scalar, but with the shift and bit count that Go uses only under GOAMD64=v3.
func (a assembler) distance(dst, offset, hits operand.Mem, three reg.Register, loads int) {
	start, index := a.GP64(), a.GP64()
	a.MOVL(offset, start.As32())
	a.SHRXQ(three, start, index)
	a.ANDL(operand.U8(7), start.As32())
	var further reg.GPVirtual
	for load := loads - 1; load >= 0; load-- {
		distance := a.GP64()
		a.SHRXQ(start, hits.Idx(index, 1).Offset(7*load), distance)
		a.TZCNTQ(distance, distance)
		if further != nil {
			a.LEAQ(operand.Mem{Base: further, Disp: 56}, further)
			a.CMOVQCS(further, distance)
		}
		further = distance
	}
	a.MOVL(further.As32(), dst)
}

// distancesTogether returns code for a round whose terms all start within one vector of hits.
// It takes three double words from each start, and the first bit set in them. Other rounds fall through.
func (a assembler) distancesTogether(dst, offsets, hits operand.Mem) func() {
	const exponentBias = 127
	constant := func(value uint64) reg.VecVirtual { return a.splat(a.constant(value), 4) }
	zero, ones, low, last, bias := constant(0), constant(1<<32-1), constant(31), constant(1<<31), constant(exponentBias)
	return func() {
		first, span := a.GP64(), a.GP32()
		a.MOVL(offsets, first.As32())
		a.MOVL(offsets.Offset(4*(termsPerRound-1)), span)
		a.ANDL(operand.I8(-8), first.As32())
		a.SUBL(first.As32(), span)
		a.CMPL(span, operand.U32(8*vectorBytes))
		a.JCC(operand.LabelRef("apart"))
		starts := a.apply(a.VPSUBD, a.splat(first, 4), a.load(offsets))
		a.SHRL(operand.U8(3), first.As32())
		index, skipped := a.apply(a.VPSRLD, operand.U8(5), starts), a.apply(fixed(a.VPAND), low, starts)
		word := func(i int) reg.VecVirtual { return a.apply(a.VPERMD, hits.Idx(first, 1).Offset(4*i), index) }
		bits := a.apply(fixed(a.VPAND), word(0), a.apply(a.VPSLLVD, skipped, ones))
		var empty [2]reg.VecVirtual
		for i, further := range []reg.VecVirtual{word(1), a.apply(fixed(a.VPOR), last, word(2))} {
			empty[i] = a.apply(a.VPCMPEQD, zero, bits)
			a.VPBLENDVB(empty[i], further, bits, bits)
		}
		// The exponent of a power of two is its position. Doubling drops the sign.
		lowest := a.apply(a.VCVTDQ2PS, a.apply(fixed(a.VPAND), bits, a.apply(a.VPSUBD, bits, zero)))
		exponent := a.apply(a.VPSRLD, operand.U8(24), a.apply(a.VPADDD, lowest, lowest))
		excess := a.apply(a.VPADDD, a.apply(a.VPSLLD, operand.U8(5), a.apply(a.VPADDD, empty[0], empty[1])), a.apply(a.VPADDD, skipped, bias))
		a.VMOVDQU(a.apply(a.VPSUBD, excess, exponent), dst)
		a.JMP(operand.LabelRef("measured"))
		a.Label("apart")
	}
}

// placeHits adds to each distance the offset in v of its term's start, and marks the terms that
// have room bytes from there. It reports whether a distance and its term are both beyond sight.
func (a assembler) placeHits() {
	a.routine("placeHits", "(mask []uint64, v, distances []uint32, room, sight uint64) bool", func() {
		apart, least := a.cursor("distances", 0).Base, a.argument("room")
		a.SUBQ(a.cursor("v", 0).Base, apart)
		a.DECQ(least)
		tooFew, sight, furthest := a.splat(least, 4), a.splat(a.argument("sight"), 4), a.splat(a.constant(0), 4)
		a.maskLoop(4, false, func(starts operand.Mem) reg.VecVirtual {
			start, distance := a.load(starts), a.load(starts.Idx(apart, 1))
			length := a.apply(a.VPSUBD, start, a.load(starts.Offset(4)))
			a.VMOVDQU(a.apply(a.VPADDD, start, distance), starts.Idx(apart, 1))
			a.VPMAXUD(a.apply(a.VPMINUD, distance, length), furthest, furthest)
			return a.apply(a.VPCMPGTD, tooFew, a.apply(a.VPSUBD, distance, length))
		})
		beyond, result := a.apply(a.VPCMPGTD, sight, furthest), a.GP8L()
		a.VPTEST(beyond, beyond)
		a.SETNE(result)
		a.results(result)
	})
}

// steps stops at the round in which a byte does not lead to goal. It is scalar, but unlike Go can keep memory busy.
func (a assembler) steps() {
	a.routine("steps", "(terms []uint16, first []uint32, text string, classes *[256]uint8, row []uint32, goal uint32, next string) int", func() {
		terms, first, text := a.cursor("terms", 2*unroll), a.cursor("first", 0), a.cursor("text", 0)
		classes, row, goal := a.pointer("classes"), a.cursor("row", 0), a.Load(a.Param("goal"), a.GP32())
		next, done := a.cursor("next", 2*64), a.constant(0)
		a.loop("terms", unroll, func() {
			a.PREFETCHT1(next.Mem)
			a.PREFETCHT1(next.Offset(64))
			for i := range unroll {
				x := a.GP64()
				a.MOVWQZX(terms.Offset(2*i), x)
				a.MOVL(first.Idx(x, 4), x.As32())
				a.MOVBQZX(text.Idx(x, 1), x)
				a.MOVBQZX(classes.Idx(x, 1), x)
				a.CMPL(row.Idx(x, 4), goal)
				a.JNE(operand.LabelRef("done"))
			}
			a.ADDQ(operand.U8(unroll), done)
		}, terms, next)
		a.Label("done")
		a.results(done)
	})
}
