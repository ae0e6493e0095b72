package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// These add rows to a tally.

var one = [1]int32{1}

// tallyBlock adds the rows of b to their slots, for which the tally is ready.
func (g *groupTable) tallyBlock(b *Block, slots []int64) {
	t := &g.tally
	g.makeTallyRoom(b.n)
	prefetch(t.words.Data, slots, 1)
	switch summed := g.apart.onlySummed; {
	case summed == nil:
		for plane := range t.planes {
			out := t.packed.makeInts(b.n)
			g.w.eachStrip(g.apart.levels, b.asMorsel(), func(s *strip, mask []uint64, count int) {
				if count == s.rows {
					g.pack(out[:count], s, plane, mask)
				} else {
					simd.CompressI64(out[:cap(out)], g.pack(g.w.codes.makeInts(s.rows), s, plane, mask), mask, 0)
				}
				out = out[count:]
			})
			t.addKeys(plane, 0, slots, &column.Packed{I64: t.packed.ints}, 0, 1)
		}
	case b.selection == nil || summed == nothingSummed:
		t.addKeys(0, 0, slots, summed, b.base, 1)
	default:
		t.addKeys(0, 0, slots, &column.Packed{I64: b.unpack(summed, &t.packed.intStore)}, 0, 1)
	}
}

// tallyKeys adds the rows of a run by their keys as they are stored, which count from slot origin.
func (g *groupTable) tallyKeys[K uint8 | uint16](run morsel, origin int, keys []K) {
	t := &g.tally
	if summed := g.apart.onlySummed; summed != nil && run.passed == run.hi-run.lo {
		for lo, hi := run.lo, 0; lo < run.hi; lo = hi {
			hi = min(run.hi, lo+1<<t.rowBits)
			g.makeTallyRoom(hi - lo)
			t.addKeys(0, origin, keys[lo:hi], summed, lo, 1)
		}
		return
	}
	g.w.eachStrip(g.apart.levels, run, func(s *strip, mask []uint64, count int) {
		g.makeTallyRoom(count)
		for plane := range t.planes {
			packed, rows := g.pack(t.packed.makeInts(s.rows), s, plane, mask), int64(1)
			if count < s.rows {
				// Adding zero for a row that did not pass costs less than leaving it out.
				simd.AddOrZero(packed, mask, t.oneRow(plane))
				rows = 0
			}
			t.addKeys(plane, origin, keys[s.first:s.first+s.rows], &column.Packed{I64: packed}, 0, rows)
		}
	})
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
			n, nulls = s.argument(lane, needed)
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
			simd.Plus.OfInts(addends, n, zero(true))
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

// addKeys adds a value and so many rows for each of keys, which count from slot origin. Their values begin at row from.
func (t *tally) addKeys[K uint8 | uint16 | int64](plane, origin int, keys []K, values *column.Packed, from int, rows int64) {
	var copies [tallyCopies][]int64
	for i := range copies {
		copies[i] = t.words.Data[plane*t.planeWords+i*t.step:][origin:t.slots]
	}
	switch more := rows * t.oneRow(plane); {
	case values.I64 != nil:
		addValues(&copies, keys, values.I64[from:], more)
	case values.U8 != nil:
		addValues(&copies, keys, values.U8[from:], more+values.Base)
	case values.U16 != nil:
		addValues(&copies, keys, values.U16[from:], more+values.Base)
	case values.U32 != nil:
		addValues(&copies, keys, values.U32[from:], more+values.Base)
	default:
		addConstant(&copies, keys, more+values.Base)
	}
}

func addValues[K uint8 | uint16 | int64, V uint8 | uint16 | uint32 | int64](copies *[tallyCopies][]int64, keys []K, values []V, more int64) {
	a := copies[0]
	b, c, d, values := copies[1][:len(a)], copies[2][:len(a)], copies[3][:len(a)], values[:len(keys)]
	i := 0
	for ; i < len(keys)-3; i += tallyCopies {
		a[keys[i]] += int64(values[i]) + more
		b[keys[i+1]] += int64(values[i+1]) + more
		c[keys[i+2]] += int64(values[i+2]) + more
		d[keys[i+3]] += int64(values[i+3]) + more
	}
	for ; i < len(keys); i++ {
		a[keys[i]] += int64(values[i]) + more
	}
}

func addConstant[K uint8 | uint16 | int64](copies *[tallyCopies][]int64, keys []K, constant int64) {
	a := copies[0]
	b, c, d := copies[1][:len(a)], copies[2][:len(a)], copies[3][:len(a)]
	i := 0
	for ; i < len(keys)-3; i += tallyCopies {
		a[keys[i]] += constant
		b[keys[i+1]] += constant
		c[keys[i+2]] += constant
		d[keys[i+3]] += constant
	}
	for ; i < len(keys); i++ {
		a[keys[i]] += constant
	}
}
