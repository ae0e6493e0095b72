package kernel

import (
	"cmp"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/ql"
)

// rowsPerThread is the least work that repays starting a goroutine and merging its result.
const rowsPerThread = morselRows

// threadsFor returns how many threads a step over so many rows should have.
func (x *execution) threadsFor(rows int) int {
	if x.inTurn {
		return 1
	}
	return x.sharesFor(rows)
}

func (x *execution) sharesFor(rows int) int {
	if rows < 2*rowsPerThread {
		return 1
	}
	if x.threads <= 0 {
		return min(runtime.GOMAXPROCS(0), rows/rowsPerThread)
	}
	return min(x.threads, rows/rowsPerThread)
}

// openParts replaces x.parts with the parts of segments that may hold a passing
// row, in order of their first time, and counts their rows.
func (x *execution) openParts(segments []ql.Segment) (rows int, err error) {
	x.closeParts()
	x.stats.Segments += int64(len(segments))
	for _, segment := range segments {
		n := len(x.parts)
		if x.parts = resized(x.parts, n+1); x.parts[n] == nil {
			x.parts[n] = new(part)
		}
		p := x.parts[n]
		live, err := p.open(x, segment)
		if err != nil {
			return 0, err
		}
		if live {
			continue
		}
		p.close(&x.budget)
		x.parts = x.parts[:n]
		x.stats.SegmentsPruned++
	}
	slices.SortStableFunc(x.parts, func(a, b *part) int { return cmp.Compare(a.firstTime, b.firstTime) })
	for _, p := range x.parts {
		p.start, rows = rows, rows+p.hi-p.lo
	}
	return rows, nil
}

func (x *execution) closeParts() {
	for _, p := range x.parts {
		p.close(&x.budget)
	}
	x.parts = x.parts[:0]
}

// scanSegments gives each thread an equal share of the rows.
func (x *execution) scanSegments(segments []ql.Segment, how mode) error {
	rows, err := x.openParts(segments)
	if err != nil || rows == 0 {
		return err
	}
	if hopeless, err := x.havingKeepsNothing(rows, how); hopeless || err != nil {
		x.stats.SegmentsPruned += int64(len(x.parts))
		return err
	}
	lo, hi := 0, rows
	if x.threadsFor(rows) > 1 && x.workers[0].rows.mayStopEarly() {
		lo, hi = x.workers[0].scanAhead(rows)
	}
	if x.shares = x.sharesFor(hi - lo); x.inTurn {
		return x.scanInTurn(lo, hi)
	}
	for len(x.workers) < x.shares {
		x.addWorker()
	}
	if err := x.shareCoding(); err != nil {
		return err
	}
	for i, w := range x.workers {
		x.assignShare(w, i, lo, hi)
	}
	if x.shares == 1 {
		x.workers[0].scanGuarded()
		return x.workers[0].err
	}
	return crew.Run(x.shares, x.shares, func(i int) error {
		if x.workers[i].scanGuarded(); errors.Is(x.workers[i].err, errAbandoned) {
			return nil
		}
		return x.workers[i].err
	})
}

// assignShare gives w share i of the rows from lo up to hi, which is empty if there are not so many.
func (x *execution) assignShare(w *worker, i, lo, hi int) {
	from, to := crew.Part(i, x.shares, hi-lo)
	w.share.lo, w.share.hi = min(lo+from, hi), min(lo+to, hi)
}

// scanInTurn merges each share before it scans the next, and so holds the groups of only two.
func (x *execution) scanInTurn(lo, hi int) error {
	for i := range x.shares {
		w := x.workers[0]
		if i > 0 {
			w = x.addWorker()
		}
		if err := x.shareCoding(); err != nil {
			return err
		}
		x.assignShare(w, i, lo, hi)
		if w.scanGuarded(); w.err != nil {
			return w.err
		}
		if err := x.mergeWorkers(i == x.shares-1); err != nil {
			return err
		}
	}
	return nil
}

// scanGuarded scans, and stops the other workers if that fails.
func (w *worker) scanGuarded() {
	finished := false
	defer func() {
		if w.err != nil || !finished {
			w.x.abandoned.Store(true)
		}
	}()
	defer w.x.catchFault(w, &w.err, debug.SetPanicOnFault(true))
	w.scan()
	finished = true
}
