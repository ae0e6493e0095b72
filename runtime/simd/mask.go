package simd

// RangeU8 sets bit i of mask if v[i]-lo <= span, in wrapping unsigned arithmetic.
func RangeU8(mask []uint64, v []uint8, lo, span uint8) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		rangeU8AVX2(exactly(mask, n/64), v[:n], uint64(lo), uint64(span))
	}
	rangeInts(mask[n/64:], v[n:], lo, span)
}

// RangeU16 is [RangeU8] for uint16.
func RangeU16(mask []uint64, v []uint16, lo, span uint16) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		rangeU16AVX2(exactly(mask, n/64), v[:n], uint64(lo), uint64(span))
	}
	rangeInts(mask[n/64:], v[n:], lo, span)
}

// RangeU32 is [RangeU8] for uint32.
func RangeU32(mask []uint64, v []uint32, lo, span uint32) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		rangeU32AVX2(exactly(mask, n/64), v[:n], uint64(lo), uint64(span))
	}
	rangeInts(mask[n/64:], v[n:], lo, span)
}

// RangeI64 is [RangeU8] for int64.
func RangeI64(mask []uint64, v []int64, lo int64, span uint64) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		rangeI64AVX2(exactly(mask, n/64), v[:n], uint64(lo), span)
	}
	rangeInts(mask[n/64:], v[n:], lo, span)
}

func rangeInts[T uint8 | uint16 | uint32 | int64, U uint8 | uint16 | uint32 | uint64](mask []uint64, v []T, lo T, span U) {
	for w := range words(len(v)) {
		var word uint64
		block := wordOf(v, w)
		for i := len(block) - 1; i >= 0; i-- {
			word = word<<1 + bit(U(block[i]-lo) <= span)
		}
		mask[w] = word
	}
}

// RangeF64 sets bit i of mask if lo <= v[i] <= hi, which never holds for NaN.
func RangeF64(mask []uint64, v []float64, lo, hi float64) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		rangeF64AVX2(exactly(mask, n/64), v[:n], lo, hi)
	}
	for w := n / 64; w < words(len(v)); w++ {
		var word uint64
		block := wordOf(v, w)
		for i := len(block) - 1; i >= 0; i-- {
			word = word<<1 + bit(lo <= block[i])&bit(block[i] <= hi)
		}
		mask[w] = word
	}
}

// Less sets bit i of mask if v[i] < other[i].
func Less(mask []uint64, v, other []int64) {
	for i := comparePairs(mask, v, other, lessAVX2); i < len(v); i++ {
		mask[i/64] |= bit(v[i] < other[i]) << (i % 64)
	}
}

// Equal sets bit i of mask if v[i] == other[i].
func Equal(mask []uint64, v, other []int64) {
	for i := comparePairs(mask, v, other, equalAVX2); i < len(v); i++ {
		mask[i/64] |= bit(v[i] == other[i]) << (i % 64)
	}
}

// comparePairs returns how many elements fast has compared, and clears the bits of the rest.
func comparePairs(mask []uint64, v, other []int64, fast func(mask []uint64, v, other []int64)) int {
	n := vectored(len(v), maskRound)
	if n > 0 {
		fast(exactly(mask, n/64), v[:n], exactly(other, n))
	}
	clear(mask[n/64 : words(len(v))])
	return n
}

// SetU8 sets bit i of mask if bit v[i] of set is set.
func SetU8(mask []uint64, v []uint8, set *[4]uint64) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		setU8AVX2(exactly(mask, n/64), v[:n], set)
	}
	Members(mask[n/64:], v[n:], set[:], 0)
}

// SetU16 is [Members] for uint16 and a set of at most 2^32 bits.
func SetU16(mask []uint64, v []uint16, set []uint64, offset int64) {
	wideSet(mask, v, set, offset, setU16AVX2)
}

// SetU32 is [SetU16] for uint32.
func SetU32(mask []uint64, v []uint32, set []uint64, offset int64) {
	wideSet(mask, v, set, offset, setU32AVX2)
}

func wideSet[T uint16 | uint32](mask []uint64, v []T, set []uint64, offset int64, fast func([]uint64, []T, []uint64, uint64, uint64)) {
	n := vectored(len(v), maskRound)
	if n > 0 && len(set) > 0 {
		fast(exactly(mask, n/64), v[:n], set, uint64(offset), uint64(64*len(set)-1))
	}
	Members(mask[n/64:], v[n:], set, offset)
}

// Members sets bit i of mask if bit v[i]+offset of set, which must have it, is set.
func Members[T uint8 | uint16 | uint32 | int64](mask []uint64, v []T, set []uint64, offset int64) {
	for w := range words(len(v)) {
		var word uint64
		block := wordOf(v, w)
		for i := len(block) - 1; i >= 0; i-- {
			at := uint64(int64(block[i]) + offset)
			word = word<<1 + bit(set[at/64]&(1<<(at%64)) != 0)
		}
		mask[w] = word
	}
}

// wordOf returns the values that word w of a mask stands for.
func wordOf[T any](v []T, w int) []T { return v[64*w : min(64*w+64, len(v))] }
