package check

import (
	"fmt"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

type aggregateSignature struct {
	fn Func
	signature
}

// aggregates holds every aggregate function.
var aggregates = map[string]aggregateSignature{
	"COUNT":      {Count, signature{args: []argument{anyValue}, result: schema.Int}},
	"SUM":        {Sum, signature{args: []argument{number}}},
	"AVG":        {Avg, signature{args: []argument{number}, result: schema.Float}},
	"MEAN":       {Avg, signature{args: []argument{number}, result: schema.Float}},
	"MIN":        {Min, signature{args: []argument{anyValue}}},
	"MAX":        {Max, signature{args: []argument{anyValue}}},
	"PERCENTILE": {Percentile, signature{args: []argument{number, {"fraction", number.types}}, result: schema.Float}},
}

func (c *checker) aggregate(n invocation, f aggregateSignature) *Expr {
	switch {
	case !c.overGroups:
		hint := ""
		if c.clause == "WHERE" {
			hint = "WHERE filters rows, and HAVING groups"
		}
		return c.fail(n.Span, hint, "the aggregate %s cannot be used in %s", c.text(n.Span), c.clause)
	case f.fn == Count && len(n.Args) == 0:
		return c.fail(n.Span, "to count rows, write COUNT(*)", "too few arguments for COUNT")
	case (f.fn == Min || f.fn == Max) && len(n.Args) > 1:
		return c.fail(n.Span, "LEAST and GREATEST choose among values of one row", "too many arguments for %s", n.name)
	case !c.counted(n, f.signature):
		return invalid
	case n.Distinct && f.fn != Count && f.fn != Min && f.fn != Max:
		return c.fail(n.Span, "only COUNT, MIN and MAX take it", "%s does not take DISTINCT", n.name)
	}

	outer := c.clause
	c.clause, c.overGroups = "an aggregate", false
	call := Call{Func: f.fn}
	if _, star := n.Args[0].(*syntax.Star); !star || f.fn != Count || n.Distinct {
		call.Arg = c.typed(c.argument(n, f.signature, 0, asName))
	}
	if f.fn == Count && n.Distinct {
		call.Func = CountDistinct
	}
	if f.fn == Percentile {
		call.Fraction = c.fraction(n.Args[1].Range(), c.argument(n, f.signature, 1, anywhere))
	}
	if n.Filter != nil {
		call.Filter = c.condition("FILTER", n.Filter)
	}
	c.clause, c.overGroups = outer, true

	if anyInvalid(call.Arg, call.Fraction, call.Filter) {
		return invalid
	}
	typ := f.result
	if typ == 0 {
		typ = call.Arg.Type
	}
	call.Result = c.state(n.Span, call, typ)
	if _, bare := c.interpretWhole(n.Args[0], c.from.has).(*syntax.Column); bare {
		c.overBare[call.Arg] = call
	}
	return call.Result
}

func (c *checker) fraction(span diag.Span, e *Expr) *Expr {
	if e.isLiteral() {
		e = c.convert(span, e, schema.Float, false)
	}
	switch {
	case e == invalid:
	case e.Op != Literal && e.Op != Parameter || e.Type != schema.Float || e.Nullable:
		return c.fail(span, "write the value first, as in PERCENTILE(x, 0.99)", "the fraction of PERCENTILE must be a FLOAT literal or parameter that cannot be NULL")
	case e.Value.Float < 0 || e.Value.Float > 1:
		hint := ""
		if 1 < e.Value.Float && e.Value.Float <= 100 {
			hint = fmt.Sprintf("for %s percent, write %.10g", c.text(span), e.Value.Float/100)
		}
		return c.fail(span, hint, "the fraction of PERCENTILE must be from 0 to 1, not %s", c.text(span))
	}
	return e
}

// state returns the result of a call, which has one state however often it is written.
func (c *checker) state(span diag.Span, call Call, typ schema.Type) *Expr {
	if at, ok := c.callAt[call]; ok {
		return c.calls[at].Result
	}
	// Only with keys does every group have a row.
	nullable := call.Func != Count && call.Func != CountDistinct &&
		(call.Arg.Nullable || call.Filter != nil || len(c.statement.GroupBy) == 0)
	c.callAt[call] = len(c.calls)
	call.Result = c.node(span, Expr{Op: Aggregate, Type: typ, Nullable: nullable, Index: len(c.calls)})
	c.calls = append(c.calls, call)
	return call.Result
}
