package simd

import (
	"math/bits"
)

// Gather sets dst[i] to base+v[rows[i]] for each of rows, which must ascend.
func Gather[T Stored](dst []int64, v []T, rows []uint16, base int64) {
	// Where rows are this close, the next call will read nearly every line ahead.
	const denseGap, elementsAhead = 16, 1024
	dst = exactly(dst, len(rows))
	n := vectored(len(rows), wideRound)
	if n > 0 {
		v = exactly(v, int(rows[len(rows)-1])+1)
		ahead := 0
		if int(rows[n-1]-rows[0]) < denseGap*n {
			ahead = elementsAhead
		}
		gatherAVX2(widthOf[T](), dst, untyped(v), rows[:n], base, ahead)
	}
	for i := n; i < len(rows); i++ {
		dst[i] = base + int64(v[rows[i]])
	}
}

// Prefetch asks for memory to be brought into the cache, and does not wait for it.
func Prefetch(memory []byte) {
	if useAVX2 {
		prefetchAVX2(memory)
	}
}

// PrefetchRows asks for the first byte of the given rows of a table to be cached, and does not wait.
func PrefetchRows(table []byte, rows []int64, rowBytes int) {
	if n := vectored(len(rows), wideRound); n > 0 {
		prefetchRowsAVX2(table, rows[:n], rowBytes)
	}
}

// CompressBits packs into dst, which must be zero, the bits of v that are set in mask.
// dst needs two words more than those fill wholly.
func CompressBits(dst, v, mask []uint64) {
	var packed [64]uint64
	at := uint(0)
	for first := 0; first < len(mask); first += len(packed) {
		some := mask[first:min(first+len(packed), len(mask))]
		extract(packed[:len(some)], exactly(v[first:], len(some)), some)
		for w, word := range packed[:len(some)] {
			dst[at/64] |= word << (at % 64)
			dst[at/64+1] |= word >> 1 >> (^at % 64)
			at += uint(bits.OnesCount64(some[w]))
		}
	}
}

// extract moves the bits of each word of v that are set in mask to its low end.
func extract(dst, v, mask []uint64) {
	if useAVX2 {
		extractAVX2(dst, v, mask)
		return
	}
	for w, chosen := range mask {
		dst[w] = 0
		for word := v[w] & chosen; word != 0; word &= word - 1 {
			dst[w] |= 1 << bits.OnesCount64(chosen&(word&-word-1))
		}
	}
}

// CompressSlack is the room beyond the result with which Compress is fastest.
const CompressSlack = 8

// Compress sets dst to base plus each element of v whose bit of mask is set, and may
// overwrite the CompressSlack entries after them if dst has those. No bit past the end of v is set.
func Compress[T Stored](dst []int64, v []T, mask []uint64, base int64) {
	var count, done int
	if n := vectored(min(len(v), 64*len(mask)), maskRound); n > 0 {
		count, done = compressAVX2(widthOf[T](), dst, untyped(v[:n]), mask, base)
	}
	for w := done / 64; w < len(mask); w++ {
		for word := mask[w]; word != 0; word &= word - 1 {
			dst[count] = base + int64(v[64*w+bits.TrailingZeros64(word)])
			count++
		}
	}
}
