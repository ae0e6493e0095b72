package check_test

import (
	"fmt"
	"strings"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/schema"
)

var opNames = strings.Fields(`literal now param column key aggregate list negate + - * / % || = != < <= > >= and or not
	isnull in contains like ilike matchany matchall case coalesce nullif least greatest cast trycast abs floor ceil round
	lower upper length substring bucket tuple member`)

var funcNames = strings.Fields("count count-distinct sum avg truncated-avg min max percentile")

// printQuery returns a line for each part of q. A ! marks an operator that can
// fail, and a ? a type that can be NULL.
func printQuery(q *check.Query) string {
	var out strings.Builder
	part := func(label string, e *check.Expr, suffix string) {
		if e != nil {
			fmt.Fprintf(&out, "%s %s%s\n", label, printExpr(q, e), suffix)
		}
	}
	for _, p := range q.Params {
		fmt.Fprintf(&out, "param %s %s%s\n", p.Name, when(p.List, "[]"), printType(p.Type, p.Nullable))
	}
	part("where", q.Where, "")
	for _, key := range q.Keys {
		part("key", key, "")
	}
	for _, call := range q.Aggregates {
		out.WriteString("call " + funcNames[call.Func])
		for _, e := range []*check.Expr{call.Arg, call.Fraction, call.Filter} {
			if e != nil {
				out.WriteString(when(e == call.Filter, " filter") + " " + printExpr(q, e))
			}
		}
		out.WriteString("\n")
	}
	part("having", q.Having, "")
	for _, o := range q.Outputs {
		part("out "+when(q.Distinct, "distinct ")+o.Name+" "+printType(o.Expr.Type, o.Expr.Nullable)+" =", o.Expr, "")
	}
	for _, o := range q.Order {
		part("order", o.Expr, when(o.Desc, " desc")+when(o.NullsFirst, " nulls first"))
	}
	part("limit", q.Limit, "")
	part("offset", q.Offset, "")
	return out.String()
}

func when(condition bool, text string) string {
	if condition {
		return text
	}
	return ""
}

func printType(t schema.Type, nullable bool) string { return t.String() + when(nullable, "?") }

func printExpr(q *check.Query, e *check.Expr) string {
	v := e.Value
	words := []string{opNames[e.Op] + when(e.Fails, "!")}
	switch e.Op {
	case check.Literal:
		return printLiteral(e)
	case check.Now:
		return fmt.Sprintf("now%+d", v.Int)
	case check.Parameter:
		return "@" + q.Params[e.Index].Name
	case check.Column:
		return q.Columns[e.Index].Name
	case check.Key, check.Aggregate:
		return fmt.Sprint(words[0], e.Index)
	case check.List:
		return strings.ReplaceAll(fmt.Sprintf("%s%v%v%q", e.Type, v.Ints, v.Floats, v.Texts), "[]", "") + when(v.Null, "+NULL")
	case check.Cast, check.TryCast:
		words = append(words, e.Type.String())
	case check.Member:
		words = append(words, fmt.Sprint(e.Index))
	case check.TimeBucket:
		words = append(words, fmt.Sprint(v.Int))
	}
	if v.Text != "" {
		words = append(words, v.Text)
	}
	for _, arg := range e.Args {
		words = append(words, printExpr(q, arg))
	}
	return "(" + strings.Join(words, " ") + ")"
}

func printLiteral(e *check.Expr) string {
	switch v := e.Value; {
	case v.Null:
		return "NULL:" + e.Type.String()
	case e.Type == schema.Float:
		return fmt.Sprint(v.Float, "f")
	case e.Type == schema.Bool:
		return fmt.Sprint(v.Int == 1)
	case e.Type == schema.Timestamp:
		return fmt.Sprint(v.Int, when(v.Era == 0, "n"), "s")
	case e.Type.IsTerm():
		return fmt.Sprintf("%q", v.Text)
	default:
		return fmt.Sprint(v.Int)
	}
}
