package kernel

import (
	"cmp"
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// extent is what a part's minima and maxima say of a step.
type extent struct {
	// proved says that the step and those that it needs are finite, and exact if INT. Without it, the rest means nothing.
	proved bool
	// lo and hi bound a number. Rounding keeps order, so they bound rounded results too.
	lo, hi float64
	// narrow says that the number, or those that a condition compares, can be had as int32 and not only as float64.
	// inFloats says that an operator computes in floats all the same.
	narrow, inFloats bool
	// whole says that the number has no fraction.
	whole, nullable bool
	// wideDivision says that the step divides a column which no float holds by a constant.
	wideDivision bool
	// risky says that a divisor in the step may be zero.
	risky bool
	// verdict is that of a condition. One that is risky is never settled.
	verdict verdict
	// levels is how many vectors computing it takes.
	levels int
	// These hold the number of ReadValue.
	asInt   [1]int32
	asFloat [1]float64
}

// extents has an item for each of a plan's steps.
type extents []extent

var plainExtent = extent{proved: true, levels: 1, verdict: someRows}

// takesNarrow reports whether the step's operands are int32.
func (e *extent) takesNarrow() bool { return e.narrow && !e.inFloats }

func (e *extent) size() float64 { return max(-e.lo, e.hi) }

// measureSteps finds the extents in a part whose columns have been read. No ReadTerms is proved.
func (p *part) measureSteps(x *execution, prepare func(TestID) error) (err error) {
	for i := 0; i < len(p.extents) && err == nil; i++ {
		step, e := &x.plan.Steps[i], &p.extents[i]
		switch *e = plainExtent; step.Op {
		case Passes:
			e.verdict, err = p.judge(step.Filter, prepare)
		case ReadColumn:
			e.measureColumn(p.columns[step.Column])
		case ReadValue:
			e.measureValue(x, step)
		case ReadTerms:
			e.proved = false
		}
		p.extents.complete(x.plan, p.columns, i)
	}
	return err
}

// complete measures step i if it is an operator, and applies the limits that hold for all steps.
func (all extents) complete(plan *Plan, columns []*column.Column, i int) {
	step, e := &plan.Steps[i], &all[i]
	if step.A != 0 {
		*e = plainExtent
		all.measureOperator(step, e)
		all.measureWideDivision(plan, columns, step, e)
	}
	limit := scalar.PickFloat(step.IsFloat, math.MaxFloat64, simd.MaxWhole)
	e.proved = e.proved && e.size() < limit
	if step.Op < Passes {
		fits := !step.IsFloat && e.size() <= math.MaxInt32
		e.inFloats = step.Op < ReadColumn && (!e.narrow || !fits)
		e.narrow, e.whole = fits && (e.narrow || e.inFloats), e.whole || !step.IsFloat
	} else if e.risky || !e.proved {
		e.verdict = someRows
	}
}

func (e *extent) measureColumn(c *column.Column) {
	if e.proved = c != nil; !e.proved {
		return
	}
	e.lo, e.hi, e.narrow, e.nullable = float64(c.Min), float64(c.Max), c.Ints.I64 == nil, c.Nulls != nil
	if c.Floats != nil {
		e.lo, e.hi = column.KeyFloat(c.Min), column.KeyFloat(c.Max)
	}
}

func (e *extent) measureValue(x *execution, step *Step) {
	v := &x.values[step.Value-1]
	if !v.Null {
		e.asFloat[0] = scalar.PickFloat(step.IsFloat, v.Float, float64(v.Int))
	}
	e.asInt[0] = int32(e.asFloat[0])
	e.whole = float64(e.asInt[0]) == e.asFloat[0]
	e.proved, e.lo, e.hi, e.narrow, e.nullable = x.valueFaults[step.Value-1] == 0, e.asFloat[0], e.asFloat[0], true, v.Null
}

func (all extents) measureOperator(step *Step, e *extent) {
	a, b := &all[step.A-1], &all[step.A-1]
	if step.B != 0 {
		b = &all[step.B-1]
	}
	// An arm that no row takes does not count.
	switch {
	case step.Op == If && all[step.When-1].verdict == noRow:
		a = b
	case step.Op == If && all[step.When-1].verdict == everyRow, step.Op == Coalesce && !a.nullable:
		b = a
	}
	e.proved, e.narrow, e.nullable, e.risky = a.proved && b.proved, a.narrow && b.narrow, a.nullable || b.nullable, a.risky || b.risky
	switch e.levels = max(a.levels, b.levels+1); step.Op {
	case If:
		when := &all[step.When-1]
		e.proved, e.risky, e.levels = e.proved && when.proved, e.risky || when.risky, max(a.levels+1, b.levels, when.levels)
		fallthrough
	case Coalesce:
		e.lo, e.hi, e.whole = min(a.lo, b.lo), max(a.hi, b.hi), a.whole && b.whole
		e.nullable = b.nullable || step.Op == If && a.nullable
	case ToFloat:
		e.lo, e.hi, e.whole = a.lo, a.hi, true
	case Both:
		e.verdict = min(a.verdict, b.verdict)
	case Either:
		e.verdict = max(a.verdict, b.verdict)
	case Below, Same:
		never, always := settle(cmp.Compare(a.hi, b.lo), cmp.Compare(a.lo, b.hi), step.Op == Same, step.Not)
		e.settle(never, always && !e.nullable)
	case Missing:
		e.settle(!a.nullable && !step.Not, !a.nullable && step.Not)
	default:
		e.measureArithmetic(simd.Op(step.Op), a, b)
	}
}

// measureWideDivision proves a step that is such, since its result may be small.
func (all extents) measureWideDivision(plan *Plan, columns []*column.Column, step *Step, e *extent) {
	if e.proved || step.Op != Quotient && step.Op != Remainder || plan.step(step.A).Op != ReadColumn || plan.step(step.B).Op != ReadValue {
		return
	}
	c, divisor := columns[plan.step(step.A).Column], &all[step.B-1]
	if c == nil || !divisor.proved || divisor.lo < 1 || divisor.lo >= simd.MaxWideDivisor {
		return
	}
	if e.proved, e.wideDivision = true, true; step.Op == Quotient {
		e.lo, e.hi = float64(c.Min/int64(divisor.lo)), float64(c.Max/int64(divisor.lo))
	}
}

func (e *extent) settle(never, always bool) {
	if never {
		e.verdict = noRow
	} else if always {
		e.verdict = everyRow
	}
}

func (e *extent) measureArithmetic(op simd.Op, a, b *extent) {
	lo, hi := b.lo, b.hi
	e.whole = op >= simd.Floor || op != simd.Over && a.whole && b.whole
	if op == simd.Quotient || op == simd.Remainder || op == simd.Over {
		e.narrow = e.narrow && max(a.size(), b.size()) < simd.MaxDividend
		// A row raises the fault for zero. Next to that, a whole divisor of 1 or -1 gives the most.
		if lo <= 0 && hi >= 0 {
			e.risky, e.proved = true, e.proved && b.whole
			lo, hi = scalar.PickFloat(lo < 0, -1, 1), scalar.PickFloat(lo < 0, 1, max(hi, 1))
		}
	}
	switch op {
	case simd.Remainder:
		size := max(b.size()-1, 0)
		e.lo, e.hi = max(min(a.lo, 0), -size), min(max(a.hi, 0), size)
	case simd.Abs:
		e.lo, e.hi = max(a.lo, -a.hi, 0), a.size()
	default:
		// The others rise or fall with each operand.
		w, x, y, z := op.Of(a.lo, lo), op.Of(a.lo, hi), op.Of(a.hi, lo), op.Of(a.hi, hi)
		e.lo, e.hi = min(w, x, y, z), max(w, x, y, z)
	}
}

// settle reports whether a < b, or with equal a = b, holds for no values or for all, given how the greatest a
// compares with the least b, and the least a with the greatest b. With not, it reports the same of the opposite.
func settle(greatest, least int, equal, not bool) (never, always bool) {
	never, always = least >= 0, greatest < 0
	if equal {
		never, always = greatest < 0 || least > 0, greatest == 0 && least == 0
	}
	if not {
		return always, never
	}
	return never, always
}
