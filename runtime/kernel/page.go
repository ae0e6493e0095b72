package kernel

import (
	"slices"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/internal/rowsort"
	"github.com/qlc/qlc/runtime/scalar"
)

// deliverPage orders the rows, and delivers those from position from up to to.
// It reports whether the receiver wants more.
func (r *rowBuffer) deliverPage(from, to int, how mode) bool {
	w := r.w
	if w.err != nil || from >= min(to, r.rows) {
		return w.err == nil
	}
	var items []rowsort.Item
	if w.x.plan.Distinct {
		items = slices.CompactFunc(r.sort(0, r.rows), r.equal)
	} else {
		items = r.sort(from, to)
	}
	items = items[min(from, len(items)):min(to, len(items))]
	x := w.x
	x.resultRows = len(items)
	// More threads take more memory, so the query must be able to begin again on fewer.
	if threads := min(x.shares, x.threadsFor(len(items))); threads > 1 && how.collects && x.canRestart(how) {
		w.fail(x.deliverTogether(items, threads))
		return w.err == nil
	}
	return w.deliverSorted(items, 0, len(items), x.deliver)
}

// deliverTogether has several threads fill a result that is collected.
func (x *execution) deliverTogether(items []rowsort.Item, threads int) error {
	// The last row makes room for all.
	last := len(items) - 1
	if !x.workers[0].deliverSorted(items, last, len(items), x.deliver) {
		return x.workers[0].err
	}
	for len(x.workers) < threads {
		x.addWorker()
	}
	return crew.Run(threads, threads, func(i int) error {
		lo, hi := crew.Part(i, threads, last)
		x.workers[i].deliverSorted(items, lo, hi, x.receiver)
		return x.workers[i].err
	})
}

// deliverSorted hands over the page's rows from lo up to hi, and reports whether more are wanted.
func (w *worker) deliverSorted(items []rowsort.Item, lo, hi int, receiver func(*Block) bool) bool {
	b := &w.block
	defer func() { b.sorted = nil }()
	for ; lo < hi && w.proceed(); lo += blockRows {
		b.selectRows(lo, min(blockRows, hi-lo), nil)
		if b.sorted = items[lo:][:b.n]; !receiver(b) {
			return false
		}
	}
	return w.err == nil
}

func (r *rowBuffer) equal(a, b rowsort.Item) bool {
	return !slices.ContainsFunc(r.keys, func(key rowsort.Key) bool {
		switch {
		case key.Nulls != nil && (key.Nulls[a.Row] || key.Nulls[b.Row]):
			return key.Nulls[a.Row] != key.Nulls[b.Row]
		case key.Texts != nil:
			return key.Texts[a.Row] != key.Texts[b.Row]
		case key.Floats != nil:
			return !scalar.EqualFloat(key.Floats[a.Row], key.Floats[b.Row])
		}
		return key.Ints[a.Row] != key.Ints[b.Row]
	})
}

// loadSorted fills v with an output of the block's rows of the page.
func (b *Block) loadSorted(id VectorID, v *vector) {
	x, rows := b.w.x, b.w.codes.makeInts(b.n)
	for i, item := range b.sorted {
		rows[i] = item.Row
	}
	x.workers[0].rows.columns[slices.Index(x.plan.Outputs, id)].gather(rows, v)
}
