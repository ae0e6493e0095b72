package kernel

import (
	"errors"
	"math"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/simd"
)

// morselRows is how many rows are filtered at once. Blocks are then filled from
// those that pass, so they are full however few do. A uint16 counts that far.
const morselRows = 1 << 16

// errAbandoned stops a worker whose result is not needed, because another failed.
var errAbandoned = errors.New("abandoned")

// worker is one thread's share of an execution.
type worker struct {
	x *execution
	// err is the first error. Everything stops soon after it is set.
	err      error
	stats    ql.Stats
	reserved int64

	block, termBlock Block
	// codes is where a column's codes are unpacked on their way to something else.
	codes      vector
	termCaches []termCache

	part                 *part
	mask, testMask, hits scratch.Buffer[uint64]
	selection            scratch.Buffer[uint16]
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
	w.x, w.err, w.stats, w.rowsExpected = x, nil, ql.Stats{}, 0
	w.block.start(w)
	w.termCaches = resized(w.termCaches, len(plan.Vectors))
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
	w.termBlock.release()
	w.termBlock.vectors = w.termBlock.vectors[:0]
	w.codes.forget()
	w.mask.Free(budget)
	w.testMask.Free(budget)
	w.hits.Free(budget)
	w.selection.Free(budget)
	budget.Release(w.reserved)
	w.reserved, w.part, w.direct = 0, nil, nil
}

// fail records err, unless it is nil or not the first.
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

// span is some rows of a part.
type span struct {
	part   *part
	lo, hi int
}

// scan runs the query over spans, which are in time order where they do not overlap.
func (w *worker) scan(spans []span) {
	w.rowsLeft, w.firstTime, w.lastTime = 0, math.MaxInt64, math.MinInt64
	for _, s := range spans {
		w.rowsLeft += s.hi - s.lo
		w.firstTime, w.lastTime = min(w.firstTime, s.part.firstTime), max(w.lastTime, s.part.lastTime)
	}
	for i := range spans {
		s := spans[w.rows.inScanOrder(i, len(spans))]
		w.scanSpan(s)
		s.part.leave(&w.x.budget)
	}
}

func (w *worker) scanSpan(s span) {
	if !w.proceed() || w.rows.outranks(s.part) || !w.enter(s.part) {
		w.rowsLeft -= s.hi - s.lo
		return
	}
	firstMorsel, morsels := s.lo/morselRows, (s.hi-1)/morselRows-s.lo/morselRows+1
	left := s.hi - s.lo
	for i := 0; i < morsels && w.proceed(); i++ {
		start := (firstMorsel + w.rows.inScanOrder(i, morsels)) * morselRows
		lo, hi := max(s.lo, start), min(s.hi, start+morselRows)
		w.scanMorsel(lo, hi, left)
		left -= hi - lo
		w.rowsLeft -= hi - lo
	}
}

// scanMorsel filters the rows from lo up to hi, and passes on those that are left.
func (w *worker) scanMorsel(lo, hi, partRowsLeft int) {
	plan, first := w.x.plan, lo&^63
	passed := w.filterMorsel(first, lo, hi)
	if passed == 0 || w.err != nil {
		return
	}
	w.partRowsToCome = int(int64(passed) * int64(partRowsLeft) / int64(hi-lo))
	w.rowsExpected = max(w.rowsExpected, int(w.stats.WhereOut)+int(int64(passed)*int64(w.rowsLeft)/int64(hi-lo)))
	if plan.Residual == 0 && w.groups.countOnly(passed) {
		return
	}
	var selection []uint16
	if passed < hi-lo {
		if w.fail(w.selection.Resize(&w.x.budget, passed+64)); w.err != nil {
			return
		}
		selection = w.selection.Data[:simd.Indexes(w.selection.Data, w.mask.Data, 0)]
		// The blocks are now cut from the selection instead of the rows.
		lo, hi = 0, passed
	}
	firstBlock, blocks := lo/blockRows, (hi-1)/blockRows-lo/blockRows+1
	for i := 0; i < blocks && w.proceed(); i++ {
		start := (firstBlock + w.rows.inScanOrder(i, blocks)) * blockRows
		from, to := max(lo, start), min(hi, start+blockRows)
		if selection == nil {
			w.block.selectRows(from, to-from, nil)
		} else {
			w.block.selectRows(first, to-from, selection[from:to])
		}
		if !w.consume(&w.block) {
			return
		}
	}
}

// filterMorsel leaves in w.mask the rows that pass the plan's filter, and counts them.
func (w *worker) filterMorsel(first, lo, hi int) int {
	plan, budget, size := w.x.plan, &w.x.budget, words(hi-first)
	passed := hi - lo
	if len(plan.Tests) == 0 && !w.rows.cutsRows {
		w.countRead(passed, passed)
		return passed
	}
	w.fail(w.mask.Resize(budget, size))
	w.fail(w.testMask.Resize(budget, size))
	if w.fail(w.hits.Resize(budget, 2*size)); w.err != nil {
		return 0
	}
	mask := w.mask.Data
	mask[0], mask[size-1] = 0, 0
	setBits(mask, lo-first, hi-first)
	if w.rows.cutsRows {
		passed = w.rows.applyCutoff(first, hi, mask, passed)
	}
	// Postings go first: the rows outside them are never read.
	read := 0
	for _, postings := range [...]bool{true, false} {
		read = passed
		for i, f := range plan.Filter {
			if postings == (f.Test != 0 && w.part.tests[f.Test-1].form == inRows) {
				passed = w.filter(plan.Filter[i:i+1], first, hi, mask, passed)
			}
		}
	}
	w.countRead(read, passed)
	return passed
}

func (w *worker) countRead(read, passed int) {
	w.stats.RowsRead += int64(read)
	w.stats.WhereIn += int64(read)
	if w.x.plan.Residual == 0 {
		w.stats.WhereOut += int64(passed)
	}
}

// consume runs the rest of the query on a block, and reports whether the morsel's
// other blocks are needed.
func (w *worker) consume(b *Block) bool {
	plan := w.x.plan
	if plan.Residual != 0 {
		mask := b.trueRows(plan.Residual)
		passed := countBits(mask)
		if w.stats.WhereOut += int64(passed); w.err != nil || w.groups.countOnly(passed) {
			return true
		}
		b.keep(mask)
	}
	switch {
	case b.n == 0 || w.err != nil:
	case plan.Grouped:
		w.groups.add(b)
	case w.direct != nil:
		return w.direct(b)
	default:
		// In time order, a block that is wholly off the page has only worse ones after it.
		return w.rows.add(b) || plan.leadingColumn() != 0
	}
	return true
}
