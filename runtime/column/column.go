// Package column holds the immutable columns that queries scan, and builds them.
package column

import (
	"math"

	"github.com/qlc/qlc/runtime/simd"
)

// MaxRows is the most rows in a segment.
const MaxRows = 1 << 20

// Column is one column of one segment.
//
// INT, TIMESTAMP and BOOL values are in Ints, and FLOAT values in Floats. STRING,
// BINARY and array values are terms of Dict, and Ints holds their codes.
type Column struct {
	// Nulls has bit i%64 of word i/64 set if row i is NULL, and no bit set past the
	// last row. It is nil if no row is NULL. A NULL row holds Min, or 0.0 in Floats.
	Nulls []uint64
	// Min and Max are the least and greatest of the rows that are not NULL: values,
	// codes, or for FLOAT their FloatKey. A column of only NULLs is a nil *Column.
	Min, Max int64
	Ints     Packed
	Floats   []float64
	Dict     *Dictionary
	// Postings is nil unless the column is an indexed STRING tag.
	Postings *Postings
	// Identity, if not nil, names Dict's terms as other segments of the table do.
	Identity *Identity

	// zones and sketch are those of surveyed alone, since whoever copies a Column may change the copy.
	zones    []zone
	sketch   *Sketch
	surveyed *Column

	renumbering *renumbering
}

// Packed holds integers at the narrowest width that their range needs. At most
// one slice is set. U8, U16 and U32 hold offsets from Base, and I64 the values
// themselves. If none is set, every value is Base.
type Packed struct {
	Base int64
	U8   []uint8
	U16  []uint16
	U32  []uint32
	I64  []int64
}

// At returns value i.
func (p *Packed) At(i int) int64 {
	switch {
	case p.I64 != nil:
		return p.I64[i]
	case p.U8 != nil:
		return p.Base + int64(p.U8[i])
	case p.U16 != nil:
		return p.Base + int64(p.U16[i])
	case p.U32 != nil:
		return p.Base + int64(p.U32[i])
	}
	return p.Base
}

// NaNKey is the FloatKey of every NaN. It follows that of +Inf.
const NaNKey = simd.NaNKey

// FloatKey maps floats to integers in BydbQL's order: the two zeros are one
// value, and so are all NaNs, which are greater than any other. Neighbouring
// floats have neighbouring keys.
func FloatKey(f float64) int64 { return simd.FloatKey(f) }

// KeyFloat is the inverse of FloatKey.
//
//go:noinline
func KeyFloat(key int64) float64 {
	if key >= NaNKey {
		return math.NaN()
	}
	sign := key >> 63
	return math.Float64frombits(uint64(key ^ sign - sign | sign&math.MinInt64))
}
