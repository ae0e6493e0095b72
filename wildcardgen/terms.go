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

// distances is scalar, but with the shift and bit count that Go uses only under GOAMD64=v3.
// Each load sees 56 bits further from an offset. The first bit of hits is that of the offset origin.
// It reads no text, which leaves memory free to deliver the text from next on.
func (a assembler) distances(name string, loads int) {
	const terms, lines = 8, 2
	a.routine(name, "(dst, offsets []uint32, hits []uint64, origin uint64, next string)", func() {
		dst, offsets, hits := a.cursor("dst", 4*terms), a.cursor("offsets", 4*terms), a.cursor("hits", 0)
		next, origin, three := a.cursor("next", 64*lines), a.argument("origin"), a.constant(3)
		a.SHRXQ(three, origin, origin)
		a.SUBQ(origin, hits.Base)
		a.loop("dst", terms, func() {
			for i := range terms {
				start, index := a.GP64(), a.GP64()
				a.MOVL(offsets.Offset(4*i), start.As32())
				if i < lines {
					a.PREFETCHT1(next.Offset(64 * i))
				}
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
				a.MOVL(further.As32(), dst.Offset(4*i))
			}
		}, dst, offsets, next)
	})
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
