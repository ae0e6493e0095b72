package simd

import "math"

// Number is a type that arithmetic is done in. An operand of length one stands for that
// number in every row, and dst may be an operand. An int32 that overflows means nothing.
type Number interface{ int32 | float64 }

// Op is an operator on one or two numbers.
type Op uint8

// The operators. Those from Abs on ignore their second operand, and only floats have Over and those after Abs.
const (
	Plus Op = iota
	Minus
	Times
	// Smaller and Larger give the second operand if the two are equal.
	Smaller
	Larger
	// Quotient and Remainder are for whole numbers: below MaxDividend in size if they are int32, and else below MaxWhole.
	Quotient
	Remainder
	Over
	Abs
	Floor
	Ceil
	// RoundEven and RoundAway differ in where a half goes.
	RoundEven
	RoundAway
)

const (
	// MaxDividend is the size from which a float32 no longer divides exactly.
	MaxDividend = 1 << 24
	// MaxWhole is the size from which adding shifter no longer lines a float's bits up with its integer.
	MaxWhole = 1 << 51

	shifter = 0x1.8p52
)

// Of returns the operator's result.
func (op Op) Of(x, y float64) float64 {
	switch op {
	case Plus:
		return x + y
	case Minus:
		return x - y
	case Times:
		return x * y
	case Smaller:
		return [2]float64{y, x}[bit(x < y)]
	case Larger:
		return [2]float64{y, x}[bit(x > y)]
	case Quotient:
		return math.Trunc(x / y)
	case Remainder:
		return x - math.Trunc(x/y)*y
	case Over:
		return x / y
	case Abs:
		return math.Abs(x)
	case Floor:
		return math.Floor(x)
	case Ceil:
		return math.Ceil(x)
	case RoundEven:
		return math.RoundToEven(x)
	}
	return math.Round(x)
}

// OfInts sets each dst[i] to the result for row i of a and b.
func (op Op) OfInts(dst, a, b []int32) { op.ofRows(dst, a, b, narrowRound, operateOnIntsAVX2) }

// OfFloats is [Op.OfInts] for floats.
func (op Op) OfFloats(dst, a, b []float64) { op.ofRows(dst, a, b, wideRound, operateOnFloatsAVX2) }

func (op Op) ofRows[T Number](dst, a, b []T, round int, fast func(op uint64, dst, a, b []T)) {
	n := vectored(len(dst), round)
	if n < len(dst) {
		op.ofRowsFrom(n, dst, a, b)
	}
	if n > 0 {
		fast(uint64(op), dst[:n], rowsOf(a, n), rowsOf(b, n))
	}
}

// ofRowsFrom does the first row last, as it may overwrite an operand of length one.
func (op Op) ofRowsFrom[T Number](first int, dst, a, b []T) {
	// An index is masked to zero for an operand of length one.
	inA, inB, i := -int(bit(len(a) != 1)), -int(bit(len(b) != 1)), len(dst)-1
	switch op {
	case Plus:
		for ; i >= first; i-- {
			dst[i] = a[i&inA] + b[i&inB]
		}
	case Minus:
		for ; i >= first; i-- {
			dst[i] = a[i&inA] - b[i&inB]
		}
	case Times:
		for ; i >= first; i-- {
			dst[i] = a[i&inA] * b[i&inB]
		}
	default:
		for ; i >= first; i-- {
			dst[i] = T(op.Of(float64(a[i&inA]), float64(b[i&inB])))
		}
	}
}

func rowOf[T Number](operand []T, i int) T {
	if len(operand) == 1 {
		return operand[0]
	}
	return operand[i]
}

func rowsOf[T Number](operand []T, n int) []T {
	if len(operand) == 1 {
		return operand
	}
	return exactly(operand, n)
}

// CompareInts sets bit i of mask, for so many rows, if a is less than b in row i or, with equal, if they are equal.
func CompareInts(mask []uint64, rows int, a, b []int32, equal bool) {
	compareRows(mask, rows, a, b, equal, lessIntsAVX2, equalIntsAVX2)
}

// CompareFloats is [CompareInts] for floats. No bit is set for a NaN.
func CompareFloats(mask []uint64, rows int, a, b []float64, equal bool) {
	compareRows(mask, rows, a, b, equal, lessFloatsAVX2, equalFloatsAVX2)
}

func compareRows[T Number](mask []uint64, rows int, a, b []T, equal bool, fast, fastEqual func(mask []uint64, a, b []T)) {
	n := vectored(rows, maskRound)
	if equal {
		fast = fastEqual
	}
	if mask = exactly(mask, words(rows)); n > 0 {
		fast(mask[:n/64], rowsOf(a, n), rowsOf(b, n))
	}
	clear(mask[n/64:])
	for i := n; i < rows; i++ {
		x, y := rowOf(a, i), rowOf(b, i)
		mask[i/64] |= bit(equal && x == y || !equal && x < y) << (i % 64)
	}
}

// ChooseInts sets each dst[i] to row i of a if bit i of mask is set, and else to that of b.
func ChooseInts(dst []int32, mask []uint64, a, b []int32) {
	chooseRows(dst, mask, a, b, chooseIntsAVX2)
}

// ChooseFloats is [ChooseInts] for floats.
func ChooseFloats(dst []float64, mask []uint64, a, b []float64) {
	chooseRows(dst, mask, a, b, chooseFloatsAVX2)
}

func chooseRows[T Number](dst []T, mask []uint64, a, b []T, fast func(dst []T, mask []uint64, a, b []T)) {
	n := vectored(len(dst), maskRound)
	for i := len(dst) - 1; i >= n; i-- {
		dst[i] = [2]T{rowOf(b, i), rowOf(a, i)}[onesIf(mask, i)&1]
	}
	if n > 0 {
		fast(dst[:n], exactly(mask, n/64), rowsOf(a, n), rowsOf(b, n))
	}
}
