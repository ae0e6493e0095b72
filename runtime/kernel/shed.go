package kernel

import (
	"math"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// These drop the rows of a buffer that cannot reach the page. A row's rank is an integer that orders
// it by the leading key, if that is a number.

// pact lets threads that scan together drop more. Once each has its quota of the wanted rows, no
// row after the worst of those is needed.
type pact struct {
	// quota is zero outside a pact. The buffer renews it at twice so many rows as it had left, or as the quota.
	quota, left int
	// quotaRank is the rank up to which the thread has seen its quota.
	quotaRank atomic.Int64
}

// joinPact is for the time in which r holds no other thread's rows.
func (r *rowBuffer) joinPact() {
	x := r.w.x
	// Which rows are dropped will follow from the threads' timing, and an error must not. In time order
	// whole segments would be, with the work of searching them.
	steady := len(x.plan.Faults) == 0 && !r.mayStopEarly()
	if steady && len(x.workers) > 1 && r.wanted < math.MaxInt && !x.plan.Grouped && !r.leadingType().IsTerm() {
		r.pact.quota, r.pact.left = (r.wanted-1)/len(x.workers)+1, 0
	}
}

func (r *rowBuffer) leavePact() {
	r.renewPact()
	r.pact.quota = 0
}

func (r *rowBuffer) renewPact() {
	if r.pact.quota == 0 || r.rows < r.pact.quota || r.w.err != nil {
		return
	}
	r.pact.quotaRank.Store(r.rankAt(r.pact.quota - 1))
	worst := int64(math.MinInt64)
	for _, w := range r.w.x.workers {
		worst = max(worst, w.rows.pact.quotaRank.Load())
	}
	r.dropAfter(worst)
}

// tighten sheds at twice the need, which makes the cost constant for each row.
func (r *rowBuffer) tighten() {
	if r.pact.quota > 0 && r.rows/2 >= max(r.pact.quota, r.pact.left) {
		r.renewPact()
		r.pact.left = min(r.rows, r.wanted)
	}
	if r.rows/2 >= max(r.wanted, 1) {
		r.shed()
	}
}

// shed drops most of the rows that are not wanted. It sorts only if many tie on the leading key.
func (r *rowBuffer) shed() {
	if r.rows > r.wanted && r.w.err == nil && !r.leadingType().IsTerm() {
		r.dropAfter(r.rankAt(r.wanted - 1))
	}
	if r.rows-r.wanted > r.wanted/4 && r.w.err == nil {
		r.trim()
	}
}

func (r *rowBuffer) leadingType() schema.Type {
	plan := r.w.x.plan
	return plan.vector(plan.Outputs[plan.Order[0].Output]).Type
}

// rankAt returns the rank of the row at a position in the order. NULL shares the first or the last rank.
func (r *rowBuffer) rankAt(position int) int64 {
	budget, order := &r.w.x.budget, r.w.x.plan.Order[0]
	var keys scratch.Buffer[int64]
	defer keys.Free(budget)
	if r.w.fail(keys.Resize(budget, r.rows)); r.w.err != nil {
		return math.MaxInt64
	}
	all, flip := r.columns[order.Output].all(), -scalar.Bit(order.Desc)
	if r.leadingType() == schema.Float {
		simd.FloatKeys(keys.Data, all.floats())
	} else {
		copy(keys.Data, all.ints)
	}
	if all.nulls != nil {
		simd.Blank(keys.Data, keys.Data, all.nulls, scalar.Pick[int64](order.NullsFirst, math.MinInt64, math.MaxInt64)^flip)
	}
	if order.Desc {
		position = r.rows - 1 - position
	}
	key, _ := neighbours(keys.Data, position)
	return key ^ flip
}

// dropAfter drops the rows beyond a rank, and makes that the cutoff.
func (r *rowBuffer) dropAfter(rank int64) {
	if rank >= r.cutoffRank() {
		return
	}
	r.cutAt(rank)
	all := r.columns[r.w.x.plan.Order[0].Output].all()
	r.keep(func(kept []uint64) {
		var memory [blockRows / 64]uint64
		for lo := 0; lo < r.rows; lo += blockRows {
			block := values{ints: all.ints[lo:min(lo+blockRows, r.rows)]}
			if all.nulls != nil {
				block.nulls = all.nulls[lo:][:len(block.ints)]
			}
			copy(kept[lo/64:], r.leading.apply(&memory, &block))
		}
	})
}

// trim keeps just the wanted rows, and moves the cutoff to the last.
func (r *rowBuffer) trim() {
	items, last := r.sort(r.wanted-1, r.wanted), 0
	r.keep(func(kept []uint64) {
		for _, item := range items[:r.wanted] {
			setBit(kept, uint(item.Row))
		}
		row := int(items[r.wanted-1].Row)
		last = simd.Count(kept[:row/64]) + simd.Count([]uint64{kept[row/64] & (1<<(row%64) - 1)})
		r.sorter.Free()
	})
	if r.w.err == nil {
		r.moveCutoff(last)
	}
}

// keep drops the rows whose bit choose does not set. The others stay in their order of arrival.
func (r *rowBuffer) keep(choose func(kept []uint64)) {
	w, budget := r.w, &r.w.x.budget
	var kept scratch.Buffer[uint64]
	defer kept.Free(budget)
	if w.fail(kept.Zero(budget, words(r.rows))); w.err != nil {
		return
	}
	choose(kept.Data)
	old := r.text
	r.rows, r.text = simd.Count(kept.Data), scalar.Arena{Budget: budget}
	for i := range r.columns {
		c := &r.columns[i]
		if c.keep(kept.Data); c.copied {
			w.fail(copyTexts(c.texts.Data, &r.text))
		}
	}
	old.Release()
}
