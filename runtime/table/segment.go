package table

import (
	"sync/atomic"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

// segment is a table's record of one run of rows, which is in memory or in a file.
type segment struct {
	memory *column.Segment
	file   *file

	rows        int
	first, last int64
	bytes       int64

	// users counts the views and manifests that list the segment.
	users atomic.Int32
	// The table's mu guards the rest.
	claims     []claim
	identified bool
	// unreadable keeps a segment that failed one merge out of the next.
	unreadable bool
}

func inMemory(sealed []*column.Segment) []*segment {
	segments := make([]*segment, len(sealed))
	for i, s := range sealed {
		first, last := s.TimeRange()
		segments[i] = &segment{memory: s, rows: s.Rows(), first: first, last: last, bytes: s.Bytes()}
	}
	return segments
}

func onDisk(f *file) *segment {
	return &segment{file: f, rows: f.Rows(), first: f.entry.First, last: f.entry.Last, bytes: f.entry.Size}
}

func (s *segment) data() ql.Segment {
	if s.file != nil {
		return s.file
	}
	return s.memory
}

// copyTo appends the rows from the given one onward.
func (s *segment) copyTo(buffer *column.Buffer, from int) error {
	return s.guard(func() error { return buffer.AppendRows(s.data().Column, from, s.rows) })
}

// guard runs code that reads the segment's columns.
func (s *segment) guard(read func() error) error {
	if s.file != nil {
		return s.file.guard(read)
	}
	return read()
}

func retain(segments []*segment) {
	for _, s := range segments {
		s.users.Add(1)
	}
}

// release frees the segments that have no other user, and their files.
func release(segments []*segment) {
	for _, s := range segments {
		if s.users.Add(-1) > 0 {
			continue
		}
		for _, c := range s.claims {
			c.partition.covered.Add(-c.size)
		}
		if s.file != nil {
			s.file.close()
		}
	}
}
