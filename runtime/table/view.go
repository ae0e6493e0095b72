package table

import (
	"cmp"
	"slices"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// view is an immutable snapshot of one table. Its files stay open while it has users.
type view struct {
	schema *schema.Table
	// segments is in order of first time, and data holds the same for queries.
	segments []*segment
	data     []ql.Segment
	// damaged lists the files that could not be opened.
	damaged []*file
	users   atomic.Int32
}

func newView(s state) *view {
	v := &view{schema: s.schema, segments: slices.Clone(s.segments), data: make([]ql.Segment, len(s.segments))}
	slices.SortStableFunc(v.segments, func(a, b *segment) int { return cmp.Compare(a.first, b.first) })
	for i, segment := range v.segments {
		v.data[i] = segment.data()
		if segment.file != nil && segment.file.damage != nil {
			v.damaged = append(v.damaged, segment.file)
		}
	}
	retain(v.segments)
	v.users.Store(1)
	return v
}

func (v *view) release() {
	if v != nil && v.users.Add(-1) == 0 {
		release(v.segments)
	}
}

// publish makes the states current, all at one instant. It needs the mu of each
// table, and catalogMu if one is new.
func (db *DB) publish(states ...state) {
	views := make([]*view, len(states))
	for i, s := range states {
		t := s.table
		t.schema, t.segments = s.schema, s.segments
		if !db.staged {
			t.partitions.identify(s.segments, db.store == nil)
		}
		t.overdue.Store(db.store != nil && db.isLarge(s.schema, unwritten(s.segments)))
		views[i] = newView(s)
	}
	db.mu.Lock()
	for i, s := range states {
		if s.table.view == nil {
			db.tables[s.table.name] = s.table
		}
		s.table.view, views[i] = views[i], s.table.view
	}
	db.mu.Unlock()
	for _, old := range views {
		old.release()
	}
}

func unwritten(segments []*segment) (total extent) {
	for _, s := range segments {
		if s.file == nil {
			total = total.plus(s)
		}
	}
	return total
}
