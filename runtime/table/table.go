package table

import (
	"slices"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/schema"
)

// table is what the handles of one table share. Rows go from a handle's buffer
// to filled, into segments in memory, and from there into files.
type table struct {
	db   *DB
	name tableName

	// appendMu is held for as long as one append copies its rows.
	appendMu sync.Mutex
	handles  []*Table
	filled   []filledBuffer
	stopped  bool
	// appends counts the appends to buffers, and visible those that view is known to hold.
	appends, visible atomic.Uint64

	// mu is held while segments are sealed, merged or written. Appends go on meanwhile.
	mu sync.Mutex
	// schema is nil before the table is published and after it is closed.
	schema *schema.Table
	// segments is in order of arrival. It is replaced, never changed.
	segments   []*segment
	partitions partitions
	// overdue is set while a segment's worth of a stored table is only in memory.
	overdue atomic.Bool

	// view is what queries see. Changing it takes both mu and db.mu.
	view *view
}

// state is the contents of a table, as they are or are about to be.
type state struct {
	table    *table
	schema   *schema.Table
	segments []*segment
}

func (t *table) currentSchema() *schema.Table {
	t.db.mu.RLock()
	defer t.db.mu.RUnlock()
	if t.view == nil {
		return nil
	}
	return t.view.schema
}

// catchUp makes every append that has returned visible.
func (t *table) catchUp() {
	wanted := t.appends.Load()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.schema != nil && t.visible.Load() < wanted {
		t.sealAll()
	}
}

// sealAll publishes the rows of every buffer. It needs mu.
func (t *table) sealAll() {
	t.appendMu.Lock()
	appends := t.appends.Load()
	for _, h := range t.handles {
		h.retireBuffer()
	}
	t.appendMu.Unlock()
	t.add(t.sealFilled())
	t.visible.Store(appends)
}

// sealFilled turns the filled buffers into segments. It needs mu.
func (t *table) sealFilled() []*segment {
	t.appendMu.Lock()
	filled := t.filled
	t.filled = nil
	t.appendMu.Unlock()
	var segments []*segment
	for _, buffer := range filled {
		segments = append(segments, inMemory(buffer.Seal(t.schema.Indexes, t.db.segmentRows))...)
		buffer.owner.spares.Put(buffer.Buffer)
	}
	return segments
}

// add publishes new segments. It needs mu.
func (t *table) add(segments []*segment) {
	if len(segments) > 0 {
		t.db.publish(t.db.merged(state{t, t.schema, slices.Concat(t.segments, segments)}))
	}
}

// accept is add for an appender, who also pays for writing what is overdue.
func (t *table) accept(segments []*segment) {
	t.add(segments)
	if t.overdue.Load() {
		// The rows are in the table, so this append has succeeded. The next one
		// tries again, and is refused if the disk still fails.
		_ = t.save()
	}
}

func (t *table) saveOverdue() error {
	if !t.overdue.Load() {
		return nil
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if !t.overdue.Load() {
		return nil
	}
	return t.save()
}

func (t *table) flush() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.schema == nil {
		return errClosed()
	}
	t.sealAll()
	return t.save()
}

// save moves the segments of a stored table into files, and lists them in the manifest. It needs mu.
func (t *table) save() error {
	db := t.db
	if db.store == nil {
		return nil
	}
	written, err := db.store.write(state{t, t.schema, t.segments})
	if err == nil && db.durable() {
		err = db.store.commit(written)
	}
	if !slices.Equal(written.segments, t.segments) {
		db.publish(written)
	}
	return err
}

func (t *table) discard() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.appendMu.Lock()
	for _, h := range t.handles {
		h.buffer = nil
	}
	t.filled = nil
	t.appendMu.Unlock()

	old := t.view
	t.db.mu.Lock()
	t.view = nil
	t.db.mu.Unlock()
	t.schema, t.segments, t.partitions = nil, nil, nil
	t.overdue.Store(false)
	old.release()
}
