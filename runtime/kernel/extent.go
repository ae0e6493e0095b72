package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/simd"
)

// safeSize leaves room for the rounding of the sizes themselves.
const safeSize = 1 << 62

// extent is what a part's minima and maxima say of a polynomial or of steps. The zero extent says nothing.
type extent struct {
	// constant is the sum of the terms that read no column.
	constant int64
	// size bounds the numbers from which steps start.
	size float64
	// never and always settle a comparison for every row.
	never, always bool
	// inPasses says that a vector primitive for each term and step can compute it.
	inPasses bool
	// linear says that a morsel's total of a number follows from that of each column, which take width bytes a row.
	linear bool
	width  int
}

// extentOf returns the extent of a vector's Polynomial and Steps in the worker's part.
func (w *worker) extentOf(id VectorID) extent {
	if id == 0 || w.x.plan.vector(id).Polynomial.Terms == nil && w.x.plan.vector(id).Steps == nil {
		return extent{}
	}
	return w.part.extents[id-1]
}

// allTakeFirstArm reports whether the minima and maxima of the worker's part settle a vector's FirstWhen.
func (w *worker) allTakeFirstArm(id VectorID) bool {
	return w.x.plan.vector(id).FirstWhen.Terms != nil && w.part.extents[id-1].always
}

// measureVectors finds the extents in the worker's part, whose columns have been read.
func (w *worker) measureVectors() {
	for i := range w.x.plan.Vectors {
		if spec := &w.x.plan.Vectors[i]; spec.Steps != nil {
			w.part.extents[i] = w.measureSteps(spec)
		} else if spec.Polynomial.Terms != nil {
			w.part.extents[i] = w.measure(&spec.Polynomial)
		} else if spec.FirstWhen.Terms != nil {
			w.part.extents[i] = w.measure(&spec.FirstWhen)
		}
	}
}

func (w *worker) columnOf(id VectorID) *column.Column {
	return w.part.columns[w.x.plan.vector(id).Index]
}

func (w *worker) measure(p *Polynomial) (e extent) {
	// size bounds every step. sum wraps, and so means nothing, unless that is safe.
	size, sum := 0.0, valueRange{}
	narrow, nullable, products := true, false, false
	for i, term := range p.Terms {
		termSize, lo, hi := math.Abs(float64(term.Factor)), term.Factor, term.Factor
		if products = products || term.B != 0; term.A == 0 {
			e.constant += term.Factor
		}
		for _, id := range [...]VectorID{term.A, term.B} {
			if id == 0 {
				break
			}
			c := w.columnOf(id)
			if c == nil {
				return extent{}
			}
			largest := max(1, -float64(c.Min), float64(c.Max))
			narrow = narrow && (term.isBorrowed(i) || max(largest, math.Abs(float64(term.Factor))) <= math.MaxInt32)
			termSize, nullable, e.width = termSize*largest, nullable || c.Nulls != nil, e.width+storedWidth(c)
			lo, hi = min(lo*c.Min, lo*c.Max, hi*c.Min, hi*c.Max), max(lo*c.Min, lo*c.Max, hi*c.Min, hi*c.Max)
		}
		size, sum = size+termSize, valueRange{sum.lo + lo, sum.hi + hi}
	}
	if size >= safeSize {
		return extent{}
	}
	// Without the vector code, one loop is faster than a pass for each term.
	e.inPasses, e.size = narrow && simd.Vectored(), size
	if p.Op != Equal && p.Op != Less {
		e.linear = !products && size < safeSize/morselRows
	} else {
		e.never, e.always = settle(sum, valueRange{}, p.Op == Equal, p.Not)
		e.always = e.always && !nullable
	}
	return e
}

// settle reports whether a < b, or with equal a = b, holds for no values in these ranges or for all.
// With not, it reports the same of the opposite.
func settle(a, b valueRange, equal, not bool) (never, always bool) {
	never, always = a.lo >= b.hi, a.hi < b.lo
	if equal {
		never, always = a.hi < b.lo || b.hi < a.lo, a.lo == b.hi && a.hi == b.lo
	}
	if not {
		return always, never
	}
	return never, always
}
