package kernel

import (
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

const (
	// totalsWidth is the most totals that one store adds to.
	totalsWidth = 4
	// wasteSlots take the rows that did not pass, in turn, so that none waits for the store before it.
	wasteSlots = 8
	// exactBits is the size up to which a float holds every integer.
	exactBits = 53
)

// totals is the tally's counterpart in floats, for the slots of one run. Counts and INT totals begin at zero. A FLOAT total
// begins as that of the state, and later replaces it, so its rows are added in the same order as without.
type totals struct {
	// words has a plane for every totalsWidth of lanes, in which the totals of a slot lie side by side.
	words scratch.Buffer[float64]
	// lanes lists those that have a total. The others that count, count every row.
	lanes []int
	// It stands for so many slots from first, and for none while it is settled.
	first, slots int
	rowsLeft     int
	// waste has a waste slot for each row of a strip.
	waste scratch.Buffer[int32]
}

var allOnes = func() (floats [blockRows]float64) {
	for i := range floats {
		floats[i] = 1
	}
	return floats
}()

func (t *totals) free(budget *ql.Budget) {
	t.words.Free(budget)
	t.waste.Free(budget)
	t.slots = 0
}

// plane returns the totals that lie beside that of lanes[k], and how many each slot has.
func (t *totals) plane(k int) (words []float64, width int) {
	k -= k % totalsWidth
	width = int(scalar.Pick[int64](len(t.lanes)-k > totalsWidth/2, totalsWidth, totalsWidth/2))
	return t.words.Data[k*(t.slots+wasteSlots):][:width*(t.slots+wasteSlots)], width
}

// readyTotals has the totals stand for so many slots from first, unless too few rows would come to repay that.
func (g *groupTable) readyTotals(run morsel, first, slots, rowsToCome int) bool {
	const rowsPerSlot = 4
	t, budget := &g.totals, &g.w.x.budget
	if t.first == first && t.slots == slots && t.rowsLeft >= run.passed {
		t.rowsLeft -= run.passed
		return true
	}
	g.settleTotals()
	t.lanes = t.lanes[:0]
	for i, f := range g.tally.fields {
		if f.needs > 0 || g.w.x.plan.Lanes[i].sumsFloats() {
			t.lanes = append(t.lanes, i)
		}
	}
	words := (len(t.lanes) + 1) &^ 1 * (slots + wasteSlots)
	// The strips then take more memory too.
	suits := rowsToCome >= rowsPerSlot*slots && 8*words <= cachedBytes && g.mayStage(words) && g.w.spareItems() >= totalsWidth*levelWords
	if !suits || t.words.Zero(budget, words) != nil || t.waste.Resize(budget, blockRows) != nil {
		return false
	}
	t.first, t.slots, t.rowsLeft = first, slots, g.apart.exactRows-run.passed
	for i := range wasteSlots {
		t.waste.Data[i] = int32(slots + i)
	}
	for done := wasteSlots; done < blockRows; done *= 2 {
		copy(t.waste.Data[done:], t.waste.Data[:done])
	}
	for k, lane := range t.lanes {
		if g.w.x.plan.Lanes[lane].sumsFloats() {
			words, width := t.plane(k)
			copyEvery(words[k%totalsWidth:], width, g.floatWords(lane), int(g.stride), slots)
		}
	}
	return true
}

// floatWords returns the states from a lane of the totals' first slot on.
func (g *groupTable) floatWords(lane int) []float64 {
	return scratch.View[float64](g.states.Data[int64(g.totals.first)*g.stride+g.offsets[lane]:])
}

//go:noinline
func copyEvery(to []float64, toStep int, from []float64, fromStep, count int) {
	for i := range count {
		to[i*toStep] = from[i*fromStep]
	}
}

// settleTotals brings the states up to date.
func (g *groupTable) settleTotals() {
	t, k := &g.totals, 0
	for i := 0; i < len(g.offsets) && t.slots > 0; i++ {
		lane, own := &g.w.x.plan.Lanes[i], k < len(t.lanes) && t.lanes[k] == i
		at := k * int(scalar.Bit(own))
		words, width := t.plane(at)
		words, states := words[at%totalsWidth:], scratch.View[int64](g.floatWords(i))
		switch k += int(scalar.Bit(own)); {
		case lane.sumsFloats():
			copyEvery(g.floatWords(i), int(g.stride), words, width, t.slots)
		case lane.Op == Counts:
			for slot := range t.slots {
				states[int64(slot)*g.stride] += int64(words[slot*width])
			}
		case lane.Op == Sums:
			for slot := range t.slots {
				intSumAt(states, int64(slot)*g.stride).Add(int64(words[slot*width]))
			}
			g.sumRoom = max(0, g.sumRoom-1<<exactBits)
		}
	}
	t.slots = 0
}

// addStripTotals adds the count rows of mask to the totals of their slots, which it overwrites.
func (g *groupTable) addStripTotals(s *strip, mask []uint64, count int, slots []int32) {
	t := &g.totals
	if count < s.rows {
		simd.ChooseInts(slots, mask, slots, t.waste.Data)
	}
	for first := 0; first < len(t.lanes); first += totalsWidth {
		words, width := t.plane(first)
		columns := [totalsWidth][]float64{allOnes[:], allOnes[:], allOnes[:], allOnes[:]}
		for k, lane := range t.lanes[first:min(first+width, len(t.lanes))] {
			if lane > 0 {
				columns[k] = s.addends(&g.w.x.plan.Lanes[lane], mask, k)
			}
		}
		simd.AddUp(words, slots, columns[:width])
	}
}

// addends returns what each needed row adds to a lane that counts or sums.
func (s *strip) addends(lane *Lane, needed []uint64, level int) []float64 {
	n, nulls := s.argument(lane, false, needed, level)
	switch {
	case lane.Op == Counts && nulls == nil:
		return allOnes[:]
	case lane.Op == Counts:
		n = ofFloats(allOnes[:1])
	case len(n.floats()) == s.rows && (nulls == nil || lane.Column >= 0 && lane.sumsFloats()):
		// A FLOAT column holds zero for NULL.
		return n.floats()
	case nulls == nil:
		nulls = scratch.View[uint64](zeroSlots[:])
	}
	return s.choose(nulls, false, zero(false), n, level).floats()
}
