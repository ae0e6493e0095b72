package column

import (
	"fmt"
	"math"

	"github.com/qlc/qlc/runtime/schema"
)

// Buffer gathers rows from many appends, batches and segments, to seal them
// together. Each addition is all or nothing. One goroutine uses it at a time.
type Buffer struct{ batch Batch }

// NewBuffer returns an empty buffer with a time and the given tags and fields.
func NewBuffer(columns []schema.Column) *Buffer { return &Buffer{*NewBatch(columns)} }

// Rows returns the number of rows.
func (b *Buffer) Rows() int { return b.batch.Time().kept }

// Bytes returns the memory that the buffer holds.
func (b *Buffer) Bytes() int64 { return b.batch.Bytes() }

// TextBytes returns the size of the distinct terms of all columns.
func (b *Buffer) TextBytes() (n int64) {
	for i := range b.batch.builders {
		n += int64(len(b.batch.builders[i].terms.terms.text))
	}
	return n
}

// Grow makes room for so many more rows.
func (b *Buffer) Grow(rows int) {
	for i := range b.batch.builders {
		if c := &b.batch.builders[i]; len(c.values)+rows > cap(c.values) {
			// Unlike append, make leaves fresh pages untouched until rows reach them.
			c.values = append(make([]int64, 0, len(c.values)+rows), c.values...)
		}
	}
}

// Append adds the rows that fill puts in a batch, which starts out empty and
// writes straight into the buffer. It adds none if they have a problem or fill panics.
func (b *Buffer) Append(fill func(*Batch)) error {
	kept := false
	defer func() {
		if !kept {
			b.batch.Reset()
		}
	}()
	fill(&b.batch)
	if err := b.batch.Err(); err != nil {
		return err
	}
	b.keep(len(b.batch.Time().values))
	kept = true
	return nil
}

func (b *Buffer) keep(rows int) {
	for i := range b.batch.builders {
		b.batch.builders[i].kept = rows
	}
}

// AppendBatch copies the rows of a batch that has the buffer's columns.
func (b *Buffer) AppendBatch(from *Batch) error {
	if err := sameColumns(b.batch.Columns(), from.Columns()); err != nil {
		return err
	}
	if err := from.Err(); err != nil {
		return err
	}
	return b.Append(func(to *Batch) {
		for i := range to.builders {
			source := &from.builders[i]
			source.settle()
			added := to.builders[i].extend(len(source.values))
			copy(added, source.values)
			to.builders[i].adopt(added, source.nulls, 0, source.terms.terms)
		}
	})
}

func sameColumns(want, got []schema.Column) error {
	for i, c := range want {
		if i >= len(got) || got[i] != c {
			return fmt.Errorf("column %d of the batch is not the table's %s %q %s", i+1, c.Role, c.Name, c.Type)
		}
	}
	if len(got) > len(want) {
		return fmt.Errorf("the batch has column %q, which the table lacks", got[len(want)].Name)
	}
	return nil
}

// AppendRows copies rows from to end-1 of a segment, whose Column method is read.
func (b *Buffer) AppendRows(read func(*schema.Column) (*Column, error), from, end int) error {
	data := make([]*Column, len(b.batch.columns))
	for i := range data {
		var err error
		if data[i], err = read(&b.batch.columns[i]); err != nil {
			return err
		}
	}
	return b.Append(func(to *Batch) {
		for i, c := range data {
			to.builders[i].appendColumn(c, from, end)
		}
	})
}

// Seal returns the rows as Batch.Seal does, in segments of at most segmentRows
// rows, and empties the buffer.
func (b *Buffer) Seal(indexes []schema.Index, segmentRows int) []*Segment {
	segments := b.batch.seal(indexes, min(max(segmentRows, 1), MaxRows))
	b.keep(0)
	b.batch.Reset()
	return segments
}

func (b *Builder) extend(rows int) []int64 {
	start := len(b.values)
	if start+rows > cap(b.values) {
		b.values = append(make([]int64, 0, max(start+rows, 2*start)), b.values...)
	}
	b.values = b.values[:start+rows]
	return b.values[start:]
}

func (b *Builder) appendColumn(c *Column, from, end int) {
	if c == nil {
		for range end - from {
			b.AppendNull()
		}
		return
	}
	added := b.extend(end - from)
	if c.Floats != nil {
		for i, f := range c.Floats[from:end] {
			added[i] = int64(math.Float64bits(f))
		}
	} else {
		copy(added, c.Ints.Widen(added, from))
	}
	b.adopt(added, c.Nulls, from, c.Dict)
}

// termList is a Dictionary or Terms.
type termList interface {
	Len() int
	Term(i int) string
}

// adopt finishes the copy of the last values added, which were rows from onward
// of their source: it marks their NULLs, and turns positions in terms into ids.
func (b *Builder) adopt(added []int64, nulls []uint64, from int, terms termList) {
	if b.column.Type.IsTerm() && terms.Len() > 0 {
		ids := make([]uint32, terms.Len())
		for i := range ids {
			ids[i] = uint32(b.intern(terms.Term(i)))
		}
		for i, v := range added {
			added[i] = int64(ids[v])
		}
	}
	start := len(b.values) - len(added)
	for row := range setBits(nulls) {
		if i := row - from; i >= 0 && i < len(added) {
			b.setNull(start + i)
			added[i] = 0
		}
	}
}
