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
func (x *execution) scanSegments(segments []ql.Segment) error {
	rows, err := x.openParts(segments)
	if err != nil || rows == 0 {
		return err
	}
	lo, hi := 0, rows
	if x.threadsFor(rows) > 1 && x.workers[0].rows.mayStopEarly() {
		lo, hi = x.workers[0].scanAhead(rows)
	}
	threads := x.threadsFor(hi - lo)
	for len(x.workers) < threads {
		x.addWorker()
	}
	if err := x.shareCoding(); err != nil {
		return err
	}
	for i, w := range x.workers {
		n := 0
		if i < threads {
			n = (hi - lo) / (threads - i)
		}
		w.share.lo, w.share.hi, lo = lo, lo+n, lo+n
	}
	if threads == 1 {
		x.workers[0].scanGuarded()
		return x.workers[0].err
	}
	return crew.Run(threads, threads, func(i int) error {
		if x.workers[i].scanGuarded(); errors.Is(x.workers[i].err, errAbandoned) {
			return nil
		}
		return x.workers[i].err
	})
}

func (x *execution) shareCoding() error {
	for k, id := range x.plan.Keys {
		shared, err := x.shareTerms(id)
		if err != nil {
			return err
		}
		for _, w := range x.workers {
			w.groups.keyCoders[k].shared = shared
		}
	}
	for i, lane := range x.plan.Lanes {
		if lane.Op != Distincts {
			continue
		}
		shared, err := x.shareTerms(lane.Vector)
		if err != nil {
			return err
		}
		for _, w := range x.workers {
			w.groups.laneCoders[i].shared = shared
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

// shareTerms finds how all of an execution's segments number the terms of a vector.
func (x *execution) shareTerms(id VectorID) (sharedTerms, error) {
	var shared sharedTerms
	if id == 0 || !x.onlyBatch {
		return shared, nil
	}
	spec := x.plan.vector(id)
	if spec.Origin != FromColumn || !spec.Type.IsTerm() {
		return shared, nil
	}
	first := true
	for _, p := range x.parts {
		c, err := p.column(x.plan, spec.Index)
		switch {
		case err != nil:
			return sharedTerms{}, err
		case c == nil:
		case first:
			shared, first = termsOf(c), false
			shared.dict = c.Dict
		default:
			if c.Dict != shared.dict {
				shared.dict = nil
			}
			if termsOf(c).space != shared.space {
				shared.space = nil
			}
		}
	}
	return shared, nil
}
