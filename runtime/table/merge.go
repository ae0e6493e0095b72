package table

import (
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

const (
	// maxSegmentBytes and maxSegmentValues bound the memory that sealing or
	// merging takes in a table of long strings or of many columns.
	maxSegmentBytes  = 256 << 20
	maxSegmentValues = 64 << 20

	// mergeRatio is how many times larger than all later segments together a
	// segment must be to be left alone. It keeps a table to about ten small
	// segments, and rewrites a row a few times for each.
	mergeRatio = 3
)

// extent is the size of some segments.
type extent struct {
	rows  int
	bytes int64
}

func (e extent) plus(s *segment) extent { return extent{e.rows + s.rows, e.bytes + s.bytes} }

// capacity returns the rows of a full segment with these columns.
func (s *settings) capacity(columns []schema.Column) int {
	return max(min(s.segmentRows, maxSegmentValues/(len(columns)+1)), 1)
}

// isLarge reports whether e is over half a full segment.
func (s *settings) isLarge(of *schema.Table, e extent) bool {
	return e.rows > s.capacity(of.Columns)/2 || e.bytes > maxSegmentBytes/2
}

// merged returns s with its small segments merged.
func (db *DB) merged(s state) state {
	for !db.noMerge {
		from, end := db.nextMerge(s)
		if end-from < 2 {
			break
		}
		if joined, ok := db.join(s.schema, s.segments[from:end]); ok {
			s.segments = slices.Concat(s.segments[:from], joined, s.segments[end:])
		}
	}
	return s
}

// nextMerge chooses neighbours in order of arrival, which mostly are neighbours in time.
func (db *DB) nextMerge(s state) (from, end int) {
	capacity, segments := db.capacity(s.schema.Columns), s.segments
	fits := func(run extent, next *segment) bool {
		return !next.unreadable && run.rows+next.rows <= capacity && run.bytes+next.bytes <= maxSegmentBytes
	}
	large := func(i int) bool { return db.isLarge(s.schema, extent{}.plus(segments[i])) }

	// The newest segments merge like the digits of a counter.
	var run extent
	from, end = len(segments), len(segments)
	for from > 0 && fits(run, segments[from-1]) && (from == end || segments[from-1].rows <= mergeRatio*run.rows) {
		from--
		run = run.plus(segments[from])
	}
	if end-from >= 2 {
		return from, end
	}

	// Small ones that a large one has cut off from the newest would wait for ever.
	closed := len(segments) - 1
	for closed > 0 && !large(closed) {
		closed--
	}
	for from = 0; from < closed; from = max(end, from+1) {
		run = extent{}
		for end = from; end < closed && !large(end) && fits(run, segments[end]); end++ {
			run = run.plus(segments[end])
		}
		if end-from >= 2 {
			return from, end
		}
	}
	return 0, 0
}

// join fails only on a file that it cannot read, which queries of that file will report.
func (db *DB) join(of *schema.Table, segments []*segment) (joined []*segment, ok bool) {
	buffer, rows := column.NewBuffer(of.Columns), 0
	for _, s := range segments {
		rows += s.rows
	}
	buffer.Grow(rows)
	for _, s := range segments {
		if s.copyTo(buffer, 0) != nil {
			s.unreadable = true
			return nil, false
		}
	}
	return inMemory(buffer.Seal(of.Indexes, db.segmentRows)), true
}
