// Package querycase describes a test of whole queries: tables, rows, queries and
// bindings. The oracle supplies the answers.
package querycase

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/oracle"
	"github.com/qlc/qlc/runtime/schema"
)

// Case is a set of tables and the queries to run on them.
type Case struct {
	Name, Comment string
	// Schema holds the CREATE statements.
	Schema string
	// Rows holds the rows of each table that has any, under "group.name".
	Rows    map[string]Segments
	Queries []Query
	Now     time.Time
}

// Segments holds rows in the order of their arrival. A table is flushed between
// one segment and the next, and not after the last.
type Segments [][]cell.Row

// Query is one statement, with its "-- name:" comment and its semicolon.
type Query struct {
	Name, Text string
	// Bindings is empty for a query without parameters.
	Bindings []oracle.Binding
}

// Runs returns a binding for each execution of q.
func (q Query) Runs() []oracle.Binding {
	if len(q.Bindings) == 0 {
		return []oracle.Binding{nil}
	}
	return q.Bindings
}

// QueryText returns the queries as a .ql file.
func (c *Case) QueryText() string {
	texts := make([]string, len(c.Queries))
	for i, q := range c.Queries {
		texts[i] = q.Text
	}
	return strings.Join(texts, "\n")
}

// Tables returns the tables that the case creates, as the oracle reads them.
func (c *Case) Tables() ([]*schema.Table, error) {
	file, mistakes := syntax.Parse("schema.ql", []byte(c.Schema))
	return oracle.Schemas(file), diag.List(mistakes).Err()
}

// Expect asks the oracle about one execution of q.
func (c *Case) Expect(q Query, binding oracle.Binding) (*oracle.Outcome, error) {
	schemas, err := c.Tables()
	if err != nil {
		return nil, err
	}
	var tables []oracle.Table
	for _, t := range schemas {
		tables = append(tables, oracle.Table{Schema: t, Rows: slices.Concat(c.Rows[t.FullName()]...)})
	}
	file, mistakes := syntax.Parse("queries.ql", []byte(q.Text))
	if len(mistakes) > 0 {
		return nil, diag.List(mistakes)
	}
	outcome, err := oracle.Run(file, file.Queries[0], tables, binding, c.Now)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", q.Name, err)
	}
	return outcome, nil
}
