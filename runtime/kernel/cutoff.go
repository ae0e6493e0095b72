package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// cutoff is what a row must pass to have a chance of the page, once enough rows have been seen.
type cutoff struct {
	hasCutoff bool
	// cutsRows says that the leading sort key is a column, so its test can join the filter.
	cutsRows bool
	// Every row must pass leading, and one that passes tied must also pass second.
	leading, tied, second keyTest
	hasSecond             bool
}

// keyTest compares a sort key with that of the last row that is wanted.
type keyTest struct {
	test       Test
	bound      BoundTest
	nullPasses bool
}

// moveCutoff notes the sort keys of the given row, the last that is wanted.
func (r *rowBuffer) moveCutoff(row int) {
	plan := r.w.x.plan
	r.hasCutoff = r.reach(&r.leading, plan.Order[0], row)
	if r.hasSecond = len(plan.Order) > 1 && r.reach(&r.second, plan.Order[1], row); r.hasSecond {
		r.compare(&r.tied, Equal, plan.Order[0], row)
	}
	r.cutsRows = r.hasCutoff && r.mayCutRows()
}

// cutoffRank returns the last rank that passes the leading key.
func (r *rowBuffer) cutoffRank() int64 {
	switch bound := &r.leading.bound; {
	case !r.hasCutoff:
		return math.MaxInt64
	case bound.never:
		return math.MinInt64
	default:
		return scalar.Pick(r.leading.test.Op == GreaterOrEqual, ^bound.lo, bound.hi)
	}
}

// cutAt lets only the rows up to a rank pass the leading key. The test of the second key stays true.
func (r *rowBuffer) cutAt(rank int64) {
	order, t := r.w.x.plan.Order[0], &r.leading
	if t.reset(LessOrEqual, r.leadingType()); order.Desc {
		t.test.Op, t.bound.lo = GreaterOrEqual, ^rank
	} else {
		t.bound.hi = rank
	}
	// No float has the first rank.
	t.bound.never = rank == math.MinInt64 && t.test.Type == schema.Float
	t.nullPasses, r.hasCutoff, r.cutsRows = order.NullsFirst, true, r.mayCutRows()
}

// mayCutRows reports whether the cutoff may join the filter. A residual that can fail must see
// every row, and only a scan in time order may stop early.
func (r *rowBuffer) mayCutRows() bool {
	leading := r.w.x.leadingColumn
	return leading == 0 || leading > 0 && !r.w.x.where.ResidualCanFail
}

// reset makes t pass every number.
func (t *keyTest) reset(op TestOp, typ schema.Type) {
	*t = keyTest{test: Test{Op: op, Type: typ}, bound: BoundTest{spec: &t.test, lo: math.MinInt64, hi: math.MaxInt64}}
}

// reach makes t pass the keys that come no later than the row's, and reports whether any come later.
func (r *rowBuffer) reach(t *keyTest, order Order, row int) bool {
	op := LessOrEqual
	if order.Desc {
		op = GreaterOrEqual
	}
	r.compare(t, op, order, row)
	t.nullPasses = order.NullsFirst
	return !t.bound.never || order.NullsFirst
}

// compare makes t the test by op against the row's key. If that is NULL, only NULL passes.
func (r *rowBuffer) compare(t *keyTest, op TestOp, order Order, row int) {
	plan := r.w.x.plan
	all, typ := r.columns[order.Output].all(), plan.vector(plan.Outputs[order.Output]).Type
	t.reset(op, typ)
	var key int64
	switch {
	case all.nulls != nil && all.nulls[row]:
		t.bound.never, t.nullPasses = true, true
	case typ.IsTerm():
		t.bound.text = all.texts[row]
	case typ == schema.Float:
		key = column.FloatKey(all.floats()[row])
	default:
		key = all.ints[row]
	}
	if op != LessOrEqual {
		t.bound.lo = key
	}
	if op != GreaterOrEqual {
		t.bound.hi = key
	}
}

// mayStopEarly reports whether the query wants a page of rows in time order, either way.
func (r *rowBuffer) mayStopEarly() bool {
	return r.wanted > 0 && r.wanted < math.MaxInt && r.w.x.leadingColumn == 0
}

// outranks reports whether s is wholly beyond the cutoff of a query in time order.
func (r *rowBuffer) outranks(s span) bool {
	if !r.cutsRows || r.w.x.leadingColumn != 0 {
		return false
	}
	first, last := s.part.firstTime, s.part.lastTime
	if s.part.serial == r.w.entered {
		first, last = s.part.time(s.lo), s.part.time(s.hi-1)
	}
	return first > r.leading.bound.hi || last < r.leading.bound.lo
}

// applyCutoff clears the bits of a morsel's rows that are beyond the cutoff.
func (r *rowBuffer) applyCutoff(first, end int, mask []uint64, count int) int {
	w := r.w
	leading := w.x.leadingColumn
	c := w.part.columns[leading]
	var lo, hi int64
	switch {
	case leading == 0:
		lo, hi = w.part.time(first), w.part.time(end-1)
	case c != nil:
		lo, hi = c.Min, c.Max
	}
	var t segmentTest
	t.prepareCheaply(&r.leading.bound, c, lo, hi)
	t.nullPasses = r.leading.nullPasses
	return w.apply(&t, first, end, mask, count)
}

// keepWithinCutoff drops the rows of b that are beyond the cutoff, and reports whether any was within it by the leading key.
func (r *rowBuffer) keepWithinCutoff(b *Block) (reached bool) {
	plan := r.w.x.plan
	key := func(k int) *values { return &b.strict(plan.Outputs[plan.Order[k].Output]).values }
	var passed, tied [blockRows / 64]uint64
	if b.keep(r.leading.apply(&passed, key(0))); b.n == 0 || !r.hasSecond || simd.Count(r.tied.apply(&tied, key(0))) == 0 {
		return b.n > 0
	}
	simd.Intersect(tied[:words(b.n)], r.second.apply(&passed, key(1)), true)
	setOnly(passed[:words(b.n)], 0, b.n)
	simd.Intersect(passed[:words(b.n)], tied[:], true)
	b.keep(passed[:words(b.n)])
	return true
}

// apply returns, in the given memory, the mask of the values that pass.
func (t *keyTest) apply(memory *[blockRows / 64]uint64, v *values) []uint64 {
	mask, bound := memory[:words(v.len())], &t.bound
	switch {
	case bound.never:
		clear(mask)
	case t.test.Type.IsTerm():
		clear(mask)
		t.maskTexts(mask, v.texts)
	case t.test.Type == schema.Float:
		maskFloats(mask, v.floats(), valueRange{bound.lo, bound.hi})
		mask[len(mask)-1] &= math.MaxUint64 >> (-v.len() & 63)
	default:
		simd.Range(mask, v.ints, bound.lo, bound.hi-bound.lo)
	}
	if v.nulls != nil {
		nullPasses := uint64(-scalar.Bit(t.nullPasses))
		var nulls [blockRows / 64]uint64
		simd.Range(nulls[:], scratch.View[uint8](v.nulls), 1, 0)
		for i := range mask {
			mask[i] = mask[i]&^nulls[i] | nulls[i]&nullPasses
		}
	}
	return mask
}

func (t *keyTest) maskTexts(mask []uint64, texts []string) {
	op, last := t.test.Op, t.bound.text
	for i, s := range texts {
		if op == Equal && s == last || op == LessOrEqual && s <= last || op == GreaterOrEqual && s >= last {
			setBit(mask, uint(i))
		}
	}
}
