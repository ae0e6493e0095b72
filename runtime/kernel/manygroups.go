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
		lane, states, values, step := &g.w.x.plan.Lanes[1+i], states[offset:], rows[i:], int64(len(g.offsets)-1)
		switch {
		case lane.Op != Sums:
			mergeLane(lane, states, slots, stride, values, ascending[:], step)
		case lane.sumsFloats():
			floats := scratch.View[float64](values)
			for i, slot := range slots {
				floatSumAt(states, slot*stride).Add(floats[int64(i)*step])
			}
		default:
			addInts(states, slots, stride, values, step)
		}
	}
}

// addInts adds values that lie step apart to IntSums. Few carry, so a branch is faster than IntSum.Add.
//
//go:noinline
func addInts(sums, slots []int64, stride int64, values []int64, step int64) {
	for i, slot := range slots {
		if low, fits := scalar.Add(sums[slot*stride], values[int64(i)*step]); fits {
			sums[slot*stride] = low
		} else {
			intSumAt(sums, slot*stride).Add(values[int64(i)*step])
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
	if len(x.workers) == 1 || first.hasPrivateKey() || !sharded && groups < keyindex.WorthSharding {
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
		if first.w.fail(w.err); first.w.err != nil || g.shards == nil || !first.index.Align(&g.index) {
			return false
		}
		all = append(all, g.shards)
	}
	first.w.fail(first.shards.settleAll(all[1:]))
	return true
}
