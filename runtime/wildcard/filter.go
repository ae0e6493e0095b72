package wildcard

import (
	"math/bits"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// fewHits is the most hits for which finding their terms can be the cheaper way round.
const fewHits = chunkTerms * hitCost / searchCost

// batch is the memory in which a chunk's terms, numbered from its first, go through each
// stage together. No term waits for another, and hardly a branch depends on one.
type batch struct {
	// hits has a bit for each byte of the chunk from its origin, and words to spare.
	hits [chunkBytes/64 + simd.SpareWords]uint64
	// oddities has the hits of an oddity.
	oddities [chunkBytes / 64]uint64
	// first has the offset of each term's first hit.
	first [chunkTerms]uint32
	// marks has a bit for each term that may match, and terms lists them.
	marks [chunkTerms / 64]uint64
	terms [chunkTerms + 64]uint16
	// states has where the automaton took each term.
	states [chunkTerms]state
	runs   [chunkTerms]run
}

// marked lists the marked terms of c.
func (b *batch) marked(c *chunk) []uint16 {
	return b.terms[:simd.Indexes(b.terms[:], b.marks[:(c.hi-c.lo+63)/64], 0)]
}

// searchChunk searches c, by its strategy if it applies, and returns the next code to search.
func (s *search) searchChunk(c *chunk, limits walkLimits, b *batch) (next int, err error) {
	text, h := s.text(c.lo, c.hi), &s.pattern.hints
	if c.by == byWalk || len(text) > chunkBytes {
		return s.walk(c, b, limits)
	}
	c.examined = len(text)
	if s.pattern.asciiHints.shortest > 0 && s.uses(asciiHints) && s.foreign(c) == "" {
		h = &s.pattern.asciiHints
	}
	var mask []uint64
	var hits int
	if c.by == byGlance {
		s.glance(c, h, b)
	}
	if c.by == byNeedle {
		mask, hits = s.find(c, b, &h.needle)
	}
	switch {
	case s.hasOddity(c, b):
		return s.walk(c, b, walkLimits{limits.end, never})
	case c.by == byShape:
		return s.followShapes(c, h, b, limits)
	case c.by == byGlance:
		return c.hi, s.verifyMarked(c, h, b)
	case hits == 0:
		return c.hi, nil
	}
	return c.hi, s.followHits(c, h, b, mask, hits)
}

// glance does what find and markHits would. If a term is too long for it, this chunk and all later ones are left to them.
func (s *search) glance(c *chunk, h *hints, b *batch) {
	if simd.Glance(b.marks[:], b.first[:], s.dict.Offsets[c.lo:c.hi+1], s.dict.Text, &h.needle, h.room()) {
		c.cost += (c.hi - c.lo) * glanceCost
		return
	}
	s.plan.drop(byGlance)
	c.by = byNeedle
}

// followHits decides the terms of c in which the needle has hits.
func (s *search) followHits(c *chunk, h *hints, b *batch, mask []uint64, hits int) error {
	if hits*searchCost < (c.hi-c.lo)*hitCost {
		return s.verify(c, h, b, s.termsOfHits(c, h, b, mask), b.first[:])
	}
	next, err := s.leap(c, mask, hits)
	if err != nil || next == c.hi {
		return err
	}
	s.markHits(c, h, b)
	return s.verifyMarked(c, h, b)
}

// verifyMarked decides the marked terms of c, each from its first hit.
func (s *search) verifyMarked(c *chunk, h *hints, b *batch) (err error) {
	candidates := s.wellEnded(c, h, s.wellBegun(c, b))
	if h.whole {
		if candidates, err = s.verifyAtHits(c, h, b, candidates); err != nil {
			return err
		}
	}
	return s.verify(c, h, b, candidates, b.first[:])
}

// ahead returns text that can come from memory while the terms of c are worked on.
// The vector search has asked for the first 4 KiB after c.
func (s *search) ahead(c *chunk) string {
	return s.dict.Text[min(len(s.dict.Text), int(s.dict.Offsets[c.hi])+4<<10):]
}

// origin is the offset of the first byte that the hits of c have a bit for.
func (s *search) origin(c *chunk) uint32 { return s.dict.Offsets[c.lo] &^ 63 }

// find marks the bytes of c at which needle starts, and counts them.
func (s *search) find(c *chunk, b *batch, needle *simd.Needle) (mask []uint64, hits int) {
	text := s.dict.Text[s.origin(c):s.dict.Offsets[c.hi]]
	c.cost += len(text) / bytesPerCycle
	mask = b.hits[:(len(text)+63)/64]
	// The next chunk needs the offset of its end. If hits are about, it is likely to need all.
	offsets := s.dict.Offsets[c.hi:min(c.hi+chunkTerms+1, len(s.dict.Offsets))]
	if !s.hadHits {
		offsets = offsets[len(offsets)-1:]
	}
	hits, ascii := simd.Scan(mask, text, needle, offsets)
	c.trimmed, s.hadHits = c.trimmed || ascii, hits > 0
	return mask, hits
}

func (s *search) hasOddity(c *chunk, b *batch) bool {
	for i := range s.pattern.oddities {
		c.cost += len(s.foreign(c)) / bytesPerCycle
		if simd.Find(b.oddities[:], s.foreign(c), &s.pattern.oddities[i]) > 0 {
			return true
		}
	}
	return false
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// markHits marks the terms with a hit that are not yet accepted, and notes the first of each. A hit too
// near the end of its term to be a match does not count, so none spans two terms.
func (s *search) markHits(c *chunk, h *hints, b *batch) {
	c.cost += (c.hi - c.lo) * hitCost
	simd.FirstHits(b.marks[:], b.first[:], s.dict.Offsets[c.lo:c.hi+1], b.hits[:], h.room(), s.ahead(c))
	for w := range b.marks {
		b.marks[w] &^= c.accepted[w]
	}
}

// termsOfHits lists what markHits would mark, for few hits: it looks up the term of each.
func (s *search) termsOfHits(c *chunk, h *hints, b *batch, mask []uint64) []uint16 {
	var occupied [len(b.hits)/64 + 1]uint64
	var words [fewHits + 64]uint16
	simd.Range(occupied[:], scratch.View[int64](mask), 1, -2) // all but zero
	offsets, origin, previous, n := s.dict.Offsets[c.lo:c.hi+1], s.origin(c), -1, 0
	for _, w := range words[:simd.Indexes(words[:], occupied[:], 0)] {
		for word := mask[w]; word != 0; word &= word - 1 {
			hit := origin + 64*uint32(w) + uint32(bits.TrailingZeros64(word))
			if term := termAt(offsets, hit); term != previous && hit >= offsets[0] {
				b.first[term], b.terms[n], previous = hit, uint16(term), term
				n += count(int64(offsets[term+1]-hit) >= h.after)
			}
			c.cost += searchCost
		}
	}
	return b.terms[:n]
}

// termAt returns which of the terms between offsets holds a byte. It has no branch to guess.
func termAt(offsets []uint32, at uint32) (term int) {
	for left := len(offsets) - 1; left > 1; left -= left / 2 {
		term += left / 2 & -count(offsets[term+left/2] <= at)
	}
	return term
}
