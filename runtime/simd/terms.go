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

// Steps takes one step of an automaton for each of terms, on the byte of text at its entry of first, and
// returns how many reach goal before one does not. row has where each class of bytes leads. All indexes must
// be in range. Meanwhile the start of next is brought into the cache.
func Steps(terms []uint16, first []uint32, text string, classes *[256]uint8, row []uint32, goal uint32, next string) (n int) {
	if whole := vectored(len(terms), stepRound); whole > 0 {
		n = stepsAVX2(terms[:whole], first, text, classes, row, goal, next)
	}
	for n < len(terms) && row[classes[text[first[terms[n]]]]] == goal {
		n++
	}
	return n
}

// GlanceBytes is how many positions of a term [Glance] tries.
const GlanceBytes = 32

// Glance is [Find] and [FirstHits] in one pass, for short terms. It fails if one of
// GlanceBytes or more has no hit at so many positions.
func Glance(mask []uint64, first, offsets []uint32, text string, needle *Needle, room int32) (ok bool) {
	terms := len(offsets) - 1
	mask, first = exactly(mask, words(terms)), exactly(first, terms)
	n, beyond := vectored(terms, maskRound), reach(needle)
	for n > 0 && int(offsets[n-1])+GlanceBytes+beyond > len(text) {
		n -= maskRound
	}
	clear(mask[n/64:])
	if n > 0 {
		glanceBlocks(first[:n], offsets, text, needle)
		if placeHitsAVX2(mask, offsets[:n], first, uint64(room), GlanceBytes-1) {
			return false
		}
	}
	for i := n; i < terms; i++ {
		at, length, hits := offsets[i], int(offsets[i+1]-offsets[i]), [1]uint64{1 << GlanceBytes}
		find(hits[:], text[at:], min(GlanceBytes, len(text)-int(at)-beyond), needle)
		distance := bits.TrailingZeros64(hits[0])
		first[i], mask[i/64] = at+uint32(distance), mask[i/64]|bit(length-distance >= int(room))<<(i%64)
		if min(distance, length) >= GlanceBytes {
			return false
		}
	}
	return true
}

func glanceBlocks(distances, offsets []uint32, text string, needle *Needle) {
	switch effortFor(needle) {
	case effort{1, true}:
		glanceExact1AVX2(distances, offsets, text, needle)
	case effort{1, false}:
		glance1AVX2(distances, offsets, text, needle)
	case effort{2, true}:
		glanceExact2AVX2(distances, offsets, text, needle)
	case effort{2, false}:
		glance2AVX2(distances, offsets, text, needle)
	case effort{4, true}:
		glanceExact4AVX2(distances, offsets, text, needle)
	default:
		glance4AVX2(distances, offsets, text, needle)
	}
}
