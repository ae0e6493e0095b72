package column

import (
	"fmt"
	"math"
	"time"

	"github.com/qlc/qlc/runtime/schema"
)

// MaxTermBytes is the size of the largest STRING, BINARY or array value.
const MaxTermBytes = 64 << 20

// maxTextBytes bounds the distinct terms of one column of a batch, well within
// what a Dictionary's 32-bit offsets reach.
const maxTextBytes = math.MaxInt32

// Builder collects the values of one column of a Batch. Its methods return
// nothing: a problem is remembered, and reported when the batch is used.
type Builder struct {
	// values holds integers, the bits of floats, or ids in terms. NULL rows hold 0.
	values []int64
	// given has a bit for each schema.Type that was appended, and accepts for
	// each that may be. Comparing them once a batch keeps the appends inlinable.
	given, accepts uint16
	// nulls reaches only as far as the last NULL row.
	nulls   []uint64
	terms   Interner
	backlog backlog
	// kept counts the rows of a Buffer's earlier appends.
	kept    int
	problem error
	column  schema.Column
	scratch []byte
}

func newBuilder(c schema.Column) Builder {
	accepts := uint16(1) << c.Type
	switch c.Type {
	case schema.Timestamp:
		accepts |= 1 << schema.Int
	case schema.String, schema.Binary:
		accepts = 1<<schema.String | 1<<schema.Binary
	}
	return Builder{column: c, accepts: accepts}
}

// AppendInt appends to an INT column, or Unix nanoseconds to a TIMESTAMP column.
func (b *Builder) AppendInt(v int64) { b.append(schema.Int, v) }

// AppendFloat appends to a FLOAT column.
func (b *Builder) AppendFloat(v float64) { b.append(schema.Float, int64(math.Float64bits(v))) }

// AppendBool appends to a BOOL column.
func (b *Builder) AppendBool(v bool) {
	var bit int64
	if v {
		bit = 1
	}
	b.append(schema.Bool, bit)
}

// AppendTime appends to a TIMESTAMP column. The time must fit int64 nanoseconds.
func (b *Builder) AppendTime(t time.Time) {
	const safeSeconds = math.MaxInt64 / int64(time.Second)
	nanos := t.UnixNano()
	if s := t.Unix(); (s >= safeSeconds || s < -safeSeconds) && !time.Unix(0, nanos).Equal(t) {
		b.fail(t.Format(time.RFC3339Nano) + " is outside the range of TIMESTAMP, 1677-09-21 to 2262-04-11")
	}
	b.append(schema.Timestamp, nanos)
}

// AppendString appends to a STRING or BINARY column.
func (b *Builder) AppendString(s string) { b.appendTerm(schema.String, s) }

// AppendBytes appends to a BINARY or STRING column. It does not keep v.
func (b *Builder) AppendBytes(v []byte) { b.appendTerm(schema.Binary, view(v)) }

// AppendInts appends one array to an INT_ARRAY column. A nil slice is an empty array.
func (b *Builder) AppendInts(values []int64) {
	b.scratch = b.scratch[:0]
	for _, v := range values {
		b.scratch = AppendIntElement(b.scratch, v)
	}
	b.appendTerm(schema.IntArray, view(b.scratch))
}

// AppendStrings appends one array to a STRING_ARRAY column. A nil slice is an empty array.
func (b *Builder) AppendStrings(values []string) {
	b.scratch = b.scratch[:0]
	for _, s := range values {
		b.scratch = AppendStringElement(b.scratch, s)
	}
	b.appendTerm(schema.StringArray, view(b.scratch))
}

// AppendNull appends NULL to a column that is not NOT NULL.
func (b *Builder) AppendNull() {
	if b.column.NotNull {
		b.fail("it is NOT NULL, and the value is NULL")
	}
	b.setNull(len(b.values))
	b.append(b.column.Type, 0)
}

func (b *Builder) append(t schema.Type, v int64) {
	b.given |= 1 << t
	if len(b.values) == cap(b.values) {
		// append alone grows a large slice by a quarter, and so copies each value five times.
		b.values = append(make([]int64, 0, max(2*len(b.values), 4)), b.values...)
	}
	b.values = append(b.values, v)
}

func (b *Builder) appendTerm(t schema.Type, term string) {
	if len(b.terms.terms.offsets) <= cachedTerms || len(term) > backlogTermBytes || !b.hasRoom(term) {
		b.append(t, b.intern(term))
		return
	}
	b.append(t, 0)
	b.postpone(term)
}

func (b *Builder) hasRoom(term string) bool {
	return len(term) <= MaxTermBytes && len(b.terms.terms.text) <= maxTextBytes-len(term)
}

func (b *Builder) intern(term string) int64 {
	if !b.hasRoom(term) {
		b.refuseTerm(len(term))
		return 0
	}
	return int64(b.terms.Intern(term, Hash(term)))
}

func (b *Builder) refuseTerm(size int) {
	if size > MaxTermBytes {
		b.fail(fmt.Sprintf("the value has %d bytes, and the limit is %d MiB", size, MaxTermBytes>>20))
	}
	b.fail("the distinct values of one batch exceed 2 GiB; append fewer rows at a time")
}

func (b *Builder) setNull(row int) {
	for row/64 >= len(b.nulls) {
		b.nulls = append(b.nulls, 0)
	}
	b.nulls[row/64] |= 1 << (row % 64)
}

func (b *Builder) fail(reason string) {
	if b.problem == nil {
		b.problem = fmt.Errorf("column %q, row %d: %s", b.column.Name, len(b.values)-b.kept+1, reason)
	}
}

// check says what is wrong with a column that should have so many values.
func (b *Builder) check(rows int) error {
	if b.problem != nil {
		return b.problem
	}
	for t, wrong := schema.Int, b.given&^b.accepts; wrong != 0; t++ {
		if wrong>>t&1 != 0 {
			return fmt.Errorf("column %q is %s, and a value appended to it is %s", b.column.Name, b.column.Type, t)
		}
	}
	if len(b.values) != rows {
		return fmt.Errorf("column %q has %d values for %d times", b.column.Name, len(b.values)-b.kept, rows-b.kept)
	}
	return nil
}

// rewind drops the values after the kept ones.
func (b *Builder) rewind() {
	if b.kept == 0 {
		if oversized(cap(b.values), len(b.values)) {
			b.values, b.nulls = nil, nil
		}
		b.terms.Reset()
	}
	b.backlog.dropFrom(b.kept)
	b.values, b.given, b.problem = b.values[:b.kept], 0, nil
	if word := b.kept / 64; word < len(b.nulls) {
		b.nulls[word] &= 1<<(b.kept%64) - 1
		b.nulls = b.nulls[:(b.kept+63)/64]
	}
}

// isSet reports whether a mask has bit i. Bits past its end are clear.
func isSet(mask []uint64, i int) bool { return i/64 < len(mask) && mask[i/64]>>(uint(i)%64)&1 != 0 }
