package syntax

import (
	"slices"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/gen"
)

var operators = map[int]Op{
	gen.BydbQLLexerEQ: Equal, gen.BydbQLLexerNE: NotEqual, gen.BydbQLLexerLT_GT: NotEqual,
	gen.BydbQLLexerLT: Less, gen.BydbQLLexerLE: LessOrEqual, gen.BydbQLLexerGT: Greater, gen.BydbQLLexerGE: GreaterOrEqual,
	gen.BydbQLLexerCONCAT: Concat, gen.BydbQLLexerPLUS: Add, gen.BydbQLLexerMINUS: Subtract,
	gen.BydbQLLexerSTAR: Multiply, gen.BydbQLLexerSLASH: Divide, gen.BydbQLLexerPERCENT: Remainder,
}

// nest adds the levels of a node to the depth, which the caller restores.
func (b *builder) nest(node antlr.ParserRuleContext, levels int) {
	if b.depth += max(levels, 0); b.depth > MaxNesting && !b.overflowed {
		b.overflowed = true
		b.report(spanOf(node), tooDeep, tooDeepHint)
	}
}

func (b *builder) restore(depth int) { b.depth = depth }

func chain(op Op, operands []Expr) Expr {
	if len(operands) == 1 {
		return operands[0]
	}
	return &Chain{Span: operands[0].Range().To(operands[len(operands)-1].Range()), Op: op, Operands: operands}
}

func (b *builder) exprs(node gen.IExprsContext) []Expr {
	if node == nil {
		return nil
	}
	return each(node.AllExpr(), b.expr)
}

func (b *builder) expr(node gen.IExprContext) Expr {
	return chain(Or, each(node.AllConjunction(), b.conjunction))
}

func (b *builder) conjunction(node gen.IConjunctionContext) Expr {
	return chain(And, each(node.AllPredicate(), b.predicate))
}

func (b *builder) predicate(node gen.IPredicateContext) Expr {
	nots, tests := node.AllNOT(), node.AllTest()
	defer b.restore(b.depth)
	b.nest(node, max(len(nots)-1, 0)+max(len(tests)-1, 0))
	x := b.sum(node.Sum())
	for i, test := range tests {
		if i > 0 && first(test).isComparison() && first(tests[i-1]).isComparison() && !b.overflowed {
			b.report(first(test).Span, "comparisons cannot be chained", "write a < b AND b < c, or b BETWEEN a AND c")
		}
		x = b.test(x, test)
	}
	for _, not := range slices.Backward(nots) {
		x = &Unary{Span: leaf(not).To(x.Range()), Op: Not, X: x}
	}
	return x
}

func (b *builder) test(x Expr, node gen.ITestContext) Expr {
	span, not, sums := x.Range().To(spanOf(node)), node.NOT() != nil, each(node.AllSum(), b.sum)
	switch {
	case first(node).isComparison():
		return &Binary{Span: span, Op: operators[first(node).kind], Left: x, Right: sums[0]}
	case node.IS() != nil:
		return &IsNull{Span: span, X: x, Not: not}
	case node.IN() != nil:
		return &In{Span: span, X: x, Not: not, List: b.list(node.List())}
	case node.BETWEEN() != nil:
		return &Between{Span: span, X: x, Not: not, Low: sums[0], High: sums[1]}
	case node.CONTAINS() != nil:
		return &Contains{Span: span, X: x, Not: not, Values: b.values(node.Values()), Listed: node.Values().List() != nil}
	case node.MATCH() != nil:
		match := &Match{Span: span, X: x, Values: b.values(node.Values()), Listed: node.Values().List() != nil}
		if analyzer := node.STRING(0); analyzer != nil {
			match.Analyzer = b.quoted(leaf(analyzer))
		}
		if operator := node.STRING(1); operator != nil {
			match.Operator = b.quoted(leaf(operator))
		}
		return match
	}
	like := &Like{Span: span, X: x, Not: not, Fold: node.ILIKE() != nil, Pattern: sums[0]}
	if len(sums) > 1 {
		like.Escape = sums[1]
	}
	return like
}

func (b *builder) values(node gen.IValuesContext) []Expr {
	if list := node.List(); list != nil {
		return b.list(list)
	}
	return []Expr{b.signedLiteral(node.Sign(), node.GetStop().(*token))}
}

func (b *builder) list(node gen.IListContext) []Expr {
	defer b.restore(b.depth)
	b.nest(node, 1)
	return b.exprs(node.Exprs())
}

func (b *builder) primary(node gen.IPrimaryContext) Expr {
	t := first(node)
	if node.Role() != nil || t.is(tName, tNameTail) && node.Arguments() == nil {
		return b.column(node)
	}
	if t.isLiteral() {
		return b.literal(t)
	}
	defer b.restore(b.depth)
	b.nest(node, 1)
	switch t.kind {
	case tName:
		return b.call(t, node.Arguments())
	case tOpen:
		return &Paren{Span: spanOf(node), X: b.expr(node.Expr())}
	case tCase:
		return b.caseExpr(node.CaseExpr())
	}
	cast := node.Cast()
	return &Cast{Span: spanOf(node), X: b.expr(cast.Expr()), Type: b.typeNamed(b.word(first(cast.TypeName()))), Try: t.kind == tTryCast}
}

func (b *builder) column(node gen.IPrimaryContext) *Column {
	t := first(node)
	column := &Column{Span: spanOf(node), Name: b.word(t).Text}
	if t.kind == tString {
		quoted := b.quoted(t)
		column.Name, column.Quote = quoted.Value, quoted.Quote
	}
	if role := node.Role(); role != nil {
		column.Role, column.HasRole = roleOf(role.GetStop().(*token)), true
	}
	return column
}

func (b *builder) call(name *token, node gen.IArgumentsContext) *Call {
	call := &Call{Span: name.To(spanOf(node)), Name: b.word(name), Distinct: node.DISTINCT() != nil}
	call.Args = b.exprs(node.Exprs())
	call.Filter = b.where(node.Where())
	if star := node.STAR(); star != nil {
		call.Args = []Expr{&Star{leaf(star).Span}}
	}
	return call
}

func (b *builder) caseExpr(node gen.ICaseExprContext) *Case {
	c := &Case{Span: spanOf(node)}
	for _, child := range node.GetChildren() {
		switch child := child.(type) {
		case *gen.ArmContext:
			c.Whens = append(c.Whens, When{Condition: b.expr(child.Expr(0)), Result: b.expr(child.Expr(1))})
		case *gen.ExprContext:
			if c.Whens == nil {
				c.Operand = b.expr(child)
			} else {
				c.Else = b.expr(child)
			}
		}
	}
	return c
}
