package kernel

import (
	"strings"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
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
	// ranks ranks each group's best code in the part with this serial.
	ranks  scratch.Buffer[uint32]
	serial uint64
}

func (e *extremeTerms) free() {
	budget := &e.g.w.x.budget
	e.best.Free(budget)
	e.sizes.Free(budget)
	e.ranks.Free(budget)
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

// addBlock adds a block's vector. A column's codes order as its terms do, so only the
// rows that beat their group's best code need a term.
func (e *extremeTerms) addBlock(b *Block, id VectorID, slots []int64, winners *vector) {
	w, spec := e.g.w, b.w.x.plan.vector(id)
	if spec.Origin != FromColumn || w.part.columns[spec.Index] == nil || e.serial != w.part.serial && e.g.slotCount() > w.partRowsToCome {
		if v := b.strict(id); w.err == nil {
			e.add(slots, input{plain: &v.values})
		}
		return
	}
	if e.serial != w.part.serial {
		e.serial, e.ranks.Data = w.part.serial, e.ranks.Data[:0]
	}
	added, err := e.ranks.Extend(&w.x.budget, e.g.slotCount()-len(e.ranks.Data))
	if w.fail(err); err != nil {
		return
	}
	clear(added)
	dict, ranks := w.part.columns[spec.Index].Dict, e.ranks.Data
	winnerSlots, terms, n := winners.makeInts(b.n), winners.makeTexts(b.n), 0
	for i, code := range b.codesOf(id, &b.w.codes) {
		// NULL has the code after the last, and the rank 0.
		rank := uint32(int64(dict.Len()) - code)
		if e.greatest {
			rank = uint32(scalar.Pick(rank == 0, 0, code+1))
		}
		if slot := slots[i]; rank > ranks[slot] {
			ranks[slot], winnerSlots[n], terms[n] = rank, slot, dict.Term(int(code))
			n++
		}
	}
	e.add(winnerSlots, input{plain: &values{texts: terms[:n], stable: w.x.lastBatch}})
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
