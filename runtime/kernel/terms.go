package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// termCache holds a FromTerms vector for each code of one dictionary, and after
// the last code for NULL.
type termCache struct {
	dict   *column.Dictionary
	values valueBuffer
	faults scratch.Buffer[Fault]
	text   scalar.Arena
	lo, hi int64
}

func (c *termCache) free(w *worker) {
	c.values.free(&w.x.budget)
	c.faults.Free(&w.x.budget)
	c.text.Release()
	c.dict = nil
}

// overTerms runs a FromTerms loop on every term of dict and then on NULL, a block at a
// time, until visit wants no more.
func (w *worker) overTerms(id VectorID, dict *column.Dictionary, visit func(first int, v *vector) bool) {
	b, spec, terms := &w.termBlock, w.x.plan.vector(id), dict.Len()
	b.start(w)
	for first := 0; first <= terms && w.proceed(); first += blockRows {
		b.selectRows(first, min(blockRows, terms+1-first), nil)
		in := b.givenTerms(id)
		texts, text, offsets := in.makeTexts(b.n), dict.Text, dict.Offsets[first:]
		for i := range min(b.n, terms-first) {
			texts[i] = text[offsets[i]:offsets[i+1]]
		}
		if first+b.n > terms {
			clear(in.makeNulls(b.n))
			texts[b.n-1], in.nulls[b.n-1] = "", true
		}
		out := b.computeFromTerms(id)
		if first+b.n > terms && out.faults != nil && !w.x.plan.vector(spec.Of).Nullable {
			// The loop took the NULL, which no row holds, for an empty term.
			out.faults[b.n-1] = 0
		}
		if w.err == nil && !visit(first, out) {
			return
		}
	}
}

// givenTerms returns the vector from which a FromTerms vector follows, for the caller to fill.
func (b *Block) givenTerms(id VectorID) *vector { return b.emptied(b.w.x.plan.vector(id).Of) }

func (b *Block) computeFromTerms(id VectorID) *vector {
	out := b.emptied(id)
	b.compute(id, out)
	return out
}

// emptied returns a vector that counts as loaded, and has nothing in it yet.
//
//go:noinline
func (b *Block) emptied(id VectorID) *vector {
	v := &b.vectors[id-1]
	v.values, v.faults, v.loaded, v.nullsLoaded = values{}, nil, b.stamp, b.stamp
	return v
}

// cachedTerms returns a FromTerms vector's cache for the current segment, and the
// block's positions in it. It returns nil if there are more terms than rows to come.
func (b *Block) cachedTerms(id VectorID) (*termCache, []int64) {
	w, spec := b.w, b.w.x.plan.vector(id)
	c, cache := w.part.columns[w.x.plan.vector(spec.Of).Index], &w.termCaches[id-1]
	if c == nil || cache.dict != c.Dict && (c.Dict.Len() > w.partRowsToCome || b == &w.fewBlock) {
		return nil, nil
	}
	if cache.dict != c.Dict {
		if cache.fill(w, id, c.Dict); !w.proceed() {
			return nil, nil
		}
	}
	return cache, b.codesOf(spec.Of, &w.codes)
}

// codeRangeOf returns the first of a column's codes or integers, and how far the last is from that.
func codeRangeOf(c *column.Column) (first int64, span uint64) {
	if c.Dict != nil {
		return 0, uint64(c.Dict.Len() - 1)
	}
	return c.Min, uint64(c.Max - c.Min)
}

// codesOf returns the codes or integers of a column's vector, with the one after the last for NULL.
func (b *Block) codesOf(id VectorID, codes *vector) []int64 {
	c := b.w.part.columns[b.w.x.plan.vector(id).Index]
	codes.ints, codes.nulls = b.unpack(&c.Ints, &codes.intStore), b.loadNulls(id)
	first, span := codeRangeOf(c)
	codes.blank(first + int64(span) + 1)
	return codes.ints
}

func (c *termCache) fill(w *worker, id VectorID, dict *column.Dictionary) {
	c.free(w)
	budget := &w.x.budget
	c.text.Budget = budget
	w.overTerms(id, dict, func(first int, v *vector) bool {
		w.fail(c.values.append(budget, &v.values, &c.text))
		c.values.expect(budget, dict.Len()+1)
		for i, fault := range v.faults {
			if fault != 0 && c.faults.Data == nil {
				w.fail(c.faults.Zero(budget, dict.Len()+1))
			}
			if fault != 0 && w.err == nil {
				c.faults.Data[first+i] = fault
			}
		}
		return true
	})
	if w.proceed() {
		c.dict = dict
		c.lo, c.hi = simd.Bounds(c.values.ints.Data)
	}
}

func (b *Block) loadFromTerms(id VectorID, v *vector) {
	cache, codes := b.cachedTerms(id)
	if cache == nil {
		b.compute(id, v)
		return
	}
	cache.values.gather(codes, v)
	v.bounded, v.lo, v.hi = b.w.x.plan.vector(id).Type != schema.Float, cache.lo, cache.hi
	if cache.faults.Data != nil {
		gather(v.makeFaults(b.n), cache.faults.Data, codes)
	}
}
