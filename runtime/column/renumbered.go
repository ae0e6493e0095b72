package column

import (
	"sync"
	"sync/atomic"
)

// Renumbered is an INT column with a small id in place of each value, so that a query
// groups sparse values without hashing them.
type Renumbered struct {
	// IDs has the rows and the NULLs of the column.
	IDs Column
	// Values leads to the value of each id, in a list that only grows. It is the same for the columns whose ids mean the same.
	Values *atomic.Pointer[[]int64]
}

type renumbering struct {
	// of tells the column from a copy, which may have been changed.
	of     *Column
	find   func() *Renumbered
	once   sync.Once
	result atomic.Pointer[Renumbered]
}

// RenumberWith sets how Renumbered finds its result. c must not be in use yet.
func (c *Column) RenumberWith(find func() *Renumbered) {
	c.renumbering = &renumbering{of: c, find: find}
}

// Renumbered returns the column with ids, or nil if it has none. The first call finds them.
func (c *Column) Renumbered() *Renumbered {
	r := c.renumbering
	if r == nil || r.of != c {
		return nil
	}
	r.once.Do(func() { r.result.Store(r.find()) })
	return r.result.Load()
}

// IsSparse reports whether an array with a place for each integer from Min to Max would leave the cache.
func (c *Column) IsSparse() bool { return uint64(c.Max-c.Min) >= 1<<21 }

func (r *renumbering) bytes() int64 {
	if r == nil || r.result.Load() == nil {
		return 0
	}
	return r.result.Load().IDs.Ints.bytes()
}
