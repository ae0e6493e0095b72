package simd

// ExtendU8 sets dst[i] to base+v[i] for each element of v, wrapping around.
func ExtendU8(dst []int32, v []uint8, base int32) { extend(dst, v, base, extendU8AVX2) }

// ExtendU16 is [ExtendU8] for uint16.
func ExtendU16(dst []int32, v []uint16, base int32) { extend(dst, v, base, extendU16AVX2) }

// ExtendU32 is [ExtendU8] for uint32.
func ExtendU32(dst []int32, v []uint32, base int32) { extend(dst, v, base, extendU32AVX2) }

func extend[T uint8 | uint16 | uint32](dst []int32, v []T, base int32, fast func([]int32, []T, uint64)) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), narrowRound)
	if n > 0 {
		fast(dst, v[:n], uint64(base))
	}
	for i := n; i < len(v); i++ {
		dst[i] = base + int32(v[i])
	}
}

// NarrowToFloats sets dst[i] to each element of v.
func NarrowToFloats(dst []float64, v []int32) { convert(dst, v, narrowToFloatsAVX2) }

// ToNarrow undoes [NarrowToFloats].
func ToNarrow(dst []int32, v []float64) { convert(dst, v, toNarrowAVX2) }

// ToFloats is [NarrowToFloats] for integers below [MaxWhole] in size. dst may be the memory of v.
func ToFloats(dst []float64, v []int64) { convert(dst, v, toFloatsAVX2) }

// ToInts undoes [ToFloats].
func ToInts(dst []int64, v []float64) { convert(dst, v, toIntsAVX2) }

func convert[To, From int32 | int64 | float64](dst []To, v []From, fast func([]To, []From)) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		fast(dst, v[:n])
	}
	for i := n; i < len(v); i++ {
		dst[i] = To(v[i])
	}
}
