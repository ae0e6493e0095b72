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
	// Values has the value of each of those ids, and maybe of others.
	Values []int64
	// Space is the same for the columns whose ids mean the same.
	Space *Space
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

// IsSparse reports whether an array with a place for each integer from least to greatest would leave the cache.
func IsSparse(least, greatest int64) bool { return least < greatest && uint64(greatest-least) >= 1<<21 }

func (r *renumbering) bytes() int64 {
	if r == nil || r.result.Load() == nil {
		return 0
	}
	return r.result.Load().IDs.Ints.bytes()
}
