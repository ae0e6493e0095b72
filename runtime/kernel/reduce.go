package kernel

import (
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// Rows that all belong to one group are added to its state by vector primitives.

// maskedBytes is how many bytes can be read under a mask in the time that it takes to gather a row.
const maskedBytes = 256

// reducesColumns reports whether every lane can be reduced under the mask of m.
func (g *groupTable) reducesColumns(m morsel) bool {
	for i := 1; i < len(g.offsets); i++ {
		if !g.reducesLane(i, m) {
			return false
		}
	}
	return true
}

// reducesLane reports whether lane i takes a plain column, some rows of one or a formula,
// and enough of m passed to read that under its mask.
func (g *groupTable) reducesLane(i int, m morsel) bool {
	lane, width := &g.w.x.plan.Lanes[i], 0
	switch {
	case lane.Chosen.Filter != nil:
		width = 1
	case lane.Column < 0:
		return g.w.reducesFormula(lane, m)
	case lane.Words() == 0:
		return false
	}
	if at := lane.column(); at >= 0 && lane.Op != Counts && g.w.part.columns[at] != nil {
		width = max(width, storedWidth(g.w.part.columns[at]))
	}
	return width == 0 || !m.indexed && m.passed*maskedBytes >= (m.hi-m.lo)*width
}

// column returns the position of the column that the lane takes all or some rows of, or -1.
func (l *Lane) column() int {
	if l.Chosen.Filter != nil {
		return l.Chosen.Column
	}
	return l.Column
}

func (g *groupTable) reduceColumns(m morsel, state []int64) {
	state[0] += int64(m.passed)
	for i := 1; i < len(g.offsets); i++ {
		g.reduceLane(i, m, state)
	}
	clear(g.reduced)
}

// reduceSome adds m to the only group: under its mask to the lanes that allow it, and in blocks to the others.
func (g *groupTable) reduceSome(m morsel) {
	for i := 1; i < len(g.offsets); i++ {
		if g.reducesLane(i, m) {
			g.reduceLane(i, m, g.states.Data)
		}
	}
	g.w.eachBlockOf(m, g.w.consume)
	clear(g.reduced)
}

// reduceLane adds m to a lane and marks it as reduced, unless it is so marked.
func (g *groupTable) reduceLane(i int, m morsel, state []int64) {
	w, lane := g.w, &g.w.x.plan.Lanes[i]
	if g.reduced[i] || w.err != nil {
		return
	}
	g.reduced[i], g.sumRoom, m.mask = true, 0, append(w.spareMask[:0], m.mask...)
	m.passed = w.filter(lane.Chosen.Filter, m.first, m.hi, m.mask, m.passed, true)
	if at := lane.column(); at < 0 && lane.Chosen.Filter == nil {
		g.reduceFormula(i, m, state)
	} else if at < 0 {
		g.reduceColumn(i, &column.Column{Ints: column.Packed{Base: lane.Chosen.Literal}}, m, state[g.offsets[i]:])
	} else if c := w.part.columns[at]; c != nil {
		g.reduceColumn(i, c, m, state[g.offsets[i]:])
	}
}

func storedWidth(c *column.Column) int {
	switch p := &c.Ints; {
	case p.U8 != nil:
		return 1
	case p.U16 != nil:
		return 2
	case p.U32 != nil:
		return 4
	case p.I64 != nil, c.Floats != nil:
		return 8
	}
	return 0
}

func (g *groupTable) reduceColumn(index int, c *column.Column, m morsel, state []int64) {
	lane := &g.w.x.plan.Lanes[index]
	if c.Nulls != nil {
		m.passed = simd.Intersect(m.mask, c.Nulls[m.first/64:], true)
	}
	switch {
	case m.passed == 0:
	case lane.Op == Counts:
		state[0] += int64(m.passed)
	case lane.Op != Sums:
		g.reduceExtreme(index, c, m, state)
	case c.Floats != nil:
		floatSumAt(state, 0).addAll(c.Floats[m.first:m.hi], m.mask)
	default:
		intSumAt(state, 0).merge(sumPacked(&c.Ints, m))
	}
}

// reduceExtreme looks only at the rows that beat the best so far, and at none if the
// bounds of the segment or the zone settle the matter.
func (g *groupTable) reduceExtreme(index int, c *column.Column, m morsel, state []int64) {
	w, lane := g.w, &g.w.x.plan.Lanes[index]
	flip := extremeFlip(lane.Op)
	if w.part.whole && len(g.keys) == 0 && lane.Chosen.Filter == nil {
		state[0] = int64(max(uint64(state[0]), uint64(scalar.Pick(lane.Op == Min, c.Min, c.Max)^flip)))
		return
	}
	id := w.x.plan.columnVector(lane.column())
	w.eachBlockOf(w.beating(lane, Greatest(state[0]), m), func(b *Block) bool {
		g.reduceBlock(b, index, id, state)
		return true
	})
}

func sumPacked(p *column.Packed, m morsel) IntSum {
	var offsets uint64
	switch {
	case p.I64 != nil:
		return sumInts(p.I64[m.first:m.hi], m.mask)
	case p.U8 != nil:
		offsets = simd.Sum(p.U8[m.first:m.hi], m.mask)
	case p.U16 != nil:
		offsets = simd.Sum(p.U16[m.first:m.hi], m.mask)
	case p.U32 != nil:
		offsets = simd.Sum(p.U32[m.first:m.hi], m.mask)
	}
	high, low := bits.Mul64(uint64(p.Base), uint64(m.passed))
	total := fromHalves(int64(low), int64(high)-p.Base>>63&int64(m.passed))
	total.Add(int64(offsets))
	return total
}

func sumInts(v []int64, mask []uint64) IntSum {
	low, high := simd.SumI64(v, mask)
	return fromHalves(int64(low), high)
}

// addAll adds the floats whose bit is set.
func (s *FloatSum) addAll(floats []float64, mask []uint64) {
	if total := simd.SumFloats(floats, mask); scalar.Finite(total) {
		s.finite += total
		return
	}
	for i := range ones(mask) {
		s.Add(floats[i])
	}
}

// reduceBlock adds one of a block's vectors to a lane, at whose first word state begins.
func (g *groupTable) reduceBlock(b *Block, index int, id VectorID, state []int64) {
	lane := &g.w.x.plan.Lanes[index]
	if lane.Op == Counts {
		var nulls []bool
		if id != 0 {
			if g.w.x.plan.vector(id).Defers {
				b.strict(id)
			}
			nulls = b.loadNulls(id)
		}
		if nulls == nil {
			state[0] += int64(b.n)
		} else {
			state[0] += int64(simd.Count(b.rowsWithValue(nulls)))
		}
		return
	}
	v := b.strict(id)
	switch {
	case lane.Op != Sums:
		lo, hi := simd.Bounds(g.laneCoders[index].extremeKeys(lane.Op, &v.values))
		state[0] = int64(max(uint64(state[0]), uint64(scalar.Pick(lane.Op == Min, lo, hi)^extremeFlip(lane.Op))))
	case lane.Type == schema.Float:
		floatSumAt(state, 0).addAll(v.floats(), b.rowsWithValue(v.nulls))
	default:
		intSumAt(state, 0).merge(b.sumInts(v))
	}
}

func (b *Block) sumInts(v *vector) IntSum {
	if v.nulls == nil {
		if total, small := simd.SumSmall(v.ints); small {
			return IntSum{low: total}
		}
	}
	return sumInts(v.ints, b.rowsWithValue(v.nulls))
}

// rowsWithValue returns the mask of the rows that are not among nulls.
func (b *Block) rowsWithValue(nulls []bool) []uint64 {
	if nulls == nil {
		return b.fullMask()
	}
	mask := b.newMask()
	simd.Range(mask, scratch.View[uint8](nulls), 0, 0)
	return mask
}
