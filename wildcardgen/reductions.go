package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func (a assembler) reductions() {
	a.bounds()
	a.sumIntegers()
	a.routine("sumSmall", "(v []int64, bias uint64) (total int64, biased uint64)", func() {
		totals, seen, bias := a.accumulators(0), a.accumulators(0), a.splat(a.argument("bias"), 8)
		add, or := func(x, acc reg.VecVirtual) { a.VPADDQ(x, acc, acc) }, func(x, acc reg.VecVirtual) { a.VPOR(x, acc, acc) }
		v := a.cursor("v", roundBytes)
		a.loop("v", round, func() {
			for i := range unroll {
				x := a.load(v.vector(i))
				add(x, totals[i])
				or(a.apply(a.VPADDQ, bias, x), seen[i])
			}
		}, v)
		a.results(a.reduce(totals, add), a.reduce(seen, or))
	})
	a.routine("sumFloats", fmt.Sprintf("(sums *[%d]float64, v []float64, mask []uint64)", round), func() {
		sums, out := a.accumulators(0), a.pointer("sums")
		a.masked(8, func(i int, x reg.VecVirtual) { a.VADDPD(x, sums[i%unroll], sums[i%unroll]) })
		for i, sum := range sums {
			a.VMOVDQU(sum, out.Offset(i*vectorBytes))
		}
	})
}

// accumulators are independent, so that no step of a round waits for another.
type accumulators [unroll]reg.VecVirtual

func (a assembler) accumulators(start int64) (all accumulators) {
	for i := range all {
		all[i] = a.splat(a.constant(uint64(start)), 8)
	}
	return all
}

// combine merges x into acc, lane by lane.
type combine func(x, acc reg.VecVirtual)

// reduce merges all lanes of all accumulators.
func (a assembler) reduce(all accumulators, merge combine) reg.Register {
	for _, other := range all[1:] {
		merge(other, all[0])
	}
	for _, swap := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		merge(a.apply(a.VPERMQ, swap, all[0]), all[0])
	}
	result := a.GP64()
	a.VMOVQ(all[0].AsX(), result)
	return result
}

func (a assembler) bounds() {
	a.routine("bounds", "(v []int64) (lo, hi int64)", func() {
		least := func(x, acc reg.VecVirtual) { a.VBLENDVPD(a.apply(a.VPCMPGTQ, x, acc), x, acc, acc) }
		most := func(x, acc reg.VecVirtual) { a.VBLENDVPD(a.apply(a.VPCMPGTQ, acc, x), x, acc, acc) }
		v, lows, highs := a.cursor("v", roundBytes), a.accumulators(math.MaxInt64), a.accumulators(math.MinInt64)
		a.unrolled(func(i int) {
			x := a.load(v.vector(i))
			least(x, lows[i])
			most(x, highs[i])
		}, v)
		a.results(a.reduce(lows, least), a.reduce(highs, most))
	})
}

// masked runs body on each vector of v, with zeros in the lanes whose bit of mask is not set.
func (a assembler) masked(width int, body func(i int, x reg.VecVirtual)) {
	v, mask, choose := a.cursor("v", 64*width), a.cursor("mask", 8), a.laneChooser(width)
	a.loop("v", 64, func() {
		a.prefetch(v, max(width, 4))
		for i := range 2 * width {
			body(i, a.apply(fixed(a.VPAND), v.vector(i), choose(mask.Mem, i)))
		}
	}, v, mask)
}

// laneChooser returns what fills the lanes of vector i of 64 values whose bit of a word is set.
func (a assembler) laneChooser(width int) func(word operand.Mem, i int) reg.VecVirtual {
	// Lane j keeps bit j of the copies of the word's piece. A byte serves two vectors of four lanes.
	ownBits := func(first int) reg.VecVirtual {
		words := make([]uint64, vectorBytes/8)
		for lane := range vectorBytes / width {
			words[lane*width/8] |= 1 << ((first + lane) % (8 * width)) << (8 * (lane * width % 8))
		}
		return a.load(a.table(fmt.Sprintf("laneBits%d_%d", width, first), words...))
	}
	bits, spread := []reg.VecVirtual{ownBits(0)}, func(piece operand.Mem) reg.VecVirtual { return a.apply(a.VPBROADCASTB, piece) }
	switch width {
	case 1:
		const ones = 0x0101010101010101
		order := a.load(a.table("spreadBytes", 0, ones, 2*ones, 3*ones))
		spread = func(piece operand.Mem) reg.VecVirtual {
			return a.apply(a.VPSHUFB, order, a.apply(a.VPBROADCASTD, piece))
		}
	case 2:
		spread = func(piece operand.Mem) reg.VecVirtual { return a.apply(a.VPBROADCASTW, piece) }
	case 8:
		bits = append(bits, ownBits(4))
	}
	var copies reg.VecVirtual
	return func(word operand.Mem, i int) reg.VecVirtual {
		if i%len(bits) == 0 {
			copies = spread(word.Offset(4 * i / width))
		}
		own := bits[i%len(bits)]
		return a.apply(a.lanes(width).equal, own, a.apply(fixed(a.VPAND), own, copies))
	}
}

// sumIntegers returns two totals in 64-bit lanes, from which the true one follows: of the
// bytes and of the upper bytes for narrow values, else of the words and of their upper halves.
func (a assembler) sumIntegers() {
	a.routineByWidth("sum", "v []byte, mask []uint64) (all, uppers uint64)", allWidths, func(width int) {
		all, uppers, add := a.accumulators(0), a.accumulators(0), func(x, acc reg.VecVirtual) { a.VPADDQ(x, acc, acc) }
		// AVX2 has no signed 64-bit shift, so a signed upper half is summed as (x>>32) + 2^31.
		bias := a.splat(a.constant(uint64(width/8)<<63), 8)
		a.masked(width, func(i int, x reg.VecVirtual) {
			whole, upper := x, x
			switch width {
			case 1, 2:
				whole = a.apply(fixed(a.VPSADBW), bias, x)
				if width == 2 {
					add(a.apply(fixed(a.VPSADBW), bias, a.apply(a.VPSRLW, operand.U8(8), x)), uppers[i%unroll])
				}
			case 8:
				upper = a.apply(fixed(a.VPXOR), bias, x)
				fallthrough
			default:
				add(a.apply(a.VPSRLQ, operand.U8(32), upper), uppers[i%unroll])
			}
			add(whole, all[i%unroll])
		})
		a.results(a.reduce(all, add), a.reduce(uppers, add))
	})
}
