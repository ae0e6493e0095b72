package wildcard

import (
	"math/bits"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/simd"
)

// The time that things take, in steps of the automaton.
const (
	shapeCost     = 1 // to test one term's shape, or to look up its hits
	termCost      = 4 // to start and finish a term
	bytesPerStep  = 64
	hitSearchCost = 8 // to find the term that a hit lies in
)

// candidate is a term that may match. The automaton need not read it before the offset from.
type candidate struct{ code, from uint32 }

type filterScratch struct {
	// hits has a bit for each byte of the chunk, and a word to spare.
	hits       [chunkBytes/64 + 2]uint64
	candidates [chunkTerms]candidate
}

// filter returns the terms of c that may match, or false if all must be walked.
func (s *search) filter(by strategy, c *chunk, scratch *filterScratch) ([]candidate, bool) {
	h, text := &s.pattern.hints, s.text(c.lo, c.hi)
	if by == byWalk || len(text) > chunkBytes {
		return nil, false
	}
	c.examined, c.cost = len(text), len(h.oddities)*len(text)/bytesPerStep
	for i := range h.oddities {
		if simd.Find(scratch.hits[:], text, &h.oddities[i]) > 0 {
			return nil, false
		}
	}
	terms := c.hi - c.lo
	if by == byShape {
		c.cost += terms * shapeCost
		return s.wellShaped(c, scratch), true
	}
	hits := simd.Find(scratch.hits[:], text, &h.needle)
	c.cost += len(text)/bytesPerStep + min(hits*hitSearchCost, terms*shapeCost)
	switch {
	case hits == 0:
		return nil, true
	case hits*hitSearchCost < terms*shapeCost:
		return s.termsOfHits(c, scratch), true
	default:
		return s.termsWithHits(c, scratch), true
	}
}

func count(yes bool) int {
	if yes {
		return 1
	}
	return 0
}

// wellShaped keeps the terms whose length and last bytes fit the pattern.
func (s *search) wellShaped(c *chunk, scratch *filterScratch) []candidate {
	h, text, n := &s.pattern.hints, s.dict.Text, 0
	start, slack := s.dict.Offsets[c.lo], uint64(h.longest-h.shortest)
	for i, end := range s.dict.Offsets[c.lo+1 : c.hi+1] {
		fits := count(uint64(int64(end-start)-h.shortest) <= slack)
		if end >= 8 {
			fits &= count((simd.Load64(text, int(end)-8)^h.tailValue)&h.tailMask == 0)
		}
		scratch.candidates[n] = candidate{uint32(c.lo + i), start}
		n, start = n+fits, end
	}
	return scratch.candidates[:n]
}

// termsOfHits looks up the term of each hit, which pays when they are few. A hit too
// near the end of its term to be a match is dropped, so none spans two terms.
func (s *search) termsOfHits(c *chunk, scratch *filterScratch) []candidate {
	h, offsets, n := &s.pattern.hints, s.dict.Offsets[c.lo:c.hi+1], 0
	term, end := 0, offsets[0]
	for w, word := range scratch.hits[:(offsets[len(offsets)-1]-offsets[0]+63)/64] {
		for ; word != 0; word &= word - 1 {
			hit := offsets[0] + uint32(64*w+bits.TrailingZeros64(word))
			if hit < end {
				continue
			}
			for left := len(offsets) - 1 - term; left > 1; left -= left / 2 {
				term += left / 2 & -count(offsets[term+left/2] <= hit)
			}
			end = offsets[term+1]
			scratch.candidates[n] = candidate{uint32(c.lo + term), uint32(max(int64(offsets[term]), int64(hit)-h.lead))}
			n += count(int64(end-hit) >= h.after)
		}
	}
	return scratch.candidates[:n]
}

// termsWithHits is termsOfHits for many hits: it looks up the first hit of each term.
func (s *search) termsWithHits(c *chunk, scratch *filterScratch) []candidate {
	h, origin, n := &s.pattern.hints, int64(s.dict.Offsets[c.lo]), 0
	start := origin
	for i, offset := range s.dict.Offsets[c.lo+1 : c.hi+1] {
		hit, end := start, int64(offset)
		for more := true; more; {
			at := uint64(hit - origin)
			gap := bits.TrailingZeros64(scratch.hits[at/64]>>(at%64) | scratch.hits[at/64+1]<<1<<(^at%64))
			more = end-hit > 64 && gap == 64
			hit += int64(gap)
		}
		scratch.candidates[n] = candidate{uint32(c.lo + i), uint32(max(start, hit-h.lead))}
		n, start = n+count(end-hit >= h.after), end
	}
	return scratch.candidates[:n]
}

// verify runs the automaton on each candidate.
func (s *search) verify(c *chunk, candidates []candidate) error {
	if len(candidates) == 0 {
		return nil
	}
	s.matcher.mu.Lock()
	defer s.matcher.mu.Unlock()
	a, text, offsets := &s.matcher.automaton, s.dict.Text, s.dict.Offsets
	if err := a.begin(); err != nil {
		return err
	}
	for _, k := range candidates {
		start, end := int64(offsets[k.code]), int64(offsets[k.code+1])
		from := max(int64(k.from), end-s.pattern.hints.reach)
		for from < end && !utf8.RuneStart(text[from]) && from > start {
			from--
		}
		last, read, err := a.run(a.start, text[from:end])
		if err != nil {
			return err
		}
		at := uint(int(k.code) - c.base())
		c.accepted[at/64] |= uint64(count(a.accepts(last))) << (at % 64)
		c.cost += termCost + read
	}
	return nil
}
