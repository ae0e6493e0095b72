package simd

// AddUp adds row i of two or four columns to as many neighbouring totals, those of slots[i]. It takes the rows in order.
func AddUp(totals []float64, slots []int32, columns [][]float64) {
	const round = 8
	width, n := len(columns), vectored(len(slots), round)
	if n > 0 {
		a, b, c, d := exactly(columns[0], n), exactly(columns[1], n), exactly(columns[width-2], n), exactly(columns[width-1], n)
		if addUpAVX2(uint64(width), totals[:len(totals)&-width], slots[:n], a, b, c, d) {
			panic("simd: a slot is out of range")
		}
	}
	for k, column := range columns {
		for i := n; i < len(slots); i++ {
			totals[int(slots[i])*width+k] += column[i]
		}
	}
}
