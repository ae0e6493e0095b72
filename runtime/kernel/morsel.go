package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/simd"
)

// morselRows is how many rows are filtered at once. Blocks are then filled from
// those that pass, so they are full however few do. A uint16 counts that far.
const morselRows = column.ZoneRows

// span is some rows of a part.
type span struct {
	part   *part
	lo, hi int
}

// cut returns the span's first morsel in the order of the scan, and the rest.
func (s span) cut(reverse bool) (next, rest span) {
	if reverse {
		at := max(s.lo, (s.hi-1)/morselRows*morselRows)
		return span{s.part, at, s.hi}, span{s.part, s.lo, at}
	}
	at := min(s.hi, (s.lo/morselRows+1)*morselRows)
	return span{s.part, s.lo, at}, span{s.part, at, s.hi}
}

func (s span) rows() int { return s.hi - s.lo }

// morsel is the rows from lo up to hi of the worker's part. Its mask begins at row
// first, and has a bit set for each of the rows that passed.
type morsel struct {
	first, lo, hi, passed int
	mask                  []uint64
	// indexed says that postings chose the rows, so the others must stay unread.
	indexed bool
}

// tail returns the last rows of m, as many as fill a block.
func (m morsel) tail() morsel {
	skipped := max(0, len(m.mask)-blockRows/64)
	m.first, m.mask = m.first+64*skipped, m.mask[skipped:]
	m.lo, m.passed = max(m.lo, m.first), simd.Count(m.mask)
	return m
}

// scanMorsel runs the query on s. The worker may go on to so many later rows of that part.
func (w *worker) scanMorsel(s span, laterRows int) {
	defer s.part.leave(&w.x.budget, s.rows())
	rowsLeft := w.rowsLeft
	if w.rowsLeft -= s.rows(); !w.proceed() || w.rows.outranks(s) || !w.enter(s.part) {
		return
	}
	m := w.filterMorsel(s)
	if m.passed == 0 || w.err != nil {
		return
	}
	toPass := func(rows int) int { return int(int64(m.passed) * int64(rows) / int64(s.rows())) }
	w.partRowsToCome = toPass(s.rows() + laterRows)
	w.rowsExpected = max(w.rowsExpected, int(w.stats.WhereOut)+toPass(rowsLeft))
	if w.x.plan.Grouped && w.residual == 0 {
		w.groups.addMorsel(m)
	} else {
		w.eachBlockOf(m, w.consume)
	}
	if w.rowsLeft > 0 && !w.x.plan.Grouped {
		w.rows.tighten()
	}
}

// eachBlockOf yields the rows of m that passed, until yield wants no more.
func (w *worker) eachBlockOf(m morsel, yield func(*Block) bool) {
	if m.passed == 0 {
		return
	}
	var selection []uint16
	lo, hi := m.lo, m.hi
	if m.passed < hi-lo {
		if w.fail(w.selection.Renew(&w.x.budget, m.passed+64)); w.err != nil {
			return
		}
		selection = w.selection.Data[:simd.Indexes(w.selection.Data, m.mask, 0)]
		// The blocks are now cut from the selection instead of the rows.
		lo, hi = 0, m.passed
	}
	firstBlock, blocks := lo/blockRows, (hi-1)/blockRows-lo/blockRows+1
	for i := 0; i < blocks && w.proceed(); i++ {
		start := (firstBlock + w.rows.inScanOrder(i, blocks)) * blockRows
		from, to := max(lo, start), min(hi, start+blockRows)
		if selection == nil {
			w.block.selectRows(from, to-from, nil)
		} else {
			w.block.selectRows(m.first, to-from, selection[from:to])
			w.block.noteMask(m.mask)
		}
		if !yield(&w.block) {
			return
		}
	}
}

// filterMorsel finds the rows of s that pass the plan's filter.
func (w *worker) filterMorsel(s span) morsel {
	m := morsel{first: s.lo &^ 63, lo: s.lo, hi: s.hi, passed: s.rows()}
	size := words(m.hi - m.first)
	if w.fail(w.masks.Renew(&w.x.budget, 4*size)); w.err != nil {
		return morsel{}
	}
	m.mask, w.spareMask, w.hits = w.masks.Data[:size], w.masks.Data[size:2*size], w.masks.Data[2*size:]
	setOnly(m.mask, m.lo-m.first, m.hi-m.first)
	if w.rows.cutsRows {
		m.passed = w.rows.applyCutoff(m.first, m.hi, m.mask, m.passed)
	}
	// Postings go first: the rows outside them are never read.
	filters := w.x.where.Filter
	for _, f := range filters {
		if f.Test != 0 && w.part.tests[f.Test-1].form == inRows && m.passed > 0 {
			m.passed, m.indexed = w.apply(&w.part.tests[f.Test-1], m.first, m.hi, m.mask, m.passed), true
		}
	}
	w.stats.RowsRead += int64(m.passed)
	w.stats.WhereIn += int64(m.passed)
	m.passed = w.filter(filters, m.first, m.hi, m.mask, m.passed, false)
	if f, _ := w.formulaOf(w.x.where.Residual); f.id != 0 {
		w.measureTerms(&m, w.x.plan.firstStep(f.id), f.id)
	}
	if w.residual = w.x.where.Residual; w.applyResidual(&m) {
		w.residual = 0
		w.stats.WhereOut += int64(m.passed)
		w.measureTerms(&m, 1, StepID(len(w.x.plan.Steps)))
	}
	return m
}

// consume runs the rest of the query on a block, and reports whether the morsel's
// other blocks are needed.
func (w *worker) consume(b *Block) bool {
	plan := w.x.plan
	if w.residual != 0 {
		mask := b.trueRows(w.residual)
		passed := simd.Count(mask)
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
		return w.rows.add(b) || w.x.leadingColumn != 0
	}
	return true
}
