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
func (op Op) OfInts(dst, a, b []int32) {
	if n := op.ofRest(dst, a, b, narrowRound); n > 0 {
		operateOnIntsAVX2(uint64(op), dst[:n], rowsOf(a, n), rowsOf(b, n))
	}
}

// OfFloats is [Op.OfInts] for floats.
func (op Op) OfFloats(dst, a, b []float64) {
	if n := op.ofRest(dst, a, b, wideRound); n > 0 {
		operateOnFloatsAVX2(uint64(op), dst[:n], rowsOf(a, n), rowsOf(b, n))
	}
}

// ofRest does all but the first n rows, which it leaves to the vector loop. That needs an operand with a number for each row.
func (op Op) ofRest[T Number](dst, a, b []T, round int) (n int) {
	if len(a) != 1 || len(b) != 1 && op < Abs {
		n = vectored(len(dst), round)
	}
	if n < len(dst) {
		op.ofRowsFrom(n, dst, a, b)
	}
	return n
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
	if n := compareRest(mask, rows, a, b, equal); n > 0 {
		compareIntsAVX2(bit(equal), mask[:n/64], rowsOf(a, n), rowsOf(b, n))
	}
}

// CompareFloats is [CompareInts] for floats. No bit is set for a NaN.
func CompareFloats(mask []uint64, rows int, a, b []float64, equal bool) {
	if n := compareRest(mask, rows, a, b, equal); n > 0 {
		compareFloatsAVX2(bit(equal), mask[:n/64], rowsOf(a, n), rowsOf(b, n))
	}
}

// compareRest compares all but the first n rows, which it leaves to the vector loop.
func compareRest[T Number](mask []uint64, rows int, a, b []T, equal bool) (n int) {
	if mask = exactly(mask, words(rows)); len(a) != 1 || len(b) != 1 {
		n = vectored(rows, maskRound)
	}
	clear(mask[n/64:])
	for i := n; i < rows; i++ {
		x, y := rowOf(a, i), rowOf(b, i)
		mask[i/64] |= bit(equal && x == y || !equal && x < y) << (i % 64)
	}
	return n
}

// ChooseInts sets each dst[i] to row i of a if bit i of mask is set, and else to that of b.
func ChooseInts(dst []int32, mask []uint64, a, b []int32) {
	if n := chooseRest(dst, mask, a, b); n > 0 {
		chooseIntsAVX2(dst[:n], exactly(mask, n/64), rowsOf(a, n), rowsOf(b, n))
	}
}

// ChooseFloats is [ChooseInts] for floats.
func ChooseFloats(dst []float64, mask []uint64, a, b []float64) {
	if n := chooseRest(dst, mask, a, b); n > 0 {
		chooseFloatsAVX2(dst[:n], exactly(mask, n/64), rowsOf(a, n), rowsOf(b, n))
	}
}

// chooseRest does all but the first n rows, which it leaves to the vector loop.
func chooseRest[T Number](dst []T, mask []uint64, a, b []T) (n int) {
	n = vectored(len(dst), maskRound)
	for i := len(dst) - 1; i >= n; i-- {
		dst[i] = [2]T{rowOf(b, i), rowOf(a, i)}[onesIf(mask, i)&1]
	}
	return n
}
