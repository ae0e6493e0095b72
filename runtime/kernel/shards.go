package kernel

import (
	"cmp"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
)

// shards stands in for a hash table that has outgrown the cache, in which each row would wait for memory.
// Rows are only piled up by the shard of their key. A high pile is settled into its shard's table, which fits the cache.
type shards struct {
	g *groupTable
	// stride is the words of a key's state. It is zero for a set of keys, and else that of g.
	stride  int
	settled [keyindex.Shards]shard
	// states has whole states, and is settled before rows. A row has one word for each lane but the first.
	states, rows keyindex.Piles
	// largest is the most keys seen in a shard, and turn the shard to look at next.
	largest, turn int
}

type shard struct {
	table  keyindex.HashTable
	states scratch.Buffer[int64]
}

// newShards returns shards for the keys that index packs.
func (g *groupTable) newShards(index *keyindex.Index, withStates bool) *shards {
	s, width := &shards{g: g}, index.Width()
	if s.states.KeyWidth, s.rows.KeyWidth = width, width; withStates {
		s.stride, s.states.Fields, s.rows.Fields = int(g.stride), ascending[:g.stride], g.offsets[1:]
	}
	for i := range s.settled {
		s.settled[i].table = keyindex.NewHashTable(width)
	}
	return s
}

// free may be called on nil.
func (s *shards) free() {
	for i := 0; s != nil && i < keyindex.Shards; i++ {
		s.freeShard(i)
	}
}

func (s *shards) freeShard(i int) {
	budget := &s.g.w.x.budget
	s.settled[i].table.Free(budget)
	s.settled[i].states.Free(budget)
	s.states.Free(budget, i)
	s.rows.Free(budget, i)
}

// addRows piles up packed keys, each with the state of one row, and settles a shard if that is due.
func (s *shards) addRows(keys, states []int64) error {
	// Settling begins with hashing the shard's keys again, so the pile should be higher than those. Near the limit, memory counts for more.
	const rowsPerKey, keysPerRowNearLimit = 4, 4
	budget := &s.g.w.x.budget
	if err := s.rows.Add(budget, keys, states, s.stride); err != nil {
		return err
	}
	s.turn = (s.turn + 1) % keyindex.Shards
	due := s.largest * rowsPerKey
	if budget.Used() > budget.Limit/2 {
		due = s.largest / keysPerRowNearLimit
	}
	if s.piled(s.turn) <= max(due, keyindex.ChunkRows) {
		return nil
	}
	return s.settleAlone(s.turn, nil)
}

func (s *shards) piled(i int) int { return s.states.Len(i) + s.rows.Len(i) }

// settleAlone is settle for a caller that has s to itself. It takes note of the shard's size.
func (s *shards) settleAlone(i int, others []*shards) error {
	err := s.settle(i, others)
	s.largest = max(s.largest, s.settled[i].table.Len())
	return err
}

// settleAll settles every shard, on several threads.
func (s *shards) settleAll(others []*shards) error {
	if err := s.settleAlone(0, others); err != nil {
		return err
	}
	return crew.Run(s.g.w.x.threadsFor(keyindex.Shards*s.largest), keyindex.Shards-1, func(i int) error { return s.settle(1+i, others) })
}

// settle adds the piles of shard i to its table, and then all that the others have of that shard.
// It may run for different shards at once.
func (s *shards) settle(i int, others []*shards) error {
	to := &s.settled[i]
	defer to.table.Yield(&s.g.w.x.budget)
	most := to.table.Len() + s.piled(i)
	for _, other := range others {
		most += other.settled[i].table.Len() + other.piled(i)
	}
	to.table.Expect(min(most, s.largest+s.largest/16))
	err := s.drain(i, s)
	for _, other := range others {
		if s.g.w.x.sumsFloats && err == nil {
			// Each thread's floats are totalled apart.
			err = other.settle(i, nil)
		}
		from, width := &other.settled[i], s.rows.KeyWidth
		for at := 0; at < from.table.Len() && err == nil; at += blockRows {
			err = s.add(to, from.table.Rows()[at*width:min(at+blockRows, from.table.Len())*width], from.states.Data[at*s.stride:], false)
		}
		if err == nil {
			err = s.drain(i, other)
		}
		other.freeShard(i)
	}
	return err
}

// drain adds the piles of one shard of from to that of s.
func (s *shards) drain(i int, from *shards) error {
	to, budget := &s.settled[i], &s.g.w.x.budget
	if err := from.states.Drain(budget, i, func(keys, states []int64) error { return s.add(to, keys, states, false) }); err != nil {
		return err
	}
	return from.rows.Drain(budget, i, func(keys, rows []int64) error { return s.add(to, keys, rows, true) })
}

// add adds a block of keys to a shard, each with a row or else a whole state.
func (s *shards) add(to *shard, keys, payloads []int64, areRows bool) error {
	var memory [blockRows]int64
	slots, budget := memory[:len(keys)/s.rows.KeyWidth], &s.g.w.x.budget
	if err := cmp.Or(to.table.Assign(budget, slots, keys), s.g.w.x.canceled()); err != nil || s.stride == 0 {
		return err
	}
	to.states.Expect(budget, to.table.Expected()*s.stride)
	added, err := to.states.Extend(budget, to.table.Len()*s.stride-len(to.states.Data))
	if err != nil {
		return err
	}
	clear(added)
	if areRows {
		s.g.addPiledRows(to.states.Data, slots, payloads)
	} else {
		s.g.mergeLanes(to.states.Data, slots, payloads, ascending[:len(slots)])
	}
	return nil
}

// each gives index the table of each shard in turn, and yields its states. It frees the shards as it goes,
// and stops if yield says so.
func (s *shards) each(index *keyindex.Index, yield func(states *scratch.Buffer[int64]) bool) error {
	if s.g.w.x.shares > 1 {
		if err := s.settleAll(nil); err != nil {
			return err
		}
	}
	for i, more := 0, true; i < keyindex.Shards && more; i++ {
		if err := s.settleAlone(i, nil); err != nil {
			return err
		}
		index.Trade(&s.settled[i].table)
		more = yield(&s.settled[i].states)
		s.freeShard(i)
	}
	return nil
}
