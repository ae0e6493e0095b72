package recipe

import (
	"slices"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

var floatSteps = map[check.Op]kernel.StepOp{
	check.Add: kernel.Plus, check.Subtract: kernel.Minus, check.Multiply: kernel.Times, check.Divide: kernel.Over,
	check.Floor: kernel.Floor, check.Ceil: kernel.Ceil, check.Abs: kernel.Abs,
}

// step is a kernel.Step whose constant has no value yet.
type step struct {
	op     kernel.StepOp
	of, by *check.Expr
}

// planPasses describes e in v as steps from a polynomial or a FLOAT column, if it is that.
func (b *builder) planPasses(e *check.Expr, v *kernel.Vector) {
	var steps []step
	for s := b.lastStep(e); s.of != nil; s = b.lastStep(e) {
		steps, e = append(steps, s), s.of
	}
	if steps != nil && e.Op == check.Column && e.Type == schema.Float {
		v.Of = b.vector(e)
	} else if v.Polynomial = b.polynomial(e); v.Polynomial.Terms == nil {
		return
	}
	for _, s := range slices.Backward(steps) {
		planned := kernel.Step{Op: s.op}
		if s.by != nil {
			planned.By = b.value(s.by)
		}
		v.Steps = append(v.Steps, planned)
	}
}

// lastStep returns e's own operator as a step, or the zero step.
func (b *builder) lastStep(e *check.Expr) step {
	op, isFloatStep := floatSteps[e.Op]
	isCast := e.Op == check.Cast || e.Op == check.TryCast
	switch {
	case isCast && e.Type == schema.Float && e.Args[0].Type == schema.Int:
		return step{op: kernel.ToFloat, of: e.Args[0]}
	case isCast && e.Type == schema.Int && e.Args[0].Type == schema.Float:
		return step{op: kernel.ToInt, of: e.Args[0]}
	case !isFloatStep || e.Type != schema.Float:
	case len(e.Args) == 1:
		return step{op: op, of: e.Args[0]}
	case b.isConstant(e.Args[1]):
		return step{op, e.Args[0], e.Args[1]}
	case b.isConstant(e.Args[0]) && (op == kernel.Plus || op == kernel.Times):
		return step{op, e.Args[1], e.Args[0]}
	}
	return step{}
}
