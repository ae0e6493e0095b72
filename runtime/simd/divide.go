package simd

import "math"

// MaxWideDivisor is the size from which [DivideWide] is not exact.
const MaxWideDivisor = 1 << 50

// DivideWide sets dst[i] to the quotient or the remainder of each element of v by a positive divisor. A quotient is
// exact if it is below [MaxWhole] in size, and a zero takes the element's sign. dst may be the memory of v.
func DivideWide(dst []float64, v []int64, divisor int64, remainder bool) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), wideRound)
	switch {
	case n > 0 && remainder:
		wideRemainderAVX2(dst, v[:n], float64(divisor), 1/float64(divisor))
	case n > 0:
		wideQuotientAVX2(dst, v[:n], float64(divisor), 1/float64(divisor))
	}
	for i := n; i < len(v); i++ {
		dst[i] = math.Copysign(float64([2]int64{v[i] / divisor, v[i] % divisor}[bit(remainder)]), float64(v[i]))
	}
}
