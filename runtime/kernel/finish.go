package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// finish passes the groups that HAVING keeps to the result, or on to be ordered.
func (g *groupTable) finish() {
	w, plan := g.w, g.w.x.plan
	for _, c := range g.collections {
		if c != nil && w.err == nil {
			c.seal()
		}
	}
	if len(plan.Order) == 0 && plan.Having == 0 {
		w.x.resultRows = g.count()
	}
	b := &w.block
	g.eachBlock(&g.entries, func(first, n int, mask []uint64) bool {
		b.selectRows(first, n, nil)
		b.keep(mask)
		w.stats.Groups += int64(b.n)
		if plan.Having != 0 {
			w.stats.HavingIn += int64(b.n)
			b.keep(b.trueRows(plan.Having))
			w.stats.HavingOut += int64(b.n)
		}
		switch {
		case b.n == 0 || w.err != nil:
		case len(plan.Order) == 0:
			return w.x.deliver(b)
		default:
			w.rows.add(b)
		}
		return true
	})
	g.freeEntries(&g.entries)
}

// count returns the number of groups.
func (g *groupTable) count() (groups int) {
	if g.shards != nil {
		g.w.fail(g.shards.settleAll(nil))
		for i := range g.shards.settled {
			groups += g.shards.settled[i].table.Len()
		}
		return groups
	}
	g.eachBlock(&g.entries, func(_, _ int, mask []uint64) bool {
		groups += simd.Count(mask)
		return true
	})
	return groups
}

// groupSlots returns the slots of a block of groups.
func (b *Block) groupSlots() []int64 {
	slots := b.w.codes.makeInts(b.n)
	if b.selection != nil {
		simd.Widen(slots, b.selection, int64(b.base))
	} else {
		countFrom(slots, b.base)
	}
	return slots
}

// load fills a vector that comes from the keys or lanes of a block of groups.
func (g *groupTable) load(b *Block, spec *Vector, v *vector) {
	switch {
	case spec.Origin == FromKey:
		key := g.index.Decode(spec.Index, b.groupSlots(), v.makeInts(b.n), v.makeNulls(b.n))
		g.keyCoders[spec.Index].decode(key, v)
	case g.collections[spec.Index] != nil:
		g.collections[spec.Index].load(b, spec, v)
	default:
		g.loadLane(spec, b.groupSlots(), v)
	}
}

func (g *groupTable) loadLane(spec *Vector, slots []int64, v *vector) {
	lane := &g.w.x.plan.Lanes[spec.Index]
	states, counts, stride := g.states.Data[g.offsets[spec.Index]:], g.states.Data[g.offsets[spec.Count]:], g.stride
	ints := v.makeInts(len(slots))
	floats := scratch.View[float64](ints)
	overflow := func(i int) {
		if v.faults == nil {
			clear(v.makeFaults(len(slots)))
		}
		v.faults[i] = spec.Overflow
	}
	switch {
	case lane.Op != Sums:
		g.readWords(spec.Index, 0, slots, ints)
	case lane.Type == schema.Float:
		for i, slot := range slots {
			var fits bool
			if floats[i], fits = floatSumAt(states, slot*stride).total(); !fits {
				overflow(i)
			}
		}
	case spec.Origin == FromLane:
		for i, slot := range slots {
			sum := intSumAt(states, slot*stride)
			if ints[i] = sum.low; !sum.fits() {
				overflow(i)
			}
		}
	case spec.Type == schema.Float:
		for i, slot := range slots {
			floats[i] = intSumAt(states, slot*stride).float()
		}
	default:
		for i, slot := range slots {
			ints[i] = intSumAt(states, slot*stride).truncatedMean(max(counts[slot*stride], 1))
		}
	}
	if spec.Origin == FromMean && spec.Type == schema.Float {
		for i, slot := range slots {
			floats[i] /= float64(counts[slot*stride])
		}
	}
	if spec.Nullable {
		nulls := v.makeNulls(len(slots))
		for i, slot := range slots {
			nulls[i] = counts[slot*stride] == 0
		}
		v.dropFalseNulls()
	}
}

// readWords reads one word of a lane in each of the slots, as a ql.Partial holds it.
func (g *groupTable) readWords(index int, word int64, slots, out []int64) {
	lane, states := &g.w.x.plan.Lanes[index], g.states.Data[g.offsets[index]+word:]
	flip := scalar.Pick(lane.Op >= Min, extremeFlip(lane.Op), 0)
	for i, slot := range slots {
		out[i] = states[slot*g.stride] ^ flip
	}
	for i := 0; i < len(slots) && word == 1 && lane.sumsInts(); i++ {
		out[i] = intSumAt(g.states.Data, slots[i]*g.stride+g.offsets[index]).highHalf()
	}
	if lane.Op >= Min && lane.Type == schema.Float {
		floats := scratch.View[float64](out)
		for i, key := range out {
			floats[i] = column.KeyFloat(key)
		}
	}
}
