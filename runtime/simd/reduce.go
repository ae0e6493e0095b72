package simd

import (
	"math"
	"math/bits"
)

// Bounds returns the least and greatest of v: MaxInt64 and MinInt64 if it is empty.
func Bounds(v []int64) (lo, hi int64) {
	lo, hi = math.MaxInt64, math.MinInt64
	n := vectored(len(v), wideRound)
	if n > 0 {
		lo, hi = boundsAVX2(v[:n])
	}
	for _, x := range v[n:] {
		lo, hi = min(lo, x), max(hi, x)
	}
	return lo, hi
}

// Sum returns the total of the elements of v whose bit of mask is set. There are fewer than 2^31.
func Sum[T Narrow](v []T, mask []uint64) (total uint64) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		all, uppers := sumAVX2(widthOf[T](), untyped(v[:n]), exactly(mask, n/64))
		// The weight mends what the vector loop made of the upper halves.
		total = all + uppers*[...]uint64{2: 1<<8 - 1, 4: 1<<64 + 1 - 1<<32}[widthOf[T]()]
	}
	for i := n; i < len(v); i++ {
		total += uint64(v[i]) & onesIf(mask, i)
	}
	return total
}

// onesIf returns all ones if bit i of mask is set, and else zero.
func onesIf(mask []uint64, i int) uint64 { return -(mask[uint(i)/64] >> (uint(i) % 64) & 1) }

// SumI64 is [Sum] for int64, whose exact total takes 128 bits.
func SumI64(v []int64, mask []uint64) (low uint64, high int64) {
	var uppers int64
	n := vectored(len(v), maskRound)
	if n > 0 {
		var biased uint64
		low, biased = sumAVX2(8, untyped(v[:n]), exactly(mask, n/64))
		uppers = int64(biased) - int64(n)<<31
	}
	for i := n; i < len(v); i++ {
		x := uint64(v[i]) & onesIf(mask, i)
		low += x
		uppers += int64(x) >> 32
	}
	// The lower halves total less than 2^64, so they carried at most once into uppers<<32.
	_, carry := bits.Sub64(low, uint64(uppers)<<32, 0)
	return low, uppers>>32 + int64(carry)
}

// SumSmall returns the total of up to 1,024 integers. It fails if one is outside [-2^52, 2^52).
func SumSmall(v []int64) (total int64, ok bool) {
	const bias = 1 << 52
	var biased uint64
	n := vectored(len(v), wideRound)
	if n > 0 {
		total, biased = sumSmallAVX2(v[:n], bias)
	}
	for _, x := range v[n:] {
		total, biased = total+x, biased|uint64(x+bias)
	}
	return total, biased < 2*bias
}

// SumFloats is [Sum] for floats, with the same rounding on every processor:
// element i is added to partial sum i%16, and those are added pairwise.
func SumFloats(v []float64, mask []uint64) float64 {
	var sums [wideRound]float64
	n := vectored(len(v), maskRound)
	if n > 0 {
		sumFloatsAVX2(&sums, v[:n], exactly(mask, n/64))
	}
	for i := n; i < len(v); i++ {
		sums[uint(i)%wideRound] += math.Float64frombits(math.Float64bits(v[i]) & onesIf(mask, i))
	}
	for half := wideRound / 2; half > 0; half /= 2 {
		for i := range half {
			sums[i] += sums[i+half]
		}
	}
	return sums[0]
}
