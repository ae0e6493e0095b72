package wildcard

import (
	"math/bits"
	"slices"

	"github.com/qlc/qlc/runtime/ql"
)

// state is the offset of a row of the table: a transition for each class of bytes,
// and then one for the end of the term, which leads to dead or matched.
type state = uint32

// The first three rows lead only to themselves, so a run may go on without looking where it is.
const (
	unbuilt    state = iota * (256 + 1) // a transition that no term has taken yet
	dead                                // nothing that follows can match
	matched                             // all that follows matches, if the pattern admits it
	firstState                          // the start, unless that is matched
)

const (
	// maxAutomatonBytes is 1 MiB less room for a LIKE program, so that a
	// statement's sixteen patterns always fit maxSessionBytes.
	maxAutomatonBytes = 1<<20 - 11<<10
	// minStates is the start, the current state and the next.
	minStates = 3
	// initialStates is enough for a short literal over ASCII terms.
	initialStates = 16
)

// automaton caches the configurations of a pattern that terms have led to, and the
// transitions between them. When it is full it starts again; the work limit bounds how often.
type automaton struct {
	pattern *Pattern
	session *Session
	start   state
	// table has a row for each state.
	table []state
	// keys holds each state's configuration, and scratch the one being worked out.
	keys, scratch []uint64
	// slots is a hash table of each state's index, plus one.
	slots           []uint32
	count, capacity int
	// restarts changes whenever the states, the start aside, lose their meaning.
	restarts int
}

func (a *automaton) stride() int { return a.pattern.classCount + 1 }
func (a *automaton) width() int  { return len(a.pattern.loops) + 1 }

func (a *automaton) key(index int) configuration { return a.keys[index*a.width():][:a.width()] }

// stateBytes counts a row, a key and up to four hash slots.
func (a *automaton) stateBytes() int { return 4*a.stride() + 8*a.width() + 16 }

func (a *automaton) accepts(s state) bool {
	return s == matched || s >= firstState && a.atEnd(s) == matched
}

// atEnd returns where the end of the term leads from s.
func (a *automaton) atEnd(s state) state { return a.table[int(s)+a.pattern.classCount] }

// begin builds the start, unless it is there.
func (a *automaton) begin() (err error) {
	if a.start == unbuilt {
		a.scratch = zeroed(a.scratch, a.width())
		configuration(a.scratch).reached().add(0)
		a.start, err = a.intern(a.scratch)
	}
	return err
}

// follow reads text from at, until the answer is known or a transition is unbuilt.
func (a *automaton) follow(s state, text string, at int) (state, int) {
	table, classes := a.table, &a.pattern.classes
	for ; at < len(text) && s >= firstState; at++ {
		next := table[s+state(classes[text[at]])]
		if next == unbuilt {
			break
		}
		s = next
	}
	return s, at
}

// run is follow, but builds the transitions that it needs.
func (a *automaton) run(s state, text string, at int) (_ state, _ int, err error) {
	for {
		if s, at = a.follow(s, text, at); at == len(text) || s < firstState {
			return s, at, nil
		}
		if s, err = a.build(s, text[at]); err != nil {
			return dead, at, err
		}
		at++
	}
}

// build works out and records where b leads from a state.
func (a *automaton) build(from state, b byte) (to state, err error) {
	if err := a.session.spend(unitBytes); err != nil {
		return dead, err
	}
	to, restarts := dead, a.restarts
	if a.pattern.advance(a.scratch, a.key(int(from-firstState)/a.stride()), b) {
		if to, err = a.intern(a.scratch); err != nil {
			return dead, err
		}
	}
	if a.restarts == restarts {
		a.table[from+state(a.pattern.classes[b])] = to
	}
	return to, nil
}

// intern returns the state of c, adding it if it is new.
func (a *automaton) intern(c configuration) (state, error) {
	if a.pattern.acceptsAll(c) {
		return matched, nil
	}
	if a.count > 0 {
		if known := *a.slot(c); known != 0 {
			return a.stateAt(int(known - 1)), nil
		}
	}
	if err := a.session.spend(unitBytes); err != nil {
		return unbuilt, err
	}
	if a.count == a.capacity {
		if err := a.makeRoom(); err != nil {
			return unbuilt, err
		}
	}
	s := a.stateAt(a.count)
	copy(a.key(a.count), c)
	a.count++
	*a.slot(c) = uint32(a.count)
	a.table[int(s)+a.pattern.classCount] = dead
	if a.pattern.accepts(c) {
		a.table[int(s)+a.pattern.classCount] = matched
	}
	return s, nil
}

func (a *automaton) stateAt(index int) state { return firstState + state(index*a.stride()) }

// slot returns the entry of the hash table that has c, or the empty one where it belongs.
func (a *automaton) slot(c configuration) *uint32 {
	var hash uint64
	for _, word := range c {
		high, low := bits.Mul64(hash^word, 0x9e3779b97f4a7c15)
		hash = high ^ low
	}
	for at := hash * 0x9e3779b97f4a7c15 >> 32; ; at++ {
		slot := &a.slots[at&uint64(len(a.slots)-1)]
		if *slot == 0 || slices.Equal(c, a.key(int(*slot-1))) {
			return slot
		}
	}
}

// makeRoom grows the cache or, at its limit, empties it of all but the start.
func (a *automaton) makeRoom() error {
	most := maxAutomatonBytes / a.stateBytes()
	if most < minStates {
		return ql.Errorf(ql.ResourceExhausted, "a pattern of %d characters needs more than the fixed limit of 1 MiB for its automaton; shorten it", len(a.pattern.tokens))
	}
	if a.session.disabled&largeCache != 0 {
		most = minStates
	}
	if a.capacity == most {
		a.count = 1
		a.restarts++
		clear(a.table[firstState:])
	} else {
		capacity := min(max(4*a.capacity, initialStates), most)
		if err := a.session.reserveProgram(int64((capacity - a.capacity) * a.stateBytes())); err != nil {
			return err
		}
		a.capacity = capacity
		a.table, a.keys = extended(a.table, int(a.stateAt(capacity))), extended(a.keys, capacity*a.width())
		for class := range state(a.stride()) {
			a.table[dead+class], a.table[matched+class] = dead, matched
		}
	}
	a.slots = zeroed(a.slots, 1<<bits.Len(uint(2*a.capacity-1)))
	for index := range a.count {
		*a.slot(a.key(index)) = uint32(index + 1)
	}
	return nil
}

// extended returns s with zeros added up to length n, in its own memory if they fit.
func extended[E any](s []E, n int) []E {
	if n > cap(s) {
		return append(make([]E, 0, n), s...)[:n]
	}
	clear(s[len(s):n])
	return s[:n]
}

// forget erases the automaton and keeps its memory.
func (a *automaton) forget() {
	*a = automaton{table: a.table[:0], keys: a.keys[:0], scratch: a.scratch[:0], slots: a.slots[:0]}
}
