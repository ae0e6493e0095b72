package wildcard

import (
	"math/bits"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

const entryBytes = 24

// ledger counts distinct accepted terms. Comparing terms costs more than finding
// them, so it only notes their codes until the count with repeats passes the limit.
type ledger struct {
	limit    int64
	budget   *ql.Budget
	reserved int64
	// seen has copies of the terms that have been compared.
	seen column.Interner
	// entries has the others: pending terms, from so many searches.
	entries           []entry
	room              int
	pending, searches int64
}

// entry is one word of a bitset of accepted codes.
type entry struct {
	dict  *column.Dictionary
	first int
	codes uint64
}

func (l *ledger) reserve(bytes int64) error {
	err := l.budget.Reserve(bytes)
	if err == nil {
		l.reserved += bytes
	}
	return err
}

func (l *ledger) exceeded() error {
	return ql.Errorf(ql.ResourceExhausted, "patterns accept more than the limit of %d distinct terms; raise ql.Limits.Terms (--max-terms)", l.limit)
}

// addCodes counts the terms of dict in accepted, whose first bit is the code first.
func (l *ledger) addCodes(dict *column.Dictionary, accepted []uint64, first int) error {
	l.searches++
	needed := len(l.entries)
	for _, codes := range accepted {
		needed += count(codes != 0)
	}
	if needed > l.room {
		room := max(needed, 2*l.room)
		if err := l.reserve(int64(room-l.room) * entryBytes); err != nil {
			return err
		}
		l.room, l.entries = room, slices.Grow(l.entries, room-len(l.entries))
	}
	for w, codes := range accepted {
		if codes != 0 {
			l.entries = append(l.entries, entry{dict, first + 64*w, codes})
			l.pending += int64(bits.OnesCount64(codes))
		}
	}
	return l.check()
}

func (l *ledger) addTerm(term string) error {
	if err := l.see(term); err != nil {
		return err
	}
	return l.check()
}

func (l *ledger) see(term string) error {
	hash := column.Hash(term)
	if _, known := l.seen.Find(term, hash); known {
		return nil
	}
	growth := l.seen.Growth(len(term))
	if growth == 0 {
		l.seen.Add(term, hash)
		return nil
	}
	if err := l.reserve(growth); err != nil {
		return err
	}
	before := l.seen.Bytes()
	l.seen.Add(term, hash)
	outgrown := before + growth - l.seen.Bytes()
	l.budget.Release(outgrown)
	l.reserved -= outgrown
	return nil
}

// bound is the number of distinct terms if no pending one is a repeat.
func (l *ledger) bound() int64 { return int64(l.seen.Len()) + l.pending }

func (l *ledger) check() error {
	if l.bound() <= l.limit {
		return nil
	}
	if err := l.settle(); err != nil {
		return err
	}
	if l.bound() > l.limit {
		return l.exceeded()
	}
	return nil
}

// settle makes bound exact.
func (l *ledger) settle() error {
	if l.seen.Len() == 0 && l.searches <= 1 {
		return nil // one dictionary repeats no term
	}
	return l.compare()
}

// compare moves the pending terms to seen.
func (l *ledger) compare() error {
	for len(l.entries) > 0 {
		for e := &l.entries[len(l.entries)-1]; e.codes != 0; e.codes &= e.codes - 1 {
			if err := l.see(e.dict.Term(e.first + bits.TrailingZeros64(e.codes))); err != nil {
				return err
			}
			l.pending--
		}
		l.entries[len(l.entries)-1] = entry{}
		l.entries = l.entries[:len(l.entries)-1]
	}
	return nil
}

func (l *ledger) distinct() int64 {
	_ = l.settle() // without the memory for it, the bound is the best answer
	return l.bound()
}

func (l *ledger) close() {
	l.budget.Release(l.reserved)
	if l.reserved > maxKeptBytes {
		*l = ledger{}
	}
	clear(l.entries)
	*l = ledger{entries: l.entries[:0]}
}
