package check

import (
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// nodeKey is what makes two expressions equal.
type nodeKey struct {
	op    Op
	typ   schema.Type
	null  bool
	era   int8
	index int
	int   int64
	float uint64
	text  string
	// parts encodes the operands, or a list's elements.
	parts string
}

// node returns the one expression that equals e, or invalid if an operand is.
func (c *checker) node(span diag.Span, e Expr) *Expr {
	if anyInvalid(e.Args...) {
		return invalid
	}
	v := e.Value
	var parts []byte
	e.CanFail, e.aggregates = e.Fails, e.Op == Aggregate
	for _, arg := range e.Args {
		parts = binary.LittleEndian.AppendUint32(parts, arg.id)
		e.CanFail, e.aggregates = e.CanFail || arg.CanFail, e.aggregates || arg.aggregates
	}
	for _, element := range v.Ints {
		parts = column.AppendIntElement(parts, element)
	}
	for _, element := range v.Floats {
		parts = binary.LittleEndian.AppendUint64(parts, math.Float64bits(element))
	}
	for _, element := range v.Texts {
		parts = column.AppendStringElement(parts, element)
	}
	key := nodeKey{e.Op, e.Type, v.Null, v.Era, e.Index, v.Int, math.Float64bits(v.Float), v.Text, string(parts)}
	if found := c.nodes[key]; found != nil {
		return found
	}
	kept := e
	kept.id, kept.span = uint32(len(c.nodes)), span
	c.nodes[key] = &kept
	return &kept
}

// strict is node for an operator that gives NULL only if an operand is NULL.
func (c *checker) strict(span diag.Span, e Expr) *Expr {
	e.Nullable = slices.ContainsFunc(e.Args, isNullable)
	return c.node(span, e)
}

func isNullable(e *Expr) bool { return e.Nullable }

func (c *checker) literal(span diag.Span, typ schema.Type, value ql.Value) *Expr {
	return c.node(span, Expr{Op: Literal, Type: typ, Nullable: value.Null, Value: value})
}

func (c *checker) null(span diag.Span, typ schema.Type) *Expr {
	return c.literal(span, typ, ql.Value{Null: true})
}

func (c *checker) integer(span diag.Span, v int64) *Expr {
	return c.literal(span, schema.Int, ql.Value{Int: v})
}

func (c *checker) boolean(span diag.Span, v bool) *Expr {
	return c.literal(span, schema.Bool, ql.Value{Int: scalar.Bit(v)})
}

func (e *Expr) isLiteral() bool { return e.Op == Literal && e.Type != 0 }

// isConstant reports whether e is a literal of this type other than NULL.
func (e *Expr) isConstant(typ schema.Type) bool {
	return e.Op == Literal && e.Type == typ && !e.Value.Null
}

// finish completes a query without mistakes: it lists the columns that are read,
// and gives each expression its text and place.
func (c *checker) finish(q *Query) *Query {
	q.Params = c.params.list()
	q.Columns = []schema.Column{schema.TimeColumn()}
	base := filepath.Base(c.file.Name)
	var visit func(exprs ...*Expr)
	visit = func(exprs ...*Expr) {
		for _, e := range exprs {
			if e == nil || e.Pos != "" {
				continue
			}
			line, at := c.file.Position(e.span.Start)
			e.Text, e.Pos = c.show(e), fmt.Sprintf("%s:%d:%d", base, line, at)
			if e.Op == Column && e.Index != timeIndex {
				q.Columns = append(q.Columns, c.from.columns[e.Index].Column)
				e.Index = len(q.Columns) - 1
			}
			visit(e.Args...)
		}
	}
	visit(q.Where, q.Having, q.Limit, q.Offset)
	visit(q.Keys...)
	for _, call := range q.Aggregates {
		visit(call.Arg, call.Filter, call.Fraction, call.Result)
	}
	for _, output := range q.Outputs {
		visit(output.Expr)
	}
	for _, order := range q.Order {
		visit(order.Expr)
	}
	return q
}
