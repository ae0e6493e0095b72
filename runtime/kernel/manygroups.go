package kernel

import (
	"cmp"

	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
)

// These keep many hashed groups in shards. The index and the states then serve one block or one shard at a time.

// mayShard reports whether the groups are in one hash table and could move to shards. Those take
// more memory, so the query must be able to begin again without.
func (g *groupTable) mayShard() bool {
	x := g.w.x
	firstChunks := 8 * keyindex.Shards * keyindex.ChunkRows * (int64(g.index.Width()) + g.stride)
	return g.shards == nil && g.index.Width() > 0 && x.onlyBatch && !x.frugal && !x.inTurn &&
		!g.hasCollection() && !x.plan.GroupsInRuns() && g.stride <= blockRows && firstChunks <= g.allowance()
}

// shardIfLarge moves the groups to shards if enough rows are to come to repay that.
func (g *groupTable) shardIfLarge() {
	if g.index.OutgrowsCache() && g.w.rowsExpected > 2*g.index.Slots() && g.mayShard() {
		g.moveGroups(true)
	}
}

// assignApart gives each row of keys an empty state of its own, to be piled up with g.packed.
func (g *groupTable) assignApart(keys []keyindex.Key, n int) (slots []int64, err error) {
	g.packed, err = g.index.Pack(keys)
	return ascending[:n], cmp.Or(err, g.states.Zero(&g.w.x.budget, n*int(g.stride)))
}

// pileUpBlock adds the rows of b to the states of assignApart, and moves those to the shards.
func (g *groupTable) pileUpBlock(b *Block, slots []int64) {
	if g.w.err == nil && g.stride > 1 {
		g.accumulate(b, slots)
	}
	states := g.states.Data
	for i, at := range g.offsets {
		if !g.w.x.plan.Lanes[i].sumsFloats() {
			continue
		}
		// One word of a FloatSum has the row's value, and the other is zero.
		for ; at < int64(len(states)); at += g.stride {
			states[at] |= states[at+1]
		}
	}
	if g.w.err == nil {
		g.w.fail(g.shards.addRows(g.packed, states))
	}
}

// addPiledRows adds rows to their states. Each has a word for each lane but the first.
func (g *groupTable) addPiledRows(states, slots, rows []int64) {
	stride := g.stride
	for _, slot := range slots {
		states[slot*stride]++
	}
	for i, offset := range g.offsets[1:] {
		addToLane(&g.w.x.plan.Lanes[1+i], stride, states[offset:], slots, rows[i:], len(g.offsets)-1)
	}
}

// addToLane is mergeLane for values of one word, which lie step apart.
func addToLane(lane *Lane, stride int64, states, slots, values []int64, step int) {
	switch {
	case lane.Op > Sums:
		for i, slot := range slots {
			states[slot*stride] = int64(max(uint64(states[slot*stride]), uint64(values[i*step])))
		}
	case lane.sumsFloats():
		floats := scratch.View[float64](values)
		for i, slot := range slots {
			floatSumAt(states, slot*stride).Add(floats[i*step])
		}
	default:
		// A count has no second word, but never carries either.
		for i, slot := range slots {
			low, fits := scalar.Add(states[slot*stride], values[i*step])
			if states[slot*stride] = low; !fits {
				states[slot*stride+1] += values[i*step]>>63 | 1
			}
		}
	}
}

// mergeShards merges the groups of all the workers shard by shard, if there are many and their
// keys are packed alike. It reports whether it did.
func (x *execution) mergeShards() bool {
	first, groups, sharded := &x.workers[0].groups, 0, false
	for _, w := range x.workers {
		groups, sharded = groups+w.groups.index.Slots(), sharded || w.groups.shards != nil
	}
	if len(x.workers) == 1 || !sharded && groups < keyindex.WorthSharding {
		return false
	}
	var all []*shards
	for _, w := range x.workers {
		g := &w.groups
		if g != first && g.index.Unused() {
			continue
		}
		if g.mayShard() {
			g.moveGroups(true)
		}
		if first.w.fail(w.err); first.w.err != nil || g.shards == nil || g.hasPrivateKey() || !first.index.Align(&g.index) {
			return false
		}
		all = append(all, g.shards)
	}
	first.w.fail(first.shards.settleAll(all[1:]))
	return true
}
