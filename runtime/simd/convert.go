package simd

// Extend sets dst[i] to base+v[i] for each element of v, wrapping around.
func Extend[T Narrow](dst []int32, v []T, base int32) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), narrowRound)
	if n > 0 {
		extendAVX2(widthOf[T](), dst, untyped(v[:n]), uint64(base))
	}
	for i := n; i < len(v); i++ {
		dst[i] = base + int32(v[i])
	}
}

// NarrowToFloats sets dst[i] to each element of v.
func NarrowToFloats(dst []float64, v []int32) {
	if n := convertRest(dst, v); n > 0 {
		narrowToFloatsAVX2(dst, v[:n])
	}
}

// ToNarrow undoes [NarrowToFloats].
func ToNarrow(dst []int32, v []float64) {
	if n := convertRest(dst, v); n > 0 {
		toNarrowAVX2(dst, v[:n])
	}
}

// ToFloats is [NarrowToFloats] for integers below [MaxWhole] in size. dst may be the memory of v.
func ToFloats(dst []float64, v []int64) {
	if n := convertRest(dst, v); n > 0 {
		toFloatsAVX2(dst, v[:n])
	}
}

// ToInts undoes [ToFloats].
func ToInts(dst []int64, v []float64) {
	if n := convertRest(dst, v); n > 0 {
		toIntsAVX2(dst, v[:n])
	}
}

// convertRest converts all but the first n elements, which it leaves to the vector loop.
func convertRest[To, From int32 | int64 | float64](dst []To, v []From) (n int) {
	dst, n = exactly(dst, len(v)), vectored(len(v), wideRound)
	for i := n; i < len(v); i++ {
		dst[i] = To(v[i])
	}
	return n
}
