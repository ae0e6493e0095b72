package wildcard

import (
	"math"
	"math/bits"
	"strings"
)

// leapTerms is the fewest terms for which one decision is cheaper than a batch.
const leapTerms = 32

// leap goes from hit to hit for as long as each lies in a prefix that many terms share, and that
// settles the answer for them all. It returns the first code of c that it leaves undecided.
func (s *search) leap(c *chunk, mask []uint64, hits int) (code int, err error) {
	if hits < leapTerms || !s.uses(prefixLeap) {
		return c.lo, nil
	}
	for code = c.lo; ; {
		var hit uint32
		if code, hit = s.nextHit(c, code, mask); code == c.hi {
			return code, nil
		}
		term, far := s.dict.Term(code), min(code+leapTerms, c.hi)
		if !strings.HasPrefix(s.dict.Term(far-1), term[:hit-s.dict.Offsets[code]+1]) {
			return code, nil
		}
		verdict, depth, err := s.matcher.judge(term)
		c.cost += searchCost + termCost + stepCost*depth
		if err != nil || depth > len(term) || !strings.HasPrefix(s.dict.Term(far-1), term[:depth]) {
			return code, err
		}
		end := c.hi
		if !strings.HasPrefix(s.dict.Term(end-1), term[:depth]) {
			end = s.endOfPrefix(term[:depth], far, end)
		}
		if verdict == matched {
			c.acceptRange(code, end)
		}
		code = end
	}
}

// nextHit returns the first term of c, from code on, in which a hit starts, or c.hi, and the hit's offset.
func (s *search) nextHit(c *chunk, code int, mask []uint64) (_ int, hit uint32) {
	origin := s.origin(c)
	from := s.dict.Offsets[code] - origin
	for w, heeded := from/64, uint64(math.MaxUint64)<<(from%64); int(w) < len(mask); w, heeded = w+1, math.MaxUint64 {
		if word := mask[w] & heeded; word != 0 {
			hit = origin + 64*w + uint32(bits.TrailingZeros64(word))
			for s.dict.Offsets[code+1] <= hit {
				code++
			}
			return code, hit
		}
	}
	return c.hi, 0
}
