package table

import (
	"slices"
	"sync"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Table appends to one table of a DB. It is safe for concurrent use.
type Table struct {
	table    *table
	columns  []schema.Column
	capacity int
	// buffer holds the rows that are not yet sealed, or is nil. table.appendMu guards it.
	buffer *column.Buffer
	spares sync.Pool
}

// filledBuffer is a buffer that takes no more rows, and waits to be sealed.
type filledBuffer struct {
	*column.Buffer
	owner *Table
}

// handle returns the one handle with these columns, so that their rows share a buffer.
func (t *table) handle(columns []schema.Column) *Table {
	t.appendMu.Lock()
	defer t.appendMu.Unlock()
	for _, h := range t.handles {
		if slices.Equal(h.columns, columns) {
			return h
		}
	}
	h := &Table{table: t, columns: slices.Clone(columns), capacity: t.db.capacity(columns)}
	h.spares.New = func() any { return column.NewBuffer(h.columns) }
	t.handles = append(t.handles, h)
	return h
}

// NewBatch returns an empty batch for AppendBatch.
func (h *Table) NewBatch() *column.Batch { return column.NewBatch(h.columns) }

// Append adds the rows that fill puts in the batch, or none of them if it returns
// an error. The next query sees them, and the next Flush stores them.
//
// fill writes straight into the table while other appends wait, so it must not
// block, call the database or keep the batch. Use AppendBatch for slow work.
func (h *Table) Append(fill func(b *column.Batch)) error {
	return h.append(0, func(b *column.Buffer) error { return b.Append(fill) })
}

// AppendBatch is Append for a batch that the caller has filled, and may then reset and use again.
func (h *Table) AppendBatch(batch *column.Batch) error {
	if h.capacity == column.MaxRows && batch.Rows() >= column.MaxRows*3/4 && slices.Equal(batch.Columns(), h.columns) {
		return h.table.appendWhole(batch)
	}
	return h.append(batch.Rows(), func(b *column.Buffer) error { return b.AppendBatch(batch) })
}

// append calls add, which is known to bring at least so many rows.
func (h *Table) append(coming int, add func(*column.Buffer) error) error {
	t := h.table
	if err := t.saveOverdue(); err != nil {
		return err
	}
	filled, err := h.addToBuffer(coming, add)
	if filled {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.accept(t.sealFilled())
	}
	return err
}

func (h *Table) addToBuffer(coming int, add func(*column.Buffer) error) (filled bool, err error) {
	t := h.table
	t.appendMu.Lock()
	defer t.appendMu.Unlock()
	if t.stopped {
		return false, errClosed()
	}
	// The rows past a full segment would make a sliver, and merging that would copy the next segment.
	if filled = h.buffer != nil && h.buffer.Rows()+coming > h.capacity; filled {
		h.retireBuffer()
	}
	if h.buffer == nil {
		h.buffer = h.spares.Get().(*column.Buffer)
	}
	before := h.buffer.Rows()
	if err = add(h.buffer); err != nil {
		err = t.refuse(err)
	}
	rows := h.buffer.Rows()
	if rows > before {
		t.appends.Add(1)
	}
	// Stopping when another such append would not fit leaves no sliver between full segments.
	if rows+max(rows-before, h.capacity/32) > h.capacity || h.buffer.TextBytes() > maxSegmentBytes/2 {
		h.retireBuffer()
		return true, err
	}
	// A buffer that comes this far mostly fills, and growing once spares it most of its copying.
	if eighth := h.capacity / 8; before <= eighth && rows > eighth {
		h.buffer.Grow(h.capacity - rows)
	}
	return filled, err
}

func (h *Table) retireBuffer() {
	if h.buffer != nil {
		h.table.filled = append(h.table.filled, filledBuffer{h.buffer, h})
		h.buffer = nil
	}
}

// appendWhole seals a large batch before it takes a lock, so that loaders seal in parallel.
func (t *table) appendWhole(batch *column.Batch) error {
	if err := t.saveOverdue(); err != nil {
		return err
	}
	s := t.currentSchema()
	if s == nil {
		return errClosed()
	}
	sealed, err := batch.Seal(s.Indexes)
	if err != nil {
		return t.refuse(err)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.appendMu.Lock()
	stopped := t.stopped
	t.appendMu.Unlock()
	if stopped {
		return errClosed()
	}
	t.accept(inMemory(sealed))
	return nil
}

func (t *table) refuse(err error) error {
	return ql.Errorf(ql.InvalidArgument, "cannot append to %s.%s: %w", t.name.group, t.name.name, err)
}

// Flush seals the rows appended so far into a segment. For a stored table it
// returns when they are on disk; if it fails they stay in memory, and it can be tried again.
func (h *Table) Flush() error { return h.table.flush() }

// Schema returns the table's schema, which may have more columns than the
// handle, or nil once the database is closed. Do not change it.
func (h *Table) Schema() *schema.Table { return h.table.currentSchema() }
