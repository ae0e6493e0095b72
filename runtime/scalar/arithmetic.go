package scalar

import (
	"math"
	"math/bits"
)

// Add is a + b.
func Add(a, b int64) (int64, bool) {
	sum := a + b
	return sum, (a^sum)&(b^sum) >= 0
}

// Sub is a - b.
func Sub(a, b int64) (int64, bool) {
	difference := a - b
	return difference, (a^b)&(a^difference) >= 0
}

// Mul is a * b.
func Mul(a, b int64) (int64, bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(low), int64(high)-(a>>63&b)-(b>>63&a) == int64(low)>>63
}

// Div is a / b, truncated toward zero. It fails if b is zero or the result overflows.
func Div(a, b int64) (int64, bool) {
	if b == 0 {
		return 0, false
	}
	return a / b, a != math.MinInt64 || b != -1
}

// Rem is a % b, with the sign of a. It fails if b is zero.
func Rem(a, b int64) (int64, bool) {
	if b == 0 {
		return 0, false
	}
	return a % b, true
}

// Neg is -a.
func Neg(a int64) (int64, bool) { return -a, a != math.MinInt64 }

// Abs is ABS of an INT.
func Abs(a int64) (int64, bool) { return max(a, -a), a != math.MinInt64 }

// FloorDiv is a / b rounded down, for a positive b.
func FloorDiv(a, b int64) int64 { return a/b + a%b>>63 }

// The float operations convert their result explicitly, which forbids Go to fuse
// it with the next operation. They fail if finite operands give an infinity.

// AddFloat is a + b.
func AddFloat(a, b float64) (float64, bool) {
	r := float64(a + b)
	return r, r*0 == 0 || a*0+b*0 != 0
}

// SubFloat is a - b.
func SubFloat(a, b float64) (float64, bool) {
	r := float64(a - b)
	return r, r*0 == 0 || a*0+b*0 != 0
}

// MulFloat is a * b.
func MulFloat(a, b float64) (float64, bool) {
	r := float64(a * b)
	return r, r*0 == 0 || a*0+b*0 != 0
}

// DivFloat is a / b. It also fails if b is zero.
func DivFloat(a, b float64) (float64, bool) {
	r := float64(a / b)
	return r, r*0 == 0 || b != 0 && a*0+b*0 != 0
}

// Finite reports whether f is neither infinite nor NaN.
func Finite(f float64) bool { return f*0 == 0 }

// NegFloat is -a.
func NegFloat(a float64) float64 { return -a }

// These serve operands that are proved small, for which nothing can overflow.

// DivSmall is Div for operands below 2^53 in size. Dividing floats is exact for
// those, and much faster. It does not panic on zero.
func DivSmall(a, b int64) int64 { return int64(float64(a) / float64(b)) }

// RemSmall is Rem for the operands of DivSmall.
func RemSmall(a, b int64) int64 { return a - DivSmall(a, b)*b }

// AbsSmall is Abs for all but the least INT.
func AbsSmall(a int64) int64 { return max(a, -a) }

// SmallFloatToInt is FloatToInt for a float below 2^51 in size. Adding so large a
// number rounds the fraction away, and leaves the integer in the low bits.
func SmallFloatToInt(f float64) int64 {
	const shifter = 0x1.8p52
	return int64(math.Float64bits(float64(f)+shifter) - math.Float64bits(shifter))
}
