package wildcard

import (
	"math/bits"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/simd"
)

// The time that things take, in steps of the automaton.
const (
	lengthCost    = 1  // to test one term's length
	shapeCost     = 2  // to test one term's shape, or to look up its hits
	hitSearchCost = 10 // to find the term that a hit lies in
	termCost      = 4  // to start and finish a term
	leapCost      = 20 // to go on to the next term with a hit
	bytesPerStep  = 64
)

// fewHits is the most hits for which finding their terms can be the cheaper way round.
const fewHits = chunkTerms * shapeCost / hitSearchCost

// candidate is a term that may match. The automaton need not read it before the offset from.
type candidate struct{ code, from uint32 }

type filterScratch struct {
	// hits has a bit for each byte of the chunk, and a word to spare.
	hits [chunkBytes/64 + 2]uint64
	// places lists the hits, and terms the term of each, if they are few.
	places     [fewHits + 64]uint16
	terms      [fewHits]uint16
	offsets    [chunkTerms + 1]uint32
	candidates [chunkTerms]candidate
}

// hitsFrom returns the hits in the 64 bytes from at.
func (f *filterScratch) hitsFrom(at uint) uint64 {
	return f.hits[at/64]>>(at%64) | f.hits[at/64+1]<<1<<(^at%64)
}

// searchChunk searches c, by the given strategy if it applies, and returns the next code to search.
func (s *search) searchChunk(by strategy, c *chunk, limit int, scratch *filterScratch) (next int, err error) {
	text, terms := s.text(c.lo, c.hi), c.hi-c.lo
	if by == byWalk || len(text) > chunkBytes {
		return s.walk(c, limit, nil)
	}
	c.examined = len(text)
	switch {
	case by == byCount:
		c.cost += len(text)/bytesPerStep + terms*shapeCost
		return s.verifyOrWalk(c, s.wellCounted(c, scratch))
	case s.hasOddity(c, text, scratch):
		return s.walk(c, limit, nil)
	case by == byLength:
		c.cost += terms * lengthCost
		return c.hi, s.verify(c, s.wellSized(c, scratch))
	case by == byShape:
		c.cost += terms * shapeCost
		return c.hi, s.verify(c, s.wellShaped(c, scratch))
	}
	mask := scratch.hits[:(len(text)+63)/64]
	hits := simd.Find(mask, text, &s.pattern.hints.needle)
	c.cost += len(text) / bytesPerStep
	switch {
	case hits == 0:
		return c.hi, nil
	case by == byLeaps:
		return s.walk(c, limit, mask)
	case hits*hitSearchCost < terms*shapeCost:
		c.cost += hits * hitSearchCost
		return c.hi, s.verify(c, s.termsOfHits(c, mask, scratch))
	default:
		c.cost += terms * shapeCost
		return c.hi, s.verify(c, s.termsWithHits(c, scratch))
	}
}

func (s *search) hasOddity(c *chunk, text string, scratch *filterScratch) bool {
	oddities := s.pattern.hints.oddities
	for i := range oddities {
		text = simd.TrimASCII(text)
		c.cost += len(text) / bytesPerStep
		if simd.Find(scratch.hits[:], text, &oddities[i]) > 0 {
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

// wellSized keeps the terms whose length fits the pattern. It reads no text.
func (s *search) wellSized(c *chunk, scratch *filterScratch) []candidate {
	h, start, code, n := &s.pattern.hints, s.dict.Offsets[c.lo], uint32(c.lo), uint(0)
	shortest, slack, candidates := uint64(h.shortest), uint64(h.longest-h.shortest), &scratch.candidates
	for _, end := range s.dict.Offsets[c.lo+1 : c.hi+1] {
		candidates[n%chunkTerms] = candidate{code, start}
		n, code, start = n+uint(count(uint64(end-start)-shortest <= slack)), code+1, end
	}
	return candidates[:n]
}

// wellShaped keeps the terms whose length and last bytes fit the pattern.
func (s *search) wellShaped(c *chunk, scratch *filterScratch) []candidate {
	h, text, start, n := &s.pattern.hints, s.dict.Text, s.dict.Offsets[c.lo], 0
	shortest, slack, mask, value := h.shortest, uint64(h.longest-h.shortest), h.tailMask, h.tailValue
	for i, end := range s.dict.Offsets[c.lo+1 : c.hi+1] {
		fits := count(uint64(int64(end-start)-shortest) <= slack)
		if end >= 8 {
			fits &= count((simd.Load64(text, int(end)-8)^value)&mask == 0)
		}
		scratch.candidates[n] = candidate{uint32(c.lo + i), start}
		n, start = n+fits, end
	}
	return scratch.candidates[:n]
}

// wellCounted keeps the terms with as many scalars as a pattern without loops has tokens.
func (s *search) wellCounted(c *chunk, scratch *filterScratch) []candidate {
	continuation := simd.Probe{Value: 0x80, Ignore: 0x3f}
	simd.Find(scratch.hits[:], s.text(c.lo, c.hi), &simd.Needle{continuation, continuation, continuation, continuation})
	origin, scalars, n := s.dict.Offsets[c.lo], len(s.pattern.tokens), 0
	start := origin
	for i, end := range s.dict.Offsets[c.lo+1 : c.hi+1] {
		length := end - start
		continuations := bits.OnesCount64(scratch.hitsFrom(uint(start-origin)) & (1<<length - 1))
		scratch.candidates[n] = candidate{uint32(c.lo + i), start}
		n, start = n+(count(int(length)-continuations == scalars)|count(length > 64)), end
	}
	return scratch.candidates[:n]
}

// termsOfHits looks up the term of each hit, which pays when they are few. A hit too
// near the end of its term to be a match is dropped, so none spans two terms.
func (s *search) termsOfHits(c *chunk, mask []uint64, scratch *filterScratch) []candidate {
	// Copying the offsets fetches them from memory all at once, where searches would miss on each in turn.
	h, offsets := &s.pattern.hints, append(scratch.offsets[:0], s.dict.Offsets[c.lo:c.hi+1]...)
	origin := int64(offsets[0])
	hits := scratch.places[:simd.Indexes(scratch.places[:], mask, 0)]
	// All binary searches take each step together, so that none waits for its own last load.
	terms := scratch.terms[:len(hits)]
	clear(terms)
	for left := c.hi - c.lo; left > 1; left -= left / 2 {
		half, middles := int64(left/2), offsets[left/2:]
		for i, term := range terms {
			terms[i] += uint16(half &^ ((origin + int64(hits[i]) - int64(middles[term])) >> 63))
		}
	}
	n, previous := 0, -1
	for i, place := range hits {
		term, hit := int(terms[i]), origin+int64(place)
		scratch.candidates[n] = candidate{uint32(c.lo + term), uint32(max(int64(offsets[term]), hit-h.lead))}
		n, previous = n+count(term != previous)&count(int64(offsets[term+1])-hit >= h.after), term
	}
	return scratch.candidates[:n]
}

// termsWithHits is termsOfHits for many hits: it looks up the first hit of each term.
func (s *search) termsWithHits(c *chunk, scratch *filterScratch) []candidate {
	lead, after, origin, n := s.pattern.hints.lead, s.pattern.hints.after, int64(s.dict.Offsets[c.lo]), 0
	start := origin
	for i, offset := range s.dict.Offsets[c.lo+1 : c.hi+1] {
		hit, end := start, int64(offset)
		for end-hit > 64 && scratch.hitsFrom(uint(hit-origin)) == 0 {
			hit += 64
		}
		hit += int64(bits.TrailingZeros64(scratch.hitsFrom(uint(hit - origin))))
		scratch.candidates[n] = candidate{uint32(c.lo + i), uint32(max(start, hit-lead))}
		n, start = n+count(end-hit >= after), end
	}
	return scratch.candidates[:n]
}

// verifyOrWalk walks c if most of its terms are candidates, so that they share the work
// on their prefixes. No filter could spare that, so it is not counted against this one.
func (s *search) verifyOrWalk(c *chunk, candidates []candidate) (next int, err error) {
	if 2*len(candidates) <= c.hi-c.lo {
		return c.hi, s.verify(c, candidates)
	}
	defer func(cost int) { c.cost = cost }(c.cost)
	return s.walk(c, c.hi, nil)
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
	reach, base, cost := s.pattern.hints.reach, uint32(c.base()), termCost*len(candidates)
	for _, k := range candidates {
		end := int64(offsets[k.code+1])
		from, upToEnd := int(max(int64(k.from), end-reach)), text[:end]
		for from < len(upToEnd) && !utf8.RuneStart(upToEnd[from]) && from > int(offsets[k.code]) {
			from--
		}
		last, at := a.follow(a.start, upToEnd, from)
		if last >= firstState && at < len(upToEnd) {
			var err error
			if last, at, err = a.run(last, upToEnd, at); err != nil {
				return err
			}
		}
		c.accepted[(k.code-base)/64] |= uint64(count(a.accepts(last))) << (k.code % 64)
		cost += at - from
	}
	c.cost += cost
	return nil
}
