package check

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// expr checks an expression. The result may be untyped or invalid.
func (c *checker) expr(node syntax.Expr) *Expr { return c.exprAt(node, anywhere) }

func (c *checker) exprAt(node syntax.Expr, at place) *Expr {
	switch n := c.interpret(node, at, c.from.has).(type) {
	case nil:
		return invalid
	case *syntax.Int:
		return c.integer(n.Span, n.Value)
	case *syntax.Float:
		return c.literal(n.Span, schema.Float, ql.Value{Float: n.Value})
	case *syntax.Bool:
		return c.boolean(n.Span, n.Value)
	case *syntax.String:
		return c.literal(n.Span, schema.String, ql.Value{Text: n.Value})
	case *syntax.Null:
		return c.untypedNull(n.Span)
	case *syntax.Column:
		return c.column(n, at)
	case *syntax.Param:
		return c.scalarParameter(n)
	case *syntax.Paren:
		return c.expr(n.X)
	case *syntax.Unary:
		if n.Op == syntax.Not {
			return c.not(n.Span, true, c.condition("NOT", n.X))
		}
		return c.arithmetic(n.Span, n.Op, c.expr(n.X))
	case *syntax.Binary:
		if _, compares := comparisons[n.Op]; compares {
			return c.comparison(n)
		}
		return c.arithmetic(n.Span, n.Op, c.expr(n.Left), c.expr(n.Right))
	case *syntax.Chain:
		return c.chain(n)
	case *syntax.IsNull:
		return c.not(n.Span, n.Not, c.isNull(n.Span, n.X, onLeft))
	case *syntax.Between:
		return c.not(n.Span, n.Not, c.between(n))
	case *syntax.In:
		return c.not(n.Span, n.Not, c.in(n))
	case *syntax.Contains:
		return c.not(n.Span, n.Not, c.contains(n))
	case *syntax.Like:
		return c.not(n.Span, n.Not, c.like(n))
	case *syntax.Match:
		return c.match(n)
	case *syntax.Case:
		return c.caseOf(n)
	case *syntax.Cast:
		return c.cast(n)
	case *syntax.Call:
		return c.call(n)
	}
	return c.fail(node.Range(), "name a column", "%s stands only in SELECT * and COUNT(*)", c.text(node.Range()))
}

// condition checks an expression that must be BOOL for the named keyword.
func (c *checker) condition(keyword string, node syntax.Expr) *Expr {
	e := c.settle(c.expr(node), want{schema.Bool, firm})
	if e == invalid || e.Type == schema.Bool {
		return e
	}
	text := c.text(node.Range())
	hint := fmt.Sprintf("compare it, as in %s IS NOT NULL", text)
	if isNumber(e.Type) {
		hint = fmt.Sprintf("compare it, as in %s != 0", text)
	}
	return c.fail(node.Range(), hint, "%s needs a condition, but %s is %s", keyword, text, e.Type)
}

// not negates e if negate is set.
func (c *checker) not(span diag.Span, negate bool, e *Expr) *Expr {
	if !negate {
		return e
	}
	return c.strict(span, Expr{Op: Not, Type: schema.Bool, Args: []*Expr{e}})
}

func (c *checker) chain(n *syntax.Chain) *Expr {
	operands := make([]*Expr, len(n.Operands))
	for i, operand := range n.Operands {
		if n.Op != syntax.Concat {
			operands[i] = c.condition(n.Op.String(), operand)
			continue
		}
		e := c.settle(c.expr(operand), want{schema.String, firm})
		if e != invalid && e.Type != schema.String {
			hint := c.castHint(e, schema.String)
			if e.Type == schema.Bool {
				hint = "to join conditions, write OR"
			}
			e = c.fail(operand.Range(), hint, "|| joins STRINGs, but %s is %s", c.text(operand.Range()), e.Type)
		}
		operands[i] = e
	}
	return c.join(n.Span, chains[n.Op], operands...)
}

var chains = map[syntax.Op]Op{syntax.And: And, syntax.Or: Or, syntax.Concat: Concat}

// join makes one flat And, Or or Concat of one operand or more.
func (c *checker) join(span diag.Span, op Op, operands ...*Expr) *Expr {
	if len(operands) == 1 {
		return operands[0]
	}
	var flat []*Expr
	for _, operand := range operands {
		if operand.Op == op {
			flat = append(flat, operand.Args...)
		} else {
			flat = append(flat, operand)
		}
	}
	return c.strict(span, Expr{Op: op, Type: flat[0].Type, Args: flat})
}

func (c *checker) isNull(span diag.Span, node syntax.Expr, at place) *Expr {
	var x *Expr
	if n, ok := unparen(node).(*syntax.Param); ok {
		// A list may be tested too.
		x = c.read(n.Span, c.parameter(n))
	} else {
		x = c.typed(c.exprAt(node, at))
	}
	if x.Op == Parameter {
		c.params.learn(&c.params.all[x.Index].Nullable, true)
	}
	return c.node(span, Expr{Op: IsNull, Type: schema.Bool, Args: []*Expr{x}})
}

func (c *checker) caseOf(n *syntax.Case) *Expr {
	var operand *Expr
	if n.Operand != nil {
		operand = c.expr(n.Operand)
	}
	var conditions, results []*Expr
	for _, when := range n.Whens {
		if operand == nil {
			conditions = append(conditions, c.condition("WHEN", when.Condition))
		} else {
			value := c.labelled(c.labelOf(n.Operand), when.Condition, anywhere)
			conditions = append(conditions, c.compare(when.Condition.Range(), Equal, operand, value))
		}
		results = append(results, c.expr(when.Result))
	}
	results = append(results, c.expr(cmp.Or[syntax.Expr](n.Else, &syntax.Null{Span: n.Span})))
	return c.unify(n.Span, "CASE", results, func(results []*Expr) *Expr {
		var args []*Expr
		for i, condition := range conditions {
			args = append(args, condition, results[i])
		}
		args = append(args, results[len(conditions)])
		return c.node(n.Span, Expr{Op: Case, Type: results[0].Type, Nullable: slices.ContainsFunc(results, isNullable), Args: args})
	})
}
