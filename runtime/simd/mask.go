package simd

// Range sets bit i of mask if v[i]-lo <= span, in wrapping unsigned arithmetic.
func Range[T Stored](mask []uint64, v []T, lo, span T) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		rangeAVX2(widthOf[T](), exactly(mask, n/64), untyped(v[:n]), uint64(lo), uint64(span))
	}
	for w := n / 64; w < words(len(v)); w++ {
		var word uint64
		block := wordOf(v, w)
		for i := len(block) - 1; i >= 0; i-- {
			word = word<<1 + bit(uint64(block[i]-lo) <= uint64(span))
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
func Less(mask []uint64, v, other []int64) { comparePairs(mask, v, other, false) }

// Equal sets bit i of mask if v[i] == other[i].
func Equal(mask []uint64, v, other []int64) { comparePairs(mask, v, other, true) }

func comparePairs(mask []uint64, v, other []int64, equal bool) {
	n := vectored(len(v), maskRound)
	switch mask, other = exactly(mask, words(len(v))), exactly(other, len(v)); {
	case n > 0 && equal:
		equalAVX2(mask, v[:n], other)
	case n > 0:
		lessAVX2(mask, v[:n], other)
	}
	clear(mask[n/64:])
	for i := n; i < len(v); i++ {
		mask[i/64] |= (bit(equal)&bit(v[i] == other[i]) | bit(!equal)&bit(v[i] < other[i])) << (i % 64)
	}
}

// SetU8 sets bit i of mask if bit v[i] of set is set.
func SetU8(mask []uint64, v []uint8, set *[4]uint64) {
	n := vectored(len(v), maskRound)
	if n > 0 {
		setU8AVX2(exactly(mask, n/64), v[:n], set)
	}
	Members(mask[n/64:], v[n:], set[:], 0)
}

// Set is [Members] for a set of at most 2^32 bits.
func Set[T uint16 | uint32](mask []uint64, v []T, set []uint64, offset int64) {
	n := vectored(len(v), maskRound)
	if n > 0 && len(set) > 0 {
		wideSetAVX2(widthOf[T](), exactly(mask, n/64), untyped(v[:n]), set, uint64(offset), uint64(64*len(set)-1))
	}
	Members(mask[n/64:], v[n:], set, offset)
}

// Members sets bit i of mask if bit v[i]+offset of set, which must have it, is set.
func Members[T Stored](mask []uint64, v []T, set []uint64, offset int64) {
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
