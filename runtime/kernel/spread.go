package kernel

import (
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

const (
	spreadBits = 3
	// maxSpreadWords keeps the copies in the second-level cache.
	maxSpreadWords = 1 << 17
)

// spread gives each group several states, which rows take in turn. Otherwise a row
// must wait for the one before it if their group is the same, as in a time bucket.
type spread struct {
	// repeats says that neighbouring rows have often had one group of late.
	repeats bool
	blocks  int

	states, slots scratch.Buffer[int64]
}

var turns = func() (turns [blockRows]int64) {
	for i := range turns {
		turns[i] = int64(i % (1 << spreadBits))
	}
	return turns
}()

func (s *spread) free(budget *ql.Budget) {
	s.states.Free(budget)
	s.slots.Free(budget)
}

// watch samples some of the blocks.
func (s *spread) watch(slots []int64) {
	const everyBlocks, sampleRows, rowsPerRepeat = 32, 256, 10
	if s.blocks++; s.blocks%everyBlocks != 1 {
		return
	}
	sample, repeats := slots[:min(len(slots), sampleRows)], int64(0)
	for i := 1; i < len(sample); i++ {
		repeats += scalar.Bit(sample[i] == sample[i-1])
	}
	s.repeats = rowsPerRepeat*repeats > int64(len(sample))
}

// spreadOut returns the slots and states to use in place of the table's own, or nil if those will do.
func (g *groupTable) spreadOut(slots []int64) (spreadSlots, states []int64) {
	s, budget, groupWords := &g.spread, &g.w.x.budget, int(g.stride)<<spreadBits
	// When copies are made and merged follows from the layout and the budget, on which a float total must not depend.
	if !s.repeats || g.onlyMarks() || g.w.x.sumsFloats {
		return nil, nil
	}
	if len(s.states.Data) < g.slotCount()*groupWords {
		g.settleSpread()
		words := g.slotsToCome() * groupWords
		if words > maxSpreadWords || !g.mayStage(words, g.w.rowsExpected) || s.slots.Resize(budget, blockRows) != nil || s.states.Zero(budget, words) != nil {
			return nil, nil
		}
	}
	simd.ShiftIn(s.slots.Data, turns[:], slots, 0, spreadBits)
	return s.slots.Data[:len(slots)], s.states.Data
}

func (g *groupTable) settleSpread() {
	s := &g.spread
	end := min(len(s.states.Data)/max(int(g.stride), 1), g.slotCount()<<spreadBits)
	for first := 0; first < end; first += blockRows / 2 {
		n := min(blockRows/2, end-first)
		from, to := s.slots.Data[:n], s.slots.Data[n:2*n]
		for i := range from {
			from[i], to[i] = int64(first+i), int64(first+i)>>spreadBits
		}
		g.mergeStates(to, s.states.Data, from)
	}
	s.free(&g.w.x.budget)
}
