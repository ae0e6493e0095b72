package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/simd"
)

// Step is a cast, a rounding or FLOAT arithmetic with a constant, which one vector primitive computes.
type Step struct {
	Op StepOp
	By ValueID
}

// StepOp is the operator of a Step.
type StepOp simd.Step

// The operators of a Step.
const (
	ToFloat = StepOp(simd.ToFloat)
	ToInt   = StepOp(simd.ToInt)
	Plus    = StepOp(simd.Plus)
	Minus   = StepOp(simd.Minus)
	Times   = StepOp(simd.Times)
	Over    = StepOp(simd.Over)
	Floor   = StepOp(simd.Floor)
	Ceil    = StepOp(simd.Ceil)
	Abs     = StepOp(simd.Abs)
)

// measureSteps returns the extent of a vector that has steps.
func (w *worker) measureSteps(spec *Vector) (e extent) {
	if spec.Of == 0 {
		e = w.measure(&spec.Polynomial)
	} else if c := w.columnOf(spec.Of); c != nil {
		e.inPasses, e.size = simd.Vectored(), max(math.Abs(column.KeyFloat(c.Min)), math.Abs(column.KeyFloat(c.Max)))
	}
	// A total can be cast in place of its rows, but rounds otherwise after any later step.
	e.linear = e.linear && len(spec.Steps) == 1
	e.inPasses = e.inPasses && w.x.stepsAreSafe(spec.Steps, e.size)
	return e
}

// stepsAreSafe reports whether steps give a finite number, and no fault, for all numbers up to size.
func (x *execution) stepsAreSafe(steps []Step, size float64) bool {
	for _, step := range steps {
		if step.By != 0 && (x.values[step.By-1].Null || x.valueFaults[step.By-1] != 0) {
			return false
		}
		// Rounding keeps order, so these bound the rounded results too.
		limit := math.MaxFloat64
		switch by := math.Abs(x.operand(step)); step.Op {
		case Plus, Minus:
			size += by
		case Times:
			size *= by
		case Over:
			size /= by
		case ToFloat, ToInt:
			size, limit = size+1, simd.MaxCast/2
		case Floor, Ceil:
			size++
		}
		if math.IsNaN(size) || size > limit {
			return false
		}
	}
	return true
}

func (x *execution) operand(step Step) float64 {
	if step.By == 0 {
		return 0
	}
	return x.values[step.By-1].Float
}

// computeInPasses fills v without its loop.
func (b *Block) computeInPasses(spec *Vector, e extent, v *vector) {
	if spec.Of == 0 {
		b.sumTerms(&spec.Polynomial, e.constant, v)
	} else {
		source := b.load(spec.Of)
		v.ints, v.nulls = source.ints, source.nulls
	}
	if spec.Steps == nil {
		return
	}
	from := v.ints
	to := v.makeInts(b.n)
	for first := 0; first < b.n; first += StripRows {
		start, end := b.Strip(first, b.n)
		strip := from[start:end]
		for _, step := range spec.Steps {
			simd.Step(step.Op).Map(to[start:end], strip, b.w.x.operand(step))
			strip = to[start:end]
		}
	}
}
