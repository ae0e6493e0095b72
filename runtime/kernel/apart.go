package kernel

import (
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// apart says whether lanes are better added to one at a time than by the generated loop: counts and sums
// through the tally or, in runs, the totals, and there MIN and MAX from the few rows that can matter.
type apart struct {
	// The rest holds for the part with this serial.
	serial                 uint64
	suitsBlocks, suitsRuns bool
	// tallies says that some lane takes the tally, and others that some does not.
	tallies, others bool
	// onlySummed, unless it is nil, is all that the tally adds to the count of rows.
	onlySummed *column.Packed
	// packs says that strips can pack what the tally adds.
	packs bool
	// exactRows, unless it is zero, says that runs take the totals, which hold so many rows.
	exactRows int
	// levels is how many vectors a strip needs for the arguments.
	levels int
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

// judgeApart finds whether all the fixed-size lanes can be added to apart in the current part, and should be.
func (g *groupTable) judgeApart() {
	a, w, lanes := &g.apart, g.w, g.w.x.plan.Lanes
	if a.serial == w.part.serial {
		return
	}
	g.settleTotals()
	*a = apart{serial: w.part.serial, tallies: w.x.plan.CountsRows, onlySummed: nothingSummed}
	narrow, needsBlocks, fields, mostBits := true, g.hasCollection(), g.tally.fields, 0
	fields[0].needs = countBits
	for i := 1; i < len(lanes); i++ {
		lane, needs := &lanes[i], &fields[i].needs
		if *needs = 0; lane.Words() == 0 {
			continue
		}
		arg, ok := w.argumentOf(lane)
		switch {
		case !ok, lane.Op == Sums && !within(62, arg.lo, arg.hi, lane.Type == schema.Float):
			return
		case lane.Op == Counts:
			*needs, a.tallies = countBits*int(scalar.Bit(arg.nullable)), true
		case lane.sumsInts():
			*needs = bits.Len64(uint64(arg.lo^arg.lo>>63)|uint64(arg.hi^arg.hi>>63)) + 1
			narrow, a.tallies, mostBits = narrow && arg.narrow, true, max(mostBits, *needs)
		default:
			a.others = true
			needsBlocks = needsBlocks || lane.Op != Sums && arg.column == nil
		}
		if a.levels = max(a.levels, arg.levels); *needs == 0 {
			continue
		}
		if a.onlySummed == nothingSummed && arg.column != nil && !arg.nullable {
			a.onlySummed = &arg.column.Ints
		} else {
			a.onlySummed = nil
		}
	}
	a.packs = narrow && simd.Vectored()
	tallySuits := (a.packs || a.onlySummed != nil) && !w.x.sumsFloats
	if !tallySuits && simd.Vectored() && int64(1)<<exactBits>>mostBits >= morselRows {
		a.exactRows = 1 << min(exactBits-mostBits, 30)
	}
	a.suitsBlocks, a.suitsRuns = tallySuits && !a.others && !g.onlyMarks(), !needsBlocks && (tallySuits || a.exactRows > 0)
}
