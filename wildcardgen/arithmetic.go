package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// A round of an arithmetic loop handles unroll vectors of four 64-bit lanes.
const (
	unroll     = 4
	round      = 4 * unroll
	roundBytes = 8 * round
)

// unrolled runs body for each vector of each round over v.
func (a assembler) unrolled(body func(i int), v cursor, others ...cursor) {
	a.loop("v", round, func() {
		a.prefetch(v, v.stride/round)
		for i := range unroll {
			body(i)
		}
	}, append(others, v)...)
}

func (a assembler) maps() {
	a.routineByWidth("widen", "dst []int64, v []byte, base int64)", narrowWidths, func(width int) {
		dst, v, base := a.cursor("dst", roundBytes), a.cursor("v", round*width), a.splat(a.argument("base"), 8)
		a.unrolled(func(i int) {
			wide := a.apply(a.lanes(width).widen, v.Offset(4*width*i))
			a.VMOVDQU(a.apply(a.VPADDQ, base, wide), dst.vector(i))
		}, v, dst)
	})
	a.gather()
	a.routine("prefetch", "(memory []byte)", func() {
		line := a.cursor("memory", 64)
		a.loop("memory", line.stride, func() { a.PREFETCHT1(line.Mem) }, line)
	})
	a.routine("prefetchRows", "(table []byte, rows []int64, rowBytes int)", func() {
		table, rows, rowBytes := a.cursor("table", 0), a.cursor("rows", roundBytes), a.argument("rowBytes")
		a.loop("rows", round, func() {
			for i := range round {
				at := a.GP64()
				a.MOVQ(rows.Offset(8*i), at)
				a.IMULQ(rowBytes, at)
				a.PREFETCHT1(table.Idx(at, 1))
			}
		}, rows)
	})
	a.routine("blank", "(dst, v []int64, nulls []bool, fill int64)", func() {
		dst, v, nulls, fill := a.cursor("dst", roundBytes), a.cursor("v", roundBytes), a.cursor("nulls", round), a.splat(a.argument("fill"), 8)
		a.unrolled(func(i int) {
			null, kept := a.apply(a.VPSLLQ, operand.U8(63), a.apply(a.VPMOVZXBQ, nulls.Offset(4*i))), a.load(v.vector(i))
			a.VBLENDVPD(null, fill, kept, kept)
			a.VMOVDQU(kept, dst.vector(i))
		}, v, nulls, dst)
	})
	a.routine("addOrZero", "(v []int64, mask []uint64, more int64)", func() {
		v, mask, more, choose := a.cursor("v", 64*8), a.cursor("mask", 8), a.splat(a.argument("more"), 8), a.laneChooser(8)
		a.loop("v", 64, func() {
			for i := range 64 / 4 {
				a.VMOVDQU(a.apply(fixed(a.VPAND), a.apply(a.VPADDQ, v.vector(i), more), choose(mask.Mem, i)), v.vector(i))
			}
		}, v, mask)
	})
	a.routine("shiftIn", "(dst, acc, v []int64, lo int64, shift uint)", func() {
		dst, acc, v := a.cursor("dst", roundBytes), a.cursor("acc", roundBytes), a.cursor("v", roundBytes)
		lo, shift := a.splat(a.argument("lo"), 8), a.splat(a.argument("shift"), 8)
		a.unrolled(func(i int) {
			shifted := a.apply(a.VPSLLVQ, shift, a.apply(a.VPSUBQ, lo, a.load(v.vector(i))))
			a.VMOVDQU(a.apply(a.VPADDQ, acc.vector(i), shifted), dst.vector(i))
		}, v, dst, acc)
	})
	a.routine("shiftInNarrow", "(dst, acc []int64, v []int32, shift uint)", func() {
		dst, acc, v, shift := a.cursor("dst", roundBytes), a.cursor("acc", roundBytes), a.cursor("v", 4*round), a.splat(a.argument("shift"), 8)
		a.loop("v", round, func() {
			for i := range unroll {
				shifted := a.apply(a.VPSLLVQ, shift, a.apply(a.VPMOVSXDQ, v.Offset(16*i)))
				a.VMOVDQU(a.apply(a.VPADDQ, acc.vector(i), shifted), dst.vector(i))
			}
		}, dst, acc, v)
	})
	a.routine("wholeFloats", "(dst []int64, v []float64) (differs int64)", func() {
		const unequal = operand.U8(0x04) // true for NaN
		dst, v := a.cursor("dst", roundBytes), a.cursor("v", roundBytes)
		shifter, differs := a.splat(a.constant(math.Float64bits(shifter)), 8), a.accumulators(0)
		or := func(x, acc reg.VecVirtual) { a.VPOR(x, acc, acc) }
		a.unrolled(func(i int) {
			x := a.load(v.vector(i))
			shifted := a.apply(a.VADDPD, shifter, x)
			a.VMOVDQU(a.apply(a.VPSUBQ, shifter, shifted), dst.vector(i))
			or(a.apply(a.VCMPPD, unequal, x, a.apply(a.VSUBPD, shifter, shifted)), differs[i])
		}, v, dst)
		a.results(a.reduce(differs, or))
	})
	a.routine("floatKeys", "(dst []int64, v []float64)", func() {
		dst, v := a.cursor("dst", roundBytes), a.cursor("v", roundBytes)
		magnitude, nan, zero := a.splat(a.constant(math.MaxInt64), 8), a.splat(a.constant(math.Float64bits(math.Inf(1))+1), 8), a.splat(a.constant(0), 8)
		a.unrolled(func(i int) {
			x := a.load(v.vector(i))
			size, sign := a.apply(fixed(a.VPAND), magnitude, x), a.apply(a.VPCMPGTQ, x, zero)
			key := a.apply(a.VPSUBQ, sign, a.apply(fixed(a.VPXOR), sign, size))
			a.VBLENDVPD(a.apply(a.VPCMPGTQ, size, nan), key, nan, key)
			a.VMOVDQU(key, dst.vector(i))
		}, v, dst)
	})
}

// gather reads one element at a time, which beats the vector gather instructions.
// What it gains on Go is the prefetch, and no bounds checks.
func (a assembler) gather() {
	a.routineByWidth("gather", "dst []int64, v []byte, rows []uint16, base int64, ahead int)", allWidths, func(width int) {
		load := map[int]func(from, to operand.Op){1: a.MOVBQZX, 2: a.MOVWQZX, 4: a.MOVLQZX, 8: a.MOVQ}[width]
		dst, rows, v, base := a.cursor("dst", roundBytes), a.cursor("rows", 2*round), a.cursor("v", 0), a.argument("base")
		later := operand.Mem{Base: a.argument("ahead")}
		a.LEAQ(v.Idx(later.Base, uint8(width)), later.Base)
		a.loop("rows", round, func() {
			for i := range round {
				x := a.GP64()
				a.MOVWQZX(rows.Offset(2*i), x)
				if i%(16/width) == 0 {
					a.PREFETCHT0(later.Idx(x, uint8(width)))
				}
				load(v.Idx(x, uint8(width)), x)
				a.ADDQ(base, x)
				a.MOVQ(x, dst.Offset(8*i))
			}
		}, dst, rows)
	})
}
