package main

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// shifter, added to a small float, leaves the nearest integer in the low bits.
const shifter = 0x1.8p52

// The modes of VROUNDPD, none of which signals that it was inexact.
const (
	toEven operand.U8 = 8 + iota
	down
	up
	toZero
)

type vector = reg.VecVirtual

// number is one of the two types that formulas compute in.
type number struct {
	name, element string
	width         int
}

var narrowInts, floats = number{"Ints", "int32", 4}, number{"Floats", "float64", 8}

// binary computes a vector from two others.
type binary func(x, y vector) vector

func (a assembler) numbers() {
	a.intArithmetic()
	a.floatArithmetic()
	a.conversions()
	a.wideDivision("wideQuotient", false)
	a.wideDivision("wideRemainder", true)
	plain := func(emit instruction, first ...operand.Op) binary {
		return func(x, y vector) vector { return a.apply(emit, append(first, y, x)...) }
	}
	const equal, less = operand.U8(0x00), operand.U8(0x11)
	a.compare(narrowInts, func(x, y vector) vector { return a.apply(a.VPCMPGTD, x, y) }, plain(a.VPCMPEQD))
	a.compare(floats, plain(a.VCMPPD, less), plain(a.VCMPPD, equal))
	a.choose(narrowInts)
	a.choose(floats)
}

// operator is what one simd.Op does. prepare loads any constants.
type operator struct {
	reads   []string
	prepare func() binary
}

func ofTwo(compute binary) operator {
	return operator{[]string{"a", "b"}, func() binary { return compute }}
}

func ofOne(prepare func() binary) operator { return operator{[]string{"a"}, prepare} }

// basics returns the operators from Plus to Remainder.
func (a assembler) basics(plus, minus, times, smaller, larger instruction, quotient binary) (all []operator) {
	for _, emit := range []instruction{plus, minus, times, smaller, larger} {
		all = append(all, ofTwo(func(x, y vector) vector { return a.apply(emit, y, x) }))
	}
	return append(all, ofTwo(quotient), ofTwo(func(x, y vector) vector { return a.apply(minus, a.apply(times, y, quotient(x, y)), x) }))
}

func (a assembler) intArithmetic() {
	all := a.basics(a.VPADDD, a.VPSUBD, a.VPMULLD, a.VPMINSD, a.VPMAXSD, func(x, y vector) vector {
		return a.apply(a.VCVTTPS2DQ, a.apply(a.VDIVPS, a.apply(a.VCVTDQ2PS, y), a.apply(a.VCVTDQ2PS, x)))
	})
	noOver, abs := operator{}, ofOne(func() binary { return func(x, _ vector) vector { return a.apply(a.VPABSD, x) } })
	a.arithmetic(narrowInts, append(all, noOver, abs))
}

func (a assembler) floatArithmetic() {
	rounded := func(mode operand.U8, x vector) vector { return a.apply(fixed(a.VROUNDPD), mode, x) }
	over := func(x, y vector) vector { return a.apply(a.VDIVPD, y, x) }
	all := a.basics(a.VADDPD, a.VSUBPD, a.VMULPD, a.VMINPD, a.VMAXPD, func(x, y vector) vector { return rounded(toZero, over(x, y)) })
	all = append(all, ofTwo(over), ofOne(func() binary {
		magnitude := a.splat(a.constant(math.MaxInt64), 8)
		return func(x, _ vector) vector { return a.apply(a.VANDPD, magnitude, x) }
	}))
	for _, mode := range []operand.U8{down, up, toEven} {
		all = append(all, ofOne(func() binary { return func(x, _ vector) vector { return rounded(mode, x) } }))
	}
	a.arithmetic(floats, append(all, ofOne(func() binary {
		sign, belowHalf := a.splat(a.constant(1<<63), 8), a.splat(a.constant(math.Float64bits(0.5-0x1p-54)), 8)
		return func(x, _ vector) vector {
			return rounded(toZero, a.apply(a.VADDPD, x, a.apply(a.VORPD, belowHalf, a.apply(a.VANDPD, sign, x))))
		}
	})))
}

// arithmetic defines one routine for all the operators, which are in the order of simd.Op.
func (a assembler) arithmetic(of number, operators []operator) {
	a.routine("operateOn"+of.name, fmt.Sprintf("(op uint64, dst, a, b []%s)", of.element), func() {
		var numbers []int
		for number, operator := range operators {
			if operator.prepare != nil {
				numbers = append(numbers, number)
			}
		}
		dst := a.cursor("dst", roundBytes)
		a.cases("op", numbers, func(number int) {
			compute := operators[number].prepare()
			a.eachForm(of, operators[number].reads, false, "dst", roundBytes/of.width, dst, func(operands func(i int) (x, y vector)) {
				for i := range unroll {
					a.VMOVDQU(compute(operands(i)), dst.vector(i))
				}
			})
		})
	})
}

func (a assembler) compare(of number, less, equal binary) {
	a.routine("compare"+of.name, fmt.Sprintf("(equal uint64, mask []uint64, a, b []%s)", of.element), func() {
		a.cases("equal", []int{0, 1}, func(which int) {
			mask, test := a.cursor("mask", 8), []binary{less, equal}[which]
			a.eachForm(of, []string{"a", "b"}, false, "mask", 1, mask, func(operands func(i int) (x, y vector)) {
				a.MOVQ(a.maskWord(of.width, func(i int) vector { return test(operands(i)) }), mask.Mem)
			})
		})
	})
}

func (a assembler) choose(of number) {
	a.routine("choose"+of.name, fmt.Sprintf("(dst []%[1]s, mask []uint64, a, b []%[1]s)", of.element), func() {
		dst, mask, chosen := a.cursor("dst", 64*of.width), a.cursor("mask", 0), a.laneChooser(of.width)
		a.eachForm(of, []string{"a", "b"}, true, "dst", 64, dst, func(operands func(i int) (x, y vector)) {
			for i := range 2 * of.width {
				x, y := operands(i)
				result := a.YMM()
				a.VPBLENDVB(chosen(mask.Mem, i), x, y, result)
				a.VMOVDQU(result, dst.vector(i))
			}
			a.ADDQ(operand.U8(8), mask.Base)
		})
		a.Label("done")
	})
}

// eachForm emits a loop over out for each way in which the operands can come: with a number
// for each row, or with one for all, though not all of them so unless allSingle. A round of that loop takes step
// items of the slice. Each ends at the label "done".
func (a assembler) eachForm(of number, names []string, allSingle bool, slice string, step int, out cursor, body func(operands func(i int) (x, y vector))) {
	stride := out.stride
	if step == 1 {
		stride = 64 * of.width
	}
	var emit func(sources []func(i int) vector, moving []cursor)
	emit = func(sources []func(i int) vector, moving []cursor) {
		if len(sources) == len(names) {
			a.loop(slice, step, func() {
				for _, c := range moving {
					// A FLOAT column is read where it is stored.
					if of == floats {
						a.prefetch(c, 4)
					}
				}
				body(func(i int) (x, y vector) {
					if x = sources[0](i); len(sources) > 1 {
						y = sources[1](i)
					}
					return x, y
				})
			}, append(moving, out)...)
			a.JMP(operand.LabelRef("done"))
			return
		}
		name, single := names[len(sources)], a.newLabel("single")
		rows := a.cursor(name, stride)
		maybeSingle := allSingle || len(moving) > 0 || len(sources)+1 < len(names)
		if maybeSingle {
			a.CMPQ(a.length(name), operand.U8(1))
			a.JEQ(operand.LabelRef(single))
		}
		if emit(append(sources, func(i int) vector { return a.load(rows.vector(i)) }), append(moving, rows)); !maybeSingle {
			return
		}
		a.Label(single)
		repeated := a.apply(a.lanes(of.width).broadcast, rows.Mem)
		emit(append(sources, func(int) vector { return repeated }), moving)
	}
	emit(nil, nil)
}

func (a assembler) conversions() {
	a.routineByWidth("extend", "dst []int32, v []byte, base uint64)", narrowWidths, func(width int) {
		const rows = roundBytes / 4
		dst, v, base := a.cursor("dst", roundBytes), a.cursor("v", rows*width), a.splat(a.argument("base"), 4)
		a.loop("v", rows, func() {
			a.prefetch(v, max(width, 2))
			for i := range unroll {
				a.VMOVDQU(a.apply(a.VPADDD, base, a.doubleWords(width, v.Offset(8*width*i))), dst.vector(i))
			}
		}, dst, v)
	})
	a.routine("toNarrow", "(dst []int32, v []float64)", func() {
		dst, v := a.cursor("dst", roundBytes/2), a.cursor("v", roundBytes)
		a.loop("v", round, func() {
			for i := range unroll {
				narrow := a.XMM()
				a.VCVTTPD2DQY(v.vector(i), narrow)
				a.VMOVDQU(narrow, dst.Offset(i*vectorBytes/2))
			}
		}, dst, v)
	})
	convert := func(name, to, from string, width int, of func(x operand.Mem, shift vector) vector) {
		a.routine(name, fmt.Sprintf("(dst []%s, v []%s)", to, from), func() {
			dst, v, shift := a.cursor("dst", roundBytes), a.cursor("v", round*width), a.splat(a.constant(math.Float64bits(shifter)), 8)
			a.loop("v", round, func() {
				// A column of wide integers is read where it is stored.
				if from == "int64" {
					a.prefetch(v, 4)
				}
				for i := range unroll {
					a.VMOVDQU(of(v.Offset(4*width*i), shift), dst.vector(i))
				}
			}, dst, v)
		})
	}
	convert("narrowToFloats", "float64", "int32", 4, func(x operand.Mem, _ vector) vector { return a.apply(a.VCVTDQ2PD, x) })
	convert("toFloats", "float64", "int64", 8, func(x operand.Mem, shift vector) vector { return a.apply(a.VSUBPD, shift, a.apply(a.VPADDQ, x, shift)) })
	convert("toInts", "int64", "float64", 8, func(x operand.Mem, shift vector) vector { return a.apply(a.VPSUBQ, shift, a.apply(a.VADDPD, x, shift)) })
}
