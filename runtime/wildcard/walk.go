package wildcard

import (
	"math"
	"math/bits"

	"github.com/qlc/qlc/runtime/simd"
)

const (
	// maxShared is the longest shared prefix that a dictionary records.
	maxShared = math.MaxUint8
	// stepGroup is how many steps of a term are taken together.
	stepGroup = 4
	// patience is how many times the cost of another strategy a walk may spend on a chunk.
	patience = 1.5
)

// walker runs the automaton over neighbouring terms, each from the prefix that it
// shares with the one before.
type walker struct {
	*search
	// path[d] is the state after d bytes of the previous term, for d up to known.
	path  [maxShared + 1 + stepGroup]state
	known int
	read  int
}

// walkLimits say how far a walk may go.
type walkLimits struct {
	// end is the code after the last that the search needs.
	end int
	// rival is what a term is expected to cost by the next best strategy.
	rival float32
}

// walk runs the automaton over the terms of c.
// A prefix that decides the answer decides it for all terms that have it. walk
// returns the next code to search: a dead prefix may take that past c, and
// a walk that has cost too much stops short of its end.
func (s *search) walk(c *chunk, b *batch, limits walkLimits) (code int, err error) {
	s.matcher.mu.Lock()
	defer s.matcher.mu.Unlock()
	a := &s.matcher.automaton
	if err := a.begin(); err != nil {
		return 0, err
	}
	w := walker{search: s}
	w.path[0] = a.start
	code = c.lo
	allowed := patience * limits.rival * float32(c.hi-c.lo)
	for last, depth := a.start, 0; code < c.hi; {
		if code > c.lo && float32(c.cost) > allowed {
			c.stopAt(code)
			break
		}
		if last >= firstState && s.uses(prefixResume) {
			if code = w.glide(c, b, code); code == c.hi {
				break
			}
		}
		if last, depth, err = w.step(c, code); err != nil {
			return 0, err
		}
		end := code + 1
		switch last {
		case dead:
			end = s.endOfRun(code, w.deadFrom(depth), limits.end)
		case matched:
			end = s.endOfRun(code, depth, c.hi)
		}
		if a.accepts(last) {
			c.acceptRange(code, end)
		}
		c.cost += termCost
		code = end
	}
	c.examined = max(c.examined, w.read)
	return code, nil
}

// step runs one term, and returns its last state and the bytes that led there.
func (w *walker) step(c *chunk, code int) (at state, depth int, err error) {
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
	c.cost += stepCost * (depth - from)
	return at, depth, err
}

// deadFrom returns how much of a prefix that is dead at depth rules out the later terms that have it.
// Without a loop, nothing can follow a match.
func (w *walker) deadFrom(depth int) int {
	fixed := w.pattern.hints.longest < unbounded
	return depth - count(fixed && 0 < depth && depth-1 <= w.known && w.matcher.automaton.accepts(w.path[depth-1]))
}

// glide is step for as many terms from code as have no settled prefix in common with
// the one before, and returns the first that has. It backs up into the shared prefix to
// make each term whole groups of steps: repeating a step costs less than a loop
// whose length the processor cannot predict.
func (w *walker) glide(c *chunk, b *batch, code int) int {
	read := w.read
	done := w.glideOver(b.states[:c.hi-code], w.dict.Offsets[code:], w.dict.Shared[code:])
	if done > 0 {
		simd.Range(b.marks[:], b.states[:done], matched, 0)
		unite(c.accepted[:], b.marks[:(done+63)/64], code-c.lo)
	}
	c.cost += glideCost*done + groupCost*(w.read-read)/stepGroup
	return code + done
}

// glideOver is the loop of glide, kept apart so that its variables fit the registers.
func (w *walker) glideOver(verdicts []state, offsets []uint32, shared []uint8) (done int) {
	table, classes, text, known := w.matcher.automaton.table, &w.pattern.classes, w.dict.Text, w.known
	shared = shared[:len(verdicts)]
	ends, endings := offsets[1:][:len(verdicts)], state(w.pattern.classCount)
	for start := int(offsets[0]); done < len(verdicts); done++ {
		end := int(ends[done])
		length := end - start
		known = min(known, int(shared[done]))
		depth := known - (known-length)&(stepGroup-1)
		at := w.path[uint8(depth)]
		if uint(depth|length) > maxShared || at < firstState {
			break
		}
		w.read -= depth
		for ; depth < length && at >= firstState; depth += stepGroup {
			group, path := text[start+depth:start+depth+stepGroup], (*[stepGroup]state)(w.path[uint8(depth):][1:])
			at = table[at+state(classes[group[0]])]
			path[0] = at
			at = table[at+state(classes[group[1]])]
			path[1] = at
			at = table[at+state(classes[group[2]])]
			path[2] = at
			at = table[at+state(classes[group[3]])]
			path[3] = at
		}
		w.read += depth
		if at == unbuilt {
			break
		}
		verdicts[done], known, start = table[at+endings], depth, end
	}
	w.known = known
	return done
}

// endOfRun returns the first code after code, up to limit, whose term does not share its first depth bytes.
func (s *search) endOfRun(code, depth, limit int) int {
	// Most runs end within a few terms. Past a chunk of them, a binary search is the cheapest.
	const few = 8
	if !s.uses(prefixSkip) || depth > maxShared {
		return code + 1
	}
	at := code + 1
	for near := min(at+few, limit); at < near; at++ {
		if int(s.dict.Shared[at]) < depth {
			return at
		}
	}
	var ends [chunkTerms / 64]uint64
	for block := 64; at < limit && block <= chunkTerms && depth > 0; at, block = at+block, 4*block {
		simd.Range(ends[:], s.dict.Shared[at:min(at+block, limit)], 0, uint8(depth-1))
		for w, word := range ends[:block/64] {
			if word != 0 {
				return at + 64*w + bits.TrailingZeros64(word)
			}
		}
	}
	return s.endOfPrefix(s.dict.Term(code)[:depth], min(at, limit), limit)
}

// stopAt leaves the codes from hi to the next chunk, which is charged for them.
func (c *chunk) stopAt(hi int) {
	c.hi, c.trimmed, c.examined = hi, false, c.examined*(hi-c.lo)/(c.hi-c.lo)
}

func (c *chunk) acceptRange(lo, hi int) {
	for at, end := uint(lo-c.lo), uint(hi-c.lo); at < end; at = at&^63 + 64 {
		c.accepted[at/64] |= math.MaxUint64 >> (64 - min(end-at, 64)) << (at % 64)
	}
}
