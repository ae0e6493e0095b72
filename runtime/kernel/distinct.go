package kernel

import (
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
)

// distinctSet is the lane of COUNT(DISTINCT): the set of pairs of slot and value.
// While the index of pairs is dense, the set is a bit for each.
type distinctSet struct {
	g       *groupTable
	pairs   keyindex.Index
	present scratch.Buffer[uint64]
	counts  scratch.Buffer[int64]
}

func newDistinctSet(g *groupTable) *distinctSet {
	s := &distinctSet{g: g}
	s.pairs.Reset(&g.w.x.budget, 2)
	return s
}

func (s *distinctSet) free() {
	s.pairs.Free()
	s.present.Free(&s.g.w.x.budget)
	s.counts.Free(&s.g.w.x.budget)
}

// add keeps NULL like a value, which is cheaper than leaving it out. seal does not count it.
func (s *distinctSet) add(slots []int64, in input) {
	w, limit := s.g.w, s.g.denseLimit(1)
	keys := []keyindex.Key{{Values: slots, Bounded: true, Hi: int64(s.g.slotCount() - 1)}, in.key}
	fits, err := s.pairs.Fits(keys, limit)
	switch w.fail(err); {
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
	if w.err != nil {
		return
	}
	pairs, err := s.pairs.Assign(keys)
	if w.fail(err); err == nil && s.pairs.Dense() {
		present := s.present.Data
		for _, pair := range pairs {
			setBit(present, uint(pair))
		}
	}
}

func (s *distinctSet) makeBits() {
	if s.pairs.Dense() {
		s.g.w.fail(s.present.Zero(&s.g.w.x.budget, words(s.pairs.Slots())))
	}
}

func (s *distinctSet) drain(yield func(slots []int64, in input)) {
	w := s.g.w
	var memory scratch.Buffer[int64]
	w.fail(memory.Resize(&w.x.budget, blockRows))
	defer memory.Free(&w.x.budget)
	reader := w.readKeys(&s.pairs, 2)
	defer reader.free()
	if w.err != nil {
		return
	}
	pairs := memory.Data[:0]
	flush := func() bool {
		if len(pairs) > 0 && w.proceed() {
			keys := reader.read(pairs)
			yield(keys[0].Values, input{key: keys[1]})
		}
		pairs = pairs[:0]
		return w.err == nil
	}
	if s.pairs.Dense() {
		for pair := range ones(s.present.Data) {
			if pairs = append(pairs, int64(pair)); len(pairs) == blockRows && !flush() {
				return
			}
		}
	} else {
		for pair := range int64(s.pairs.Slots()) {
			if pairs = append(pairs, pair); len(pairs) == blockRows && !flush() {
				return
			}
		}
	}
	flush()
}

func (s *distinctSet) seal() {
	s.g.w.fail(s.counts.Zero(&s.g.w.x.budget, s.g.slotCount()))
	counts := s.counts.Data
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
	s.pairs.Free()
	s.present.Free(&s.g.w.x.budget)
}

func (s *distinctSet) load(b *Block, _ *Vector, v *vector) {
	gather(v.makeInts(b.n), s.counts.Data, b.groupSlots())
}
