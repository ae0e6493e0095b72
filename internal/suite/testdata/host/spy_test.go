package host

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// spy is a Source that watches one execution.
type spy struct {
	source ql.Source
	// onRead, if set, runs before each column is read.
	onRead func()
	// live, if set, alters the schema that the execution sees.
	live func(*schema.Table)
	// alter, if set, replaces each column that is read.
	alter func(*column.Column) *column.Column
	// repeats is how many more times each segment is handed over, a day later each time.
	repeats int

	ql.Scan
	budget        *ql.Budget
	opens, closes int
	// usedAtClose and peak are the budget's when the scan has closed.
	usedAtClose, peak int64
	batches           int
	reads             atomic.Int64
}

func (s *spy) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	scan, err := s.source.Open(ctx, request)
	if err != nil {
		return nil, err
	}
	s.Scan, s.budget = scan, request.Budget
	s.opens++
	return s, nil
}

func (s *spy) Schemas() []*schema.Table {
	live := *s.Scan.Schemas()[0]
	if s.live != nil {
		live.Columns = append([]schema.Column(nil), live.Columns...)
		live.Indexes = append([]schema.Index(nil), live.Indexes...)
		s.live(&live)
	}
	return []*schema.Table{&live}
}

func (s *spy) Next(ctx context.Context) (ql.Batch, error) {
	s.batches++
	batch, err := s.Scan.Next(ctx)
	var watched []ql.Segment
	for day := range time.Duration(s.repeats + 1) {
		for _, segment := range batch.Segments {
			watched = append(watched, spiedSegment{segment, s, day * 24 * time.Hour})
		}
	}
	batch.Segments = watched
	return batch, err
}

func (s *spy) Close() {
	s.closes++
	s.Scan.Close()
	s.usedAtClose, s.peak = s.budget.Used(), s.budget.Peak()
}

// assertReleased must precede the next execution, which may reuse the budget.
func (s *spy) assertReleased(t *testing.T) {
	t.Helper()
	assert.Equal(t, 1, s.opens, "scans opened")
	assert.Equal(t, 1, s.closes, "scans closed")
	assert.Zero(t, s.usedAtClose, "bytes reserved when the scan closed")
	assert.Zero(t, s.budget.Used(), "bytes still reserved")
}

type spiedSegment struct {
	ql.Segment
	spy   *spy
	later time.Duration
}

func (s spiedSegment) TimeRange() (first, last int64) {
	first, last = s.Segment.TimeRange()
	return first + int64(s.later), last + int64(s.later)
}

func (s spiedSegment) Column(c *schema.Column) (*column.Column, error) {
	s.spy.reads.Add(1)
	if s.spy.onRead != nil {
		s.spy.onRead()
	}
	data, err := s.Segment.Column(c)
	if s.spy.alter != nil && err == nil {
		return s.spy.alter(data).Checked(*c, s.Rows())
	}
	return data, err
}
