package table

import (
	"context"
	"slices"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// scan hands over one snapshot in one batch.
type scan struct {
	schemas  []*schema.Table
	segments []ql.Segment
	views    []*view
	// The slices of a query on one group point here, which saves two allocations.
	oneSchema [1]*schema.Table
	oneView   [1]*view
}

// Open implements ql.Source. The scan sees every append that has returned, and
// nothing that happens after Open does.
func (db *DB) Open(_ context.Context, request *ql.Request) (ql.Scan, error) {
	s := new(scan)
	s.schemas, s.views = s.oneSchema[:0], s.oneView[:0]
	stale, err := db.acquire(s, request)
	if err == nil && len(stale) > 0 {
		s.Close()
		for _, t := range stale {
			t.catchUp()
		}
		_, err = db.acquire(s, request)
	}
	if err == nil {
		err = s.collect(request)
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// acquire takes the view of each group at one instant, and returns the tables that have newer rows.
func (db *DB) acquire(s *scan, request *ql.Request) (stale []*table, err error) {
	db.mu.RLock()
	defer db.mu.RUnlock()
	switch {
	case db.closed:
		return nil, errClosed()
	case db.staged:
		return nil, ql.Errorf(ql.FailedPrecondition, "the rows of a load cannot be queried before it ends")
	}
	for _, group := range request.Groups {
		t := db.tables[tableName{group, request.Table}]
		if t == nil {
			return nil, errNoTable(request, group)
		}
		t.view.users.Add(1)
		s.views = append(s.views, t.view)
		if t.visible.Load() != t.appends.Load() {
			stale = append(stale, t)
		}
	}
	return stale, nil
}

func errNoTable(request *ql.Request, group string) error {
	return ql.Errorf(ql.NotFound, "there is no table %q in group %q", request.Table, group)
}

func (s *scan) collect(request *ql.Request) error {
	for _, v := range s.views {
		for _, f := range v.damaged {
			if f.entry.First <= request.To && f.entry.Last >= request.From {
				return f.damage
			}
		}
		s.schemas = append(s.schemas, v.schema)
		s.include(v.data)
	}
	return nil
}

func (s *scan) include(segments []ql.Segment) {
	if s.segments == nil {
		s.segments = slices.Clip(segments)
	} else {
		s.segments = append(s.segments, segments...)
	}
}

func (s *scan) Schemas() []*schema.Table { return s.schemas }

func (s *scan) Next(context.Context) (ql.Batch, error) {
	return ql.Batch{Segments: s.segments, Last: true}, nil
}

func (s *scan) Close() {
	for _, v := range s.views {
		v.release()
	}
	s.views = s.views[:0]
}

// Fixed returns a Source with one table whose rows are the given segments. With
// column.Batch or column.NewSegment, it lets a host query columns of its own.
func Fixed[S ql.Segment](s *schema.Table, segments ...S) ql.Source {
	f := &fixed{schema: s}
	for _, segment := range segments {
		f.segments = append(f.segments, segment)
	}
	return f
}

type fixed struct {
	schema   *schema.Table
	segments []ql.Segment
}

func (f *fixed) Open(_ context.Context, request *ql.Request) (ql.Scan, error) {
	s := new(scan)
	for _, group := range request.Groups {
		if nameOf(f.schema) != (tableName{group, request.Table}) {
			return nil, errNoTable(request, group)
		}
		s.schemas = append(s.schemas, f.schema)
		s.include(f.segments)
	}
	return s, nil
}
