package syntax

import (
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/gen"
)

// sum builds a run of arithmetic and ||. Each piece between two || is a tree of its own.
func (b *builder) sum(node gen.ISumContext) Expr {
	defer b.restore(b.depth)
	b.nest(node, longestRun(node)-1)
	if b.overflowed {
		return &Null{spanOf(node)}
	}
	var pieces []Expr
	var signs []*token
	piece := Arith{source: b.source}
	for _, child := range node.GetChildren() {
		switch child := child.(type) {
		case *gen.SignContext:
			signs = append(signs, first(child))
		case *gen.PrimaryContext:
			piece.operands, signs = append(piece.operands, b.signed(signs, child)), nil
		case *gen.OperatorContext:
			if op := operators[first(child).kind]; op != Concat {
				piece.ops = append(piece.ops, op)
				continue
			}
			pieces, piece = append(pieces, b.arithmetic(piece)), Arith{source: b.source}
		}
	}
	return chain(Concat, append(pieces, b.arithmetic(piece)))
}

// longestRun returns the most operators that a sum has between two ||, plus its
// longest run of signs beyond the first.
func longestRun(node gen.ISumContext) int {
	var ops, mostOps, signs, mostSigns int
	for _, child := range node.GetChildren() {
		switch child := child.(type) {
		case *gen.SignContext:
			signs++
		case *gen.OperatorContext:
			if ops, signs = ops+1, 0; first(child).kind == tConcat {
				ops = 0
			}
		}
		mostOps, mostSigns = max(mostOps, ops), max(mostSigns, signs)
	}
	return max(mostOps, 1) + max(mostSigns-1, 0)
}

// arithmetic returns a piece as a tree, unless part of it may be a column's name.
func (b *builder) arithmetic(piece Arith) Expr {
	named := false
	for start, end := 0, 0; start < len(piece.operands); start = end {
		end = piece.runEnd(start)
		named = named || end-start > 1
		if column, ok := unsigned(piece.operands[start]).(*Column); ok && isNameTail(column) {
			b.badNumber(column.Span)
		}
	}
	if !named {
		return shape(piece.operands, piece.ops)
	}
	return &Arith{
		Span:   piece.operands[0].Range().To(piece.operands[len(piece.ops)].Range()),
		source: b.source, operands: piece.operands, ops: piece.ops,
	}
}

func (b *builder) signed(signs []*token, node gen.IPrimaryContext) Expr {
	var x Expr
	if t := first(node); len(signs) > 0 && t.is(tInt, tFloat) {
		x, signs = b.number(signs[len(signs)-1], t), signs[:len(signs)-1]
	} else {
		x = b.primary(node)
	}
	for _, sign := range slices.Backward(signs) {
		x = b.negate(sign, x)
	}
	return x
}

func (b *builder) negate(sign *token, x Expr) Expr {
	if sign.kind == tPlus {
		b.report(sign.Span, "a + sign can only stand before a number", "remove it")
	}
	return &Unary{Span: sign.To(x.Range()), Op: Negate, X: x}
}

func (b *builder) badNumber(span Span) {
	b.report(span, diag.Shorten(b.source.Slice(span))+" is neither a number nor a name",
		`numbers are plain decimals; quote a duration ('5m') or a name that starts with a digit ("5xx")`)
}
