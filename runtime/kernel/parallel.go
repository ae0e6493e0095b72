package kernel

import (
	"errors"
	"runtime"
	"runtime/debug"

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
	x.shares = x.sharesFor(hi - lo)
	for !x.inTurn && len(x.workers) < x.shares {
		x.addWorker()
	}
	if err := x.shareCoding(rows); err != nil {
		return err
	}
	if x.inTurn {
		return x.scanInTurn(lo, hi)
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
	w.share.lo, w.share.hi, w.share.beyond = min(lo+from, hi), min(lo+to, hi), 0
}

// scanInTurn has one worker scan all the shares. It totals the floats of each apart, as threads would.
func (x *execution) scanInTurn(lo, hi int) error {
	w := x.workers[0]
	for i := 0; i < x.shares && w.err == nil; i++ {
		x.assignShare(w, i, lo, hi)
		w.share.beyond = hi - w.share.hi
		// What was proved of the share before could change the order of the additions.
		w.extentsOf = 0
		w.scanGuarded()
		w.groups.endShare(i == x.shares-1)
	}
	return w.err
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
