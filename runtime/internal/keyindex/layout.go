package keyindex

import (
	"math"
	"math/bits"
	"slices"

	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

type form uint8

const (
	unset form = iota
	// dense uses the packed keys as the slot.
	dense
	// packed hashes the packed keys.
	packed
	// wide hashes keys whose ranges do not fit one word together.
	wide
)

// dimension is one key's place in a packed word. A value's code is its distance
// from base. If the dimension is nullable, code 0 is NULL instead.
type dimension struct {
	seenLo, seenHi int64
	seenNull       bool
	// gappy says that the first rows had few of the values in a wide range, as status codes do.
	gappy bool

	base     int64
	lastCode uint64
	shift    uint
	nullable bool
}

func (d *dimension) mask() uint64 { return 1<<bits.Len64(d.lastCode) - 1 }

func (d *dimension) sawValue() bool { return d.seenLo <= d.seenHi }

// holdsSeen reports whether everything seen has a code. Codes may wrap around int64.
func (d *dimension) holdsSeen() bool {
	switch {
	case d.seenNull && !d.nullable:
		return false
	case !d.sawValue(), d.lastCode == math.MaxUint64 && !d.nullable:
		return true
	}
	first, last := uint64(d.seenLo-d.base), uint64(d.seenHi-d.base)
	return uint64(scalar.Bit(d.nullable)) <= first && first <= last && last <= d.lastCode
}

// leastLastCode returns the last code of the tightest layout, if 64 bits hold it.
func (d *dimension) leastLastCode() (uint64, bool) {
	if !d.sawValue() {
		return 0, true
	}
	last, carry := bits.Add64(uint64(d.seenHi-d.seenLo), uint64(scalar.Bit(d.seenNull)), 0)
	return last, carry == 0
}

// place gives the dimension codes up to lastCode. The spare ones go to the side
// on which the keys have been growing.
func (d *dimension) place(lastCode uint64, shift uint, first bool) {
	least, _ := d.leastLastCode()
	below := (lastCode - least) / 2
	oldLo := d.base + scalar.Bit(d.nullable)
	switch {
	case first && d.seenLo == 0, !first && d.seenLo >= oldLo && !d.holdsSeen():
		below = 0
	case !first && d.seenLo < oldLo && uint64(d.seenHi-d.base) <= d.lastCode:
		below = lastCode - least
	}
	d.base = d.seenLo - int64(below) - scalar.Bit(d.seenNull)
	d.lastCode, d.shift, d.nullable = lastCode, shift, d.seenNull
}

// leastBits returns the bits that the dimensions need together.
func (x *Index) leastBits() int {
	total := 0
	for i := range x.dimensions {
		last, ok := x.dimensions[i].leastLastCode()
		total += bits.Len64(last) + int(scalar.Bit(!ok))*65
	}
	return total
}

// SampleRows is how many of the first keys guide the layout.
const SampleRows = 64

// hasFewValues guesses whether a sample of values holds only a dozen different ones.
func hasFewValues(values []int64) bool {
	var seen uint64
	for _, v := range values[:min(len(values), SampleRows)] {
		seen |= 1 << (simd.Mix(uint64(v)) >> 58)
	}
	return len(values) >= SampleRows && bits.OnesCount64(seen) <= 12
}

// outermost returns the dimension that goes outermost in a dense layout: one with gaps, which would otherwise
// crowd the groups into a few cache sets, or else the widest. Its size need not be rounded up.
func (x *Index) outermost() (outer *dimension, lastCode uint64) {
	for i := range x.dimensions {
		d := &x.dimensions[i]
		if last, _ := d.leastLastCode(); outer == nil || d.gappy && !outer.gappy || d.gappy == outer.gappy && last > lastCode {
			outer, lastCode = d, last
		}
	}
	return outer, lastCode
}

// leastDenseSlots returns the size of the tightest dense layout.
func (x *Index) leastDenseSlots() (uint64, bool) {
	_, last := x.outermost()
	total := x.leastBits()
	return (last + 1) << (total - bits.Len64(last)), total < 40
}

// Successor returns an empty index in which everything seen so far fits. It is
// dense if that takes at most maxDense slots.
func (x *Index) Successor(maxDense int) Index {
	next := *x
	next.dimensions = slices.Clone(x.dimensions)
	next.table, next.work.Data, next.denseSlots = HashTable{}, nil, 0
	next.layouts++
	next.Lay(maxDense)
	return next
}

// Unused reports whether the index has no layout yet, and so needs only Lay.
func (x *Index) Unused() bool { return x.form == unset }

// Lay chooses the layout of an index that has no entries.
func (x *Index) Lay(maxDense int) {
	size, small := x.leastDenseSlots()
	switch {
	case small && size <= uint64(maxDense):
		x.layDense(uint64(maxDense))
	case x.leastBits() <= 64:
		x.layPacked()
	default:
		x.layWide()
	}
}

// layWide gives each key a word, and adds words for a bit each if any has been NULL.
func (x *Index) layWide() {
	nullable := slices.ContainsFunc(x.dimensions, func(d dimension) bool { return d.seenNull })
	for i := range x.dimensions {
		d := &x.dimensions[i]
		d.base, d.lastCode, d.shift, d.nullable = 0, math.MaxUint64, 0, nullable
	}
	if x.form, x.table.width = wide, len(x.dimensions); nullable {
		x.table.width += (len(x.dimensions) + 63) / 64
	}
}

func (x *Index) layDense(maxDense uint64) {
	first, shift := x.form != dense, uint(0)
	outer, last := x.outermost()
	for i := len(x.dimensions) - 1; i >= 0; i-- {
		if d := &x.dimensions[i]; d != outer {
			least, _ := d.leastLastCode()
			width := uint(bits.Len64(least))
			d.place(1<<width-1, shift, first)
			shift += width
		}
	}
	// A sample's range soon settles and needs a margin. A range that keeps growing must double.
	switch {
	case first:
	case outer.holdsSeen():
		last = max(last, outer.lastCode)
	case x.layouts <= 2:
		last += last/8 + 1
	default:
		last += last + 1
	}
	last = min(last, maxDense>>shift-1)
	outer.place(last, shift, first)
	x.form, x.denseSlots = dense, int(last+1)<<shift
}

// layPacked shares the word's spare bits out, so that it is seldom outgrown.
func (x *Index) layPacked() {
	spare, shift := (64-x.leastBits())/len(x.dimensions), uint(0)
	for i := range x.dimensions {
		d := &x.dimensions[i]
		last, _ := d.leastLastCode()
		width := uint(bits.Len64(last) + spare)
		d.place(math.MaxUint64>>(64-width), shift, true)
		// Counting from zero, threads pack alike whatever they have seen, and a lone key is its own word.
		if width == 64 && !d.nullable || d.seenLo >= 0 && bits.Len64(uint64(d.seenHi)) < int(width)-1 {
			d.base = -scalar.Bit(d.nullable)
		}
		shift += width
	}
	x.form, x.table.width = packed, 1
}

// Align reports whether the two indexes pack keys into the same words. If so, x takes
// note of all that other has seen.
func (x *Index) Align(other *Index) bool {
	same := func(a, b dimension) bool {
		return a.base == b.base && a.lastCode == b.lastCode && a.shift == b.shift && a.nullable == b.nullable
	}
	if x.form != other.form || x.form == unset || !slices.EqualFunc(x.dimensions, other.dimensions, same) {
		return false
	}
	for i, seen := range other.dimensions {
		d := &x.dimensions[i]
		d.seenLo, d.seenHi, d.seenNull = min(d.seenLo, seen.seenLo), max(d.seenHi, seen.seenHi), d.seenNull || seen.seenNull
	}
	return true
}
