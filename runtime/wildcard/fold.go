package wildcard

import (
	"iter"
	"unicode/utf8"
)

// nextSpelling returns the scalar after r in the cycle of those that p takes as equal.
func (p *Pattern) nextSpelling(r rune) rune {
	if !p.fold {
		return r
	}
	if r < utf8.RuneSelf {
		return asciiFolds[r]
	}
	at := 0
	for n := len(otherFolds); n > 1; n -= n / 2 {
		if otherFolds[at+n/2].first <= r {
			at += n / 2
		}
	}
	switch run := otherFolds[at]; {
	case r < run.first || r > run.last:
		return r
	case run.delta == 0:
		return run.first + ((r - run.first) ^ 1)
	default:
		return r + run.delta
	}
}

// spellings yields r, then the other scalars that p takes as equal to it.
func (p *Pattern) spellings(r rune) iter.Seq[rune] {
	return func(yield func(rune) bool) {
		for next := r; yield(next); {
			if next = p.nextSpelling(next); next == r {
				return
			}
		}
	}
}

// canonical returns the least spelling of r, than which none is shorter in UTF-8.
func (p *Pattern) canonical(r rune) rune {
	least := r
	for other := range p.spellings(r) {
		least = min(least, other)
	}
	return least
}
