package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// load returns a vector for the current selection. After an error, which the
// worker keeps, it still has the right length.
func (b *Block) load(id VectorID) *vector {
	v := &b.vectors[id-1]
	if v.loaded == b.stamp {
		return v
	}
	spec := b.w.x.plan.vector(id)
	if b.sorted == nil && spec.Origin == FromColumn {
		v.values = values{nulls: b.loadNulls(id)}
	} else {
		v.values = values{}
	}
	v.faults, v.loaded, v.nullsLoaded = nil, b.stamp, b.stamp
	if b.sorted != nil {
		b.w.rows.gather(id, b.sorted, v)
		return v
	}
	switch spec.Origin {
	case FromColumn:
		b.loadColumn(spec, v)
	case FromLoop:
		b.compute(spec, v)
	case FromTerms:
		b.loadFromTerms(id, v)
	case FromTest:
		b.loadTest(spec.Test, v)
	case FromBuckets:
		b.loadBuckets(spec, v)
	default:
		b.w.groups.load(b, spec, v)
	}
	return v
}

// strict is load for a reader that needs every row, and so raises deferred faults.
func (b *Block) strict(id VectorID) *vector {
	v := b.load(id)
	for _, fault := range v.faults {
		if fault != 0 {
			b.raise(fault)
			break
		}
	}
	return v
}

// loadNulls is load without the cost of a column's values.
func (b *Block) loadNulls(id VectorID) []bool {
	v, spec := &b.vectors[id-1], b.w.x.plan.vector(id)
	switch {
	case v.nullsLoaded == b.stamp:
		return v.nulls
	case spec.Origin != FromColumn || b.sorted != nil:
		return b.load(id).nulls
	}
	v.nulls, v.nullsLoaded = nil, b.stamp
	if c := b.w.part.columns[spec.Index]; c == nil {
		fill(v.makeNulls(b.n), true)
	} else if c.Nulls != nil {
		b.gatherBits(v.makeNulls(b.n), c.Nulls, 0)
		v.dropFalseNulls()
	}
	return v.nulls
}

func (b *Block) compute(spec *Vector, v *vector) {
	if spec.FirstArm != 0 && spec.TakesFirstArm(b) == 0 {
		v.values = b.strict(spec.FirstArm).values
		if v.texts != nil {
			// Readers may write to a vector's texts.
			borrowed := v.texts
			copy(v.makeTexts(b.n), borrowed)
		}
		return
	}
	b.run(spec.Loop, v)
	v.dropFalseNulls()
}

func (b *Block) loadColumn(spec *Vector, v *vector) {
	c := b.w.part.columns[spec.Index]
	switch {
	case c == nil && spec.Type.IsTerm():
		clear(v.makeTexts(b.n))
	case c == nil:
		clear(v.makeInts(b.n))
	case spec.Type.IsTerm():
		text, offsets, texts := c.Dict.Text, c.Dict.Offsets, v.makeTexts(b.n)
		for i, code := range b.unpack(&c.Ints, &v.intStore) {
			texts[i] = text[offsets[code]:offsets[code+1]]
		}
		v.stable = b.w.x.lastBatch
	case spec.Type == schema.Float:
		v.ints = b.unpackFloats(c, &v.intStore)
		v.bounded, v.lo, v.hi = true, c.Min, c.Max
	default:
		v.ints = b.unpack(&c.Ints, &v.intStore)
		v.bounded, v.lo, v.hi = true, c.Min, c.Max
	}
}

// unpack returns the selected rows of p, borrowed if they need no change.
func (b *Block) unpack(p *column.Packed, store **[blockRows]int64) []int64 {
	if p.I64 != nil && b.selection == nil {
		return p.I64[b.base : b.base+b.n]
	}
	out := stored(store, b.n)
	switch {
	case p.U8 != nil:
		unpackRows(b, out, p.U8, p.Base, simd.WidenU8, simd.GatherU8)
	case p.U16 != nil:
		unpackRows(b, out, p.U16, p.Base, simd.WidenU16, simd.GatherU16)
	case p.U32 != nil:
		unpackRows(b, out, p.U32, p.Base, simd.WidenU32, simd.GatherU32)
	case p.I64 != nil:
		simd.GatherI64(out, p.I64[b.base:], b.selection, 0)
	default:
		fill(out, p.Base)
	}
	return out
}

// unpackFloats is unpack for the bits of a FLOAT column.
func (b *Block) unpackFloats(c *column.Column, store **[blockRows]int64) []int64 {
	return b.unpack(&column.Packed{I64: scratch.View[int64](c.Floats)}, store)
}

func unpackRows[T uint8 | uint16 | uint32](b *Block, out []int64, rows []T, base int64,
	widen func([]int64, []T, int64), gather func([]int64, []T, []uint16, int64),
) {
	if b.selection == nil {
		widen(out, rows[b.base:b.base+b.n], base)
	} else {
		gather(out, rows[b.base:], b.selection, base)
	}
}

// gatherBits reads the selected rows of a mask whose first bit is row origin.
func (b *Block) gatherBits(out []bool, mask []uint64, origin int) {
	base := uint(b.base - origin)
	switch {
	case b.selection != nil:
		for i, offset := range b.selection[:len(out)] {
			out[i] = hasBit(mask, base+uint(offset))
		}
	case base%64 == 0:
		simd.Expand(out, mask[base/64:])
	default:
		for i := range out {
			out[i] = hasBit(mask, base+uint(i))
		}
	}
}

func (b *Block) loadTest(id TestID, v *vector) {
	w := b.w
	first, end := b.row(0)&^63, b.row(b.n-1)+1
	mask := w.spareMask[:words(end-first)]
	fill(mask, math.MaxUint64)
	w.apply(&w.part.tests[id-1], first, end, mask, end-first)
	v.bools = stored(&v.nullStore, b.n)
	b.gatherBits(v.bools, mask, first)
}

// loadBuckets uses the rows' time order: it divides once for each bucket, and does
// not even read the times of a block that lies in one.
func (b *Block) loadBuckets(spec *Vector, v *vector) {
	times, numbers := &b.w.part.columns[0].Ints, v.makeInts(b.n)
	v.bounded = true
	v.lo, v.hi = b.w.bucketBounds(spec.Width)
	last := scalar.BucketNumber(times.At(b.row(b.n-1)), spec.Width)
	for at := 0; at < b.n; {
		number, end := scalar.BucketNumber(times.At(b.row(at)), spec.Width), b.n
		if number != last {
			// A later row is in a later bucket, so the next one's start fits.
			next, _ := scalar.BucketStart(number+1, spec.Width)
			all := b.load(spec.Of).ints
			for end = at; all[end] < next; end++ {
				numbers[end] = number
			}
		} else {
			fill(numbers[at:], number)
		}
		at = end
	}
}

// bucketBounds returns the first and the last time bucket that the worker may see.
func (w *worker) bucketBounds(width int64) (first, last int64) {
	return scalar.BucketNumber(w.firstTime, width), scalar.BucketNumber(w.lastTime, width)
}

// fill sets every item of s, at the speed of copying.
func fill[T int64 | uint64 | bool](s []T, v T) {
	done := min(len(s), 8)
	for i := range done {
		s[i] = v
	}
	for done < len(s) {
		done += copy(s[done:], s[:done])
	}
}
