package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// In a dense table, a strip computes the slots of all its rows as it would a formula.

// runKey is a key that a strip can have for any row of the current part, as int32.
type runKey struct {
	// column is nil if formula gives the key.
	column  *column.Column
	formula formula
	// ids, unless it is nil, gives the key of each of the column's codes.
	ids      []uint32
	lo, hi   int64
	nullable bool
}

// findRunKey sets c.run, and reports whether a vector is such a key.
func (c *coder) findRunKey(id VectorID) bool {
	spec := c.w.x.plan.vector(id)
	if spec.Origin != FromColumn {
		f, usable := c.w.formulaOf(id)
		// The key of a small whole float is its integer.
		if usable = usable && !f.risky && (f.narrow || f.isFloat && f.whole && f.size() < 1<<30); usable {
			c.run = runKey{formula: f, lo: int64(f.lo), hi: int64(f.hi), nullable: f.nullable}
		}
		return usable
	}
	data := c.w.part.columns[spec.Index]
	if data == nil || data.Floats != nil || c.isPrivate() {
		return false
	}
	data, bounds := c.keyColumn(data)
	if data.Ints.I64 != nil {
		return false
	}
	c.run = runKey{column: data, lo: bounds.lo, hi: bounds.hi, nullable: data.Nulls != nil}
	if c.typ.IsTerm() && c.shared.dict == nil {
		c.run.ids, c.run.lo, c.run.hi = data.Identity.IDs(), 0, int64(c.shared.space.Terms().Len()-1)
	}
	return true
}

// layOutRun makes room for every key that a run may have, and reports whether the table is then dense.
func (g *groupTable) layOutRun(run morsel, bucketKey int) bool {
	for k := range g.keys {
		if k == bucketKey {
			continue
		}
		c := &g.keyCoders[k]
		g.keys[k] = keyindex.Key{Bounded: true, Lo: c.run.lo, Hi: c.run.hi}
		if c.run.nullable {
			g.keys[k].Nulls = noNulls[:]
		}
		if g.index.Unused() && c.run.column != nil {
			g.keys[k].Values = c.run.column.Ints.Widen(c.codes.makeInts(min(keyindex.SampleRows, run.hi-run.lo)), run.lo)
		}
	}
	g.layOut(g.keys)
	g.coverSlots()
	return g.w.err == nil && g.index.Dense()
}

// slotRange returns the first slot that the rows of a run may have, and how many there are from it to the last.
func (g *groupTable) slotRange(bucketKey int) (first, count int64) {
	for k := range g.keys {
		base, shift := g.index.Place(k)
		key := &g.keyCoders[k].run
		if k == bucketKey {
			first += (g.keys[k].Values[0] - base) << shift
			continue
		}
		lo := scalar.Pick(key.nullable, base, key.lo)
		first, count = first+(lo-base)<<shift, count+(key.hi-lo)<<shift
	}
	return first, count + 1
}

// storedSlots returns the column whose offsets already count the slots from the first of slotRange, or nil.
func (g *groupTable) storedSlots(bucketKey int) *column.Packed {
	k := int(scalar.Bit(bucketKey == 0))
	key := &g.keyCoders[k].run
	if _, shift := g.index.Place(k); shift > 0 || len(g.keys) > 1+int(scalar.Bit(bucketKey >= 0)) || key.column == nil {
		return nil
	}
	if key.nullable || key.ids != nil || key.column.Ints.Base != key.lo || storedWidth(key.column) == 0 {
		return nil
	}
	return &key.column.Ints
}

// stripSlots returns the slot of each row of a strip, counted from the first of slotRange.
func (g *groupTable) stripSlots(s *strip, bucketKey int) (slots []int32) {
	for k := range g.keys {
		if k == bucketKey {
			continue
		}
		c := &g.keyCoders[k]
		base, shift := g.index.Place(k)
		codes := scratch.View[int32](c.codes.makeInts(s.rows))[:s.rows]
		c.run.codes(codes, s, int32(scalar.Pick(c.run.nullable, base, c.run.lo)))
		if shift > 0 {
			simd.Times.OfInts(codes, codes, s.narrowConstant(1<<shift, 0))
		}
		if slots != nil {
			simd.Plus.OfInts(codes, codes, slots)
		}
		slots = codes
	}
	return slots
}

// codes fills out with how far each row's key is from base, or zero if it is NULL. The distance
// is small, so the keys may wrap around.
func (k *runKey) codes(out []int32, s *strip, base int32) {
	var nulls []uint64
	switch {
	case k.column == nil:
		var n numbers
		all := s.w.spareMask[:words(s.rows)]
		setOnly(all, 0, s.rows)
		n, nulls = s.result(k.formula.id, true, all)
		simd.Minus.OfInts(out, n, s.narrowConstant(base, k.formula.levels))
	case k.ids == nil:
		s.extend(out, &k.column.Ints, -base)
		nulls = s.nulls(k.column)
	default:
		s.extend(out, &k.column.Ints, 0)
		nulls = s.nulls(k.column)
		if gather(out, k.ids, out); base != 0 {
			simd.Minus.OfInts(out, out, s.narrowConstant(base, 0))
		}
	}
	if nulls != nil {
		simd.ChooseInts(out, nulls, zero(true), out)
	}
}
