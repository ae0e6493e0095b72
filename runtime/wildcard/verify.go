package wildcard

import (
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/simd"
)

// strideBytes is how many steps a candidate takes before it is the next one's turn.
const strideBytes = 8

// run is a term that the automaton has read up to the offset at.
type run struct {
	at, end uint32
	state   state
	term    uint32
}

// verifyAtHits runs the automaton over the same number of bytes at each term's first hit,
// which is all that a true hit of a whole needle takes. It returns the terms not yet accepted.
func (s *search) verifyAtHits(c *chunk, h *hints, b *batch, terms []uint16) ([]uint16, error) {
	s.matcher.mu.Lock()
	defer s.matcher.mu.Unlock()
	a := &s.matcher.automaton
	if err := a.begin(); err != nil || len(terms) == 0 {
		return nil, err
	}
	text, width := s.dict.Text, int(h.shortest)
	// The transitions that the first hit builds are nearly always those that the others need.
	first := int(b.first[terms[0]])
	if _, _, err := a.run(a.start, text[:first+width], first); err != nil {
		return nil, err
	}
	c.cost += len(terms) * width * hitCost
	missed := terms[:0]
	for {
		if terms = terms[a.matchAtHits(text, &b.first, terms, width, s.ahead(c)):]; len(terms) == 0 {
			break
		}
		b.marks[terms[0]/64] &^= 1 << (terms[0] % 64)
		missed, terms = append(missed, terms[0]), terms[1:]
	}
	for w, word := range b.marks[:(c.hi-c.lo+63)/64] {
		c.accepted[w] |= word
	}
	return missed, nil
}

// matchAtHits takes terms through width bytes from their first hits, and returns how many
// are matched before one is not. Inlined, it would keep its variables on the stack.
//
//go:noinline
func (a *automaton) matchAtHits(text string, first *[chunkTerms]uint32, terms []uint16, width int, ahead string) int {
	table, classes := a.table, &a.pattern.classes
	// A single byte has the most hits, and an inner loop would double the work on each.
	if width == 1 {
		return simd.Steps(terms, first[:], text, classes, table[a.start:], matched, ahead)
	}
	for i, term := range terms {
		s, at := a.start, uint(first[term%chunkTerms])
		for end := at + uint(width); at < end; at++ {
			s = table[s+state(classes[text[at]])]
		}
		if s != matched {
			return i
		}
	}
	return len(terms)
}

// verify runs the automaton on each of terms, from the first byte at which a match could begin.
// from has an offset for each term of c, before which the needle is not found in it.
func (s *search) verify(c *chunk, h *hints, b *batch, terms []uint16, from []uint32) error {
	if len(terms) == 0 {
		return nil
	}
	s.matcher.mu.Lock()
	defer s.matcher.mu.Unlock()
	a, text := &s.matcher.automaton, s.dict.Text
	if err := a.begin(); err != nil {
		return err
	}
	for runs := s.startRuns(c, h, b, terms, from); len(runs) > 0; runs = stillOpen(runs) {
		c.cost += len(runs) * strideCost
		a.stepRuns(b, text, runs)
	}
	n := 0
	for _, term := range terms {
		verdict := b.states[term%chunkTerms]
		c.accepted[term%chunkTerms/64] |= uint64(count(verdict == matched)) << (term % 64)
		terms[n] = term
		n += count(verdict == unbuilt)
	}
	// Building may empty the automaton, so it waits until no run holds a state.
	for _, r := range s.startRuns(c, h, b, terms[:n], from) {
		last, _, err := a.run(r.state, text[:r.end], int(r.at))
		if err != nil {
			return err
		}
		c.accepted[r.term/64] |= uint64(count(a.accepts(last))) << (r.term % 64)
	}
	return nil
}

// startRuns starts each of terms at the last scalar before which all passes through the leading loop.
func (s *search) startRuns(c *chunk, h *hints, b *batch, terms []uint16, from []uint32) []run {
	text, offsets, start, runs := s.dict.Text, s.dict.Offsets[c.lo:], s.matcher.automaton.start, b.runs[:len(terms)]
	for i, term := range terms {
		first, end := offsets[term], offsets[term+1]
		at := uint32(max(int64(from[term])-h.lead, int64(end)-h.reach, int64(first)))
		for !utf8.RuneStart(text[at]) && at > first {
			at--
		}
		runs[i] = run{at, end, start, uint32(term)}
	}
	return runs
}

// stepRuns takes each run strideBytes further.
// It reads on past the end of a term, but keeps the state that it had there. The term's
// entry of states gets the verdict that it would have if it ended with this stride.
func (a *automaton) stepRuns(b *batch, text string, runs []run) {
	table, classes, end := a.table, &a.pattern.classes, state(a.pattern.classCount)
	var path [strideBytes]state
	anchored := !a.pattern.loops.has(0)
	for i := range runs {
		r := &runs[i]
		if int(r.at)+strideBytes > len(text) {
			b.states[r.term%chunkTerms], r.state = unbuilt, unbuilt // left to the careful run
			continue
		}
		next := text[r.at : int(r.at)+strideBytes]
		s := table[r.state+state(classes[next[0]])]
		path[0], s = s, table[s+state(classes[next[1]])]
		path[1], s = s, table[s+state(classes[next[2]])]
		path[2], s = s, table[s+state(classes[next[3]])]
		path[3] = s
		// A pattern that is anchored at the start is mostly settled by now.
		last := uint32(strideBytes/2 - 1)
		if !anchored || s >= firstState {
			s = table[s+state(classes[next[4]])]
			path[4], s = s, table[s+state(classes[next[5]])]
			path[5], s = s, table[s+state(classes[next[6]])]
			path[6], path[7], last = s, table[s+state(classes[next[7]])], strideBytes-1
		}
		s = path[min(r.end-r.at-1, last)]
		b.states[r.term%chunkTerms], r.state = table[s+end], s
	}
}

// stillOpen moves runs on by a stride, and keeps those that have more to read.
func stillOpen(runs []run) []run {
	n := 0
	for _, r := range runs {
		runs[n] = run{r.at + strideBytes, r.end, r.state, r.term}
		n += count(r.end-r.at > strideBytes) & count(r.state >= firstState)
	}
	return runs[:n]
}
