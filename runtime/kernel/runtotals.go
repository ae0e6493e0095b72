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
	if rows := m.hi - m.lo; m.passed < rows && (m.indexed || !g.apart.packs && g.apart.exactRows == 0 || 5*m.passed < g.leastFifths()*rows) {
		return false
	}
	for k, id := range g.keyVectors {
		if k != bucketKey && !g.keyCoders[k].findRunKey(id) {
			return false
		}
	}
	return true
}

// leastFifths returns how many rows in five must pass for a run to beat blocks, which gather just those. A run
// gains least on one plain INT column.
func (g *groupTable) leastFifths() int {
	if !g.apart.others && g.apart.onlySummed != nil {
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
	if g.apart.exactRows > 0 {
		if !g.readyTotals(run, int(first), int(span), int(scalar.Pick(bucketKey < 0, int64(w.partRowsToCome), int64(run.passed)))) {
			return false
		}
		w.eachStrip(g.runLevels()+totalsWidth, run, func(s *strip, mask []uint64, count int) {
			g.addStripTotals(s, mask, count, g.stripSlots(s, bucketKey))
		})
	} else if !g.addRunToTally(run, bucketKey, first, span) {
		return false
	}
	g.addRunExtremes(run, first, span)
	return true
}

func (g *groupTable) emptiesCheaply(run morsel) bool {
	return len(g.tally.words.Data)+g.totals.slots*len(g.totals.lanes) <= (run.hi-run.lo)/4
}

// runLevels returns how many vectors a strip needs for a key or an argument.
func (g *groupTable) runLevels() int {
	levels := g.apart.levels
	for k := range g.keys {
		if f := g.keyCoders[k].run.formula; f.id != 0 {
			levels = max(levels, f.levels)
		}
	}
	return levels
}

// addRunToTally adds a run whose slots lie among so many from first, if a tally is worth having.
func (g *groupTable) addRunToTally(run morsel, bucketKey int, first, span int64) bool {
	// Without the vector code, blocks compute slots in fewer passes.
	stored := g.storedSlots(bucketKey)
	if stored == nil && !simd.Vectored() || !g.readyTally(span <= fewSlots || g.tally.crowding.repeats) {
		return false
	}
	// Once every slot has a group, a query without counts or INT totals needs no tally.
	if !g.apart.tallies && g.allMarked() {
		return true
	}
	if unpacked := g.apart.onlySummed != nil && run.passed == run.hi-run.lo; unpacked && stored != nil {
		g.tally.crowding.watch(stored, run.lo, run.passed)
		g.tallyAll(run.lo, run.hi, int(first), stored, run.lo)
	} else {
		g.w.eachStrip(g.runLevels(), run, func(s *strip, mask []uint64, count int) {
			slots, from := stored, s.first
			if stored == nil {
				slots, from = &column.Packed{U32: scratch.View[uint32](g.stripSlots(s, bucketKey))}, 0
			}
			g.tally.crowding.watch(slots, from, s.rows)
			if lo := max(s.first, run.lo); unpacked {
				g.tallyAll(lo, s.first+s.rows, int(first), slots, from+lo-s.first)
			} else {
				g.tallyStrip(s, mask, count, int(first), slots, from)
			}
		})
	}
	if !g.apart.tallies && g.emptiesCheaply(run) {
		g.emptyTally()
	}
	return true
}
