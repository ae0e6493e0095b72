package column

import (
	"fmt"

	"github.com/qlc/qlc/runtime/schema"
)

// Segment is an immutable run of rows in memory, in time order. It implements ql.Segment.
type Segment struct {
	rows int
	// columns and data begin with the time.
	columns []schema.Column
	data    []*Column
}

// NewSegment checks columns that the caller has laid out, and makes them a
// segment without copying them. data[i] belongs to columns[i]. They must not change afterwards.
func NewSegment(rows int, time *Column, columns []schema.Column, data []*Column) (*Segment, error) {
	if len(columns) != len(data) {
		return nil, fmt.Errorf("there is data for %d of %d columns", len(data), len(columns))
	}
	s := &Segment{rows: rows, columns: append([]schema.Column{schema.TimeColumn()}, columns...), data: append([]*Column{time}, data...)}
	for i, c := range s.data {
		var err error
		if s.data[i], err = c.Checked(s.columns[i], rows); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// Rows returns the number of rows.
func (s *Segment) Rows() int { return s.rows }

// TimeRange returns the first and the last row's time, in Unix nanoseconds.
func (s *Segment) TimeRange() (first, last int64) { return s.data[0].Min, s.data[0].Max }

// Columns returns the time, tags and fields of the segment. Do not change them.
func (s *Segment) Columns() []schema.Column { return s.columns }

// Column returns the data of the column with c's name and role, or nil if it is
// absent or NULL in every row. It never fails.
func (s *Segment) Column(c *schema.Column) (*Column, error) {
	if i := Find(s.columns, c); i >= 0 {
		return s.data[i], nil
	}
	return nil, nil
}

// Find returns the position of c's name and role in columns, which begin with the time, or -1.
//
//go:noinline
func Find(columns []schema.Column, c *schema.Column) int {
	if c.Role == schema.Time {
		return 0
	}
	for i := range columns {
		if other := &columns[i]; other.Role == c.Role && other.Name == c.Name {
			return i
		}
	}
	return -1
}

// Bytes returns the memory that the segment holds.
func (s *Segment) Bytes() (n int64) {
	for _, c := range s.data {
		n += c.Bytes()
	}
	return n
}

// Bytes returns the size of the column's values, dictionary, postings, ids and sketch.
func (c *Column) Bytes() int64 {
	if c == nil {
		return 0
	}
	n := int64(wordBytes*(len(c.Nulls)+len(c.Floats))) + c.Ints.bytes()
	if d := c.Dict; d != nil {
		n += int64(len(d.Text)) + int64(4*len(d.Offsets)+len(d.Shared))
	}
	return n + c.Postings.bytes() + c.Identity.bytes() + c.renumbering.bytes() + c.sketch.bytes()
}
