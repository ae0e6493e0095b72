package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// These add a run of many groups to their lanes, one lane at a time.

// talliesRuns reports whether enough rows of m passed, and strips can have their keys and arguments.
func (g *groupTable) talliesRuns(m morsel, bucketKey int) bool {
	if g.judgeApart(); !g.apart.suitsRuns || g.w.rowsExpected < leastStagedRows {
		return false
	}
	if rows := m.hi - m.lo; m.passed < rows && (m.indexed || !g.apart.packs || 5*m.passed < g.leastFifths()*rows) {
		return false
	}
	for k, id := range g.w.x.plan.Keys {
		if k != bucketKey && !g.keyCoders[k].findRunKey(id) {
			return false
		}
	}
	return true
}

// leastFifths returns how many rows in five must pass for a run to beat blocks, which gather just those. A run
// gains most on MIN, MAX and formulas, and least on FLOAT totals.
func (g *groupTable) leastFifths() int {
	switch {
	case g.w.x.sumsFloats:
		return 4
	case !g.apart.others && g.apart.onlySummed != nil:
		return 3
	}
	return 2
}

// tallyRun adds a run to each lane apart, and reports whether the groups' layout allowed it.
func (g *groupTable) tallyRun(run morsel, bucketKey int) bool {
	w := g.w
	if w.checkBuckets(g.keys); !g.layOutRun(run, bucketKey) {
		return false
	}
	first, span := g.slotRange(bucketKey)
	// Where the slots do not stay in the cache, blocks ask for them ahead.
	if 8*span*scalar.Pick(g.apart.others, g.stride, 1) > cachedBytes {
		return false
	}
	// Without the vector code, blocks compute slots in fewer passes.
	stored := g.storedSlots(bucketKey)
	if stored == nil && !simd.Vectored() || !g.readyTally(span <= fewSlots) {
		return false
	}
	tallies := g.apart.tallies || !g.allMarked()
	g.addRunTotals(run, bucketKey, stored, first, tallies)
	// Once every slot has a group, a query without counts or INT totals needs no tally.
	if tallies && !g.apart.tallies && g.emptiesCheaply(run) {
		g.emptyTally()
	}
	g.addRunExtremes(run, first, span)
	return true
}

func (g *groupTable) emptiesCheaply(run morsel) bool {
	return len(g.tally.words.Data) <= (run.hi-run.lo)/4
}

// addRunTotals adds a run to the FLOAT totals and, if asked, to the tally. Its slots count from first,
// and are computed unless they are stored.
func (g *groupTable) addRunTotals(run morsel, bucketKey int, stored *column.Packed, first int64, tallies bool) {
	floats := g.w.x.sumsFloats
	unpacked := g.apart.onlySummed != nil && run.passed == run.hi-run.lo
	if tallies && unpacked && stored != nil {
		g.tallyAll(run.lo, run.hi, int(first), stored, run.lo)
		tallies = false
	}
	if !tallies && !floats {
		return
	}
	levels := g.apart.levels
	for k := range g.keys {
		if f := g.keyCoders[k].run.formula; f.id != 0 {
			levels = max(levels, f.levels)
		}
	}
	g.w.eachStrip(levels, run, func(s *strip, mask []uint64, count int) {
		slots, from := stored, s.first
		if stored == nil {
			slots, from = &column.Packed{U32: scratch.View[uint32](g.stripSlots(s, bucketKey))}, 0
		}
		if lo := max(s.first, run.lo); tallies && unpacked {
			g.tallyAll(lo, s.first+s.rows, int(first), slots, from+lo-s.first)
		} else if tallies {
			g.tallyStrip(s, mask, count, int(first), slots, from)
		}
		if floats {
			g.addStripFloats(s, mask, count, g.states.Data[first*g.stride:], slots, from)
		}
	})
}

// addStripFloats adds the rows of mask to the FLOAT totals. The others add zero, which changes no bit of a total.
func (g *groupTable) addStripFloats(s *strip, mask []uint64, count int, states []int64, slots *column.Packed, slotsFrom int) {
	for i := 1; i < len(g.offsets); i++ {
		lane := &g.w.x.plan.Lanes[i]
		if !lane.sumsFloats() {
			continue
		}
		n, nulls := s.argument(lane, mask)
		addends, kept, keptRows := n.floats(), mask, count
		// A column holds zero for NULL.
		if nulls != nil && lane.Column < 0 {
			kept = g.w.spareMask[:copy(g.w.spareMask, mask)]
			keptRows = simd.Intersect(kept, nulls, true)
		}
		if keptRows < s.rows || len(addends) < s.rows {
			addends = s.room(false, g.apart.levels).floats()
			simd.ChooseFloats(addends, kept, n.floats(), zero(false).floats())
		}
		switch sums := scratch.View[float64](states[g.offsets[i]:]); {
		case slots.U8 != nil:
			addFloats(sums, g.stride, slots.U8[slotsFrom:][:s.rows], addends)
		case slots.U16 != nil:
			addFloats(sums, g.stride, slots.U16[slotsFrom:][:s.rows], addends)
		default:
			addFloats(sums, g.stride, slots.U32[slotsFrom:][:s.rows], addends)
		}
	}
}

// addFloats adds finite values to FloatSums that lie stride words apart.
func addFloats[K slotNumber](sums []float64, stride int64, slots []K, values []float64) {
	values = values[:len(slots)]
	i := 0
	for ; i < len(slots)-3; i += 4 {
		sums[int64(slots[i])*stride] += values[i]
		sums[int64(slots[i+1])*stride] += values[i+1]
		sums[int64(slots[i+2])*stride] += values[i+2]
		sums[int64(slots[i+3])*stride] += values[i+3]
	}
	for ; i < len(slots); i++ {
		sums[int64(slots[i])*stride] += values[i]
	}
}
