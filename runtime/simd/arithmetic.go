package simd

import "math"

// Widen sets dst[i] to base+v[i] for each element of v.
func Widen[T Narrow](dst []int64, v []T, base int64) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		widenAVX2(widthOf[T](), dst, untyped(v[:n]), base)
	}
	for i := n; i < len(v); i++ {
		dst[i] = base + int64(v[i])
	}
}

// Blank sets dst[i] to each element of v, or to fill if nulls[i] is true. dst may be v.
func Blank(dst, v []int64, nulls []bool, fill int64) {
	dst, nulls = exactly(dst, len(v)), exactly(nulls, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		blankAVX2(dst, v[:n], nulls, fill)
	}
	for i := n; i < len(v); i++ {
		dst[i] = v[i] ^ (v[i]^fill)&-int64(bit(nulls[i]))
	}
}

// AddOrZero adds more to each element of v whose bit of mask is set, and sets the others to zero.
func AddOrZero(v []int64, mask []uint64, more int64) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		addOrZeroAVX2(v[:n], exactly(mask, n/64), more)
	}
	for i := n; i < len(v); i++ {
		v[i] = (v[i] + more) & int64(onesIf(mask, i))
	}
}

// ShiftIn sets dst[i] to acc[i] + (v[i]-lo)<<shift for each element of v. dst may be acc.
func ShiftIn(dst, acc, v []int64, lo int64, shift uint) {
	dst, acc = exactly(dst, len(v)), exactly(acc, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		shiftInAVX2(dst, acc, v[:n], lo, shift)
	}
	for i := n; i < len(v); i++ {
		dst[i] = acc[i] + (v[i]-lo)<<shift
	}
}

// ShiftInNarrow is [ShiftIn] for int32, with no lo.
func ShiftInNarrow(dst, acc []int64, v []int32, shift uint) {
	dst, acc = exactly(dst, len(v)), exactly(acc, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		shiftInNarrowAVX2(dst, acc, v[:n], shift)
	}
	for i := n; i < len(v); i++ {
		dst[i] = acc[i] + int64(v[i])<<shift
	}
}

// NaNKey is the [FloatKey] of every NaN.
const NaNKey = 0x7FF0_0000_0000_0001

// FloatKey returns an integer that orders as f does, with one zero and with NaN last.
func FloatKey(f float64) int64 {
	bits := int64(math.Float64bits(f))
	sign, size := bits>>63, bits&math.MaxInt64
	if size >= NaNKey {
		return NaNKey
	}
	return size ^ sign - sign
}

// FloatKeys sets dst[i] to the [FloatKey] of each element of v.
func FloatKeys(dst []int64, v []float64) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		floatKeysAVX2(dst, v[:n])
	}
	for i := n; i < len(v); i++ {
		dst[i] = FloatKey(v[i])
	}
}

// WholeFloats sets dst[i] to the integer of each element of v, and reports whether they
// are all whole. One of 2^51 or more in size may pass, and gives an integer that is as large.
func WholeFloats(dst []int64, v []float64) bool {
	dst = exactly(dst, len(v))
	n := vectored(len(v), wideRound)
	whole := n == 0 || wholeFloatsAVX2(dst, v[:n]) == 0
	for i := n; i < len(v) && whole; i++ {
		shifted := v[i] + shifter
		dst[i], whole = int64(math.Float64bits(shifted)-math.Float64bits(shifter)), shifted-shifter == v[i]
	}
	return whole
}
