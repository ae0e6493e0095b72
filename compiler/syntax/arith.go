package syntax

import (
	"github.com/qlc/qlc/compiler/diag"
)

// Resolve reads a with the columns of a schema, and returns a *Column, *Unary or
// *Binary. A name such as a-b is that column if hasColumn says so, and otherwise
// arithmetic. If both readings resolve it returns a Diagnostic and no Expr.
// Operands that it did not join, such as a *Paren, may hold an Arith of their own.
func (a *Arith) Resolve(hasColumn func(name string) bool) (Expr, *diag.Diagnostic) {
	_, _, _ = hasColumn, a.operands, a.ops
	d := a.file.Source.Errorf(a.Span, "the parser is not generated yet")
	return nil, &d
}
