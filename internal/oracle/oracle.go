// Package oracle is a slow, obvious row interpreter of BydbQL, against which the
// tests compare generated code. It shares the parser with the product and
// nothing else: names, types, rewrites and evaluation are all its own.
//
// It expects queries that compile, and reports only some that do not.
package oracle

import (
	"fmt"
	"strconv"
	"time"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Table is one group's table and its rows, in any order.
type Table struct {
	Schema *schema.Table
	Rows   []cell.Row
}

// Binding holds the value of each parameter, under its name or, for a ?, its
// position. A list is an array value.
type Binding map[string]cell.Value

// ParamKey returns the key in a Binding of a parameter with this name and position.
func ParamKey(name string, position int) string {
	if position > 0 {
		return strconv.Itoa(position)
	}
	return name
}

// Schemas returns the tables that file creates, one for each group.
func Schemas(file *syntax.File) []*schema.Table {
	var tables []*schema.Table
	for _, create := range file.Creates {
		for _, group := range create.Groups {
			t := &schema.Table{Kind: create.Kind, Group: group.Text, Name: create.Name.Text}
			for _, c := range create.Columns {
				t.Columns = append(t.Columns, schema.Column{Name: c.Name.Text, Role: c.Role, Type: c.Type, NotNull: c.NotNull})
				if c.Indexed {
					rule := schema.Index{Name: c.Name.Text, Tags: []string{c.Name.Text}}
					if c.Analyzer != nil {
						rule.Analyzer = c.Analyzer.Value
					}
					t.Indexes = append(t.Indexes, rule)
				}
			}
			for _, tag := range create.Entity {
				t.Entity = append(t.Entity, tag.Text)
			}
			tables = append(tables, t)
		}
	}
	return tables
}

// Run says what one execution of query, a statement of file, may give.
func Run(file *syntax.File, query *syntax.Query, tables []Table, binding Binding, now time.Time) (outcome *Outcome, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			r, ok := cause.(refusal)
			if !ok {
				panic(cause)
			}
			err = ql.Errorf(ql.InvalidArgument, "oracle: %s", string(r))
		}
	}()
	x := &execution{file: file, query: query, binding: binding, now: now, outcome: &Outcome{}}
	x.from(tables)
	x.run()
	return x.outcome, nil
}

// refusal is the panic with which the oracle gives up on a query that is not valid.
type refusal string

func refuse(format string, args ...any) refusal { return refusal(fmt.Sprintf(format, args...)) }

type execution struct {
	file    *syntax.File
	query   *syntax.Query
	binding Binding
	now     time.Time

	// table is the first group's. columns and rows are the union of all groups.
	table   *schema.Table
	columns []schema.Column
	rows    []cell.Row

	aggregates []*aggregate
	// folding selects the widest reading of "cannot fail": see where.
	folding bool
	// badBinding is set by a parameter that is refused before any row is read.
	badBinding bool
	// signedZero is set once 0 and -0 may have been taken for each other.
	signedZero bool

	outcome *Outcome
}

// failed is the value of an expression that raised an error. The execution must
// fail if the result depends on it, and may fail in any case.
type failed struct{}

func (x *execution) fail(code ql.Code) cell.Value {
	x.outcome.allow(code)
	return failed{}
}

// unspecified gives up on an execution whose result the language leaves open.
func (x *execution) unspecified(why string) cell.Value {
	x.outcome.Unspecified = why
	return nil
}

func isFailed(v cell.Value) bool {
	_, is := v.(failed)
	return is
}
