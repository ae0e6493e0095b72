package kernel

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

const (
	// A dense table costs time for every slot, used or not. These bound its slots
	// for a small input, and for each expected row of a large one.
	minDenseSlots, denseSlotsPerRow = 256, 2
	// hashedSlotBytes is twice the most that a hash table takes for a slot, apart from its keys.
	hashedSlotBytes = 64
)

var zeroSlots [blockRows]int64

// groupTable is one worker's groups.
type groupTable struct {
	w *worker
	// stride is the words of a state, and offsets says where each lane's begin.
	stride                int64
	offsets               []int64
	keyCoders, laneCoders []coder
	// keyVectors are the plan's keys, but for what groupByTerms says.
	keyVectors []VectorID
	keys       []keyindex.Key
	// packed has the keys of assignApart.
	packed []int64
	// sumRoom is how far every IntSum is known to be from a carry. vouched says that
	// the last block's values were taken off it.
	sumRoom int64
	vouched bool
	// reduced marks the lanes that already have the rows of the morsel in hand.
	reduced []bool
	apart   apart
	tally   tally
	totals  totals
	// bars has an item for each lane.
	bars []bar
	entries
}

// entries is what a groupTable replaces when its keys outgrow their layout.
type entries struct {
	index  keyindex.Index
	states scratch.Buffer[int64]
	// marked counts the words of the first states that are known to hold a group.
	marked int
	// collections has an item for each lane, which is nil if the lane has a fixed size.
	collections []collection
	// shards is nil unless the groups have been split.
	shards *shards
}

// collection is a lane without a fixed size.
type collection interface {
	// add takes each row's value, unless it is NULL, for the group in its slot.
	add(slots []int64, in input)
	// drain yields all values, a block at a time. Only free may follow.
	drain(yield func(slots []int64, in input))
	// take adds all of another worker's collection, whose slots and codes mean the same,
	// if it knows a faster way than drain. It reports whether it did.
	take(other collection) bool
	// seal prepares for load, after the last add.
	seal()
	// load fills v with the result of each of the block's groups.
	load(b *Block, spec *Vector, v *vector)
	free()
}

// input is the values that go into a collection: coded, or for Min and Max plain.
type input struct {
	key   keyindex.Key
	plain *values
}

func (g *groupTable) start(w *worker) {
	plan := w.x.plan
	g.w, g.stride, g.sumRoom, g.keyVectors = w, 0, math.MaxInt64, plan.Keys
	g.offsets, g.keys = resized(g.offsets, len(plan.Lanes)), resized(g.keys, len(plan.Keys))
	g.reduced = resized(g.reduced, len(plan.Lanes))
	g.bars, g.tally.fields = resized(g.bars, len(plan.Lanes)), resized(g.tally.fields, len(plan.Lanes))
	clear(g.reduced)
	clear(g.bars)
	clear(g.tally.fields)
	g.keyCoders, g.laneCoders = resized(g.keyCoders, len(plan.Keys)), resized(g.laneCoders, len(plan.Lanes))
	for k, id := range plan.Keys {
		g.keyCoders[k].w, g.keyCoders[k].typ = w, plan.vector(id).Type
	}
	for i := range plan.Lanes {
		g.laneCoders[i].w, g.laneCoders[i].typ, g.laneCoders[i].ordered = w, plan.Lanes[i].Type, true
		g.offsets[i] = g.stride
		g.stride += int64(plan.Lanes[i].Words())
	}
	g.index.Reset(&w.x.budget, len(plan.Keys))
	g.makeCollections()
	if plan.Grouped && len(plan.Keys) == 0 {
		w.fail(g.states.Zero(&w.x.budget, int(g.stride)))
	}
}

func (g *groupTable) makeCollections() {
	lanes := g.w.x.plan.Lanes
	g.collections = resized(g.collections, len(lanes))
	for i := range lanes {
		switch lane := &lanes[i]; {
		case lane.Words() > 0:
		case lane.Op == Distincts:
			g.collections[i] = newDistinctSet(g)
		case lane.Op == Collects:
			g.collections[i] = &valueLog{g: g, lane: lane}
		default:
			g.collections[i] = &extremeTerms{g: g, greatest: lane.Op == Max}
		}
	}
}

// freeEntries frees e, which is g's or once was.
func (g *groupTable) freeEntries(e *entries) {
	e.index.Free()
	e.states.Free(&g.w.x.budget)
	e.shards.free()
	e.marked, e.shards = 0, nil
	for _, c := range e.collections {
		if c != nil {
			c.free()
		}
	}
	clear(e.collections)
}

func (g *groupTable) release() {
	g.freeEntries(&g.entries)
	g.tally.free(&g.w.x.budget)
	g.totals.free(&g.w.x.budget)
	g.tally.packed.forget()
	g.apart, g.tally.crowding = apart{}, crowding{}
	for i := range g.keyCoders {
		g.keyCoders[i].release()
	}
	for i := range g.laneCoders {
		g.laneCoders[i].release()
	}
	clear(g.keys)
	g.packed = nil
}

func (g *groupTable) hasCollection() bool {
	return slices.ContainsFunc(g.collections, func(c collection) bool { return c != nil })
}

// slotCount is one more than the highest slot in use.
//
//go:noinline
func (g *groupTable) slotCount() int { return max(g.index.Slots(), 1) }

// countOnly counts rows and reports true if that is all the query does with them.
func (g *groupTable) countOnly(rows int) bool {
	if len(g.keys) > 0 || len(g.offsets) != 1 {
		return false
	}
	g.states.Data[0] += int64(rows)
	return true
}

func (g *groupTable) collect(lane int, slots []int64, in input) {
	if g.w.err == nil {
		g.collections[lane].add(slots, in)
	}
}

// allowance returns the bytes that a table may take on the chance that it needs them.
//
//go:noinline
func (g *groupTable) allowance() int64 {
	x := g.w.x
	return min(x.budget.Limit/scalar.Pick[int64](x.frugal, 32, 2)/int64(len(x.workers)), 1<<32)
}

// denseLimit returns the most slots, of so many bits each, that a dense table may have.
func (g *groupTable) denseLimit(slotBits int64) int {
	byRows := int64(max(minDenseSlots, denseSlotsPerRow*g.w.rowsExpected)) * max(1, 64/slotBits)
	return int(max(1, min(byRows, g.allowance()*8/slotBits, 1<<31-1)))
}

// assign returns the slot of each of n rows of keys, and makes room for their states.
func (g *groupTable) assign(keys []keyindex.Key, n int) []int64 {
	w := g.w
	if w.checkBuckets(keys); w.err != nil || len(keys) == 0 {
		return zeroSlots[:n]
	}
	if g.layOut(keys); w.err != nil {
		return nil
	}
	if g.shards != nil {
		slots, err := g.assignApart(keys, n)
		w.fail(err)
		return slots
	}
	if !g.index.Dense() && !g.mayShard() {
		g.index.Expect(min(g.index.LikelySlots(), w.rowsExpected, int(g.allowance()/(hashedSlotBytes+8*int64(len(keys))))))
	}
	slots, err := g.index.Assign(keys)
	w.fail(err)
	g.coverSlots()
	return slots
}

// layOut moves the groups, if need be, to an index that can take keys.
func (g *groupTable) layOut(keys []keyindex.Key) {
	limit := g.denseLimit(64 * g.stride)
	fits, err := g.index.Fits(keys, limit)
	switch g.w.fail(err); {
	case fits || err != nil:
	case g.index.Unused():
		g.index.Lay(limit)
	default:
		g.moveGroups(g.shards != nil)
	}
}

// moveGroups gives the groups a new index and, if that is hashed, maybe shards.
func (g *groupTable) moveGroups(sharded bool) {
	g.settleTally()
	old := g.entries
	g.entries = entries{index: old.index.Successor(g.denseLimit(64 * g.stride))}
	if sharded && !g.index.Dense() {
		g.shards = g.newShards(&g.index, true)
	}
	clear(g.bars)
	g.makeCollections()
	g.absorb(g, &old)
}

// coverSlots gives every slot of the index a state.
func (g *groupTable) coverSlots() {
	if missing := g.index.Slots()*int(g.stride) - len(g.states.Data); g.w.err == nil && missing > 0 {
		// States that move to twice the room are held in both places for a moment.
		budget, words := &g.w.x.budget, len(g.states.Data)
		if words+missing > cap(g.states.Data) && 3*8*int64(words) > budget.Limit-budget.Used() {
			g.index.Yield()
		}
		added, err := g.states.Extend(budget, missing)
		g.w.fail(err)
		clear(added)
	}
}

// eachBlock yields the slots of e that hold a group, as a mask of those from first on. It uses shards up.
func (g *groupTable) eachBlock(e *entries, yield func(first, n int, mask []uint64) bool) {
	if e.shards == nil {
		g.eachOwnBlock(e, yield)
		return
	}
	g.w.fail(e.shards.each(&e.index, func(states *scratch.Buffer[int64]) bool {
		e.states, *states = *states, e.states
		return g.eachOwnBlock(e, yield)
	}))
}

func (g *groupTable) eachOwnBlock(e *entries, yield func(first, n int, mask []uint64) bool) (more bool) {
	var memory [blockRows / 64]uint64
	stride := int(g.stride)
	for first, end := 0, len(e.states.Data)/stride; first < end && g.w.proceed(); first += blockRows {
		n := min(blockRows, end-first)
		mask := memory[:words(n)]
		// The first lane counts rows.
		switch {
		case e.index.Dense() && stride == 1:
			simd.Range(mask, e.states.Data[first:first+n], 1, math.MaxInt64)
		case e.index.Dense():
			states := e.states.Data[first*stride:]
			for i := range mask {
				word := uint64(0)
				for slot := min(n, 64*i+64) - 1; slot >= 64*i; slot-- {
					word += word + uint64(-states[slot*stride])>>63
				}
				mask[i] = word
			}
		default:
			setOnly(mask, 0, n)
		}
		if simd.Count(mask) > 0 && !yield(first, n, mask) {
			return false
		}
	}
	return g.w.err == nil
}

// eachSlots is eachBlock with the slots written out.
func (g *groupTable) eachSlots(e *entries, yield func(slots []int64)) {
	var slots scratch.Buffer[int64]
	g.w.fail(slots.Resize(&g.w.x.budget, blockRows))
	defer slots.Free(&g.w.x.budget)
	g.eachBlock(e, func(first, _ int, mask []uint64) bool {
		var positions [blockRows + 64]uint16
		n := simd.Indexes(positions[:], mask, 0)
		simd.Widen(slots.Data[:n], positions[:n], int64(first))
		yield(slots.Data[:n])
		return true
	})
}
