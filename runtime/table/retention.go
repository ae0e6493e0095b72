package table

import (
	"errors"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

// DropBefore removes every row earlier than cutoff, and flushes. The memory and
// disk of those rows come back when the queries that are reading them end.
func (h *Table) DropBefore(cutoff time.Time) error {
	if !cutoff.After(time.Unix(0, math.MinInt64)) {
		return h.Flush()
	}
	through := int64(math.MaxInt64)
	if !cutoff.After(time.Unix(0, math.MaxInt64)) {
		through = cutoff.UnixNano() - 1
	}
	return h.table.dropThrough(through)
}

func (t *table) dropThrough(through int64) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.schema == nil {
		return errClosed()
	}
	t.sealAll()
	unexpired := func(segments []*segment) []*segment {
		return slices.DeleteFunc(slices.Clone(segments), func(s *segment) bool { return s.last <= through })
	}

	// Whole files go first. That needs no free space, and on a full disk makes room for the rest.
	db := t.db
	if db.durable() {
		if err := db.store.shrink(state{t, t.schema, unexpired(db.store.listed(t.name))}); err != nil {
			return err
		}
	}
	var kept []*segment
	var errs []error
	for _, s := range unexpired(t.segments) {
		rest, err := t.trim(s, through)
		if err != nil {
			rest, errs = []*segment{s}, append(errs, err)
		}
		kept = append(kept, rest...)
	}
	db.publish(state{t, t.schema, kept})
	t.partitions.dropSpent()
	return errors.Join(append(errs, t.save())...)
}

// trim returns the rows of s that are later than through.
func (t *table) trim(s *segment, through int64) ([]*segment, error) {
	if s.first > through {
		return []*segment{s}, nil
	}
	var from int
	err := s.guard(func() error {
		times, err := s.data().Column(new(schema.TimeColumn()))
		if err == nil {
			from = sort.Search(s.rows, func(row int) bool { return times.Ints.At(row) > through })
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	buffer := column.NewBuffer(t.schema.Columns)
	if err := s.copyTo(buffer, from); err != nil {
		return nil, err
	}
	return inMemory(buffer.Seal(t.schema.Indexes, t.db.segmentRows)), nil
}
