package kernel

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/internal/rowsort"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// rowBuffer holds a worker's result rows until they are ordered. If only the first
// few are wanted, it drops the others as it goes.
type rowBuffer struct {
	w       *worker
	columns []valueBuffer
	rows    int
	text    scalar.Arena
	sorter  rowsort.Sorter
	keys    []rowsort.Key
	// wanted is how many rows from the start of the order the result can need.
	wanted int
	// reverse scans from the end, where the greatest of a growing value are.
	reverse bool
	cutoff
}

func (r *rowBuffer) start(w *worker) {
	plan := w.x.plan
	r.w, r.rows, r.text.Budget, r.cutoff = w, 0, &w.x.budget, cutoff{}
	r.columns, r.keys = resized(r.columns, len(plan.Outputs)), resized(r.keys, len(plan.Order))
	r.want(w.x.pageEnd)
}

func (r *rowBuffer) want(rows int) {
	plan := r.w.x.plan
	if r.wanted = rows; plan.Distinct {
		r.wanted = math.MaxInt
	}
	r.reverse = r.wanted < math.MaxInt && !plan.Grouped && plan.Order[0].Desc
}

// release empties the buffer.
func (r *rowBuffer) release() {
	for i := range r.columns {
		r.columns[i].free(&r.w.x.budget)
	}
	r.text.Release()
	r.sorter.Free()
	clear(r.keys)
	r.rows, r.cutoff = 0, cutoff{}
}

// inScanOrder returns which of n consecutive things to scan as the i-th.
func (r *rowBuffer) inScanOrder(i, n int) int {
	if r.reverse {
		return n - 1 - i
	}
	return i
}

// add appends the rows of b that may reach the page. It reports false if the leading key alone ruled them all out.
func (r *rowBuffer) add(b *Block) bool {
	if r.hasCutoff && !r.keepWithinCutoff(b) {
		return false
	}
	if b.n == 0 {
		return true
	}
	first, plan := r.rows == 0, r.w.x.plan
	r.append(b.n, func(output int) *values { return &b.strict(plan.Outputs[output]).values })
	if first && r.wanted == math.MaxInt && !plan.Grouped && r.w.x.where.Residual == 0 && !r.w.x.request.InTimeOrder {
		r.expect(r.w.rowsExpected + r.w.rowsExpected/16)
	}
	return true
}

// expect makes room for so many rows at once, which saves copying them as they come.
// The number is an estimate, so it gets only a share of the budget.
func (r *rowBuffer) expect(rows int) {
	x := r.w.x
	rows = int(min(int64(rows), x.budget.Limit/4/16/int64(len(r.columns)*len(x.workers))))
	for i := 0; i < len(r.columns) && rows > 8*blockRows; i++ {
		r.columns[i].expect(&x.budget, rows)
	}
}

func (r *rowBuffer) append(n int, output func(int) *values) {
	w := r.w
	for i := 0; i < len(r.columns) && w.err == nil; i++ {
		if v := output(i); w.err == nil {
			w.fail(r.columns[i].append(&w.x.budget, v, &r.text))
		}
	}
	if r.rows += n; r.rows >= blockRows {
		r.tighten()
	}
}

// tighten trims at twice the need, which makes the cost of trimming constant for each row.
func (r *rowBuffer) tighten() {
	if r.rows/2 >= max(r.wanted, 1) && r.w.err == nil {
		r.trim()
	}
}

// shed drops the rows that are not wanted.
func (r *rowBuffer) shed() {
	if r.rows > r.wanted && r.w.err == nil {
		r.trim()
	}
}

// absorb moves another worker's rows into r.
func (r *rowBuffer) absorb(other *rowBuffer) {
	if other.rows > 0 {
		var v values
		r.append(other.rows, func(output int) *values {
			if output > 0 {
				other.columns[output-1].free(&r.w.x.budget)
			}
			v = other.columns[output].all()
			v.stable = !other.columns[output].copied
			return &v
		})
	}
	other.release()
}

func (r *rowBuffer) sort(from, to int) []rowsort.Item {
	w, plan := r.w, r.w.x.plan
	for i, order := range plan.Order {
		all := r.columns[order.Output].all()
		r.keys[i] = all.sortKey(plan.vector(plan.Outputs[order.Output]).Type, order)
	}
	// While threads scan, each has only itself to sort with.
	if r.sorter.Threads = 1; len(w.x.workers) == 1 {
		r.sorter.Threads = w.x.threadsFor(r.rows)
	}
	items, err := r.sorter.Sort(w.x.ctx, &w.x.budget, r.keys, r.rows, from, to)
	w.fail(err)
	return items
}

// trim keeps the wanted rows, in their order of arrival, and moves the cutoff to the last.
func (r *rowBuffer) trim() {
	w, budget := r.w, &r.w.x.budget
	items := r.sort(r.wanted-1, r.wanted)
	var kept scratch.Buffer[uint64]
	defer kept.Free(budget)
	if w.fail(kept.Zero(budget, words(r.rows))); w.err != nil {
		return
	}
	for _, item := range items[:r.wanted] {
		setBit(kept.Data, uint(item.Row))
	}
	last := int(items[r.wanted-1].Row)
	last = simd.Count(kept.Data[:last/64]) + simd.Count([]uint64{kept.Data[last/64] & (1<<(last%64) - 1)})
	r.sorter.Free()
	r.rows = r.wanted
	old := r.text
	r.text = scalar.Arena{Budget: budget}
	for i := range r.columns {
		c := &r.columns[i]
		if c.keep(kept.Data); c.copied {
			w.fail(copyTexts(c.texts.Data, &r.text))
		}
	}
	old.Release()
	r.moveCutoff(last)
}

// deliverPage orders the rows, and delivers those from position from up to to.
// It reports whether the receiver wants more.
func (r *rowBuffer) deliverPage(from, to int) bool {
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
	w.x.resultRows = len(items)
	b := &w.block
	defer func() { b.sorted = nil }()
	for len(items) > 0 && w.proceed() {
		b.selectRows(0, min(blockRows, len(items)), nil)
		b.sorted, items = items[:b.n], items[b.n:]
		if !w.x.deliver(b) {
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

// gather fills v with an output of the given rows.
func (r *rowBuffer) gather(id VectorID, items []rowsort.Item, v *vector) {
	rows := r.w.codes.makeInts(len(items))
	for i := range items {
		rows[i] = items[i].Row
	}
	r.columns[slices.Index(r.w.x.plan.Outputs, id)].gather(rows, v)
}
