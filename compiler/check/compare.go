package check

import (
	"fmt"
	"strconv"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

var comparisons = map[syntax.Op]Op{
	syntax.Equal: Equal, syntax.NotEqual: NotEqual,
	syntax.Less: Less, syntax.LessOrEqual: LessOrEqual,
	syntax.Greater: Greater, syntax.GreaterOrEqual: GreaterOrEqual,
}

func comparableTypes(a, b schema.Type) bool { return a == b || isNumber(a) && isNumber(b) }

func (c *checker) comparison(n *syntax.Binary) *Expr {
	op := comparisons[n.Op]
	if op == Equal || op == NotEqual {
		if _, ok := n.Right.(*syntax.Null); ok {
			return c.not(n.Span, op == NotEqual, c.isNull(n.Span, n.Left, onLeft))
		}
		if _, ok := n.Left.(*syntax.Null); ok {
			return c.not(n.Span, op == NotEqual, c.isNull(n.Span, n.Right, onRight))
		}
	}
	left := c.labelled(boundLabel(c.labelOf(n.Right), op, "to", "from"), n.Left, onLeft)
	right := c.labelled(boundLabel(c.labelOf(n.Left), op, "from", "to"), n.Right, onRight)
	return c.compare(n.Span, op, left, right)
}

// boundLabel names a ? that bounds the time after its end of the range.
func boundLabel(label string, op Op, ifGreater, ifLess string) string {
	switch {
	case label == "time" && (op == Greater || op == GreaterOrEqual):
		return ifGreater
	case label == "time" && (op == Less || op == LessOrEqual):
		return ifLess
	}
	return label
}

func (c *checker) between(n *syntax.Between) *Expr {
	label := c.labelOf(n.X)
	lowLabel, highLabel := joinLabel("min", label), joinLabel("max", label)
	if label == "time" {
		lowLabel, highLabel = "from", "to"
	}
	x, low, high := c.exprAt(n.X, onLeft), c.labelled(lowLabel, n.Low, onRight), c.labelled(highLabel, n.High, onRight)
	said := len(c.mistakes)
	above := c.compare(n.Span, GreaterOrEqual, x, low)
	if len(c.mistakes) > said {
		return invalid
	}
	return c.join(n.Span, And, above, c.compare(n.Span, LessOrEqual, x, high))
}

// timeClause returns the condition that the TIME clause stands for.
func (c *checker) timeClause(n *syntax.TimeClause) *Expr {
	time := c.columnAt(n.Span, timeIndex)
	bound := func(op Op, node syntax.Expr) *Expr {
		return c.compare(node.Range(), op, time, c.labelled(boundLabel("time", op, "from", "to"), node, asValue))
	}
	switch op := comparisons[n.Op]; {
	case n.End != nil:
		return c.join(n.Span, And, bound(op, n.Value), bound(LessOrEqual, n.End))
	case op == Greater || op == GreaterOrEqual:
		now := c.node(n.Span, Expr{Op: Now, Type: schema.Timestamp})
		return c.join(n.Span, And, bound(op, n.Value), c.compare(n.Span, LessOrEqual, time, now))
	default:
		return bound(op, n.Value)
	}
}

func (c *checker) compare(span diag.Span, op Op, left, right *Expr) *Expr {
	left, right = c.operands(span, op, left, right)
	return c.strict(span, Expr{Op: op, Type: schema.Bool, Args: []*Expr{left, right}})
}

// operands returns the two sides of a comparison in types that compare, or invalid twice.
func (c *checker) operands(span diag.Span, op Op, left, right *Expr) (*Expr, *Expr) {
	if anyInvalid(left, right) {
		return invalid, invalid
	}
	left, right = c.settleBy(left, right), c.settleBy(right, left)
	right = c.adapt(span, op, right, left, left.Type)
	left = c.adapt(span, op, left, right, right.Type)
	if anyInvalid(left, right) {
		return invalid, invalid
	}
	if !comparableTypes(left.Type, right.Type) {
		return c.incomparable(span, left, right), invalid
	}
	return left, right
}

func (c *checker) incomparable(span diag.Span, left, right *Expr) *Expr {
	hint := c.castHint(right, left.Type)
	switch {
	case left.Type.IsArray() && !right.Type.IsArray():
		hint = fmt.Sprintf("to test for an element, write %s CONTAINS %s", c.show(left), c.show(right))
	case right.Type.IsArray() && !left.Type.IsArray():
		hint = fmt.Sprintf("to test for an element, write %s CONTAINS %s", c.show(right), c.show(left))
	case left.Type == schema.Timestamp && right.Type == schema.Int:
		hint = "write a time as text, such as '2026-01-31T00:00:00Z' or '-30m'; for epoch milliseconds, " + hint
	case left.Type == schema.Bool && right.isLiteral():
		hint = "write TRUE or FALSE"
	case left.Type == schema.String && isNumber(right.Type):
		hint = c.castHint(left, right.Type)
	case isNumber(left.Type) && right.isConstant(schema.String):
		hint = "write a number, without quotes"
	}
	return c.fail(span, hint, "cannot compare %s with %s", c.describe(left), c.describe(right))
}

// adapt makes the conversions that a comparison allows, for e to meet a value of
// type to: other, or one of its elements. It returns e if there is none to make.
func (c *checker) adapt(span diag.Span, op Op, e, other *Expr, to schema.Type) *Expr {
	onTag := c.hasRole(other, schema.Tag)
	switch {
	case to == schema.Timestamp && e.isConstant(schema.String):
		return c.instant(span, e)
	case to == schema.Timestamp && e.Op == Parameter && e.Type == schema.String:
		p := c.params.all[e.Index]
		c.params.learn(&p.Type, to)
		return c.read(e.span, p)
	case to == schema.Int && onTag && e.isConstant(schema.String):
		if v, ok := scalar.ParseInt(e.Value.Text); ok {
			return c.integer(e.span, v)
		}
		return c.fail(span, "", "tag %q is %s, and %s is not an integer", c.show(other), other.Type, c.show(e))
	case to == schema.String && onTag && e.isConstant(schema.Int):
		text := strconv.FormatInt(e.Value.Int, 10)
		if op == Equal || op == NotEqual {
			return c.literal(e.span, to, ql.Value{Text: text})
		}
		return c.fail(span, fmt.Sprintf("write '%s' to compare text, or CAST(%s AS INT) to compare numbers", text, c.show(other)),
			"tag %q is STRING, and text does not order as numbers do", c.show(other))
	case isNumber(to) && isNumber(e.Type) && e.isLiteral():
		// A literal that the other type holds exactly saves a mixed comparison.
		if converted := c.convert(e.span, e, to, false); converted.isLiteral() && sameNumber(e, converted) {
			return converted
		}
	}
	return e
}

func sameNumber(a, b *Expr) bool {
	if a.Type == schema.Float {
		a, b = b, a
	}
	return a.Type == b.Type || a.Value.Null || scalar.CompareIntFloat(a.Value.Int, b.Value.Float) == 0
}

// instant reads a string literal as a time.
func (c *checker) instant(span diag.Span, text *Expr) *Expr {
	instant, ok := scalar.ParseInstant(text.Value.Text)
	switch {
	case !ok:
		return c.fail(span, instantHint(text.Value.Text), "%s is not a time", c.show(text))
	case instant.Relative:
		return c.node(text.span, Expr{Op: Now, Type: schema.Timestamp, Value: ql.Value{Int: int64(instant.Offset)}})
	}
	return c.literal(text.span, schema.Timestamp, ql.TimeValue(instant.At))
}

func instantHint(text string) string {
	spelled := []byte(text)
	if date := len("2026-01-31"); len(spelled) > date && spelled[date] == ' ' {
		spelled[date] = 'T'
	}
	for _, rest := range []string{"", "Z", ":00Z", "T00:00:00Z"} {
		if _, ok := scalar.ParseInstant(string(spelled) + rest); ok {
			return "write RFC 3339, as in " + singleQuoted(string(spelled)+rest)
		}
	}
	return "write RFC 3339 such as '2026-01-31T00:00:00Z', or 'now', or an offset in ms, s, m, h, d or w such as '-30m'"
}
