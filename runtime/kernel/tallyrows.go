package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// These add rows to a tally.

var one = [1]int32{1}

// tallyBlock adds the rows of b to their slots, if that is all that their fixed-size lanes need, and reports whether it did.
func (g *groupTable) tallyBlock(b *Block, slots []int64) bool {
	t, keys := &g.tally, &column.Packed{I64: slots}
	// A strip would also compute the rows that did not pass.
	if g.judgeApart(); !g.apart.suitsBlocks || g.apart.onlySummed == nil && (b.selection != nil || b.base%64 != 0) {
		return false
	}
	if !g.readyTally(g.slotCount() <= fewSlots || t.crowding.watch(keys, 0, b.n)) {
		return false
	}
	g.makeTallyRoom(b.n)
	switch summed := g.apart.onlySummed; {
	case summed == nil:
		// The rows are one whole strip.
		g.w.eachStrip(g.apart.levels, b.asMorsel(), func(s *strip, mask []uint64, _ int) {
			for plane := range t.planes {
				t.addSlots(plane, 0, keys, 0, b.n, &column.Packed{I64: g.pack(t.packed.makeInts(b.n), s, plane, mask)}, 0, 1)
			}
		})
	case b.selection == nil || summed == nothingSummed:
		t.addSlots(0, 0, keys, 0, b.n, summed, b.base, 1)
	default:
		t.addSlots(0, 0, keys, 0, b.n, &column.Packed{I64: b.unpack(summed, &t.packed.intStore)}, 0, 1)
	}
	return true
}

// tallyAll adds the rows from lo up to hi, which need no packing, to slots that count from origin.
func (g *groupTable) tallyAll(lo, hi, origin int, slots *column.Packed, slotsFrom int) {
	t := &g.tally
	for lo < hi {
		rows := min(hi-lo, 1<<t.rowBits)
		g.makeTallyRoom(rows)
		t.addSlots(0, origin, slots, slotsFrom, slotsFrom+rows, g.apart.onlySummed, lo, 1)
		lo, slotsFrom = lo+rows, slotsFrom+rows
	}
}

// tallyStrip adds the count rows of mask to slots that count from origin.
func (g *groupTable) tallyStrip(s *strip, mask []uint64, count, origin int, slots *column.Packed, slotsFrom int) {
	t := &g.tally
	g.makeTallyRoom(count)
	for plane := range t.planes {
		packed, rows := g.pack(t.packed.makeInts(s.rows), s, plane, mask), int64(1)
		if count < s.rows {
			// Adding zero for a row that did not pass costs less than leaving it out.
			simd.AddOrZero(packed, mask, t.oneRow(plane))
			rows = 0
		}
		t.addSlots(plane, origin, slots, slotsFrom, slotsFrom+s.rows, &column.Packed{I64: packed}, 0, rows)
	}
}

// pack fills and returns out with what each needed row of a strip adds to a plane, but for the count of rows.
func (g *groupTable) pack(out []int64, s *strip, plane int, needed []uint64) []int64 {
	soFar := zeroSlots[:]
	var n numbers
	var nulls []uint64
	for i, computed := 1, VectorID(0); i < len(g.offsets); i++ {
		f, lane := &g.tally.fields[i], &g.w.x.plan.Lanes[i]
		if f.needs == 0 || f.plane != plane {
			continue
		}
		if lane.Vector != computed {
			n, nulls = s.argument(lane, true, needed, 0)
			computed = lane.Vector * VectorID(scalar.Bit(lane.Op != Counts))
		}
		addends := s.room(true, g.apart.levels)
		switch {
		case lane.Op == Counts && nulls == nil:
			continue
		case lane.Op == Counts:
			simd.ChooseInts(addends, nulls, one[:], zero(true))
		case nulls != nil:
			simd.ChooseInts(addends, nulls, zero(true), n)
		case len(n) == 1:
			repeat(addends, n)
		default:
			addends = n
		}
		simd.ShiftInNarrow(out, soFar, addends, f.shift)
		soFar = out
	}
	if &soFar[0] != &out[0] {
		clear(out)
	}
	return out
}

// oneRow returns what counts a row in a plane.
func (t *tally) oneRow(plane int) int64 {
	return scalar.Bit(t.fields[0].plane == plane) << t.fields[0].shift
}

// addSlots adds a value and so many rows for the offsets of slots from lo up to hi, which count from slot origin.
// Their values begin at row from.
func (t *tally) addSlots(plane, origin int, slots *column.Packed, lo, hi int, values *column.Packed, from int, rows int64) {
	var copies [tallyCopies][]int64
	for i := range copies {
		copies[i] = t.words.Data[plane*t.planeWords+i*t.step:][origin:t.slots]
	}
	more, end := rows*t.oneRow(plane), hi-(hi-lo)%tallyCopies
	for i := end; i < hi; i++ {
		copies[0][slots.At(i)-slots.Base] += values.At(from+i-lo) + more
	}
	if values.I64 == nil {
		more += values.Base
	}
	switch {
	case slots.U8 != nil:
		addKeys(&copies, slots.U8[lo:end], values, from, more)
	case slots.U16 != nil:
		addKeys(&copies, slots.U16[lo:end], values, from, more)
	case slots.U32 != nil:
		addKeys(&copies, slots.U32[lo:end], values, from, more)
	default:
		addKeys(&copies, slots.I64[lo:end], values, from, more)
	}
}

func addKeys[K simd.Stored](copies *[tallyCopies][]int64, keys []K, values *column.Packed, from int, more int64) {
	switch {
	case values.I64 != nil:
		addValues(copies, keys, values.I64[from:], more)
	case values.U8 != nil:
		addValues(copies, keys, values.U8[from:], more)
	case values.U16 != nil:
		addValues(copies, keys, values.U16[from:], more)
	case values.U32 != nil:
		addValues(copies, keys, values.U32[from:], more)
	default:
		addConstant(copies, keys, more)
	}
}

//go:noinline
func addValues[K, V simd.Stored](copies *[tallyCopies][]int64, keys []K, values []V, more int64) {
	a := copies[0]
	b, c, d, values := copies[1][:len(a)], copies[2][:len(a)], copies[3][:len(a)], values[:len(keys)]
	for i := 0; i < len(keys)-3; i += tallyCopies {
		a[keys[i]] += int64(values[i]) + more
		b[keys[i+1]] += int64(values[i+1]) + more
		c[keys[i+2]] += int64(values[i+2]) + more
		d[keys[i+3]] += int64(values[i+3]) + more
	}
}

//go:noinline
func addConstant[K simd.Stored](copies *[tallyCopies][]int64, keys []K, constant int64) {
	a := copies[0]
	b, c, d := copies[1][:len(a)], copies[2][:len(a)], copies[3][:len(a)]
	for i := 0; i < len(keys)-3; i += tallyCopies {
		a[keys[i]] += constant
		b[keys[i+1]] += constant
		c[keys[i+2]] += constant
		d[keys[i+3]] += constant
	}
}
