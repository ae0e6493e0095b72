package wildcard

import "math"

// maxShared is the longest shared prefix that a dictionary records.
const maxShared = math.MaxUint8

// walk runs the automaton over the terms of c, each from the prefix that it shares
// with the one before. A prefix that decides the answer decides it for all terms
// that have it. walk returns the next code to search: a dead prefix may take that
// past the chunk, up to limit.
func (s *search) walk(c *chunk, limit int) (code int, err error) {
	s.matcher.mu.Lock()
	defer s.matcher.mu.Unlock()
	a, classes := &s.matcher.automaton, &s.pattern.classes
	if err := a.begin(); err != nil {
		return 0, err
	}
	// path[d] is the state after d bytes of the previous term, for d up to known.
	var path [maxShared + 1]state
	path[0] = a.start
	known, read, resumable := 0, 0, maxShared*count(s.uses(prefixResume))
	for code = c.lo; code < c.hi; {
		term, table := s.dict.Term(code), a.table
		depth := min(int(s.dict.Shared[code]), known)
		at, recorded := path[depth], term[:min(len(term), maxShared)]
		read -= depth
		for depth < len(recorded) && at >= firstState {
			next := table[at+state(classes[recorded[depth]])]
			if next == unbuilt {
				break
			}
			depth++
			at, path[uint8(depth)] = next, next
		}
		known = min(depth, resumable)
		if depth < len(term) && at >= firstState {
			restarts := a.restarts
			if at, depth, err = a.run(at, term, depth); err != nil {
				return 0, err
			}
			if a.restarts != restarts {
				known = 0
			}
		}
		read += depth
		c.cost += termCost
		end := code + 1
		switch {
		case at == dead:
			end = s.endOfRun(code, depth, limit)
		case at == matched:
			end = s.endOfRun(code, depth, c.hi)
			c.acceptRange(code, end)
		default:
			bit := uint(code - c.base())
			c.accepted[bit/64] |= uint64(count(a.accepts(at))) << (bit % 64)
		}
		code = end
	}
	c.cost += read
	c.examined = max(c.examined, read)
	return code, nil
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
