package table

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/simd"
)

// Ids repay their memory if values repeat. A numbering takes one value for every rowsPerValue, and
// freeValues more. If one row in rowsPerRepeat has been a repeat so far, it takes hopefulValues more instead.
const (
	rowsPerValue, rowsPerRepeat = 8, 64
	freeValues, hopefulValues   = 1 << 16, 5 << 18
)

// numbering gives each value of an INT column one id in all the segments of a partition.
type numbering struct {
	mu     sync.Mutex
	table  keyindex.HashTable
	memory ql.Budget
	// numbered counts a row again each time that it is merged, so the rows of the whole table are a second bound.
	numbered  int
	tableRows atomic.Int64
	// values only grows, so queries keep reading the part of it that they have. The hash table's own memory moves.
	values atomic.Pointer[[]int64]
	// overrun says that there were too many values. No more segments get ids then.
	overrun atomic.Bool
}

func newNumbering() *numbering {
	n := &numbering{table: keyindex.NewHashTable(1), memory: ql.Budget{Limit: math.MaxInt64}}
	n.values.Store(new([]int64))
	return n
}

func (n *numbering) bytes() int64 {
	if n == nil {
		return 0
	}
	return n.memory.Used() + 8*int64(cap(*n.values.Load()))
}

// spent reports whether n should give way to a new numbering, when so many of its rows are left:
// most of its values must belong to dropped ones, or it was overrun before it held much.
func (n *numbering) spent(rows int64) bool {
	count := int64(len(*n.values.Load()))
	return count > min(rows+rows/4+spareTerms, hopefulValues+rows/rowsPerValue) || n.overrun.Load() && count <= freeValues
}

// offerIDs lets a column of so many rows be renumbered.
func (n *numbering) offerIDs(c *column.Column, rows int) {
	c.RenumberWith(func() *column.Renumbered {
		ids := n.idsOf(&c.Ints, rows)
		if ids == nil {
			return nil
		}
		least, greatest := simd.Bounds(ids)
		coded := column.Column{Nulls: c.Nulls, Min: least, Max: greatest, Ints: column.Pack(ids, least, greatest)}
		return &column.Renumbered{IDs: coded, Values: &n.values}
	})
}

// idsOf returns the id of each row, or nil if n is overrun.
func (n *numbering) idsOf(ints *column.Packed, rows int) []int64 {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.overrun.Load() {
		return nil
	}
	n.numbered += rows
	allRows, before := min(n.numbered, int(n.tableRows.Load())), *n.values.Load()
	// This takes the values that some rows have brought.
	fits := func(values, rows int) bool {
		more := len(n.table.Rows()) - allRows/rowsPerValue
		return more <= freeValues || more <= hopefulValues && rows-values >= rows/rowsPerRepeat
	}
	var widened [keyindex.MaxRows]int64
	ids, ok := make([]int64, rows), true
	for from := 0; from < rows && ok; from += len(widened) {
		end := min(from+len(widened), rows)
		ok = n.table.Assign(&n.memory, ids[from:end], ints.Widen(widened[:end-from], from)) == nil && fits(len(n.table.Rows())-len(before), end)
	}
	if !ok || !fits(len(n.table.Rows()), allRows) {
		n.table.Free(&n.memory)
		n.overrun.Store(true)
		return nil
	}
	n.values.Store(new(append(before, n.table.Rows()[len(before):]...)))
	return ids
}
