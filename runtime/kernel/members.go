package kernel

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// A list of numbers is looked up without a branch, in hash tables as simd.FindWords reads them. A member
// whose place is taken goes to the next table. Short lists mostly have one, and long ones about five.

// tableHeader is the words before a table's entries: their number, and its multiplier.
const tableHeader = 2

func (t *BoundTest) hashMembers() error {
	budget := &t.x.budget
	var losers scratch.Buffer[int64]
	defer losers.Free(budget)
	if err := losers.Resize(budget, len(t.ints.Data)); err != nil {
		return err
	}
	for left := t.ints.Data; len(left) > 0; left = losers.Data {
		size := 1 << bits.Len(uint(max(2*len(left), min(64*len(left), 8<<10))-1))
		table, err := t.tables.Extend(budget, tableHeader+size)
		if err != nil {
			return err
		}
		clear(table)
		table[0], table[1], losers.Data = uint64(size), rand.Uint64()|1, losers.Data[:0]
		for _, v := range left {
			if entry, held := entryOf(table[tableHeader:], table[1], v); *entry == 0 {
				*entry = held
			} else {
				losers.Data = append(losers.Data, v)
			}
		}
	}
	return nil
}

// entryOf returns the entry at the place of v, and what that is if it holds v.
func entryOf(entries []uint64, multiplier uint64, v int64) (entry *uint64, held uint64) {
	place, tag := bits.Mul64(uint64(v)*multiplier, uint64(len(entries)))
	return &entries[place], tag + 1
}

// eachTable yields the entries and the multiplier of each table.
func (t *BoundTest) eachTable() iter.Seq2[[]uint64, uint64] {
	return func(yield func([]uint64, uint64) bool) {
		for rest := t.tables.Data; len(rest) > 0 && yield(rest[tableHeader:][:rest[0]], rest[1]); {
			rest = rest[tableHeader+rest[0]:]
		}
	}
}

// OfInt tests an INT, TIMESTAMP or BOOL against a list.
func (t *BoundTest) OfInt(v int64) bool {
	for entries, multiplier := range t.eachTable() {
		// A later table has only values whose place is taken.
		if entry, held := entryOf(entries, multiplier, v); *entry == held || *entry == 0 {
			return *entry != 0 && !t.never
		}
	}
	return false
}

// OfFloat tests a FLOAT against a list.
func (t *BoundTest) OfFloat(f float64) bool { return t.OfInt(column.FloatKey(f)) }

// maskOthers sets the bits of a block of keys that are not in the list. It needs room for as many.
func (t *BoundTest) maskOthers(mask []uint64, keys, room []int64) {
	var missed [blockRows / 64]uint64
	setOnly(mask, 0, len(keys))
	for entries, multiplier := range t.eachTable() {
		simd.FindWords(room, keys, entries, multiplier)
		simd.RangeI64(missed[:], room[:len(keys)], -1, 0)
		simd.Intersect(mask, missed[:], false)
	}
}
