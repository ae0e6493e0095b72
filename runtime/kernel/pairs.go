package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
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
	never, always := settle(a.Min, a.Max, b.Min, b.Max, spec.Op == EqualsOther, spec.Not)
	if t.nullPasses = always && a.Nulls == nil && b.Nulls == nil; !never && !t.nullPasses {
		t.form, t.column, t.other = byPairs, a, b
	}
	return nil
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
		compare(hits, b.sortKeys(t.column, &w.codes.intStore), b.sortKeys(t.other, &w.codes.keyStore))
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

// sortKeys returns the selected rows of a column of numbers, as integers in the same order.
func (b *Block) sortKeys(c *column.Column, to **store[int64]) []int64 {
	if c.Floats == nil {
		return b.unpack(&c.Ints, to)
	}
	floats, keys := scratch.View[float64](b.unpackFloats(c, to)), stored(to, b.n)
	simd.FloatKeys(keys, floats)
	return keys
}
