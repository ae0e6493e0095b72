package wildcard

import (
	"math"
	"math/bits"

	"github.com/qlc/qlc/runtime/simd"
)

// followShapes decides the terms of c by their shapes, and returns the next code to search.
func (s *search) followShapes(c *chunk, h *hints, b *batch, limits walkLimits) (next int, err error) {
	terms := s.wellEnded(c, h, s.wellShaped(c, h, b))
	// Where many long terms fit, a walk saves reading the prefixes that they share.
	strides := int64(len(terms)) * (min(h.shortest, h.reach) / strideBytes)
	if each := float32(strides*strideCost) / float32(c.hi-c.lo); each > 2*(glideCost+groupCost) {
		c.by = byWalk
		return s.walk(c, b, walkLimits{limits.end, each})
	}
	return c.hi, s.verify(c, h, b, terms, s.dict.Offsets[c.lo:])
}

// wellShaped lists the terms whose first bytes and length fit the pattern, in scalars too if that is fixed.
func (s *search) wellShaped(c *chunk, h *hints, b *batch) []uint16 {
	offsets := s.dict.Offsets[c.lo : c.hi+1]
	c.cost += (c.hi - c.lo) / 2
	simd.Lengths(b.marks[:], offsets, uint32(h.shortest), uint32(min(h.longest, math.MaxUint32)-h.shortest))
	terms, text := s.wellBegun(c, b), s.text(c.lo, c.hi)
	if h.longest == h.shortest || h.longest >= unbounded || len(terms)*strideCost < len(text)/bytesPerCycle {
		return terms
	}
	c.cost += len(terms) * testCost
	continuation := simd.Probe{Value: 0x80, Ignore: 0x3f}
	s.find(c, b, &simd.Needle{continuation, continuation, continuation, continuation})
	origin, scalars, n := s.origin(c), len(s.pattern.tokens), 0
	for _, term := range terms {
		start := offsets[term]
		length := offsets[term+1] - start
		continuations := bits.OnesCount64(simd.BitsFrom(b.hits[:], start-origin) & (1<<length - 1))
		terms[n] = term
		n += count(int(length)-continuations == scalars) | count(length > 64)
	}
	return terms[:n]
}

// wellBegun lists the marked terms whose first bytes fit the pattern, or are not ASCII and so might.
func (s *search) wellBegun(c *chunk, b *batch) []uint16 {
	mask := s.pattern.asciiHints.headMask
	if mask == 0 || !s.uses(asciiHints) {
		return b.marked(c)
	}
	// A term that shares those bytes with the one before fares as that does.
	var leaders, passed [len(b.marks)]uint64
	simd.Range(leaders[:], s.dict.Shared[c.lo:c.hi], 0, uint8(bits.Len64(mask)-1)/8)
	leaders[0] |= 1
	words := (c.hi - c.lo + 63) / 64
	if simd.Count(leaders[:words]) >= simd.Count(b.marks[:words]) {
		return s.testHeads(c, b.marked(c))
	}
	for _, term := range s.testHeads(c, b.terms[:simd.Indexes(b.terms[:], leaders[:words], 0)]) {
		passed[term/64] |= 1 << (term % 64)
	}
	c.cost += (c.hi - c.lo) / 2
	// A one added after a leader carries through its followers.
	var last, carry uint64
	for w, word := range passed[:words] {
		var sum uint64
		sum, carry = bits.Add64(^leaders[w], word<<1|last>>63, carry)
		b.marks[w] &= word | ^(sum | leaders[w])
		last = word
	}
	return b.marked(c)
}

func (s *search) testHeads(c *chunk, terms []uint16) []uint16 {
	mask, value := s.pattern.asciiHints.headMask, s.pattern.asciiHints.headValue
	c.cost += len(terms) * testCost
	foreign := uint64(0x8080808080808080) >> (bits.LeadingZeros64(mask) &^ 7)
	// The dictionary's last terms may not have eight bytes left to read, and are kept untested.
	starts, tested := s.dict.Offsets[c.lo:], len(terms)
	for tested > 0 && int(starts[terms[tested-1]])+8 > len(s.dict.Text) {
		tested--
	}
	kept := keepHeads(terms[:tested], starts, s.dict.Text, mask, value, foreign)
	return append(terms[:kept], terms[tested:]...)
}

// keepHeads is the loop of testHeads, kept apart so that its variables fit the registers.
//
//go:noinline
func keepHeads(terms []uint16, starts []uint32, text string, mask, value, foreign uint64) (kept int) {
	for _, term := range terms {
		head := simd.Load64(text, int(starts[term]))
		differs := (head ^ value) & mask
		if head&foreign != 0 {
			differs = 0
		}
		terms[kept] = term
		kept += count(differs == 0)
	}
	return kept
}

// wellEnded keeps the terms whose last bytes fit the pattern.
func (s *search) wellEnded(c *chunk, h *hints, terms []uint16) []uint16 {
	if h.tailMask == 0 {
		return terms
	}
	c.cost += len(terms) * testCost
	text, ends, mask, value, n := s.dict.Text, s.dict.Offsets[c.lo+1:], h.tailMask, h.tailValue, 0
	for _, term := range terms {
		fits := 1
		if end := int(ends[term]); end >= 8 {
			fits = count((simd.Load64(text, end-8)^value)&mask == 0)
		}
		terms[n] = term
		n += fits
	}
	return terms[:n]
}
