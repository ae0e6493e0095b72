package wildcard

import (
	"math"
	"math/bits"
	"slices"
)

const (
	// maxShared is the longest shared prefix that a dictionary records.
	maxShared = math.MaxUint8
	// stepGroup is how many steps of a term are taken together.
	stepGroup = 4
)

// walker runs the automaton over neighbouring terms, each from the prefix that it
// shares with the one before.
type walker struct {
	*search
	// path[d] is the state after d bytes of the previous term, for d up to known.
	path  [maxShared + 1]state
	known int
	read  int
}

// walk searches all of c or, given the hits of the needle, the terms that have one.
// A prefix that decides the answer decides it for all terms that have it. walk
// returns the next code to search: a dead prefix may take that past c, up to limit.
func (s *search) walk(c *chunk, limit int, hits []uint64) (code int, err error) {
	s.matcher.mu.Lock()
	defer s.matcher.mu.Unlock()
	a := &s.matcher.automaton
	if err := a.begin(); err != nil {
		return 0, err
	}
	w := walker{search: s}
	w.path[0] = a.start
	code = c.lo
	for last, depth := a.start, 0; code < c.hi; {
		if hits != nil {
			if code, w.known = s.nextWithHit(c, code, hits), 0; code == c.hi {
				break
			}
			c.cost += leapCost
		} else if last >= firstState && s.uses(prefixResume) {
			if code = w.glide(c, code); code == c.hi {
				break
			}
		}
		if last, depth, err = w.step(code); err != nil {
			return 0, err
		}
		end := code + 1
		switch last {
		case dead:
			end = s.endOfRun(code, depth, limit)
		case matched:
			end = s.endOfRun(code, depth, c.hi)
		}
		if a.accepts(last) {
			c.acceptRange(code, end)
		}
		c.cost += 2 * termCost
		code = end
	}
	c.cost += w.read
	c.examined = max(c.examined, w.read)
	return code, nil
}

// step runs one term, and returns its last state and the bytes that led there.
func (w *walker) step(code int) (at state, depth int, err error) {
	a, term := &w.matcher.automaton, w.dict.Term(code)
	from, table, classes := min(int(w.dict.Shared[code]), w.known), a.table, &w.pattern.classes
	for at, depth = w.path[from], from; depth < min(len(term), maxShared) && at >= firstState; {
		next := table[at+state(classes[term[depth]])]
		if next == unbuilt {
			break
		}
		depth++
		at, w.path[uint8(depth)] = next, next
	}
	w.known = depth * count(w.uses(prefixResume))
	if depth < len(term) && at >= firstState {
		restarts := a.restarts
		if at, depth, err = a.run(at, term, depth); a.restarts != restarts {
			w.known = 0
		}
	}
	w.read += depth - from
	return at, depth, err
}

// glide is step for as many terms from code as stay in ordinary states to their
// end, and returns the first that does not. It backs up into the shared prefix to
// make each term whole groups of steps: repeating a step costs less than a loop
// whose length the processor cannot predict.
func (w *walker) glide(c *chunk, code int) int {
	table, classes, offsets := w.matcher.automaton.table, &w.pattern.classes, w.dict.Offsets
	first, known, read := code, w.known, 0
	for _, shared := range w.dict.Shared[code:c.hi] {
		term := w.dict.Text[offsets[code]:offsets[code+1]]
		known = min(known, int(shared))
		depth := known - (known-len(term))&(stepGroup-1)
		if depth < 0 || len(term) > maxShared {
			break
		}
		at := w.path[uint8(depth)]
		for ; depth < len(term) && at >= firstState; depth += stepGroup {
			group, path := term[depth:depth+stepGroup], (*[stepGroup]state)(w.path[depth+1:])
			s0 := table[at+state(classes[group[0]])]
			s1 := table[s0+state(classes[group[1]])]
			s2 := table[s1+state(classes[group[2]])]
			at = table[s2+state(classes[group[3]])]
			path[0], path[1], path[2], path[3] = s0, s1, s2, at
		}
		if at < firstState {
			break
		}
		c.accepted[uint(code-c.base())/64] |= uint64(count(table[at-1] != 0)) << (uint(code) % 64)
		code, known, read = code+1, len(term), read+len(term)-known
	}
	w.known, w.read = known, w.read+read
	c.cost += termCost * (code - first)
	return code
}

// nextWithHit returns the first term of c, from code on, in which a hit starts, or c.hi.
func (s *search) nextWithHit(c *chunk, code int, hits []uint64) int {
	origin := s.dict.Offsets[c.lo]
	from := s.dict.Offsets[code] - origin
	for w, heeded := from/64, uint64(math.MaxUint64)<<(from%64); int(w) < len(hits); w, heeded = w+1, math.MaxUint64 {
		if word := hits[w] & heeded; word != 0 {
			skipped, _ := slices.BinarySearch(s.dict.Offsets[code+1:c.hi], origin+64*w+uint32(bits.TrailingZeros64(word))+1)
			return code + skipped
		}
	}
	return c.hi
}

// endOfRun returns the first code after code, up to limit, whose term does not share its first depth bytes.
func (s *search) endOfRun(code, depth, limit int) int {
	// Reading this many shared lengths costs about as much as starting a binary search.
	const nearby = 64
	if !s.uses(prefixSkip) {
		return code + 1
	}
	near := min(code+nearby, limit)
	for i, shared := range s.dict.Shared[code+1 : near] {
		if int(shared) < depth {
			return code + 1 + i
		}
	}
	return s.endOfPrefix(s.dict.Term(code)[:depth], near, limit)
}

func (c *chunk) acceptRange(lo, hi int) {
	for at, end := uint(lo-c.base()), uint(hi-c.base()); at < end; at = at&^63 + 64 {
		c.accepted[at/64] |= math.MaxUint64 >> (64 - min(end-at, 64)) << (at % 64)
	}
}
