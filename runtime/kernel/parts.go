package kernel

import (
	"cmp"
	"slices"
	"time"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/ql"
)

// openParts replaces x.parts with the parts of segments that may hold a passing
// row, in order of their first time, and counts their rows.
func (x *execution) openParts(segments []ql.Segment) (rows int, err error) {
	x.closeParts()
	x.stats.Segments += int64(len(segments))
	for _, segment := range segments {
		n := len(x.parts)
		if x.parts = resized(x.parts, n+1); x.parts[n] == nil {
			x.parts[n] = new(part)
		}
		if p := x.parts[n]; p.open(x, segment) {
			rows += p.hi
		} else {
			x.parts = x.parts[:n]
		}
	}
	if err := x.narrowParts(rows); err != nil {
		return 0, err
	}
	live := 0
	for i, p := range x.parts {
		if p.lo == p.hi {
			p.close(&x.budget)
			continue
		}
		x.parts[i], x.parts[live] = x.parts[live], p
		live++
	}
	x.parts, rows = x.parts[:live], 0
	x.stats.SegmentsPruned += int64(len(segments) - live)
	slices.SortStableFunc(x.parts, func(a, b *part) int { return cmp.Compare(a.firstTime, b.firstTime) })
	for _, p := range x.parts {
		p.start, rows = rows, rows+p.hi-p.lo
	}
	return rows, nil
}

// narrowParts narrows the parts, which have so many rows. That takes less time than
// starting a thread, unless their columns must first be read and checked.
func (x *execution) narrowParts(rows int) error {
	const slowPart = 100 * time.Microsecond
	var start time.Time
	if rows >= 2*rowsPerThread {
		start = time.Now()
	}
	for i, p := range x.parts {
		// The clock is read ever less often.
		if rest := x.parts[i:]; i > 0 && i&(i-1) == 0 && !start.IsZero() && time.Since(start) > time.Duration(i)*slowPart {
			return crew.Run(x.threadsFor(rows), len(rest), func(i int) error { return cmp.Or(rest[i].narrow(x), x.canceled()) })
		}
		if err := p.narrow(x); err != nil {
			return err
		}
	}
	return nil
}

func (x *execution) closeParts() {
	for _, p := range x.parts {
		p.close(&x.budget)
	}
	x.parts = x.parts[:0]
}
