package kernel

import (
	"math"
	"sort"
	"unsafe"

	"github.com/qlc/qlc/runtime/column"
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
		b.loadSorted(id, v)
		return v
	}
	switch spec.Origin {
	case FromColumn:
		b.loadColumn(spec, v)
	case FromLoop:
		if !b.loadFormula(id, v) && !b.loadRemembered(id, v) {
			b.compute(id, v)
		}
	case FromFormula:
		b.loadFormula(id, v)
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

func (b *Block) compute(id VectorID, v *vector) {
	spec := b.w.x.plan.vector(id)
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
		readTerms(v.makeTexts(b.n), c.Dict, b.unpack(&c.Ints, &v.intStore))
		v.stable = b.w.x.lastBatch
	case spec.Type == schema.Float:
		v.ints = b.unpackFloats(c, &v.intStore)
		v.bounded, v.lo, v.hi = true, c.Min, c.Max
	default:
		v.ints = b.unpack(&c.Ints, &v.intStore)
		v.bounded, v.lo, v.hi = true, c.Min, c.Max
	}
}

// readTerms finds the term of each code. If the dictionary is large, it also asks for their text.
func readTerms(terms []string, dict *column.Dictionary, codes []int64) {
	text, offsets := dict.Text, dict.Offsets
	for i, code := range codes[:len(terms)] {
		terms[i] = text[offsets[code]:offsets[code+1]]
	}
	if len(text) > cachedBytes {
		var starts [blockRows]int64
		gather(starts[:len(terms)], offsets, codes)
		simd.PrefetchRows(unsafe.Slice(unsafe.StringData(text), len(text)), starts[:len(terms)], 1)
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

// loadBuckets uses the rows' time order: it divides once for each bucket, and reads all
// the times only where buckets are short.
func (b *Block) loadBuckets(spec *Vector, v *vector) {
	const fewBuckets = 4
	p, numbers := b.w.part, v.makeInts(b.n)
	v.bounded = true
	v.lo, v.hi = b.w.bucketBounds(spec.Width)
	lastRow := b.row(b.n - 1)
	last := p.bucket(lastRow, spec.Width)
	few := uint64(last-p.bucket(b.row(0), spec.Width)) <= fewBuckets
	for at, end := 0, 0; at < b.n; at = end {
		number := p.bucket(b.row(at), spec.Width)
		// The next bucket's start fits if a later row is in a later bucket.
		switch next, _ := scalar.BucketStart(number+1, spec.Width); {
		case number == last:
			end = b.n
		case few:
			row := p.rowFrom(next, b.row(at), lastRow+1)
			end = sort.Search(b.n, func(i int) bool { return b.row(i) >= row })
		default:
			for times := b.load(spec.Of).ints; times[end] < next; {
				end++
			}
		}
		fill(numbers[at:end], number)
	}
}

// bucketBounds returns the first and the last time bucket that the worker may see.
func (w *worker) bucketBounds(width int64) (first, last int64) {
	return scalar.BucketNumber(w.firstTime, width), scalar.BucketNumber(w.lastTime, width)
}

// fill sets every item of s, at the speed of copying. Inlining would save nothing beside that.
//
//go:noinline
func fill[T int64 | uint64 | bool](s []T, v T) {
	done := min(len(s), 8)
	for i := range done {
		s[i] = v
	}
	for done < len(s) {
		done += copy(s[done:], s[:done])
	}
}
