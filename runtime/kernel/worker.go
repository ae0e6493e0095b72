package kernel

import (
	"errors"
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
)

// errAbandoned stops a worker whose result is not needed, because another failed.
var errAbandoned = errors.New("abandoned")

// worker is one thread's share of an execution.
type worker struct {
	x *execution
	// err is the first error. Everything stops soon after it is set.
	err      error
	stats    ql.Stats
	reserved int64

	// termBlock holds the terms of a dictionary, and fewBlock some of the rows of block.
	block, termBlock, fewBlock Block
	// codes is where a column's codes are unpacked on their way to something else.
	codes vector
	// lookedUp has what a test finds for the keys of a block.
	lookedUp   *store[int64]
	termCaches []termCache
	memos      []memo

	share share
	part  *part
	// These are the serials of the last part whose columns were made ready, and of the last that needs no scan.
	entered, pruned uint64
	// extents are those of the part with the serial extentsOf or, after measureTerms, maybe ownExtents.
	extents, ownExtents extents
	extentsOf           uint64
	stepsMeasured       StepID
	// masks holds the morsel's own, then spareMask and two masks of hits.
	masks           scratch.Buffer[uint64]
	spareMask, hits []uint64
	selection       scratch.Buffer[uint16]
	strip           strip
	// residual is that of the plan, unless the morsel's mask has already been narrowed by it.
	residual VectorID
	// gathered is the column of asColumn.
	gathered      column.Column
	gatheredNulls [blockRows / 64]uint64
	// firstTime and lastTime bound the times that the worker will see.
	firstTime, lastTime int64
	// rowsLeft counts the rows still to filter. Those that will pass are estimated
	// for the whole scan and for the current part.
	rowsLeft, rowsExpected, partRowsToCome int

	groups groupTable
	rows   rowBuffer
	// direct, if set, takes the blocks of a raw query in place of rows.
	direct func(*Block) bool
}

func (w *worker) start(x *execution) {
	plan := x.plan
	w.x, w.err, w.stats, w.rowsLeft, w.rowsExpected = x, nil, ql.Stats{}, 0, 0
	w.block.start(w)
	w.termCaches, w.memos = resized(w.termCaches, len(plan.Vectors)), resized(w.memos, len(plan.Vectors))
	size := int64(len(plan.Vectors)+2*len(plan.Keys)+len(plan.Lanes)+2) * vectorBytes
	if w.fail(x.budget.Reserve(size)); w.err == nil {
		w.reserved = size
	}
	w.rows.start(w)
	w.groups.start(w)
}

func (w *worker) release() {
	budget := &w.x.budget
	w.groups.release()
	w.rows.release()
	for i := range w.termCaches {
		if w.termCaches[i].text.Budget != nil {
			w.termCaches[i].free(w)
		}
	}
	w.block.release()
	for _, b := range [...]*Block{&w.termBlock, &w.fewBlock} {
		b.release()
		b.vectors = b.vectors[:0]
	}
	w.codes.forget()
	w.freeScanMemory()
	budget.Release(w.reserved)
	// A worker may start again in the same part, but its own extents rely on the caches just freed.
	w.reserved, w.part, w.direct, w.extentsOf = 0, nil, nil, 0
}

// freeScanMemory makes room for the result.
func (w *worker) freeScanMemory() {
	w.masks.Free(&w.x.budget)
	w.selection.Free(&w.x.budget)
	w.strip.free(&w.x.budget)
	w.groups.index.Rest()
	for i := range w.memos {
		w.memos[i].free(&w.x.budget)
	}
	w.spareMask, w.hits, w.gathered = nil, nil, column.Column{}
}

// spareItems returns how long a look-up table may be that only saves time.
func (w *worker) spareItems() int {
	const limitPerItem = 128
	return int(min(w.x.budget.Limit/limitPerItem/int64(max(w.x.shares, 1)), math.MaxInt32))
}

// fail records err, unless it is nil or not the first.
//
//go:noinline
func (w *worker) fail(err error) {
	if err != nil && w.err == nil {
		w.err = err
	}
}

// proceed reports whether the worker should go on.
func (w *worker) proceed() bool {
	if w.err == nil && w.x.abandoned.Load() {
		w.err = errAbandoned
	}
	if w.err == nil {
		w.err = w.x.canceled()
	}
	return w.err == nil
}
