package recipe

import (
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// maxSteps bounds a formula, which repeats what its expression shares.
const maxSteps = 64

var (
	arithmeticSteps = map[check.Op]kernel.StepOp{
		check.Add: kernel.Plus, check.Subtract: kernel.Minus, check.Multiply: kernel.Times, check.Remainder: kernel.Remainder,
		check.Abs: kernel.Abs, check.Floor: kernel.Floor, check.Ceil: kernel.Ceil,
	}
	minusOne = map[schema.Type]*check.Expr{
		schema.Int: literalOf(schema.Int, ql.Value{Int: -1}), schema.Float: literalOf(schema.Float, ql.Value{Float: -1}),
	}
	nullNumber = literalOf(schema.Int, ql.Value{Null: true})
)

// step is a kernel.Step that has nothing in the plan yet. of is what it computes or, with not, denies.
type step struct {
	op         kernel.StepOp
	of         *check.Expr
	not        bool
	when, a, b *step
}

// drafter writes an expression as steps. It gives up at an operator that has none, or when they are too many.
type drafter struct {
	*builder
	stepsLeft int
	// withoutTerms rules out ReadTerms.
	withoutTerms bool
}

// draft returns the formula of an expression on rows, or nil. That of a BOOL that is never NULL is an If.
func (b *builder) draft(e *check.Expr) (root *step) {
	if e.Op == check.Column || b.isConstant(e) {
		return nil
	}
	d := &drafter{builder: b, stepsLeft: maxSteps}
	if e.Type == schema.Bool && !e.Nullable {
		root = d.oneIf(e)
	} else {
		root = d.number(e)
	}
	if d.stepsLeft < 0 {
		return nil
	}
	return root
}

func (d *drafter) giveUp() *step {
	d.stepsLeft = -1
	return nil
}

func (d *drafter) oneIf(e *check.Expr) *step {
	return &step{op: kernel.If, of: e, when: d.condition(e, false), a: d.number(trueLiteral), b: d.number(falseLiteral)}
}

// number drafts an INT, a FLOAT, or a BOOL as 0 and 1.
func (d *drafter) number(e *check.Expr) *step {
	if d.stepsLeft--; d.stepsLeft < 0 || e.Type != schema.Int && e.Type != schema.Float && e.Type != schema.Bool {
		return d.giveUp()
	}
	if d.isConstant(e) {
		return &step{op: kernel.ReadValue, of: e}
	}
	if d.isPerTerm(e) && !d.withoutTerms {
		return d.perTerm(e)
	}
	if op, known := arithmeticSteps[e.Op]; known {
		return d.apply(op, e, e.Args...)
	}
	switch isFloat := e.Type == schema.Float; {
	case e.Op == check.Column:
		return &step{op: kernel.ReadColumn, of: e}
	case e.Op == check.Negate:
		return d.apply(kernel.Times, e, e.Args[0], minusOne[e.Type])
	case e.Op == check.Divide && isFloat:
		return d.apply(kernel.Over, e, e.Args...)
	case e.Op == check.Divide:
		return d.apply(kernel.Quotient, e, e.Args...)
	case e.Op == check.Round && isFloat && e.Args[1].Op == check.Literal && !e.Args[1].Value.Null && e.Args[1].Value.Int == 0:
		return d.apply(kernel.RoundAway, e, e.Args[0])
	case e.Op == check.Cast && isFloat:
		return d.apply(kernel.ToFloat, e, e.Args[0])
	case e.Op == check.Cast && e.Args[0].Type == schema.Bool:
		return d.number(e.Args[0])
	case (e.Op == check.Cast || e.Op == check.TryCast) && e.Type == schema.Int:
		return d.apply(kernel.RoundEven, e, e.Args[0])
	case e.Op == check.Case, e.Op == check.Coalesce:
		return d.choice(e, e.Args)
	case e.Op == check.NullIf:
		return &step{op: kernel.If, of: e, when: d.apply(kernel.Same, e, e.Args...), a: d.number(nullNumber), b: d.number(e.Args[0])}
	case e.Op == check.Least:
		return d.extreme(kernel.Smaller, e)
	case e.Op == check.Greatest:
		return d.extreme(kernel.Larger, e)
	case e.Type == schema.Bool && !e.Nullable:
		return d.oneIf(e)
	}
	return d.giveUp()
}

// perTerm drafts a number that follows from one term. Tests of its code beat looking it up.
func (d *drafter) perTerm(e *check.Expr) *step {
	trial := drafter{d.builder, d.stepsLeft + 1, true}
	if s := trial.number(e); trial.stepsLeft >= 0 {
		d.stepsLeft = trial.stepsLeft
		return s
	}
	return &step{op: kernel.ReadTerms, of: e}
}

func (d *drafter) apply(op kernel.StepOp, e *check.Expr, operands ...*check.Expr) *step {
	s := &step{op: op, of: e, a: d.number(operands[0])}
	if len(operands) > 1 {
		s.b = d.number(operands[1])
	}
	return s
}

// choice drafts a CASE or COALESCE from the given operands on.
func (d *drafter) choice(e *check.Expr, rest []*check.Expr) *step {
	switch {
	case len(rest) == 1 || d.stepsLeft < 0:
		return d.number(rest[0])
	case e.Op == check.Coalesce:
		return &step{op: kernel.Coalesce, of: e, a: d.number(rest[0]), b: d.choice(e, rest[1:])}
	}
	return &step{op: kernel.If, of: e, when: d.condition(rest[0], false), a: d.number(rest[1]), b: d.choice(e, rest[2:])}
}

// extreme keeps the earlier of equal operands, which tells the two zeros apart. A step cannot skip NULLs.
func (d *drafter) extreme(op kernel.StepOp, e *check.Expr) (best *step) {
	for _, arg := range e.Args {
		if arg.Nullable {
			return d.giveUp()
		}
		if next := d.number(arg); best == nil {
			best = next
		} else {
			best = &step{op: op, of: e, a: next, b: best}
		}
	}
	return best
}

// condition drafts that e is TRUE or, if not is set, FALSE.
func (d *drafter) condition(e *check.Expr, not bool) *step {
	if d.stepsLeft--; d.stepsLeft < 0 {
		return nil
	}
	switch {
	// The loop has the same test, so a dictionary is not searched twice.
	case !e.CanFail && d.isConstant(e), d.isColumnTest(e) && (!not || d.isCheapTest(e)):
		return &step{op: kernel.Passes, of: e, not: not}
	case e.Op == check.Not:
		return d.condition(e.Args[0], !not)
	case e.Op == check.Coalesce && len(e.Args) == 2 && e.Args[1] == falseLiteral && !not:
		return d.condition(e.Args[0], false)
	case isLogic(e):
		return d.junction(e, not)
	case e.Op == check.IsNull:
		return &step{op: kernel.Missing, of: e, not: not, a: d.number(e.Args[0])}
	case isComparison(e):
		a, b, op, opposite := plainComparison(e)
		s := d.apply(map[kernel.TestOp]kernel.StepOp{kernel.Less: kernel.Below, kernel.Equal: kernel.Same}[op], e, a, b)
		s.not = not != opposite
		return s
	case e.Op == check.Case, e.Op == check.Coalesce:
		return &step{op: kernel.Same, of: e, not: not, a: d.number(e), b: d.number(trueLiteral)}
	}
	return d.giveUp()
}

func (d *drafter) junction(e *check.Expr, not bool) (all *step) {
	op, unknown := kernel.Either, false
	if (e.Op == check.And) != not {
		op = kernel.Both
	}
	for _, arg := range e.Args {
		// A row that is UNKNOWN so far needs the next operand, but Both has dropped it.
		if op == kernel.Both && unknown && arg.CanFail {
			return d.giveUp()
		}
		if next := d.condition(arg, not); all == nil {
			all = next
		} else {
			all = &step{op: op, of: e, a: all, b: next}
		}
		unknown = unknown || arg.Nullable
	}
	return all
}

// addSteps adds a drafted formula to the plan.
func (b *builder) addSteps(s *step) kernel.StepID {
	if s == nil {
		return 0
	}
	planned := kernel.Step{Op: s.op, When: b.addSteps(s.when), A: b.addSteps(s.a), B: b.addSteps(s.b), Not: s.not}
	switch planned.IsFloat = s.of.Type == schema.Float && s.op < kernel.Passes; s.op {
	case kernel.ReadColumn:
		planned.Column = s.of.Index
		b.columnVector(s.of.Index)
	case kernel.ReadTerms:
		planned.Vector, planned.Column = b.vector(s.of), b.reading(s.of).column.Index
	case kernel.ReadValue:
		planned.Value = b.value(s.of)
	case kernel.Passes:
		planned.Filter, planned.Not = b.filters(s.of, s.not), false
	case kernel.Quotient, kernel.Remainder, kernel.Over:
		if s.of.Fails {
			planned.ZeroFault = b.zeroFault(s.of)
		}
	}
	b.Plan.Steps = append(b.Plan.Steps, planned)
	return kernel.StepID(len(b.Plan.Steps))
}
