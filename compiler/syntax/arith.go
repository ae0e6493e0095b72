package syntax

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
)

// maxNameParts bounds the pieces of an unquoted name, to keep the search for names linear.
const maxNameParts = 32

// Resolve reads a with the columns of a schema, and returns a *Column, *Unary or
// *Binary. A name such as a-b is that column if hasColumn says so, and otherwise
// arithmetic. If both readings resolve it returns a Diagnostic and no Expr. If
// neither does, it returns the likelier one, whose unknown columns the caller reports.
// Operands that it did not join, such as a *Paren, may hold an Arith of their own.
func (a *Arith) Resolve(hasColumn func(name string) bool) (Expr, *diag.Diagnostic) {
	var operands []Expr
	var ops []Op
	for start, end := 0, 0; start < len(a.operands); start = end {
		end = a.runEnd(start)
		readings := a.read(start, end, hasColumn)
		if readings[0].cost == 0 && readings[0].ways > 1 {
			return nil, a.ambiguous(start, end, hasColumn)
		}
		for at := start; at < end; at = readings[at-start].next {
			if at > 0 {
				ops = append(ops, a.ops[at-1])
			}
			operands = append(operands, a.join(at, readings[at-start].next))
		}
	}
	return shape(operands, ops), nil
}

// runEnd returns the end of the operands from start on that could be one name.
func (a *Arith) runEnd(start int) int {
	end := start + 1
	if head := unsigned(a.operands[start]); !isWord(head) {
		return end
	}
	for ; end < len(a.operands); end++ {
		left, right := a.operands[end-1], a.operands[end]
		column, _ := unsigned(left).(*Column)
		hyphen := a.ops[end-1] == Subtract || a.ops[end-1] == Multiply
		if !hyphen || left.Range().End+1 != right.Range().Start || column != nil && column.HasRole || !a.isNamePart(right) {
			break
		}
	}
	return end
}

// unsigned returns x without the minus signs before it.
func unsigned(x Expr) Expr {
	for {
		negation, ok := x.(*Unary)
		if !ok {
			return x
		}
		x = negation.X
	}
}

func isWord(x Expr) bool {
	switch x := x.(type) {
	case *Column:
		return x.Quote == 0 && !isNameTail(x)
	case *Bool, *Null:
		return true
	}
	return false
}

// isNameTail reports whether c is only the end of a name, as the 1m of rate-1m is.
func isNameTail(c *Column) bool { return c.Quote == 0 && '0' <= c.Name[0] && c.Name[0] <= '9' }

func (a *Arith) isNamePart(x Expr) bool {
	switch x := x.(type) {
	case *Column:
		return x.Quote == 0
	case *Int, *Float:
		return !strings.ContainsAny(a.source.Slice(x.Range())[:1], "+-.")
	}
	return isWord(x)
}

// reading is the best way to split the operands from some point to the end of their run.
type reading struct {
	// cost is 0 if every name resolves, and ways counts the splits of that cost, up to 2.
	cost, ways int
	// next is the operand after the first name.
	next int
}

func (a *Arith) read(start, end int, hasColumn func(string) bool) []reading {
	readings := make([]reading, end-start+1)
	readings[end-start].ways = 1
	for at := end - 1; at >= start; at-- {
		best, last := &readings[at-start], at+1
		best.cost = math.MaxInt
		if isWord(unsigned(a.operands[at])) {
			last = min(end, at+maxNameParts)
		}
		for next := at + 1; next <= last; next++ {
			rest := readings[next-start]
			switch cost := a.cost(at, next, hasColumn) + rest.cost; {
			case cost < best.cost:
				*best = reading{cost: cost, ways: rest.ways, next: next}
			case cost == best.cost:
				best.ways = 2
			}
		}
	}
	return readings
}

// cost is 0 if operands [start, end) resolve as one. Otherwise it ranks the guess:
// the fewest unknown names win, then the shortest, and hardly any name holds a *.
func (a *Arith) cost(start, end int, hasColumn func(string) bool) int {
	const unknown, unlikely = 1 << 6, 1 << 16
	name := a.name(start, end)
	column, isColumn := unsigned(a.operands[start]).(*Column)
	switch {
	case end-start == 1 && !isColumn:
		return 0
	case end-start == 1 && isNameTail(column):
		return unlikely
	case strings.EqualFold(name, "time") || hasColumn(name):
		return 0
	case slices.Contains(a.ops[start:end-1], Multiply):
		return 2 * unlikely
	}
	return unknown + end - start
}

// name returns operands [start, end) as a column's name.
func (a *Arith) name(start, end int) string {
	span := unsigned(a.operands[start]).Range().To(a.operands[end-1].Range())
	if last, ok := unsigned(a.operands[end-1]).(*Column); ok {
		if end-start == 1 {
			return last.Name
		}
		span.End = last.Start + len(last.Name)
	}
	return a.source.Slice(span)
}

// join returns operands [start, end) as one, under the signs of the first.
func (a *Arith) join(start, end int) Expr {
	head, last := a.operands[start], a.operands[end-1]
	if end-start == 1 {
		return head
	}
	column := &Column{Span: unsigned(head).Range().To(last.Range()), Name: a.name(start, end)}
	if last, ok := last.(*Column); ok {
		column.Role, column.HasRole = last.Role, last.HasRole
	}
	return underSigns(head, column)
}

func underSigns(signed, x Expr) Expr {
	if negation, ok := signed.(*Unary); ok {
		return &Unary{Span: negation.To(x.Range()), Op: Negate, X: underSigns(negation.X, x)}
	}
	return x
}

func (a *Arith) ambiguous(start, end int, hasColumn func(string) bool) *diag.Diagnostic {
	for at := start; at < end; at++ {
		for next := min(end, at+maxNameParts); next > at+1; next-- {
			if name := a.name(at, next); hasColumn(name) {
				spaced := strings.NewReplacer("-", " - ", "*", " * ").Replace(name)
				span := unsigned(a.operands[start]).Range().To(a.operands[end-1].Range())
				d := a.source.Errorf(span, "%s can be read both as the column %s and as arithmetic", diag.Shorten(a.source.Slice(span)), diag.Shorten(name))
				d.Hint = fmt.Sprintf("add spaces (%s) or quotes (%s)", diag.Shorten(spaced), strconv.Quote(diag.Shorten(name)))
				return &d
			}
		}
	}
	return new(a.source.Errorf(a.Span, "this can be read in two ways").WithHint("add spaces or quotes"))
}

// shape builds the tree of operands joined by ops: * / % first, each level from the left.
func shape(operands []Expr, ops []Op) Expr {
	apply := func(op Op, left, right Expr) Expr {
		if left == nil {
			return right
		}
		return &Binary{Span: left.Range().To(right.Range()), Op: op, Left: left, Right: right}
	}
	var total Expr
	pending, term := Add, operands[0]
	for i, op := range ops {
		if op == Add || op == Subtract {
			total, pending, term = apply(pending, total, term), op, operands[i+1]
		} else {
			term = apply(op, term, operands[i+1])
		}
	}
	return apply(pending, total, term)
}
