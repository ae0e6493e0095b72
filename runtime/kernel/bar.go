package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// bar is the worst of the groups' bests in a Min or Max lane. A row that does not beat it changes no group.
type bar struct {
	best Greatest
	// It holds while there are so many slots, and is raised again after so many rows.
	slots, rowsLeft int
}

// raiseBar returns the bar of a lane for so many more rows.
func (g *groupTable) raiseBar(lane, rows int) Greatest {
	const rowsPerSlot = 16
	r := &g.bars[lane]
	if r.slots != g.slotCount() {
		r.best = 0
	}
	if r.rowsLeft -= rows; r.rowsLeft < 0 {
		*r = bar{math.MaxUint64, g.slotCount(), rowsPerSlot * g.slotCount()}
		for at := g.offsets[lane]; at < int64(len(g.states.Data)) && r.best > 0; at += g.stride {
			r.best = min(r.best, Greatest(g.states.Data[at]))
		}
	}
	return r.best
}

// addExtremes adds the rows of b to a Min or Max lane.
func (g *groupTable) addExtremes(b *Block, index int, slots []int64) {
	lane, bests := &g.w.x.plan.Lanes[index], scratch.View[Greatest](g.states.Data[g.offsets[index]:])
	arg, _ := g.w.argumentOf(lane)
	flip := extremeFlip(lane.Op)
	// What can be NULL or fail is computed whatever the bar.
	nulls := []bool(nil)
	if arg.nullable {
		nulls = b.loadNulls(lane.Vector)
	}
	if bar := g.raiseBar(index, b.n); bar > 0 {
		better := valueRange{arg.lo, arg.hi}
		if !better.beat(lane.Op, int64(bar)^flip) {
			return
		}
		c, first := arg.column, b.base
		if c == nil || b.selection != nil {
			c, first = g.w.asColumn(b.load(lane.Vector).ints, lane.Type == schema.Float), 0
		}
		hits := b.newMask()
		maskRange(hits, c, first, first+b.n, better)
		if hits[len(hits)-1] &= ^uint64(0) >> (-b.n & 63); simd.Count(hits) < b.n/8 {
			for _, row := range b.positions[:simd.Indexes(b.positions[:], hits, 0)] {
				if best := &bests[slots[row]*g.stride]; nulls == nil || !nulls[row] {
					*best = max(*best, Greatest(keyAt(c, first+int(row))^flip))
				}
			}
			return
		}
	}
	g.addEveryRow(b, index, slots)
}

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

// beat narrows r to the keys that beat best, and reports whether there are any.
func (r *valueRange) beat(op LaneOp, best int64) bool {
	switch {
	case op == Min && r.lo < best:
		r.hi = min(r.hi, best-1)
	case op == Max && r.hi > best:
		r.lo = max(r.lo, best+1)
	default:
		return false
	}
	return true
}

// keyAt returns the integer that orders a row of a column of numbers.
func keyAt(c *column.Column, row int) int64 {
	if c.Floats != nil {
		return column.FloatKey(c.Floats[row])
	}
	return c.Ints.At(row)
}
