package kernel

import (
	"runtime/debug"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/ql"
)

// relay has threads make the next rows of a long stream, a piece each, which the caller then takes in order.
type relay struct {
	rows staging
	// pieceRows follows the share of rows that pass, so that a piece gives about windowRows of them.
	pieceRows int
	failed    bool
}

// staging holds the rows of each piece until their turn.
type staging interface {
	// reset readies so many empty pieces. With none, it lets their memory go.
	reset(pieces int)
	// add reports false if the block's worker has failed.
	add(piece int, b *Block) bool
	// flush hands a piece to the caller. It returns how many rows that had, and whether more are wanted.
	flush(piece int) (rows int, more bool)
}

// advance delivers the next rows of parts if they suit threads, and reports whether it tried.
func (r *relay) advance(x *execution, parts []*part) bool {
	window, threads := r.nextWindow(x, parts)
	if threads > 1 {
		r.deliver(x, window, threads)
	}
	// What one thread goes on with may need all the memory.
	if threads <= 1 || r.failed || window.part.lo == window.part.hi {
		x.retireWorkers(1)
	}
	return threads > 1
}

func (r *relay) nextWindow(x *execution, parts []*part) (window span, threads int) {
	first, rowsLeft := x.workers[0], 0
	// A caller who wants only the first rows starts no goroutine.
	if r.failed || first.stats.RowsRead < rowsPerThread {
		return window, 1
	}
	for _, p := range parts {
		rowsLeft += p.hi - p.lo
	}
	threads, r.pieceRows = x.threadsFor(rowsLeft), max(r.pieceRows, windowRows)
	// The first worker prepares each part, since a failure there is final.
	if spans := x.nextWindow(parts, false, threads*r.pieceRows); len(spans) == 1 && spans[0].part.serial == first.entered {
		// Pieces end where one thread's windows do, so ties, errors and the need of memory stay the same after them.
		window = spans[0]
		window.hi -= window.rows() % windowRows
		return window, min(threads, window.rows()/windowRows)
	}
	return window, 1
}

func (r *relay) deliver(x *execution, window span, threads int) {
	first, p, mostRows := x.workers[0], window.part, 1
	// Rows may be scanned again, so the part must keep its tests until they are delivered.
	p.unscanned.Add(int64(window.rows()))
	defer x.releaseResult()
	first.fail(r.fill(x, window, threads))
	for piece := 0; first.proceed() && piece < threads; piece++ {
		w := x.workers[1+piece]
		if r.failed = w.err != nil; r.failed {
			// One thread will scan the rest again, and meet the error in its turn or need less memory.
			for _, w := range x.workers[1:] {
				w.stats = ql.Stats{}
			}
			r.rows.reset(0)
			return
		}
		x.stats.Add(&w.stats)
		w.stats = ql.Stats{}
		rows, more := r.rows.flush(piece)
		if mostRows = max(mostRows, rows); !more {
			first.fail(errAbandoned)
		}
		done := window.piece(piece, threads)
		p.leave(&x.budget, done.rows())
		p.lo = done.hi
	}
	fitting := int64(window.rows()/threads) * windowRows / int64(mostRows)
	r.pieceRows = int(min(fitting, int64(2*r.pieceRows), 4*morselRows))
}

// fill has the workers after the first stage a piece each.
func (r *relay) fill(x *execution, window span, threads int) error {
	r.rows.reset(threads)
	for len(x.workers) <= threads {
		x.addWorker()
	}
	return crew.Run(threads, threads, func(piece int) error {
		w := x.workers[1+piece]
		defer x.catchFault(w, &w.err, debug.SetPanicOnFault(true))
		w.direct = func(b *Block) bool { return r.rows.add(piece, b) }
		w.firstTime, w.lastTime = x.request.From, x.request.To
		w.scanSpan(window.piece(piece, threads))
		return nil
	})
}

func (s span) piece(i, pieces int) span {
	lo, hi := crew.Part(i, pieces, s.rows()/windowRows)
	return span{s.part, s.lo + lo*windowRows, s.lo + hi*windowRows}
}
