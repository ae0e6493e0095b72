package kernel

import (
	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// keyReader decodes the keys of an index's slots into memory of its own.
type keyReader struct {
	w     *worker
	index *keyindex.Index
	keys  []keyindex.Key
	ints  scratch.Buffer[int64]
	nulls scratch.Buffer[bool]
}

func (w *worker) readKeys(index *keyindex.Index, keys int) keyReader {
	r := keyReader{w: w, index: index, keys: make([]keyindex.Key, keys)}
	w.fail(r.ints.Resize(&w.x.budget, keys*blockRows))
	w.fail(r.nulls.Resize(&w.x.budget, keys*blockRows))
	return r
}

func (r *keyReader) read(slots []int64) []keyindex.Key {
	for k := range r.keys {
		r.keys[k] = r.index.Decode(k, slots, r.ints.Data[k*blockRows:], r.nulls.Data[k*blockRows:])
	}
	return r.keys
}

func (r *keyReader) free() {
	r.ints.Free(&r.w.x.budget)
	r.nulls.Free(&r.w.x.budget)
}

// absorb moves into g the groups of from, which are or were owner's. That merges
// threads, and also carries g's own groups into a new layout.
func (g *groupTable) absorb(owner *groupTable, from *entries) {
	defer owner.freeEntries(from)
	from.index.Yield()
	reader := g.w.readKeys(&from.index, len(g.keys))
	defer reader.free()
	// Threads mostly give a group the same slot, and then no key need be looked at.
	aligned := len(g.keys) == 0 || owner != g && !g.hasPrivateKey() && g.index.Dense() && g.index.Align(&from.index)
	assign := func(fromSlots []int64) []int64 {
		if aligned || !g.w.proceed() {
			return fromSlots
		}
		keys := reader.read(fromSlots)
		for k := range keys {
			keys[k] = g.keyCoders[k].fromCoder(&owner.keyCoders[k], keys[k])
		}
		return g.assign(keys, len(fromSlots))
	}
	if aligned {
		g.w.fail(g.mergeAll(from.states.Data))
	} else {
		if g.shards != nil && owner != g && g.w.x.sumsFloats {
			// Its own rows come before the other's totals.
			g.w.fail(g.shards.settleAll(nil))
		}
		g.eachSlots(from, func(fromSlots []int64) {
			if g.mergeStates(assign(fromSlots), from.states.Data, fromSlots); g.shards != nil && g.w.err == nil {
				g.w.fail(g.shards.states.Add(&g.w.x.budget, g.packed, g.states.Data, int(g.stride)))
			}
		})
	}
	for lane, c := range from.collections {
		if c == nil || g.w.err != nil || aligned && !g.laneCoders[lane].isPrivate() && g.collections[lane].take(c) {
			continue
		}
		c.drain(func(fromSlots []int64, in input) {
			slots := assign(fromSlots)
			if in.plain == nil {
				in.key = g.laneCoders[lane].fromCoder(&owner.laneCoders[lane], in.key)
			}
			g.collect(lane, slots, in)
		})
		g.w.fail(owner.w.err)
	}
}

func (g *groupTable) hasPrivateKey() bool {
	for k := range g.keyCoders {
		if g.keyCoders[k].isPrivate() {
			return true
		}
	}
	return false
}

// ascending is the slots of a block that takes each in turn.
var ascending = func() (slots [blockRows]int64) {
	for i := range slots {
		slots[i] = int64(i)
	}
	return slots
}()

// countFrom fills up to a block of slots with the numbers from first on.
func countFrom(slots []int64, first int) {
	simd.ShiftIn(slots, zeroSlots[:], ascending[:len(slots)], -int64(first), 0)
}

// mergeAll merges each of the states into that of the same slot in g.
func (g *groupTable) mergeAll(from []int64) error {
	x, stride := g.w.x, int(g.stride)
	return crew.Run(x.threadsFor(len(from)), (len(from)/stride+blockRows-1)/blockRows, func(block int) error {
		first := block * blockRows
		slots := ascending[:min(blockRows, len(from)/stride-first)]
		g.mergeLanes(g.states.Data[first*stride:], slots, from[first*stride:], slots)
		return x.canceled()
	})
}

// mergeStates merges the fixed-size lanes of the states at fromSlots into g's at slots.
func (g *groupTable) mergeStates(slots, from, fromSlots []int64) {
	if g.w.err == nil {
		g.mergeLanes(g.states.Data, slots, from, fromSlots)
	}
}

func (g *groupTable) mergeLanes(to, slots, from, fromSlots []int64) {
	for i, offset := range g.offsets {
		if lane := &g.w.x.plan.Lanes[i]; lane.Words() > 0 {
			mergeLane(lane, to[offset:], slots, g.stride, from[offset:], fromSlots, g.stride)
		}
	}
}

// endShare stands in for a merge, where one worker scans all the shares.
func (g *groupTable) endShare(last bool) {
	for i, at := range g.offsets {
		if !g.w.x.plan.Lanes[i].sumsFloats() {
			continue
		}
		for ; at < int64(len(g.states.Data)); at += g.stride {
			floatSumAt(g.states.Data, at).endShare(last)
		}
	}
}

// mergeWorkers leaves all the workers' results with the first. The order is fixed,
// so that floats are added the same way each time.
func (x *execution) mergeWorkers() error {
	first := x.workers[0]
	for _, w := range x.workers[1:] {
		first.rowsExpected += w.rowsExpected
	}
	others := x.workers[1:]
	if x.mergeShards() {
		others = nil
	}
	for i := 0; i < len(others) && first.err == nil; i++ {
		if w := others[i]; x.plan.Grouped {
			first.groups.absorb(&w.groups, &w.groups.entries)
		} else {
			first.rows.absorb(&w.rows)
		}
	}
	if first.err == nil {
		x.retireWorkers(1)
	}
	return first.err
}
