package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shifter, added to a small float, leaves the nearest integer in the low bits.
const shifter = 0x1.8p52

func (a assembler) steps() {
	const down, up = operand.U8(9), operand.U8(10)
	type vector = reg.VecVirtual
	shift := func() reg.Register { return a.constant(math.Float64bits(shifter)) }
	a.step("toFloat", shift, func(x, by vector) vector { return a.apply(a.VSUBPD, by, a.apply(a.VPADDQ, by, x)) })
	a.step("toInt", shift, func(x, by vector) vector { return a.apply(a.VPSUBQ, by, a.apply(a.VADDPD, by, x)) })

	argument := func() reg.Register {
		bits := a.GP64()
		a.VMOVQ(a.Load(a.Param("by"), a.XMM()), bits)
		return bits
	}
	binary := func(emit instruction) func(x, by vector) vector {
		return func(x, by vector) vector { return a.apply(emit, by, x) }
	}
	a.step("plus", argument, binary(a.VADDPD))
	a.step("minus", argument, binary(a.VSUBPD))
	a.step("times", argument, binary(a.VMULPD))
	a.step("over", argument, binary(a.VDIVPD))
	a.step("floor", argument, func(x, _ vector) vector { return a.apply(fixed(a.VROUNDPD), down, x) })
	a.step("ceil", argument, func(x, _ vector) vector { return a.apply(fixed(a.VROUNDPD), up, x) })
	a.step("abs", func() reg.Register { return a.constant(math.MaxInt64) }, binary(fixed(a.VPAND)))
}

// step maps each vector of v, given one that repeats a constant.
func (a assembler) step(name string, constant func() reg.Register, of func(x, by reg.VecVirtual) reg.VecVirtual) {
	a.routine(name, "(dst, v []int64, by float64)", func() {
		dst, v, by := a.cursor("dst", roundBytes), a.cursor("v", roundBytes), a.splat(constant(), 8)
		a.loop("v", round, func() {
			for i := range unroll {
				a.VMOVDQU(of(a.load(v.vector(i)), by), dst.vector(i))
			}
		}, dst, v)
	})
}
