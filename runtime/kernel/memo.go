package kernel

import (
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/simd"
)

// Work on strings is dear. If it depends on a few columns with few values, its outcome is
// remembered under their codes, and only the rows with new codes are computed.

// rowsPerMemo is how many rows each combination of codes must have, on average, to repay remembering a number.
const rowsPerMemo = 8

// The bits of a memo's state. The first is also a bool.
const (
	memoNull = 1 << iota
	memoKnown
)

// memo holds a vector of numbers for the part whose serial is part.
type memo struct {
	part    uint64
	ints    scratch.Buffer[int64]
	states  scratch.Buffer[uint8]
	numbers vector
}

func (m *memo) free(budget *ql.Budget) {
	m.ints.Free(budget)
	m.states.Free(budget)
	m.part = 0
	m.numbers.forget()
}

// makeRoom readies an empty memo for so many numbers, unless the worker's memos would then be too large together.
func (m *memo) makeRoom(w *worker, size int) bool {
	all, budget := size, &w.x.budget
	for i := range w.memos {
		all += len(w.memos[i].ints.Data)
	}
	return w.groups.mayStage(2*all) && m.ints.Resize(budget, size) == nil && m.states.Zero(budget, size) == nil
}

// loadRemembered fills v from the vector's memo, and reports whether it is worth having one.
func (b *Block) loadRemembered(id VectorID, v *vector) bool {
	w, spec := b.w, b.w.x.plan.vector(id)
	if spec.Sources == nil || spec.Type.IsTerm() || b != &w.block {
		return false
	}
	m := &w.memos[id-1]
	if m.part != w.part.serial {
		m.free(&w.x.budget)
	}
	numbers, size := b.combineCodes(spec.Sources, &m.numbers, max(len(m.ints.Data), w.partRowsToCome/rowsPerMemo))
	if numbers == nil || m.part == 0 && !m.makeRoom(w, size) {
		return false
	}
	m.part = w.part.serial
	ints, states := v.makeInts(b.n), scratch.View[uint8](v.makeNulls(b.n))
	if !m.recall(ints, states, numbers) {
		var unknown [blockRows / 64]uint64
		for i, number := range numbers {
			if m.states.Data[number] == 0 {
				setBit(unknown[:], uint(i))
			}
		}
		computed, i := b.computeFew(id, unknown[:words(b.n)]), 0
		for row := range ones(unknown[:]) {
			if w.err != nil {
				break
			}
			m.ints.Data[numbers[row]], m.states.Data[numbers[row]] = computed.ints[i], memoKnown
			if computed.nulls != nil && computed.nulls[i] {
				m.states.Data[numbers[row]] |= memoNull
			}
			i++
		}
		m.recall(ints, states, numbers)
	}
	v.dropFalseNulls()
	return true
}

// recall reads the value of each of numbers, and reports whether they were all known.
func (m *memo) recall(ints []int64, nulls []uint8, numbers []int64) bool {
	known, states, all := m.ints.Data, m.states.Data[:len(m.ints.Data)], uint8(memoKnown)
	ints, nulls = ints[:len(numbers)], nulls[:len(numbers)]
	for i, number := range numbers {
		value, state := known[number], states[number]
		ints[i], nulls[i], all = value, state&memoNull, all&state
	}
	return all != 0
}

// computeFew computes a vector for the rows of b whose bit is set.
func (b *Block) computeFew(id VectorID, mask []uint64) *vector {
	few := &b.w.fewBlock
	few.start(b.w)
	few.selectRows(b.base, b.n, b.selection)
	few.keep(mask)
	return few.strict(id)
}

// combineCodes puts the codes of some columns side by side in out, and says how many
// such numbers there are. It returns nil if there are more than most.
func (b *Block) combineCodes(sources []VectorID, out *vector, most int) (numbers []int64, size int) {
	w, shift := b.w, 0
	for _, id := range sources {
		c := w.part.columns[w.x.plan.vector(id).Index]
		if c == nil {
			return nil, 0
		}
		_, span := codeRangeOf(c)
		if size = int(min(span, column.MaxRows)+2) << shift; size > most {
			return nil, 0
		}
		shift += bits.Len64(span + 1)
	}
	numbers, shift = zeroSlots[:b.n], 0
	for _, id := range sources {
		first, span := codeRangeOf(w.part.columns[w.x.plan.vector(id).Index])
		if shift == 0 && first == 0 {
			numbers = b.codesOf(id, out)
		} else {
			simd.ShiftIn(out.makeInts(b.n), numbers, b.codesOf(id, &w.codes), first, uint(shift))
			numbers = out.ints
		}
		shift += bits.Len64(span + 1)
	}
	return numbers, size
}
