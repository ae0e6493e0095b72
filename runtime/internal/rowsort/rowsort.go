// Package rowsort orders the rows of a set of columns. It is a radix sort, a
// column at a time, that does only the work that one page of the order needs.
package rowsort

import (
	"context"
	"encoding/binary"
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
)

// Key is a column to sort by. One of Ints, Floats and Texts is set.
type Key struct {
	Ints   []int64
	Floats []float64
	Texts  []string
	// Nulls may be nil.
	Nulls            []bool
	Desc, NullsFirst bool
}

// Item is a row's place in the order.
type Item struct {
	rank uint64
	Row  int64
}

const (
	// insertionLimit is the longest run for which insertion beats counting.
	insertionLimit = 24
	// textStep is how many bytes of a text a rank holds. Its last byte is the length.
	textStep = 7
	// pollRows is the shortest run before which the context is consulted.
	pollRows = 1 << 10
)

// Sorter sorts, and keeps its memory until Free. It has one owner.
type Sorter struct {
	// Threads is the most that may sort a long run together. Zero means one.
	Threads int

	ctx          context.Context
	keys         []Key
	from, to     int
	items, spare scratch.Buffer[Item]
	budget       *ql.Budget
	err          error
}

// Sort returns all the rows, arranged so that those from position from up to to
// are the ones that a full stable sort would put there. The rows before them are
// the right ones in any order.
func (s *Sorter) Sort(ctx context.Context, budget *ql.Budget, keys []Key, rows, from, to int) ([]Item, error) {
	s.ctx, s.budget, s.keys, s.from, s.to, s.err = ctx, budget, keys, from, to, nil
	s.items.Data = s.items.Data[:0]
	if err := s.items.Resize(budget, rows); err != nil {
		return nil, err
	}
	for i := range s.items.Data {
		s.items.Data[i].Row = int64(i)
	}
	s.byKey(0, rows, 0)
	s.spare.Free(budget)
	return s.items.Data, s.err
}

// Free releases the sorter's memory, and with it the last result.
func (s *Sorter) Free() {
	s.items.Free(s.budget)
	s.ctx, s.keys = nil, nil
}

// settled reports whether the order inside a run does not matter.
func (s *Sorter) settled(lo, hi int) bool {
	if hi-lo >= pollRows && s.err == nil {
		s.err = ql.CanceledBy(s.ctx)
	}
	return hi-lo < 2 || hi <= s.from || lo >= s.to || s.err != nil
}

// byKey sorts a run that ties on the keys before k.
func (s *Sorter) byKey(lo, hi, k int) {
	if k == len(s.keys) || s.settled(lo, hi) {
		return
	}
	key := &s.keys[k]
	if key.Nulls == nil {
		s.byValue(lo, hi, k, 0)
		return
	}
	items := s.items.Data[lo:hi]
	for i := range items {
		items[i].rank = uint64(scalar.Bit(key.Nulls[items[i].Row] != key.NullsFirst))
	}
	s.byRank(lo, hi, k, -1)
}

// byValue sorts a run without NULLs whose texts, if any, tie up to offset.
func (s *Sorter) byValue(lo, hi, k, offset int) {
	switch key, items := &s.keys[k], s.items.Data[lo:hi]; {
	case key.Texts != nil:
		// Recursing over a long common prefix would overflow the stack.
		for rankTexts(items, key.Texts, offset, key.flip()) && !s.settled(lo, hi) {
			offset += textStep
		}
	case s.isShared(items):
		s.inPieces(items, func(_ int, piece []Item) { key.rankNumbers(piece) })
	default:
		key.rankNumbers(items)
	}
	s.byRank(lo, hi, k, offset)
}

func (key *Key) flip() uint64 { return uint64(-scalar.Bit(key.Desc)) }

func (key *Key) rankNumbers(items []Item) {
	ints, floats, flip := key.Ints, key.Floats, key.flip()
	if ints == nil {
		for i := range items {
			items[i].rank = IntRank(column.FloatKey(floats[items[i].Row])) ^ flip
		}
		return
	}
	for i := range items {
		items[i].rank = IntRank(ints[items[i].Row]) ^ flip
	}
}

// rankTexts ranks texts from offset on, and reports whether they all tie and go on.
func rankTexts(items []Item, texts []string, offset int, flip uint64) bool {
	differs := uint64(0)
	for i := range items {
		items[i].rank = TextRank(texts[items[i].Row][offset:]) ^ flip
		differs |= items[i].rank ^ items[0].rank
	}
	return differs == 0 && len(texts[items[0].Row]) > offset+textStep
}

// IntRank orders integers as unsigned ones.
func IntRank(v int64) uint64 { return uint64(v) ^ 1<<63 }

// TextRank orders texts by their first bytes.
func TextRank(s string) uint64 {
	if len(s) > textStep {
		return binary.BigEndian.Uint64([]byte(s[:8]))&^0xFF | (textStep + 1)
	}
	rank := uint64(len(s))
	for i := range len(s) {
		rank |= uint64(s[i]) << ((56 - 8*i) & 63)
	}
	return rank
}

// tied sorts a run of equal ranks. An offset of -1 means that they ranked NULLs.
func (s *Sorter) tied(lo, hi, k, offset int) {
	if s.settled(lo, hi) {
		return
	}
	key, row := &s.keys[k], s.items.Data[lo].Row
	switch {
	case offset < 0 && !key.Nulls[row]:
		s.byValue(lo, hi, k, 0)
	case offset >= 0 && key.Texts != nil && len(key.Texts[row]) > offset+textStep:
		s.byValue(lo, hi, k, offset+textStep)
	default:
		s.byKey(lo, hi, k+1)
	}
}

func (s *Sorter) byRank(lo, hi, k, offset int) {
	items := s.items.Data[lo:hi]
	if len(items) <= insertionLimit {
		insertionSort(items)
	} else if least, most, sorted := survey(items); !sorted {
		s.distribute(lo, hi, k, offset, least, most)
		return
	}
	if k == len(s.keys)-1 && offset >= 0 && s.keys[k].Texts == nil {
		return
	}
	for start, end := 0, 1; start < len(items); start, end = end, end+1 {
		for end < len(items) && items[end].rank == items[start].rank {
			end++
		}
		if end-start > 1 {
			s.tied(lo+start, lo+end, k, offset)
		}
	}
}

func survey(items []Item) (least, most uint64, sorted bool) {
	least = math.MaxUint64
	descents := int64(0)
	for i := range items {
		rank := items[i].rank
		descents += scalar.Bit(rank < most)
		least, most = min(least, rank), max(most, rank)
	}
	return least, most, descents == 0
}

func insertionSort(items []Item) {
	for i := 1; i < len(items); i++ {
		item, at := items[i], i
		for ; at > 0 && items[at-1].rank > item.rank; at-- {
			items[at] = items[at-1]
		}
		items[at] = item
	}
}
