package kernel

import (
	"cmp"
	"strings"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// preparePairs prepares a test of one column against another.
func (p *part) preparePairs(plan *Plan, t *segmentTest, bound *BoundTest) error {
	spec := bound.spec
	a, err := p.column(plan, spec.Column)
	if err != nil {
		return err
	}
	b, err := p.column(plan, spec.Other)
	if err != nil {
		return err
	}
	// Without a column, nullPasses is the outcome for every row.
	if *t = (segmentTest{bound: bound, form: noValue}); a == nil || b == nil {
		return nil
	}
	never, always := settle(compareAcross(a, a.Max, b, b.Min), compareAcross(a, a.Min, b, b.Max), spec.Op == EqualsOther, spec.Not)
	if t.nullPasses = always && a.Nulls == nil && b.Nulls == nil; !never && !t.nullPasses {
		if t.form, t.column, t.other = byPairs, a, b; a.Dict != nil {
			t.form = unprepared
		}
	}
	return nil
}

// compareAcross compares a number or code of one column with one of another.
//
//go:noinline
func compareAcross(a *column.Column, x int64, b *column.Column, y int64) int {
	if a.Dict != nil {
		return strings.Compare(a.Dict.Term(int(x)), b.Dict.Term(int(y)))
	}
	return cmp.Compare(x, y)
}

// ranksOther reports whether the other column of a test of two has the smaller dictionary.
func (t *segmentTest) ranksOther() bool { return t.other.Dict.Len() < t.column.Dict.Len() }

// rankTerms finishes a test of two columns of terms. Each term of the smaller dictionary gets a number that
// compares with the codes of the larger as the term does, unless they outnumber the rows or the memory is short.
func (t *segmentTest) rankTerms(w *worker, rows int) error {
	few, many := t.column.Dict, t.other.Dict
	if t.ranksOther() {
		few, many = many, few
	}
	if t.form = byPairs; few.Len() > min(rows, w.spareItems()) {
		return nil
	}
	w.fail(t.bits.Resize(&w.x.budget, few.Len()))
	ranks, below := scratch.View[int64](t.bits.Data), 0
	for code := 0; code < len(ranks) && (code%blockRows != 0 || w.proceed()); code++ {
		term := few.Term(code)
		for step := 1; step > 0; step /= 2 {
			for ; below+step <= many.Len() && many.Term(below+step-1) < term; step *= 2 {
				below += step
			}
		}
		switch found := below < many.Len() && many.Term(below) == term; {
		case t.bound.spec.Op == EqualsOther:
			ranks[code] = scalar.Pick(found, int64(below), -1)
		case t.ranksOther():
			ranks[code] = int64(below)
		default:
			ranks[code] = int64(below) - scalar.Bit(!found)
		}
	}
	return w.err
}

// pairKeys returns, for the rows of b, integers that compare as the columns of t do.
func (b *Block) pairKeys(t *segmentTest) (keys, others []int64) {
	spare, ranks := &b.w.codes, scratch.View[int64](t.bits.Data)
	keys, others = b.sortKeys(t.column, &spare.intStore), b.sortKeys(t.other, &spare.keyStore)
	if t.column.Dict == nil {
		return keys, others
	}
	out := stored(&b.w.lookedUp, b.n)
	switch {
	case len(ranks) == 0:
		for i, code := range keys {
			out[i] = int64(compareAcross(t.column, code, t.other, others[i]))
		}
		return out, zeroSlots[:b.n]
	case t.ranksOther():
		gather(out, ranks, others)
		return keys, out
	}
	gather(out, ranks, keys)
	return out, others
}

// applyToPairs clears the bits of the rows of m that fail t, and counts the rest.
func (w *worker) applyToPairs(t *segmentTest, m morsel) int {
	// Comparing every row beats gathering them unless they are this far apart.
	const leastGap = 8
	spec, compare := t.bound.spec, simd.Less
	if spec.Op == EqualsOther {
		compare = simd.Equal
	}
	for _, c := range [...]*column.Column{t.column, t.other} {
		if c.Nulls != nil {
			m.passed = simd.Intersect(m.mask, c.Nulls[m.first/64:], true)
		}
	}
	test := func(b *Block, hits []uint64) {
		keys, others := b.pairKeys(t)
		compare(hits, keys, others)
	}
	if m.passed*leastGap >= m.hi-m.lo {
		for at := m.lo; at < m.hi; at += blockRows {
			w.block.selectRows(at, min(blockRows, m.hi-at), nil)
			test(&w.block, w.hits[(at-m.lo)/64:])
		}
		return simd.Intersect(m.mask, w.hits, spec.Not)
	}
	return w.narrowByBlocks(m, func(b *Block, passed []uint64) int {
		test(b, w.hits)
		return simd.Intersect(passed, w.hits, spec.Not)
	})
}

// sortKeys returns the selected rows of a column, as integers in the same order.
func (b *Block) sortKeys(c *column.Column, to **store[int64]) []int64 {
	if c.Floats == nil {
		return b.unpack(&c.Ints, to)
	}
	floats, keys := scratch.View[float64](b.unpackFloats(c, to)), stored(to, b.n)
	simd.FloatKeys(keys, floats)
	return keys
}
