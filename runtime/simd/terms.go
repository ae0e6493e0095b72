package simd

import "math/bits"

// Lengths sets bit i of mask if offsets[i+1]-offsets[i] is from least to least+span.
func Lengths(mask []uint64, offsets []uint32, least, span uint32) {
	terms := len(offsets) - 1
	mask = exactly(mask, words(terms))
	n := vectored(terms, maskRound)
	if n > 0 {
		lengthsAVX2(mask, offsets[:n], uint64(least), uint64(span))
	}
	clear(mask[n/64:])
	for i := n; i < terms; i++ {
		mask[i/64] |= bit(offsets[i+1]-offsets[i]-least <= span) << (i % 64)
	}
}

// SpareWords is how many words [FirstHits] may read, from the one in which the terms end.
const SpareWords = 6

// FirstHits finds the first hit in each of the terms that lie between offsets, which must
// ascend. If term i has one with room bytes from there to its end, it sets bit i of mask, and
// first[i] to the hit's offset. The other entries of first mean nothing. room must be positive.
//
// hits has a bit for each byte from the multiple of 64 at or below offsets[0], and
// SpareWords words to spare. Meanwhile the start of next is brought into the cache.
func FirstHits(mask []uint64, first, offsets []uint32, hits []uint64, room int32, next string) {
	terms, origin := len(offsets)-1, offsets[0]&^63
	mask, first, hits = exactly(mask, words(terms)), exactly(first, terms), exactly(hits, int(offsets[terms]-origin)/64+SpareWords)
	search := func(i uint) {
		at, end := offsets[i]-origin, offsets[i+1]-origin
		for end-at > 64 && BitsFrom(hits, at) == 0 {
			at += 64
		}
		at += uint32(bits.TrailingZeros64(BitsFrom(hits, at)))
		first[i], mask[i/64] = origin+at, mask[i/64]&^(1<<(i%64))|bit(int32(end-at) >= room)<<(i%64)
	}
	n := vectored(terms, maskRound)
	clear(mask[n/64:])
	if n > 0 {
		// sight is the greatest distance to a hit that is sure to be seen.
		sight := uint32(56)
		if offsets[n]-offsets[0] < uint32(n)*sight*3/4 {
			distancesAVX2(first[:n], offsets, hits, uint64(origin), next)
		} else {
			farDistancesAVX2(first[:n], offsets, hits, uint64(origin), next)
			sight *= 2
		}
		if placeHitsAVX2(mask, offsets[:n], first, uint64(room), uint64(sight)) {
			for i, at := range first[:n] {
				if min(at-offsets[i], offsets[i+1]-offsets[i]) > sight {
					search(uint(i))
				}
			}
		}
	}
	for i := n; i < terms; i++ {
		search(uint(i))
	}
}

// BitsFrom returns the 64 bits of mask from at. It reads two words.
func BitsFrom(mask []uint64, at uint32) uint64 {
	return mask[at/64]>>(at%64) | mask[at/64+1]<<1<<(^at%64)
}
