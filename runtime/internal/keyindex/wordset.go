package keyindex

import (
	"cmp"
	"context"
	"math/bits"
	"unsafe"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

const (
	partitionBits = 8
	recentBits    = 16
	// unweededRows is how many rows a partition takes before it looks for repeats.
	unweededRows = 8 << 10
)

// tuple is what a set holds: a row of an index of two keys.
type tuple interface{ [1]int64 | [2]int64 | [3]int64 }

func hashTuple[T tuple](t T) uint64 {
	hash := mixIn(0, t[0])
	for k := 1; k < len(t); k++ {
		hash = mixIn(hash, t[k])
	}
	return hash
}

// WordSet is a set of rows of width words that is too large for a hash table in the cache. It
// only appends each row to a partition, and weeds out repeats a partition at a time.
type WordSet struct {
	width      int
	partitions [1 << partitionBits]partition
	// recent holds the last word that was added under each hash. Most repeats end there, if
	// there are many. It rests for so many calls after one in which it caught few.
	recent  scratch.Buffer[int64]
	resting int
}

type partition struct {
	words scratch.Buffer[int64]
	// weeded is how many words there were after the last weeding.
	weeded int
}

// Add adds the rows of words.
func (s *WordSet) Add(budget *ql.Budget, words []int64) error {
	switch s.width {
	case 2:
		return s.addTuples[[2]int64](budget, words)
	case 3:
		return s.addTuples[[3]int64](budget, words)
	}
	var news [MaxRows]int64
	if s.resting--; s.resting < 0 && len(words) <= len(news) && len(words) > 0 {
		words = s.dropRecent(budget, news[:len(words)], words)
	}
	return s.addTuples[[1]int64](budget, words)
}

func (s *WordSet) addTuples[T tuple](budget *ql.Budget, words []int64) error {
	for _, t := range scratch.View[T](words) {
		p := &s.partitions[hashTuple(t)>>(64-partitionBits)]
		if len(p.words.Data)+len(t) > cap(p.words.Data) {
			if err := s.makeRoom(budget, p); err != nil {
				return err
			}
		}
		n := len(p.words.Data)
		p.words.Data = p.words.Data[:n+len(t)]
		*(*T)(unsafe.Pointer(&p.words.Data[n])) = t
	}
	return nil
}

// dropRecent returns, in the memory of news, the words that are not known to be in the set.
func (s *WordSet) dropRecent(budget *ql.Budget, news, words []int64) []int64 {
	if s.recent.Data == nil {
		if s.recent.Resize(budget, 1<<recentBits) != nil {
			return words
		}
		// Every entry must be a word of the set, so this call adds its own in full.
		for i := range s.recent.Data {
			s.recent.Data[i] = words[0]
		}
		return words
	}
	recent, n := (*[1 << recentBits]int64)(s.recent.Data), 0
	for _, word := range words {
		entry := &recent[simd.Mix(uint64(word)^seed)>>(64-recentBits)]
		news[n] = word
		n += int(scalar.Bit(*entry != word))
		*entry = word
	}
	if n > len(words)-len(words)/16 {
		s.resting = 7
	}
	return news[:n]
}

func (s *WordSet) makeRoom(budget *ql.Budget, p *partition) error {
	if len(p.words.Data) >= max(unweededRows*s.width, p.weeded*3/2) {
		if err := s.weed(budget, p); err != nil {
			return err
		}
	}
	n := len(p.words.Data)
	err := p.words.Resize(budget, max(cap(p.words.Data), n+n/2, 1<<10))
	p.words.Data = p.words.Data[:n]
	return err
}

func (s *WordSet) weed(budget *ql.Budget, p *partition) error {
	switch {
	case len(p.words.Data) == p.weeded:
		return nil
	case s.width == 2:
		return weedTuples[[2]int64](budget, p)
	case s.width == 3:
		return weedTuples[[3]int64](budget, p)
	}
	return weedTuples[[1]int64](budget, p)
}

func weedTuples[T tuple](budget *ql.Budget, p *partition) error {
	rows := scratch.View[T](p.words.Data)
	// The table holds one more than the position of each row that is kept.
	var table scratch.Buffer[uint32]
	defer table.Free(budget)
	size := bits.Len(uint(len(rows))) + 2
	if err := table.Zero(budget, 1<<size); err != nil {
		return err
	}
	positions, kept := table.Data, 0
	for _, row := range rows {
		at := hashTuple(row) << partitionBits >> ((64 - size) & 63)
		for positions[at] != 0 && rows[positions[at]-1] != row {
			at = (at + 1) & uint64(len(positions)-1)
		}
		if positions[at] == 0 {
			rows[kept] = row
			kept++
			positions[at] = uint32(kept)
		}
	}
	p.weeded = kept * len(rows[0])
	p.words.Data = p.words.Data[:p.weeded]
	return nil
}

// Len returns the number of words, with the repeats that are not yet weeded out.
func (s *WordSet) Len() (n int) {
	for i := range s.partitions {
		n += len(s.partitions[i].words.Data)
	}
	return n
}

// Weed does the larger part of Drain's work ahead of it, on several threads.
func (s *WordSet) Weed(ctx context.Context, budget *ql.Budget, threads int) error {
	return crew.Run(threads, len(s.partitions), func(i int) error {
		return cmp.Or(ql.CanceledBy(ctx), s.weed(budget, &s.partitions[i]))
	})
}

// Drain yields the words of each row once, many at a time, and frees them. It stops if yield says so.
func (s *WordSet) Drain(budget *ql.Budget, yield func(words []int64) bool) error {
	for i := range s.partitions {
		p := &s.partitions[i]
		if err := s.weed(budget, p); err != nil || !yield(p.words.Data) {
			return err
		}
		p.words.Free(budget)
	}
	return nil
}

// Take moves the words of other into s.
func (s *WordSet) Take(budget *ql.Budget, other *WordSet, threads int) error {
	return crew.Run(threads, len(s.partitions), func(i int) error {
		from := &other.partitions[i].words
		room, err := s.partitions[i].words.Extend(budget, len(from.Data))
		if err == nil {
			copy(room, from.Data)
			from.Free(budget)
		}
		return err
	})
}

// Free releases the set's memory.
func (s *WordSet) Free(budget *ql.Budget) {
	s.recent.Free(budget)
	for i := range s.partitions {
		s.partitions[i].words.Free(budget)
	}
}
