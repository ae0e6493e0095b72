package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/internal/rowsort"
	"github.com/qlc/qlc/runtime/scalar"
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
	pact pact
}

func (r *rowBuffer) start(w *worker) {
	plan := w.x.plan
	r.w, r.rows, r.text.Budget, r.cutoff = w, 0, &w.x.budget, cutoff{}
	r.columns, r.keys = resized(r.columns, len(plan.Outputs)), resized(r.keys, len(plan.Order))
	r.want(w.x.pageEnd)
	r.pact.quota = 0
	r.pact.quotaRank.Store(math.MaxInt64)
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
