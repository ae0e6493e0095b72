package kernel

import (
	"cmp"
	"errors"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/ql"
)

// rowsPerThread is the least work that repays starting a goroutine and merging its result.
const rowsPerThread = morselRows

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
			rows += p.hi - p.lo
			continue
		}
		p.close(&x.budget)
		x.parts = x.parts[:n]
		x.stats.SegmentsPruned++
	}
	slices.SortStableFunc(x.parts, func(a, b *part) int { return cmp.Compare(a.firstTime, b.firstTime) })
	return rows, nil
}

func (x *execution) closeParts() {
	for _, p := range x.parts {
		p.close(&x.budget)
	}
	x.parts = x.parts[:0]
}

// scanSegments gives each thread an equal run of the rows. The split depends on
// nothing else, so the same call adds its floats in the same order.
func (x *execution) scanSegments(segments []ql.Segment, threads int) error {
	rows, err := x.openParts(segments)
	if err != nil || rows == 0 {
		return err
	}
	if threads <= 0 && rows >= 2*rowsPerThread {
		threads = runtime.GOMAXPROCS(0)
	}
	threads = max(1, min(threads, rows/rowsPerThread))
	for len(x.workers) < threads {
		x.addWorker()
	}
	if err := x.shareCoding(); err != nil {
		return err
	}
	x.spans = slices.Grow(x.spans[:0], len(x.parts)+threads)
	if threads == 1 {
		x.workers[0].scanGuarded(x.takeSpans(&splitter{}, rows))
		return x.workers[0].err
	}
	shares, split := make([][]span, threads), splitter{}
	for i := range shares {
		shares[i] = x.takeSpans(&split, (rows+i)/threads)
	}
	scanShares(x.workers, shares)
	for _, w := range x.workers {
		if cause, panicked := errors.AsType[*threadPanic](w.err); panicked {
			panic(cause)
		}
	}
	for _, w := range x.workers {
		if w.err != nil && !errors.Is(w.err, errAbandoned) {
			return w.err
		}
	}
	return nil
}

// scanShares runs worker i on share i. A share goes to whichever goroutine is free
// first, so a quick query does not wait for a sleeping core to wake. A goroutine that
// starts too late touches nothing but the counter.
func scanShares(workers []*worker, shares [][]span) {
	var claimed atomic.Int64
	var unfinished sync.WaitGroup
	scan := func(i int64) {
		defer unfinished.Done()
		defer workers[i].keepPanic()
		workers[i].scanGuarded(shares[i])
	}
	work := func() {
		for i := claimed.Add(1) - 1; i < int64(len(shares)); i = claimed.Add(1) - 1 {
			scan(i)
		}
	}
	unfinished.Add(len(shares))
	for range len(shares) - 1 {
		go work()
	}
	work()
	unfinished.Wait()
}

// splitter is a position in an execution's parts.
type splitter struct{ part, taken int }

func (x *execution) takeSpans(at *splitter, rows int) []span {
	first := len(x.spans)
	for rows > 0 {
		p := x.parts[at.part]
		lo := p.lo + at.taken
		n := min(rows, p.hi-lo)
		x.spans = append(x.spans, span{p, lo, lo + n})
		p.workers.Add(1)
		rows -= n
		if at.taken += n; lo+n == p.hi {
			*at = splitter{part: at.part + 1}
		}
	}
	return x.spans[first:]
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
func (w *worker) scanGuarded(spans []span) {
	defer func() {
		if w.err != nil {
			w.x.abandoned.Store(true)
		}
	}()
	defer w.x.catchFault(w, &w.err, debug.SetPanicOnFault(true))
	w.scan(spans)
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
