package main

import (
	"math/bits"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// addUp turns so many columns of floats into rows, and adds each to its slot's totals with one store.
// It stops at a slot that is not among them.
func (a assembler) addUp() {
	const rows = 8
	a.routineByWidth("addUp", "totals []float64, slots []int32, a, b, c, d []float64) (stray bool)", []int{2, 4}, func(width int) {
		totals, end, slots, stray := a.cursor("totals", 0), a.length("totals"), a.cursor("slots", 4*rows), a.newLabel("stray")
		var columns []cursor
		for _, name := range []string{"a", "b", "c", "d"}[:width] {
			columns = append(columns, a.cursor(name, 8*rows))
		}
		sized := func(x vector) operand.Op { return map[int]operand.Op{2: x.AsX(), 4: x}[width] }
		// twoRows has two rows of one column, and above them those of the column after the next.
		twoRows := func(column, row int) vector {
			x := a.YMM()
			if a.VMOVUPD(columns[column].Offset(8*row), x.AsX()); width == 4 {
				a.VINSERTF128(operand.U8(1), columns[column+2].Offset(8*row), x, x)
			}
			return x
		}
		flag := a.constant(1)
		a.loop("slots", rows, func() {
			for _, column := range columns {
				a.prefetch(column, 4)
			}
			for row := 0; row < rows; row += 2 {
				even, odd := twoRows(0, row), twoRows(1, row)
				for i, unpack := range []instruction{a.VUNPCKLPD, a.VUNPCKHPD} {
					at, x := a.GP64(), sized(a.YMM())
					a.MOVLQZX(slots.Offset(4*(row+i)), at)
					a.SHLQ(operand.U8(bits.TrailingZeros(uint(width))), at)
					a.CMPQ(at, end)
					a.JAE(operand.LabelRef(stray))
					unpack(sized(odd), sized(even), x)
					a.VADDPD(totals.Idx(at, 8), x, x)
					a.VMOVUPD(x, totals.Idx(at, 8))
				}
			}
		}, append(columns, slots)...)
		a.XORQ(flag, flag)
		a.Label(stray)
		a.Store(flag.(reg.GPVirtual).As8(), a.ReturnIndex(0))
	})
}
