package check

import (
	"fmt"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

// invalid stands for an expression with a mistake, or with a parameter that has no
// type yet. An operator over it is invalid too and says nothing, so that one
// mistake gives one message.
var invalid = &Expr{}

func anyInvalid(exprs ...*Expr) bool { return slices.Contains(exprs, invalid) }

// maxMistakes bounds the messages about one query, and the search for their hints.
const maxMistakes = 100

// reporter collects the mistakes of one statement.
type reporter struct {
	file     *diag.File
	mistakes []diag.Diagnostic
	// repeats counts the mistakes that were not said again.
	repeats int
}

func (r *reporter) full() bool { return len(r.mistakes)+r.repeats >= maxMistakes }

// fail reports a mistake, unless it has said the same already, and returns invalid.
func (r *reporter) fail(span diag.Span, hint, format string, args ...any) *Expr {
	if r.full() {
		return invalid
	}
	d := r.file.Errorf(span, format, args...).WithHint(hint)
	if slices.ContainsFunc(r.mistakes, func(said diag.Diagnostic) bool { return said.Message == d.Message }) {
		r.repeats++
	} else {
		r.mistakes = append(r.mistakes, d)
	}
	return invalid
}

// text returns a span as a message quotes it.
func (r *reporter) text(span diag.Span) string { return diag.Shorten(r.file.Slice(span)) }

// show returns an expression as a message quotes it.
func (c *checker) show(e *Expr) string {
	switch {
	case e.Op == Column:
		return diag.Shorten(c.from.columns[e.Index].Name)
	case e.isLiteral() && e.Value.Null:
		return "NULL"
	}
	return c.text(e.span)
}

// describe returns an expression and its type.
func (c *checker) describe(e *Expr) string { return fmt.Sprintf("%s (%s)", c.show(e), e.Type) }

// castHint offers to convert e, if a cast can. Text that was written out is better rewritten.
func (c *checker) castHint(e *Expr, to schema.Type) string {
	if !castable(e.Type, to) || e.isConstant(schema.String) {
		return ""
	}
	return fmt.Sprintf("write CAST(%s AS %s)", c.show(e), to)
}
