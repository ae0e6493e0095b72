package check

import (
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

type conversion struct{ from, to schema.Type }

// casts holds every conversion between two types, and whether it can fail.
var casts = map[conversion]bool{
	{schema.Int, schema.Float}:        false,
	{schema.Int, schema.String}:       false,
	{schema.Int, schema.Bool}:         false,
	{schema.Int, schema.Timestamp}:    true,
	{schema.Float, schema.Int}:        true,
	{schema.Float, schema.String}:     false,
	{schema.String, schema.Int}:       true,
	{schema.String, schema.Float}:     true,
	{schema.String, schema.Bool}:      true,
	{schema.String, schema.Timestamp}: true,
	{schema.String, schema.Binary}:    false,
	{schema.Bool, schema.Int}:         false,
	{schema.Bool, schema.String}:      false,
	{schema.Timestamp, schema.Int}:    false,
	{schema.Timestamp, schema.String}: false,
	{schema.Binary, schema.String}:    true,
}

func castable(from, to schema.Type) bool {
	_, ok := casts[conversion{from, to}]
	return ok
}

func (c *checker) cast(n *syntax.Cast) *Expr {
	w := want{n.Type, guess}
	if _, ok := unparen(n.X).(*syntax.Param); ok && n.Try && castable(schema.String, n.Type) {
		// Trying is only of use on text.
		w.typ = schema.String
	}
	x := c.settle(c.expr(n.X), w)
	if x == invalid {
		return invalid
	}
	if x.Type != n.Type && !castable(x.Type, n.Type) {
		hint := ""
		if castable(x.Type, schema.Int) && castable(schema.Int, n.Type) {
			hint = "cast it to INT first"
		}
		return c.fail(n.Span, hint, "cannot cast %s to %s", c.describe(x), n.Type)
	}
	return c.convert(n.Span, x, n.Type, n.Try)
}

// convert applies a cast that exists.
func (c *checker) convert(span diag.Span, x *Expr, to schema.Type, try bool) *Expr {
	if x.Type == to {
		return x
	}
	pair := conversion{x.Type, to}
	if x.isLiteral() {
		if folded, ok := pair.fold(x.Value); ok {
			return c.literal(span, to, folded)
		}
	}
	if try && casts[pair] {
		return c.node(span, Expr{Op: TryCast, Type: to, Nullable: true, Args: []*Expr{x}})
	}
	return c.strict(span, Expr{Op: Cast, Type: to, Fails: casts[pair], Args: []*Expr{x}})
}

// fold converts a literal, if that succeeds and gives another literal: no NaN or infinity.
// Casts to text are left alone, so that a string literal is always one that was written.
func (pair conversion) fold(v ql.Value) (result ql.Value, ok bool) {
	if v.Null {
		return v, true
	}
	switch pair {
	case conversion{schema.Int, schema.Float}:
		result.Float, ok = float64(v.Int), true
	case conversion{schema.Int, schema.Timestamp}:
		result.Int, ok = scalar.MillisToTime(v.Int)
	case conversion{schema.Float, schema.Int}:
		result.Int, ok = scalar.FloatToInt(v.Float)
	case conversion{schema.String, schema.Int}:
		result.Int, ok = scalar.ParseInt(v.Text)
	case conversion{schema.String, schema.Float}:
		result.Float, ok = scalar.ParseFloat(v.Text)
	case conversion{schema.String, schema.Bool}:
		var truth bool
		truth, ok = scalar.ParseBool(v.Text)
		result.Int = scalar.Bit(truth)
	case conversion{schema.String, schema.Timestamp}:
		result.Int, ok = scalar.ParseTime(v.Text)
	case conversion{schema.String, schema.Binary}:
		result, ok = v, true
	}
	return result, ok && scalar.Finite(result.Float)
}
