package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// MIN and MAX of a column filter a whole run by their bar, and make blocks of the rows that beat it.

// addRunExtremes adds a run that is tallied to the Min and Max lanes. Its slots lie among so many from first.
func (g *groupTable) addRunExtremes(run morsel, first, span int64) {
	w := g.w
	for index := 1; index < len(g.offsets); index++ {
		lane := &w.x.plan.Lanes[index]
		if lane.Op != Min && lane.Op != Max {
			continue
		}
		add := func(b *Block) bool {
			// The layout has room for these keys, and must stay as it is for first and span.
			g.encodeKeys(b)
			slots, err := g.index.Assign(g.keys)
			if w.fail(err); w.err == nil {
				g.addEveryRow(b, index, slots)
			}
			return true
		}
		var left morsel
		if bar := g.raiseBar(index, run.passed); bar > 0 && span > fewSlots || !g.emptiesCheaply(run) {
			left = w.beating(lane, bar, run)
		} else {
			// The states then show which slots have no group. Those need not hold the bar down.
			g.emptyTally()
			if left = w.beating(lane, g.worstBest(index, first, span), run); left.passed > 4*blockRows {
				// The last rows set a bar for the others, and a high one if the column grows with time.
				w.eachBlockOf(left.tail(), add)
				left = w.beating(lane, g.worstBest(index, first, span), run)
			}
		}
		// Picking out many rows costs more than comparing all.
		if left.passed > run.passed/4 {
			left = run
		}
		w.eachBlockOf(left, add)
	}
}

// worstBest returns the bar of the groups in so many slots from first.
func (g *groupTable) worstBest(lane int, first, slots int64) Greatest {
	bar := Greatest(math.MaxUint64)
	for at := first * g.stride; at < (first+slots)*g.stride; at += g.stride {
		bar = min(bar, scalar.Pick(g.states.Data[at] == 0, bar, Greatest(g.states.Data[at+g.offsets[lane]])))
	}
	return bar
}

// beating returns the rows of m in which a lane's column beats bar. Their mask lasts until the next call.
func (w *worker) beating(lane *Lane, bar Greatest, m morsel) morsel {
	p, best := w.part, int64(bar)^extremeFlip(lane.Op)
	c := p.columns[lane.column()]
	var better valueRange
	if better.lo, better.hi = c.Zone(m.first); !better.beat(lane.Op, best) {
		return morsel{}
	}
	hits := w.hits[:len(m.mask)]
	if lane.column() > 0 {
		w.maskRange(hits, c, m.first, m.hi, better)
	} else {
		// The first column is time, by which the rows are in order.
		lo, hi := m.lo, m.hi
		if lane.Op == Min {
			hi = p.rowFrom(best, lo, hi)
		} else {
			lo = p.rowFrom(best+1, lo, hi)
		}
		if lo == hi {
			return morsel{}
		}
		clear(hits)
		setBits(hits, lo-m.first, hi-m.first)
	}
	m.mask, m.passed = hits, simd.Intersect(hits, m.mask, false)
	return m
}

// addEveryRow adds the rows of b to a Min or Max lane.
func (g *groupTable) addEveryRow(b *Block, index int, slots []int64) {
	lane, bests := &g.w.x.plan.Lanes[index], scratch.View[Greatest](g.states.Data[g.offsets[index]:])
	keepBests(bests, g.stride, slots, g.laneCoders[index].extremeKeys(lane.Op, &b.load(lane.Vector).values), extremeFlip(lane.Op))
}

//go:noinline
func keepBests(bests []Greatest, stride int64, slots, keys []int64, flip int64) {
	for i, key := range keys[:len(slots)] {
		if best := &bests[slots[i]*stride]; Greatest(key^flip) > *best {
			*best = Greatest(key ^ flip)
		}
	}
}
