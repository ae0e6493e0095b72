package kernel

import (
	"slices"

	"golang.org/x/sys/cpu"

	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// maxBytePairs is the most pairs for which a byte each stays in the cache. Storing a
// byte, unlike setting a bit, need not wait for the row before.
const maxBytePairs = 1 << 19

// distinctSet is the lane of COUNT(DISTINCT): the set of pairs of slot and value. It is
// a bit for each pair while their index is dense, then the index's hash table, and at
// last shards.
type distinctSet struct {
	_       cpu.CacheLinePad
	g       *groupTable
	pairs   keyindex.Index
	present scratch.Buffer[uint64]
	// spacing is 3 if each bit has a byte to itself, and else 0.
	spacing uint
	// known is how many bits were set when they were last counted, which is next due after so many rows.
	known, rowsLeft int
	many            *shards
	sawNull         bool
	counts          scratch.Buffer[int64]
	_               cpu.CacheLinePad
}

func newDistinctSet(g *groupTable) *distinctSet {
	s := &distinctSet{g: g}
	s.pairs.Reset(&g.w.x.budget, 2)
	return s
}

func (s *distinctSet) free() {
	s.freePairs()
	s.counts.Free(&s.g.w.x.budget)
}

func (s *distinctSet) freePairs() {
	s.pairs.Free()
	s.present.Free(&s.g.w.x.budget)
	s.many.free()
}

// add keeps NULL like a value, which is cheaper than leaving it out. seal does not count it.
func (s *distinctSet) add(slots []int64, in input) {
	w := s.g.w
	keys := []keyindex.Key{{Values: slots, Bounded: true, Hi: int64(s.g.slotCount() - 1)}, in.key}
	if s.fit(keys); w.err != nil {
		return
	}
	s.sawNull = s.sawNull || in.key.Nulls != nil
	if s.isFull(len(slots)) {
		return
	}
	if s.many != nil {
		pairs, err := s.pairs.Pack(keys)
		w.fail(err)
		w.fail(s.many.addRows(pairs, nil))
		return
	}
	pairs, err := s.pairs.Assign(keys)
	switch w.fail(err); {
	case err != nil:
	case !s.pairs.Dense():
		if s.pairs.OutgrowsCache() || s.outgrowsAllowance() {
			s.shard()
		}
	case s.spacing > 0:
		markBytes(scratch.View[uint8](s.present.Data), pairs)
	default:
		present := s.present.Data
		for _, pair := range pairs {
			setBit(present, uint(pair))
		}
	}
}

// outgrowsAllowance reports whether such a hash table for each lane would take too much memory. Shards take less.
func (s *distinctSet) outgrowsAllowance() bool {
	pairs := s.pairs.Slots()
	return pairs >= keyindex.LeastSharded && int64(pairs)*hashedSlotBytes*int64(len(s.g.offsets)) > s.g.allowance()
}

// shard moves the pairs from the index's hash table to shards.
func (s *distinctSet) shard() {
	w, table := s.g.w, keyindex.NewHashTable(s.pairs.Width())
	s.many = s.g.newShards(&s.pairs, false)
	s.pairs.Trade(&table)
	for pairs := range slices.Chunk(table.Rows(), blockRows*s.pairs.Width()) {
		w.fail(s.many.addRows(pairs, nil))
	}
	table.Free(&w.x.budget)
}

// isFull reports whether the set has every pair that so many more rows, which fit it, could bring.
func (s *distinctSet) isFull(rows int) bool {
	const rowsPerWord = 32
	if !s.pairs.Dense() {
		return false
	}
	if s.rowsLeft -= rows; s.rowsLeft < 0 {
		s.known, s.rowsLeft = simd.Count(s.present.Data), rowsPerWord*len(s.present.Data)
	}
	return s.known == s.pairs.Combinations()
}

func markBytes(present []uint8, pairs []int64) {
	for ; len(pairs) >= 4; pairs = pairs[4:] {
		present[pairs[0]], present[pairs[1]], present[pairs[2]], present[pairs[3]] = 1, 1, 1, 1
	}
	for _, pair := range pairs {
		present[pair] = 1
	}
}

// fit gives the set a layout that can take keys.
func (s *distinctSet) fit(keys []keyindex.Key) {
	limit := s.g.denseLimit(1)
	fits, err := s.pairs.Fits(keys, limit)
	switch s.g.w.fail(err); {
	case fits || err != nil:
	case s.pairs.Unused():
		s.pairs.Lay(limit)
		s.makeBits()
	default:
		old := *s
		*s = distinctSet{g: s.g, pairs: old.pairs.Successor(limit)}
		s.makeBits()
		old.drain(s.add)
		old.free()
	}
}

func (s *distinctSet) makeBits() {
	if !s.pairs.Dense() {
		return
	}
	if s.pairs.Slots() <= min(maxBytePairs, 4*s.g.w.rowsExpected) && !cpu.IsBigEndian {
		s.spacing = 3
	}
	s.g.w.fail(s.present.Zero(&s.g.w.x.budget, words(s.pairs.Slots()<<s.spacing)))
	s.rowsLeft = len(s.present.Data)
}

func (s *distinctSet) take(other collection) bool {
	from := other.(*distinctSet)
	if hashed := !s.pairs.Dense() && (s.many == nil || from.many == nil); hashed || s.spacing != from.spacing || !s.pairs.Align(&from.pairs) {
		return false
	}
	s.sawNull = s.sawNull || from.sawNull
	if s.many != nil {
		s.g.w.fail(s.many.settleAll([]*shards{from.many}))
	}
	for i, word := range from.present.Data {
		s.present.Data[i] |= word
	}
	return true
}

// eachPair yields the slots of the pairs, a block at a time.
func (s *distinctSet) eachPair(yield func(pairs []int64)) {
	w := s.g.w
	var memory scratch.Buffer[int64]
	defer memory.Free(&w.x.budget)
	if w.fail(memory.Resize(&w.x.budget, blockRows)); w.err != nil {
		return
	}
	pairs := memory.Data
	eachHashed := func(*scratch.Buffer[int64]) bool {
		for first := 0; first < s.pairs.Slots() && w.proceed(); first += blockRows {
			n := min(blockRows, s.pairs.Slots()-first)
			countFrom(pairs[:n], first)
			yield(pairs[:n])
		}
		return w.err == nil
	}
	switch {
	case s.many != nil:
		w.fail(s.many.each(&s.pairs, eachHashed))
	case !s.pairs.Dense():
		eachHashed(nil)
	default:
		s.eachPresent(pairs, yield)
	}
}

// eachPresent is eachPair for the bits of a dense set, with room for a block of pairs.
func (s *distinctSet) eachPresent(pairs []int64, yield func(pairs []int64)) {
	const stepBits = blockRows / 2
	var positions [stepBits + 64]uint16
	n := 0
	for at, present := 0, s.present.Data; at < len(present) && s.g.w.err == nil; at += stepBits / 64 {
		found := positions[:simd.Indexes(positions[:], present[at:min(at+stepBits/64, len(present))], 0)]
		for i := 0; s.spacing > 0 && i < len(found); i++ {
			found[i] >>= 3
		}
		simd.Widen(pairs[n:], found, int64(64*at)>>s.spacing)
		if n += len(found); n > blockRows-stepBits || n > 0 && at+stepBits/64 >= len(present) {
			yield(pairs[:n])
			n = 0
			s.g.w.proceed()
		}
	}
}

func (s *distinctSet) drain(yield func(slots []int64, in input)) {
	reader := s.g.w.readKeys(&s.pairs, 2)
	defer reader.free()
	s.eachPair(func(pairs []int64) {
		keys := reader.read(pairs)
		yield(keys[0].Values, input{key: keys[1]})
	})
}

func (s *distinctSet) seal() {
	defer s.freePairs()
	if s.g.w.fail(s.counts.Zero(&s.g.w.x.budget, s.g.slotCount())); s.g.w.err != nil {
		return
	}
	_, shift := s.pairs.Place(0)
	switch counts, shift := s.counts.Data, shift+s.spacing; {
	case len(counts) > 1 && !s.sawNull && s.pairs.Dense() && shift >= 6:
		s.countStretches(1 << (shift - 6))
	case len(counts) > 1 || s.sawNull:
		s.drain(func(slots []int64, in input) {
			for _, slot := range slots {
				counts[slot]++
			}
			for i, null := range in.key.Nulls {
				if null {
					counts[slots[i]]--
				}
			}
		})
	case s.pairs.Dense():
		counts[0] = int64(simd.Count(s.present.Data))
	default:
		s.eachPair(func(pairs []int64) { counts[0] += int64(len(pairs)) })
	}
}

// countStretches counts the values of each slot, if they take so many whole words of present.
func (s *distinctSet) countStretches(words int) {
	var pair, slot [1]int64
	var null [1]bool
	for at := 0; at < len(s.present.Data); at += words {
		if count := simd.Count(s.present.Data[at : at+words]); count > 0 {
			pair[0] = int64(64*at) >> s.spacing
			s.counts.Data[s.pairs.Decode(0, pair[:], slot[:], null[:]).Values[0]] = int64(count)
		}
	}
}

func (s *distinctSet) load(b *Block, _ *Vector, v *vector) {
	gather(v.makeInts(b.n), s.counts.Data, b.groupSlots())
}
