package kernel

import (
	"math/bits"
	"math/rand/v2"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// A list of numbers is looked up without a branch, in hash tables as simd.FindWords reads them. A member
// whose place is taken goes to the next table. Short lists mostly have one, and long ones five to eight.

// memberTable is one of those tables.
type memberTable struct {
	entries    scratch.Buffer[uint64]
	multiplier uint64
}

// entryOf returns the entry at the place of v, and what that is if it holds v.
func (m *memberTable) entryOf(v int64) (entry *uint64, held uint64) {
	place, tag := simd.Locate(v, m.multiplier, len(m.entries.Data))
	return &m.entries.Data[place], tag + 1
}

func (t *BoundTest) hashMembers() error {
	const roomyEntries = 16 << 10
	budget := &t.x.budget
	var losers scratch.Buffer[int64]
	defer losers.Free(budget)
	for left := t.ints.Data; len(left) > 0; left = losers.Data {
		t.tables = append(t.tables, memberTable{multiplier: rand.Uint64() | 1})
		table := &t.tables[len(t.tables)-1]
		if err := table.entries.Zero(budget, 1<<bits.Len(uint(max(len(left), min(64*len(left), roomyEntries))-1))); err != nil {
			return err
		}
		// From the second table on, the losers move up in the memory of left.
		losers.Data = losers.Data[:0]
		for _, v := range left {
			if entry, held := table.entryOf(v); *entry == 0 {
				*entry = held
				continue
			}
			room, err := losers.Extend(budget, 1)
			if err != nil {
				return err
			}
			room[0] = v
		}
	}
	return nil
}

// OfInt tests an INT, TIMESTAMP or BOOL against a list.
func (t *BoundTest) OfInt(v int64) bool {
	for i := range t.tables {
		// A later table has only values whose place is taken.
		if entry, held := t.tables[i].entryOf(v); *entry == held || *entry == 0 {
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
	for _, table := range t.tables {
		simd.FindWords(room, keys, table.entries.Data, table.multiplier)
		simd.Range(missed[:], room[:len(keys)], -1, 0)
		simd.Intersect(mask, missed[:], false)
	}
}
