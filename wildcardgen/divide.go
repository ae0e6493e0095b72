package main

import (
	"math"

	"github.com/mmcloughlin/avo/operand"
)

// wideDivision is long division in floats, of which each holds half of a 64-bit integer's size exactly.
// The first quotient need only be close, since a fused multiplication leaves its exact remainder.
func (a assembler) wideDivision(name string, remainder bool) {
	a.routine(name, "(dst []float64, v []int64, divisor, inverse float64)", func() {
		float := func(name string, value float64) operand.Mem {
			word := math.Float64bits(value)
			return a.table(name, word, word, word, word)
		}
		argument := func(name string) vector { return a.apply(a.VBROADCASTSD, a.Load(a.Param(name), a.XMM())) }
		dst, v, divisor, inverse := a.cursor("dst", roundBytes), a.cursor("v", roundBytes), argument("divisor"), argument("inverse")
		zero, upperUnit, lowerUnit := a.splat(a.constant(0), 8), float("upperUnit", 0x1p84), float("lowerUnit", 0x1p52)
		sign, half, lowerLessHalf := a.load(float("sign", math.Copysign(0, -1))), float("half", 0.5), float("lowerLessHalf", 0x1p52-0.5)
		var rest, lower, quotient [unroll]vector
		// Each step waits long for the one before, so the vectors of a round take it together.
		together := func(steps ...func(i int)) {
			for _, step := range steps {
				for i := range unroll {
					step(i)
				}
			}
		}
		divide := []func(i int){
			func(i int) { quotient[i] = a.apply(a.VMULPD, inverse, rest[i]) },
			func(i int) { a.VROUNDPD(down, quotient[i], quotient[i]) },
			func(i int) { a.VFNMADD231PD(divisor, quotient[i], rest[i]) },
		}
		a.loop("v", round, func() {
			a.prefetch(v, 8)
			together(func(i int) {
				x := a.load(v.vector(i))
				lower[i] = a.YMM()
				a.VBLENDVPD(x, a.apply(a.VPSUBQ, x, zero), x, lower[i])
			}, func(i int) {
				rest[i] = a.apply(a.VSUBPD, upperUnit, a.apply(fixed(a.VPOR), upperUnit, a.apply(a.VPSRLQ, operand.U8(32), lower[i])))
				a.VPBLENDD(operand.U8(0b10101010), lowerUnit, lower[i], lower[i])
			})
			together(divide...)
			together(func(i int) {
				// With half added, no rounding can take the second quotient across a whole number.
				a.VADDPD(a.apply(a.VSUBPD, lowerLessHalf, lower[i]), rest[i], rest[i])
			})
			first := quotient
			if remainder {
				together(divide...)
				together(func(i int) { a.VSUBPD(half, rest[i], rest[i]) })
			} else {
				together(divide[0], divide[1], func(i int) { rest[i] = a.apply(a.VADDPD, first[i], quotient[i]) })
			}
			together(func(i int) { a.VMOVDQU(a.apply(a.VORPD, rest[i], a.apply(a.VANDPD, v.vector(i), sign)), dst.vector(i)) })
		}, v, dst)
	})
}
