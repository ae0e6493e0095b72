package kernel

import (
	"math"
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// apart says whether lanes are better added to one at a time than by the generated loop: counts and INT
// totals through the tally, MIN and MAX from the few rows that can matter, and FLOAT totals in a loop each.
type apart struct {
	// The rest holds for the part with this serial.
	serial uint64
	suits  bool
	// tallies says that some lane takes the tally, and others that some does not.
	tallies, others bool
	// onlySummed, unless it is nil, is all that the tally adds to the count of rows.
	onlySummed *column.Packed
	// packs says that strips can pack what the tally adds.
	packs bool
	// inStrips says that the rows must lie close, and levels how many vectors a strip then needs.
	inStrips bool
	levels   int
}

var nothingSummed = new(column.Packed)

// argument is what is known of a lane's argument in the current part.
type argument struct {
	// lo and hi bound its values, or the keys of floats.
	lo, hi int64
	// narrow says that a strip can have it as int32, with so many levels.
	nullable, narrow bool
	levels           int
	// column is nil if it is computed.
	column *column.Column
}

// argumentOf fails unless the argument is a column with some value, or has a formula to use.
func (w *worker) argumentOf(lane *Lane) (arg argument, ok bool) {
	if lane.Column >= 0 && w.part.columns[lane.Column] != nil {
		c := w.part.columns[lane.Column]
		return argument{c.Min, c.Max, c.Nulls != nil, c.Ints.I64 == nil && within(31, c.Min, c.Max, false), 1, c}, true
	}
	f, usable := w.formulaOf(lane.Vector)
	if usable {
		// What can fail must be computed, even if only to be counted.
		arg = argument{nullable: f.nullable || f.risky, narrow: f.narrow, levels: f.levels}
		arg.lo, arg.hi = f.keys()
	}
	return arg, usable
}

// suitsApart reports whether all the fixed-size lanes can be added to apart in the current part, and should be.
func (g *groupTable) suitsApart() bool {
	a, w, lanes := &g.apart, g.w, g.w.x.plan.Lanes
	if a.serial == w.part.serial {
		return a.suits
	}
	*a = apart{serial: w.part.serial, tallies: w.x.plan.CountsRows, onlySummed: nothingSummed}
	// saving counts the lanes that cost less this way, less those that cost more.
	saving, narrow, fields := 0, true, g.tally.fields
	fields[0].needs = countBits
	for i := 1; i < len(lanes); i++ {
		lane, needs := &lanes[i], &fields[i].needs
		if *needs = 0; lane.Words() == 0 {
			continue
		}
		arg, ok := w.argumentOf(lane)
		switch {
		case !ok, lane.Op == Sums && !within(62, arg.lo, arg.hi, lane.Type == schema.Float):
			return false
		case lane.Op == Counts:
			*needs, a.tallies = countBits*int(scalar.Bit(arg.nullable)), true
		case lane.sumsInts():
			*needs = bits.Len64(uint64(arg.lo^arg.lo>>63)|uint64(arg.hi^arg.hi>>63)) + 1
			saving, narrow, a.tallies = saving+1, narrow && arg.narrow, true
		default:
			saving, a.others = saving+1-2*int(scalar.Bit(lane.Op == Sums)), true
		}
		if a.inStrips, a.levels = a.inStrips || arg.column == nil, max(a.levels, arg.levels); *needs == 0 {
			continue
		}
		if a.onlySummed == nothingSummed && arg.column != nil && !arg.nullable {
			a.onlySummed = &arg.column.Ints
		} else {
			a.onlySummed, a.inStrips = nil, true
		}
	}
	a.packs = narrow && simd.Vectored()
	a.suits = (saving > 0 || !a.others) && (a.packs || a.onlySummed != nil) && !g.onlyMarks()
	return a.suits
}

// addApart adds the rows of b to the fixed-size lanes, and reports whether it could.
func (g *groupTable) addApart(b *Block, slots []int64) bool {
	// In a large table, each pass would wait for memory.
	if !g.suitsApart() || g.apart.others && 8*len(g.states.Data) > cachedBytes {
		return false
	}
	if g.apart.inStrips && !b.isDense() {
		return false
	}
	switch {
	case !g.apart.tallies && g.allMarked():
	case !g.apart.tallies:
		for _, slot := range slots {
			g.states.Data[slot*g.stride] = 1
		}
	case g.readyTally(g.spread.repeats || g.slotCount() <= fewSlots):
		g.tallyBlock(b, slots)
	default:
		return false
	}
	for i := 1; i < len(g.offsets) && g.apart.others && g.w.err == nil; i++ {
		switch lane := &g.w.x.plan.Lanes[i]; {
		case lane.Words() == 0, lane.Op == Counts, lane.sumsInts():
		case lane.Op == Sums:
			addends := &g.laneCoders[i].codes
			addends.values = b.load(lane.Vector).values
			addends.blank(0)
			addFloats(scratch.View[float64](g.states.Data[g.offsets[i]:]), g.stride, slots, addends.floats())
		default:
			g.addExtremes(b, i, slots)
		}
	}
	return true
}

// addFloats adds finite values to FloatSums that lie stride words apart.
func addFloats(sums []float64, stride int64, slots []int64, values []float64) {
	values = values[:len(slots)]
	i := 0
	for ; i < len(slots)-3; i += 4 {
		sums[slots[i]*stride] += values[i]
		sums[slots[i+1]*stride] += values[i+1]
		sums[slots[i+2]*stride] += values[i+2]
		sums[slots[i+3]*stride] += values[i+3]
	}
	for ; i < len(slots); i++ {
		sums[slots[i]*stride] += values[i]
	}
}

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
			c, first = g.w.asColumn(b.load(lane.Vector), lane.Type), 0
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
	keepBests(bests, g.stride, slots, g.laneCoders[index].extremeKeys(lane.Op, &b.load(lane.Vector).values), flip)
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

// asColumn returns the numbers of v as a column, which is valid until the next call.
func (w *worker) asColumn(numbers *vector, t schema.Type) *column.Column {
	if w.gathered = (column.Column{Ints: column.Packed{I64: numbers.ints}}); t == schema.Float {
		w.gathered = column.Column{Floats: numbers.floats()}
	}
	return &w.gathered
}

// keyAt returns the integer that orders a row of a column of numbers.
func keyAt(c *column.Column, row int) int64 {
	if c.Floats != nil {
		return column.FloatKey(c.Floats[row])
	}
	return c.Ints.At(row)
}
