package wildcard

import (
	"sync"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

// Matcher runs one pattern for a [Session], until that is closed. It keeps its
// automaton from one dictionary to the next, and is safe for concurrent use.
type Matcher struct {
	// mu guards the automaton. Filters and UTF-8 checks run outside it.
	mu        sync.Mutex
	automaton automaton
	// compiled is the pattern, if Session.Like made it.
	compiled Pattern
}

// Match reports whether the pattern matches term.
func (m *Matcher) Match(term string) (bool, error) {
	p, session := m.automaton.pattern, m.automaton.session
	if p.free() {
		return p.admits(term), session.spend(0)
	}
	if err := session.spend(int64(len(term))); err != nil {
		return false, err
	}
	if ok, err := m.accepts(term); !ok || !p.admits(term) {
		return false, err
	}
	session.mu.Lock()
	defer session.mu.Unlock()
	err := session.terms.addTerm(term)
	return err == nil, err
}

func (m *Matcher) accepts(term string) (bool, error) {
	verdict, _, err := m.judge(term)
	return verdict == matched, err
}

// judge returns matched or dead, and how many bytes of term settled that: one more than
// it has, if its end did.
func (m *Matcher) judge(term string) (verdict state, depth int, err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	a := &m.automaton
	if err := a.begin(); err != nil {
		return dead, 0, err
	}
	if verdict, depth, err = a.run(a.start, term, 0); verdict >= firstState {
		return a.atEnd(verdict), depth + 1, err
	}
	return verdict, depth, err
}

// Search sets the bit of each matching code of dict in accepted, which must be
// zeroed and have a bit for each term, and returns how many it set. After an
// error accepted means nothing. dict must stay readable until [Session.Detach] or Close.
func (m *Matcher) Search(dict *column.Dictionary, accepted []uint64) (count int, err error) {
	if 64*len(accepted) < dict.Len() {
		return 0, ql.Errorf(ql.InvalidArgument, "a bitset of %d words is too short for %d terms", len(accepted), dict.Len())
	}
	s := search{matcher: m, pattern: m.automaton.pattern, session: m.automaton.session, dict: dict}
	lo, hi, err := s.narrow()
	switch {
	case err != nil || lo >= hi:
		return 0, err
	case s.pattern.exact && s.uses(prefixRange):
		positions(accepted).add(lo)
		count, s.firstWord, s.endWord = 1, lo/64, lo/64+1
	default:
		if count, err = s.scan(lo, hi, accepted); err != nil {
			return 0, err
		}
	}
	if count == 0 || s.pattern.free() {
		return count, nil
	}
	s.session.mu.Lock()
	defer s.session.mu.Unlock()
	if int64(count) > s.session.limits.Terms {
		return 0, s.session.terms.exceeded()
	}
	if err := s.session.terms.addCodes(dict, accepted[s.firstWord:s.endWord], 64*s.firstWord); err != nil {
		return 0, err
	}
	return count, nil
}
