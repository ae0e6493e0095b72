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
	// A rank is code^flip + bias, and that of NULL is 0.
	dict, codes, flip, bias := w.part.columns[spec.Index].Dict, &w.codes, int64(0), int64(1)
	if b.codesOf(id, codes); e.greatest {
		codes.blank(-1)
	} else {
		flip, bias = -1, int64(dict.Len())+1
	}
	rows := raiseRanks(b.positions[:0], e.ranks.Data, slots, codes.ints, flip, bias)
	winnerSlots, terms := winners.makeInts(len(rows)), winners.makeTexts(len(rows))
	for i, row := range rows {
		winnerSlots[i], terms[i] = slots[row], dict.Term(int(codes.ints[row]))
	}
	e.add(winnerSlots, input{plain: &values{texts: terms, stable: w.x.lastBatch}})
}

// raiseRanks appends the rows that raise their slot's rank. Inlined, its loop would lack registers.
//
//go:noinline
func raiseRanks(rows []uint16, ranks []uint32, slots, codes []int64, flip, bias int64) []uint16 {
	for i, slot := range slots[:len(codes)] {
		if rank := uint32((codes[i] ^ flip) + bias); rank > ranks[slot] {
			ranks[slot], rows = rank, rows[:len(rows)+1]
			rows[len(rows)-1] = uint16(i)
		}
	}
	return rows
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
	gatherTexts(v.makeTexts(b.n), e.best.Data, slots)
	for i, slot := range slots {
		nulls[i] = e.sizes.Data[slot] == 0
	}
	v.dropFalseNulls()
}
