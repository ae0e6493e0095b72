package kernel

import (
	"math"
	"sort"
	"sync"
)

// share is the rows that a worker has yet to scan, counted through all the execution's parts.
type share struct {
	mu     sync.Mutex
	lo, hi int
	// beyond counts the rows of the later shares, if the same worker will scan them in turn.
	beyond int
}

// partAt returns the position of the part that holds a row, counted as in a share.
func (x *execution) partAt(row int) int {
	return sort.Search(len(x.parts), func(i int) bool { return x.parts[i].start > row }) - 1
}

// take removes the next morsel from the worker's share, or all that it has of a part that
// needs no scan. rest is what the share has left of that part.
func (w *worker) take() (next, rest span) {
	s := &w.share
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lo == s.hi {
		return next, rest
	}
	row := s.lo
	if w.rows.reverse {
		row = s.hi - 1
	}
	p := w.x.parts[w.x.partAt(row)]
	next = span{p, p.lo + max(0, s.lo-p.start), min(p.hi, p.lo+s.hi-p.start)}
	if p.serial != w.pruned && !w.rows.outranks(next) {
		next, rest = next.cut(w.rows.reverse)
	}
	if w.rowsLeft = s.hi - s.lo + s.beyond; w.rows.reverse {
		s.hi -= next.rows()
	} else {
		s.lo += next.rows()
	}
	return next, rest
}

// scan runs the query over the worker's share, and then over what it can steal.
func (w *worker) scan() {
	w.firstTime, w.lastTime = math.MaxInt64, math.MinInt64
	w.rows.joinPact()
	for more := true; more; more = w.proceed() && w.steal() {
		w.coverShare()
		for next, rest := w.take(); next.part != nil && w.err == nil; next, rest = w.take() {
			w.scanMorsel(next, rest.rows())
		}
	}
	w.freeScanMemory()
	w.rows.leavePact()
	if w.err != nil {
		// The index may have slots for which there was no room in the states.
		return
	}
	if w.groups.settleTally(); len(w.x.workers) > 1 {
		w.rows.shed()
	}
}

// coverShare widens the worker's bounds on time to those of its share.
func (w *worker) coverShare() {
	s := &w.share
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lo < s.hi {
		parts := w.x.parts
		// Collections merge far faster if all threads give a time bucket the same slot.
		if !w.groups.hasCollection() {
			parts = parts[w.x.partAt(s.lo) : w.x.partAt(s.hi+s.beyond-1)+1]
		}
		for _, p := range parts {
			w.firstTime, w.lastTime = min(w.firstTime, p.firstTime), max(w.lastTime, p.lastTime)
		}
	}
}

// sharesFreely reports whether the result is the same whichever thread scans a row.
// Otherwise the shares stay fixed, so that a call always adds its floats in one order.
func (x *execution) sharesFreely() bool { return x.plan.Grouped && !x.sumsFloats }

// steal takes the later half of the largest other share, and reports whether there was one worth taking.
func (w *worker) steal() bool {
	const leastRows = morselRows / 4
	if len(w.x.workers) == 1 || !w.x.sharesFreely() {
		return false
	}
	var victim *share
	most := leastRows
	for _, other := range w.x.workers {
		other.share.mu.Lock()
		if rows := other.share.hi - other.share.lo; rows >= most {
			victim, most = &other.share, rows
		}
		other.share.mu.Unlock()
	}
	if victim == nil {
		return false
	}
	victim.mu.Lock()
	lo, hi := (victim.lo+victim.hi)/2, victim.hi
	victim.hi = lo
	victim.mu.Unlock()
	w.share.mu.Lock()
	w.share.lo, w.share.hi = lo, hi
	w.share.mu.Unlock()
	return true
}

// scanAhead scans for a page in time order alone, as long as that is likely to fill it
// soon. It returns the rows that can still reach the page.
func (w *worker) scanAhead(rows int) (lo, hi int) {
	const soon = 4
	s, r := &w.share, &w.rows
	s.lo, s.hi, s.beyond = 0, rows, 0
	var next, rest span
	for scanned := 0; w.err == nil && !r.hasCutoff && s.lo < s.hi; scanned += next.rows() {
		if float64(scanned)/float64(r.rows+1)*float64(r.wanted) > float64(rows/soon) {
			break
		}
		next, rest = w.take()
		w.scanMorsel(next, rest.rows())
		if r.rows >= r.wanted && !r.hasCutoff && w.err == nil {
			r.trim()
		}
	}
	for s.lo < s.hi {
		lo, hi = s.lo, s.hi
		if next, _ = w.take(); !w.rows.outranks(next) {
			return lo, hi
		}
		next.part.leave(&w.x.budget, next.rows())
	}
	return 0, 0
}
