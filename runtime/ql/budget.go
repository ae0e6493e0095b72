package ql

import "sync/atomic"

// Budget accounts for the memory of one execution. Whoever allocates reserves
// first, and releases when done. It is safe for concurrent use.
type Budget struct {
	// Limit is the most bytes that may be reserved at once.
	Limit      int64
	used, peak atomic.Int64
}

// Reserve charges n bytes, or returns ResourceExhausted and charges nothing.
func (b *Budget) Reserve(n int64) error {
	for {
		used := b.used.Load()
		if n > b.Limit-used {
			return Errorf(ResourceExhausted, "the query needs more than its memory limit of %d bytes; raise ql.Limits.Memory (--max-memory)", b.Limit)
		}
		if b.used.CompareAndSwap(used, used+n) {
			for peak := b.peak.Load(); used+n > peak && !b.peak.CompareAndSwap(peak, used+n); {
				peak = b.peak.Load()
			}
			return nil
		}
	}
}

// Release gives back n reserved bytes.
//
//go:noinline
func (b *Budget) Release(n int64) { b.used.Add(-n) }

// Used returns the bytes reserved now.
func (b *Budget) Used() int64 { return b.used.Load() }

// Peak returns the most bytes that were reserved at once.
func (b *Budget) Peak() int64 { return b.peak.Load() }
