package kernel

import (
	"strings"

	"github.com/qlc/qlc/runtime/internal/scratch"
)

// extremeTerms is the lane of MIN or MAX over terms.
type extremeTerms struct {
	g        *groupTable
	greatest bool
	best     scratch.Buffer[string]
	// sizes is 0 for a group without a value, and else one more than the bytes
	// reserved for a copy of its best.
	sizes    scratch.Buffer[int64]
	reserved int64
}

func (e *extremeTerms) free() {
	budget := &e.g.w.x.budget
	e.best.Free(budget)
	e.sizes.Free(budget)
	budget.Release(e.reserved)
	e.reserved = 0
}

// seal gives every slot its place.
func (e *extremeTerms) seal() {
	w := e.g.w
	if missing := e.g.slotCount() - len(e.sizes.Data); missing > 0 {
		_, err := e.best.Extend(&w.x.budget, missing)
		w.fail(err)
		sizes, err := e.sizes.Extend(&w.x.budget, missing)
		w.fail(err)
		clear(sizes)
	}
}

func (e *extremeTerms) add(slots []int64, in input) {
	w := e.g.w
	if e.seal(); w.err != nil {
		return
	}
	best, sizes, v := e.best.Data, e.sizes.Data, in.plain
	for i, term := range v.texts {
		slot := slots[i]
		if v.nulls != nil && v.nulls[i] || sizes[slot] != 0 && (e.greatest && term <= best[slot] || !e.greatest && term >= best[slot]) {
			continue
		}
		size := max(sizes[slot], 1)
		if !v.stable {
			more := max(0, int64(len(term))+1-size)
			if err := w.x.budget.Reserve(more); err != nil {
				w.fail(err)
				return
			}
			term, size, e.reserved = strings.Clone(term), size+more, e.reserved+more
		}
		best[slot], sizes[slot] = term, size
	}
}

func (e *extremeTerms) take(collection) bool { return false }

func (e *extremeTerms) drain(yield func(slots []int64, in input)) {
	var slots [blockRows]int64
	for first := 0; first < len(e.sizes.Data) && e.g.w.proceed(); first += blockRows {
		// The terms move up, over those that were yielded before.
		n := 0
		for slot := first; slot < min(first+blockRows, len(e.sizes.Data)); slot++ {
			if e.sizes.Data[slot] != 0 {
				slots[n], e.best.Data[n] = int64(slot), e.best.Data[slot]
				n++
			}
		}
		if n > 0 {
			yield(slots[:n], input{plain: &values{texts: e.best.Data[:n], stable: e.reserved == 0}})
		}
	}
}

func (e *extremeTerms) load(b *Block, _ *Vector, v *vector) {
	slots, nulls := b.groupSlots(), v.makeNulls(b.n)
	gather(v.makeTexts(b.n), e.best.Data, slots)
	for i, slot := range slots {
		nulls[i] = e.sizes.Data[slot] == 0
	}
	v.dropFalseNulls()
}
