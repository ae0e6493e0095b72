package wildcard

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/ql"
)

const (
	// unitBytes is how many dictionary bytes examined make one unit of work.
	unitBytes = 256
	// maxSessionBytes bounds all programs and automata of a Session.
	maxSessionBytes = 16 << 20
	// maxKeptBytes is the largest piece of scratch that outlives Close.
	maxKeptBytes = 512 << 10
)

// shortcut is an optimisation that tests turn off, to see that it changes no answer.
type shortcut uint8

const (
	prefixRange shortcut = 1 << iota
	prefixSkip
	prefixResume
	needleFilter
	shapeFilter
	asciiHints
	prefixLeap
	largeCache
)

// Session holds the matchers of one execution and the limits that they share.
// Call Reset before use and Close after; it may then be Reset again, and reuses
// its memory. The other methods, and those of its matchers, may run concurrently.
type Session struct {
	ctx      context.Context
	limits   ql.Limits
	budget   *ql.Budget
	disabled shortcut
	// spent is the work so far, in bytes examined.
	spent atomic.Int64
	// programs is the bytes reserved for patterns and automata.
	programs atomic.Int64

	mu sync.Mutex
	// matchers has those in use; spare ones lie beyond its length.
	matchers []*Matcher
	terms    ledger
}

// Reset starts an execution. It takes limits.Work and limits.Terms as they are,
// with no defaults, and charges memory to budget.
func (s *Session) Reset(ctx context.Context, limits ql.Limits, budget *ql.Budget) {
	s.Close()
	s.ctx, s.limits, s.budget = ctx, limits, budget
	s.restart()
}

// Rewind forgets the work and the terms so far, for an execution that starts its
// searches again. The matchers stay valid. Nothing else may run meanwhile.
func (s *Session) Rewind() {
	s.terms.close()
	s.restart()
}

func (s *Session) restart() {
	s.terms.limit, s.terms.budget = s.limits.Terms, s.budget
	s.spent.Store(0)
}

// Close releases all that was reserved, and every pattern and dictionary.
// The session's matchers must not be used after it.
func (s *Session) Close() {
	if s.budget == nil {
		return
	}
	for _, m := range s.matchers {
		if m.automaton.capacity > 0 && m.automaton.capacity*m.automaton.stateBytes() > maxKeptBytes {
			m.automaton = automaton{}
		}
		m.automaton.forget()
		m.compiled.forget()
	}
	s.terms.close()
	s.budget.Release(s.programs.Swap(0))
	s.ctx, s.budget, s.matchers = nil, nil, s.matchers[:0]
}

// Like compiles a pattern as [CompileLike] does, for this execution alone.
func (s *Session) Like(pattern, escape string, fold bool) (*Matcher, error) {
	if err := checkLikeLength(pattern); err != nil {
		return nil, err
	}
	m, err := s.newMatcher(len(pattern))
	if err != nil {
		return nil, err
	}
	if err := m.compiled.compile(pattern, escape, fold, &likeSyntax); err != nil {
		return nil, err
	}
	m.automaton.pattern = &m.compiled
	return m, nil
}

// Matcher returns a matcher for a pattern that is already compiled.
func (s *Session) Matcher(p *Pattern) (*Matcher, error) {
	m, err := s.newMatcher(cap(p.tokens))
	if err != nil {
		return nil, err
	}
	m.automaton.pattern = p
	return m, nil
}

func (s *Session) newMatcher(patternLength int) (*Matcher, error) {
	if err := s.reserveProgram(programBytes(patternLength)); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	n := len(s.matchers)
	if n < cap(s.matchers) && s.matchers[:n+1][n] != nil {
		s.matchers = s.matchers[:n+1]
	} else {
		s.matchers = append(s.matchers, new(Matcher))
	}
	s.matchers[n].automaton.session = s
	return s.matchers[n], nil
}

// Work returns the units of work spent since Reset.
func (s *Session) Work() int64 { return s.spent.Load() / unitBytes }

// Terms returns the number of distinct terms accepted. Call it while the dictionaries
// are readable, and only if the number is wanted: after several searches it must compare
// their terms. If the memory limit leaves no room for that, it may count a term twice.
func (s *Session) Terms() int64 {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terms.distinct()
}

// Detach lets go of the dictionaries searched so far, and keeps copies of their
// accepted terms for the count. Call it before one of them becomes unreadable.
func (s *Session) Detach() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terms.compare()
}

// spend counts bytes as examined, and fails if the execution must stop.
func (s *Session) spend(bytes int64) error {
	if s.spent.Add(bytes)/unitBytes > s.limits.Work {
		return ql.Errorf(ql.ResourceExhausted, "pattern search needs more than its work limit of %d units; raise ql.Limits.Work (--max-work)", s.limits.Work)
	}
	if err := s.ctx.Err(); err != nil {
		return ql.Errorf(ql.Canceled, "pattern search stopped: %w", err)
	}
	return nil
}

func (s *Session) reserveProgram(bytes int64) (err error) {
	if s.programs.Add(bytes) > maxSessionBytes {
		err = ql.Errorf(ql.ResourceExhausted, "the patterns and their automata need more than the fixed limit of 16 MiB; use fewer or shorter patterns")
	} else {
		err = s.budget.Reserve(bytes)
	}
	if err != nil {
		s.programs.Add(-bytes)
	}
	return err
}
