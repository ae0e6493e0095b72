package kernel

import (
	"math"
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
