package column

import "github.com/qlc/qlc/runtime/schema"

// Batch collects any number of rows, in any time order. Fill it row by row or
// one column after another; different goroutines may fill different columns,
// but one alone seals or appends it.
type Batch struct {
	// columns and builders begin with the time.
	columns  []schema.Column
	builders []Builder
}

// NewBatch returns an empty batch with a time and the given tags and fields.
func NewBatch(columns []schema.Column) *Batch {
	b := &Batch{columns: append([]schema.Column{schema.TimeColumn()}, columns...)}
	b.builders = make([]Builder, len(b.columns))
	for i, c := range b.columns {
		b.builders[i] = newBuilder(c)
	}
	return b
}

// Columns returns the batch's tags and fields. Do not change them.
func (b *Batch) Columns() []schema.Column { return b.columns[1:] }

// Time returns the builder of the time column.
func (b *Batch) Time() *Builder { return &b.builders[0] }

// Column returns the builder of Columns()[i].
func (b *Batch) Column(i int) *Builder { return &b.builders[i+1] }

// Rows returns how many times were appended.
func (b *Batch) Rows() int { return len(b.Time().values) - b.Time().kept }

// Reset empties the batch and forgets its problems.
func (b *Batch) Reset() {
	for i := range b.builders {
		b.builders[i].rewind()
	}
}

// Err returns the problem of the first column that has one: a NULL where there
// may be none, a value of the wrong type, out of range or too large, or more or
// fewer values than there are times.
func (b *Batch) Err() error {
	rows := len(b.Time().values)
	for i := range b.builders {
		if c := &b.builders[i]; c.problem != nil || c.given&^c.accepts != 0 || len(c.values) != rows {
			return c.check(rows)
		}
	}
	return nil
}

// Bytes returns the memory that the batch holds.
func (b *Batch) Bytes() (n int64) {
	for i := range b.builders {
		c := &b.builders[i]
		n += wordBytes*int64(cap(c.values)+cap(c.nulls)) + c.terms.Bytes()
	}
	return n
}

// Seal copies the rows into segments of at most MaxRows rows, in time order;
// rows of one time keep their order. STRING tags under one of the inverted
// indexes get postings. An empty batch gives no segment. The batch is unchanged.
func (b *Batch) Seal(indexes []schema.Index) ([]*Segment, error) {
	if err := b.Err(); err != nil {
		return nil, err
	}
	return b.seal(indexes, MaxRows), nil
}
