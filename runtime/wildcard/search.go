package wildcard

import (
	"math"
	"math/bits"
	"slices"
	"sort"
	"strings"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/simd"
)

// A dictionary is searched in chunks that stay in the cache. Between
// them come the checks on limits and cancellation, and the choice of strategy.
const (
	chunkTerms = 1024
	chunkBytes = 32 << 10
)

// search is one pass of a Matcher over a dictionary.
type search struct {
	matcher *Matcher
	pattern *Pattern
	session *Session
	dict    *column.Dictionary
	plan    plan
	// The accepted codes lie in the words from firstWord up to endWord.
	firstWord, endWord int
	// hadHits means that the latest vector search found some.
	hadHits bool
}

// chunk is the codes from lo to hi, and what became of them.
type chunk struct {
	lo, hi int
	by     strategy
	// foreign is the chunk's text from its first byte that is not ASCII, once trimmed.
	foreign string
	trimmed bool
	// accepted has a bit for each code from lo.
	accepted [chunkTerms / 64]uint64
	// examined is the bytes to charge for, and cost the time taken, roughly in cycles.
	examined, cost int
}

// unite adds the bits of part to set, from the position at on. Those that fall past its end must be zero.
func unite(set, part []uint64, at int) {
	shift, carry := uint(at)%64, uint64(0)
	set = set[at/64:]
	for w, word := range part[:min(len(part), len(set))] {
		set[w] |= word<<shift | carry
		carry = word >> (64 - shift)
	}
	if carry != 0 {
		set[len(part)] |= carry
	}
}

func (s *search) uses(which shortcut) bool { return s.session.disabled&which == 0 }

func (s *search) text(lo, hi int) string { return s.dict.Text[s.dict.Offsets[lo]:s.dict.Offsets[hi]] }

// foreign returns the text of c from its first byte that is not ASCII.
func (s *search) foreign(c *chunk) string {
	if !c.trimmed {
		c.foreign, c.trimmed = simd.TrimASCII(s.text(c.lo, c.hi)), true
	}
	return c.foreign
}

// narrow returns the range of codes that start with the pattern's prefix, or equal an exact one.
func (s *search) narrow() (lo, hi int, err error) {
	prefix, n := s.pattern.prefix, s.dict.Len()
	if err := s.session.spend(int64(len(prefix) * bits.Len(uint(n)))); err != nil {
		return 0, 0, err
	}
	if !s.uses(prefixRange) {
		return 0, n, nil
	}
	if prefix == "" && !s.pattern.exact {
		lo, hi = s.betweenSpellings()
		return lo, hi, nil
	}
	lo, found := s.dict.Search(prefix)
	switch {
	case !s.pattern.exact:
		return lo, s.endOfPrefix(prefix, lo, n), nil
	case found:
		return lo, lo + 1, nil
	default:
		return lo, lo, nil
	}
}

// betweenSpellings returns the codes from the least to the greatest spelling of
// the pattern's first scalar: all codes, if that is not a literal.
func (s *search) betweenSpellings() (lo, hi int) {
	p := s.pattern
	if p.loops.has(0) || p.singles.has(0) {
		return 0, s.dict.Len()
	}
	greatest := p.tokens[0]
	for r := range p.spellings(greatest) {
		greatest = max(greatest, r)
	}
	lo, _ = s.dict.Search(string(p.tokens[0]))
	hi, _ = s.dict.Search(string(greatest) + "\xff")
	return lo, hi
}

// endOfPrefix returns the first code from lo to hi whose term lacks prefix, in
// time that grows with the logarithm of its distance.
func (s *search) endOfPrefix(prefix string, lo, hi int) int {
	step := 16
	for ; lo+step < hi && strings.HasPrefix(s.dict.Term(lo+step), prefix); step *= 4 {
		lo += step
	}
	return lo + sort.Search(min(step, hi-lo), func(i int) bool { return !strings.HasPrefix(s.dict.Term(lo+i), prefix) })
}

// scan searches the codes from lo to hi. It stops early once it has more terms than the limit.
func (s *search) scan(lo, hi int, accepted []uint64) (count int, err error) {
	var scratch batch
	s.plan = s.newPlan()
	free := s.pattern.free()
	for lo < hi && (free || int64(count) <= s.session.limits.Terms) {
		c := chunk{lo: lo, hi: min(hi, lo+chunkTerms)}
		for c.hi-lo > 1 && len(s.text(lo, c.hi)) > chunkBytes {
			c.hi = lo + (c.hi-lo)/2
		}
		var rival float32
		if c.by, rival = s.plan.choose(); c.by != byWalk && s.sharesDeadPrefix(&c) {
			c.by = byWalk
		}
		next, err := s.searchChunk(&c, walkLimits{hi, rival}, &scratch)
		if err != nil {
			return 0, err
		}
		s.plan.observe(c.by, float32(c.cost)/float32(next-lo))
		if found := s.vet(&c); found > 0 {
			if count == 0 {
				s.firstWord = lo / 64
			}
			count, s.endWord = count+found, (c.hi+63)/64
			unite(accepted, c.accepted[:], lo)
		}
		if free {
			c.examined = 0
		}
		if err := s.session.spend(int64(s.charge(&c))); err != nil {
			return 0, err
		}
		lo = next
	}
	return count, nil
}

// everyTerm is a mask of all the terms of a chunk.
var everyTerm = slices.Repeat([]uint64{math.MaxUint64}, chunkTerms/64)

// charge returns the bytes examined in c, but at most those that no term shares with the one
// before. A walk reads no others, and a faster strategy must not reach the work limit sooner.
func (s *search) charge(c *chunk) int {
	terms, size := c.hi-c.lo, len(s.text(c.lo, c.hi))
	// No walk competes with a bare search for a rare literal, which the count would slow by a twentieth.
	bare := s.pattern.loops.has(0) && s.pattern.asciiHints.shortest == 0 && c.cost <= size/bytesPerCycle+terms
	if bare || c.examined <= terms {
		return c.examined
	}
	unshared := size - int(simd.Sum(s.dict.Shared[c.lo:c.hi], everyTerm))
	return min(c.examined, max(unshared, terms))
}

// sharesDeadPrefix reports whether a walk is known to rule out all of c by its first term.
func (s *search) sharesDeadPrefix(c *chunk) bool {
	if s.pattern.loops.has(0) || !s.uses(prefixSkip) {
		return false
	}
	first, last, n := s.dict.Term(c.lo), s.dict.Term(c.hi-1), 0
	for n < min(len(first), len(last), maxShared) && first[n] == last[n] {
		n++
	}
	verdict, depth, err := s.matcher.judge(first[:n])
	return err != nil || verdict == dead && depth <= n // the walk meets the error again
}

// vet drops the accepted terms that the pattern does not admit, since the
// automaton may have read only part of them, and counts the rest.
func (s *search) vet(c *chunk) (count int) {
	count, text := simd.Count(c.accepted[:]), s.text(c.lo, c.hi)
	if count == 0 || s.dict.KnownUTF8() && s.pattern.admitsLines(text) {
		return count
	}
	c.examined = max(c.examined, len(text)*count/(c.hi-c.lo))
	for w, word := range c.accepted {
		for ; word != 0; word &= word - 1 {
			if !s.pattern.admits(s.dict.Term(c.lo + 64*w + bits.TrailingZeros64(word))) {
				c.accepted[w] &^= word & -word
				count--
			}
		}
	}
	return count
}
