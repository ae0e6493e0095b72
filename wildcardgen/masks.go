package main

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// eachBit has bit i set in byte i.
const eachBit = 0x8040201008040201

func (a assembler) masks() {
	a.integerRange()
	a.floatRange()
	a.pairs("less", a.VPCMPGTQ)
	a.pairs("equal", a.VPCMPEQQ)
	a.byteSet()
	a.wideSet()
	a.intersect()
}

// intersect counts the bits of each nibble by a table look-up.
func (a assembler) intersect() {
	a.routine("intersect", "(mask, other []uint64, invert uint64) int", func() {
		const lowCounts, highCounts = 0x0302020102010100, 0x0403030203020201
		mask, other, invert := a.cursor("mask", roundBytes), a.cursor("other", roundBytes), a.splat(a.argument("invert"), 8)
		counts, nibble := a.load(a.table("nibbleCounts", lowCounts, highCounts, lowCounts, highCounts)), a.splat(a.constant(0x0f), 1)
		totals, zero := a.accumulators(0), a.splat(a.constant(0), 8)
		count := func(x reg.VecVirtual) reg.VecVirtual {
			return a.apply(a.VPSHUFB, a.apply(fixed(a.VPAND), nibble, x), counts)
		}
		a.loop("mask", round, func() {
			for i, total := range totals {
				x := a.apply(fixed(a.VPAND), mask.vector(i), a.apply(fixed(a.VPXOR), other.vector(i), invert))
				a.VMOVDQU(x, mask.vector(i))
				bytes := a.apply(a.VPADDB, count(x), count(a.apply(a.VPSRLW, operand.U8(4), x)))
				a.VPADDQ(a.apply(fixed(a.VPSADBW), zero, bytes), total, total)
			}
		}, mask, other)
		a.results(a.reduce(totals, func(x, acc reg.VecVirtual) { a.VPADDQ(x, acc, acc) }))
	})
}

// laneTest sets every bit of the lanes that pass.
type laneTest func(values operand.Mem) reg.VecVirtual

// maskLoop turns each 64 elements of v into one word of mask.
func (a assembler) maskLoop(width int, negate bool, test laneTest) {
	mask, v := a.cursor("mask", 8), a.cursor("v", 64*width)
	a.loop("v", 64, func() {
		a.prefetch(v, max(width, 4))
		word := a.maskWord(width, func(i int) vector { return test(v.vector(i)) })
		if negate {
			a.NOTQ(word)
		}
		a.MOVQ(word, mask.Mem)
	}, mask, v)
}

// maskWord gathers the verdicts on the vectors of 64 elements.
func (a assembler) maskWord(width int, verdict func(i int) vector) reg.GPVirtual {
	// narrow packs the verdicts on count vectors into one, in order.
	var narrow func(first, count int) vector
	narrow = func(first, count int) vector {
		if count == 1 {
			return verdict(first)
		}
		low, high := narrow(first, count/2), narrow(first+count/2, count/2)
		return a.apply(a.VPERMQ, operand.U8(0b11_01_10_00), a.apply(a.VPACKSSWB, high, low))
	}
	return a.signBits(narrow(0, width), narrow(width, width))
}

// signBits gathers the top bit of 64 bytes.
func (a assembler) signBits(low, high reg.VecVirtual) reg.GPVirtual {
	word, upper := a.GP64(), a.GP64()
	a.VPMOVMSKB(low, word.As32())
	a.VPMOVMSKB(high, upper.As32())
	a.SHLQ(operand.U8(32), upper)
	a.ORQ(upper, word)
	return word
}

// integerRange flips the sign bit of both sides, as AVX2 compares only signed numbers.
func (a assembler) integerRange() {
	a.routineByWidth("range", "mask []uint64, v []byte, lo, span uint64)", allWidths, func(width int) {
		bias, limit := a.constant(1<<(8*width-1)), a.argument("span")
		a.XORQ(bias, limit)
		a.SUBQ(a.argument("lo"), bias)
		biases, limits, op := a.splat(bias, width), a.splat(limit, width), a.lanes(width)
		a.maskLoop(width, true, func(values operand.Mem) reg.VecVirtual {
			return a.apply(op.greater, limits, a.apply(op.add, values, biases))
		})
	})
}

func (a assembler) floatRange() {
	const atMost, atLeast = operand.U8(0x12), operand.U8(0x1d) // both false for NaN
	a.routine("rangeF64", "(mask []uint64, v []float64, lo, hi float64)", func() {
		// Both SSE loads come first: one after an AVX instruction stalls some processors.
		least, most := a.Load(a.Param("lo"), a.XMM()), a.Load(a.Param("hi"), a.XMM())
		lo, hi := a.apply(a.VBROADCASTSD, least), a.apply(a.VBROADCASTSD, most)
		a.maskLoop(8, false, func(values operand.Mem) reg.VecVirtual {
			x := a.load(values)
			return a.apply(a.VANDPD, a.apply(a.VCMPPD, atLeast, lo, x), a.apply(a.VCMPPD, atMost, hi, x))
		})
	})
}

// pairs reads other at a fixed distance from v.
func (a assembler) pairs(name string, compare instruction) {
	a.routine(name, "(mask []uint64, v, other []int64)", func() {
		apart := a.cursor("other", 0).Base
		a.SUBQ(a.cursor("v", 0).Base, apart)
		a.maskLoop(8, false, func(values operand.Mem) reg.VecVirtual {
			return a.apply(compare, values, a.load(values.Idx(apart, 1)))
		})
	})
}

// byteSet picks byte v>>3 of the set from its two halves, then tests bit v&7.
func (a assembler) byteSet() {
	a.routine("setU8", "(mask []uint64, v []uint8, set *[4]uint64)", func() {
		set, lower, upper := a.pointer("set"), a.YMM(), a.YMM()
		a.VBROADCASTI128(set, lower)
		a.VBROADCASTI128(set.Offset(16), upper)
		bits, nibble := a.splat(a.constant(eachBit), 8), a.splat(a.constant(0x0f), 1)
		a.maskLoop(1, false, func(values operand.Mem) reg.VecVirtual {
			x, chosen := a.load(values), a.YMM()
			index := a.apply(fixed(a.VPAND), nibble, a.apply(a.VPSRLW, operand.U8(3), x))
			a.VPBLENDVB(x, a.apply(a.VPSHUFB, index, upper), a.apply(a.VPSHUFB, index, lower), chosen)
			bit := a.apply(a.VPSHUFB, a.apply(fixed(a.VPAND), nibble, x), bits)
			return a.apply(a.VPCMPEQB, bit, a.apply(fixed(a.VPAND), bit, chosen))
		})
	})
}

// wideSet gathers the 32 bits of the set around each value's, and moves that one to the top.
func (a assembler) wideSet() {
	a.routineByWidth("wideSet", "mask []uint64, v []byte, set []uint64, offset, last uint64)", []int{2, 4}, func(width int) {
		mask, v, set := a.cursor("mask", 8), a.cursor("v", 64*width), a.cursor("set", 0)
		offset, last, within := a.splat(a.argument("offset"), 4), a.splat(a.argument("last"), 4), a.splat(a.constant(31), 4)
		a.loop("v", 64, func() {
			a.prefetch(v, width)
			for i := range 8 {
				bit := a.apply(a.VPMINUD, last, a.apply(a.VPADDD, offset, a.doubleWords(width, v.Offset(8*width*i))))
				around, lanes, found := a.apply(fixed(a.VPXOR), last, last), a.apply(a.VPCMPEQD, last, last), a.GP32()
				index := a.apply(a.VPSRLD, operand.U8(5), bit)
				a.VPGATHERDD(lanes, set.Idx(index, 4), around)
				// The gather's three registers must differ, which avo knows only of those still in use.
				a.VPOR(index, lanes, lanes)
				a.VMOVMSKPS(a.apply(a.VPSLLVD, a.apply(fixed(a.VPANDN), within, bit), around), found)
				a.MOVB(found.As8(), mask.Offset(i))
			}
		}, mask, v)
	})
}
