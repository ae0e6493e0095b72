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
	rows   int
	table  keyindex.HashTable
	memory ql.Budget
	// values only grows, so queries keep reading the part of it that they have. The table's own memory moves.
	values []int64
	count  atomic.Int64
	// overrun says that there were too many values. No more segments get ids then.
	overrun atomic.Bool
}

func (n *numbering) bytes() int64 {
	if n == nil {
		return 0
	}
	return n.memory.Used() + 8*n.count.Load()
}

// spent reports whether n should give way to a new numbering, when so many of its rows are left:
// most of its values must belong to dropped ones, or it was overrun before it held much.
func (n *numbering) spent(rows int64) bool {
	count := n.count.Load()
	return count > min(rows+rows/4+spareTerms, hopefulValues+rows/rowsPerValue) || n.overrun.Load() && count <= freeValues
}

// hasTooMany reports whether the table has too many values after so many of n's rows.
func (n *numbering) hasTooMany(seen int) bool {
	values := len(n.table.Rows())
	more := values - n.rows/rowsPerValue
	return more > hopefulValues || more > freeValues && seen-values < seen/rowsPerRepeat
}

// offerIDs lets a column of so many rows be renumbered in p.
func (p *partition) offerIDs(c *column.Column, rows int) {
	c.RenumberWith(func() *column.Renumbered {
		ids, values := p.numbering.idsOf(&c.Ints, rows)
		if ids == nil {
			return nil
		}
		least, greatest := simd.Bounds(ids)
		coded := column.Column{Nulls: c.Nulls, Min: least, Max: greatest, Ints: column.Pack(ids, least, greatest)}
		return &column.Renumbered{IDs: coded, Values: values, Space: &p.space}
	})
}

// idsOf returns the id of each row and the value of each id, or nil if n is overrun.
func (n *numbering) idsOf(ints *column.Packed, rows int) (ids, values []int64) {
	n.mu.Lock()
	defer n.mu.Unlock()
	if n.overrun.Load() {
		return nil, nil
	}
	if n.rows == 0 {
		n.table, n.memory.Limit = keyindex.NewHashTable(), math.MaxInt64
	}
	n.rows += rows
	var widened [keyindex.MaxRows]int64
	ids = make([]int64, rows)
	for from := 0; from < rows; from += len(widened) {
		block := ints.Widen(widened[:min(len(widened), rows-from)], from)
		err := n.table.Assign(&n.memory, ids[from:][:len(block)], block)
		if err != nil || n.hasTooMany(n.rows-rows+from+len(block)) {
			n.table.Free(&n.memory)
			n.overrun.Store(true)
			return nil, nil
		}
	}
	n.values = append(n.values, n.table.Rows()[len(n.values):]...)
	n.count.Store(int64(len(n.values)))
	return ids, n.values
}
