package check

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

// place decides whether quoted text is a name or a string.
type place uint8

const (
	// anywhere, double quotes give a name and single quotes a string.
	anywhere place = iota
	// asName is an unaliased select item, a key or an aggregate's argument: both give a name.
	asName
	// onLeft of a predicate, single quotes also give a name if a column has it.
	onLeft
	// onRight of a comparison both give a string, but double quotes may not spell a column.
	onRight
	// asValue is where no column may stand: both give a string.
	asValue
)

// interpret settles what only the schema can: it returns a *syntax.Column for
// whatever is a name in this place, and nil after a mistake.
func (c *checker) interpret(node syntax.Expr, at place, isName func(string) bool) syntax.Expr {
	switch n := node.(type) {
	case *syntax.Arith:
		resolved, mistake := n.Resolve(isName)
		if mistake != nil {
			c.fail(mistake.Span, mistake.Hint, "%s", mistake.Message)
			return nil
		}
		return resolved
	case *syntax.Bool:
		if isName(n.Word) {
			return &syntax.Column{Span: n.Span, Name: n.Word}
		}
	case *syntax.String:
		double := n.Quote == '"'
		switch {
		case at == onRight && double && isName(n.Value):
			c.fail(n.Span, fmt.Sprintf("write %s for the text, or %s for the column", singleQuoted(n.Value), c.unmistakable(n.Value)),
				"%s could be text or the column of that name", c.text(n.Span))
			return nil
		case at == asName, at == anywhere && double, at == onLeft && (double || isName(n.Value)):
			return &syntax.Column{Span: n.Span, Name: n.Value, Quote: n.Quote}
		}
	}
	return node
}

func singleQuoted(text string) string {
	quoted := strconv.Quote(diag.Shorten(text))
	return "'" + strings.NewReplacer(`\"`, `"`, `'`, `''`).Replace(quoted[1:len(quoted)-1]) + "'"
}

// unmistakable spells a column so that it is one in any place.
func (c *checker) unmistakable(name string) string {
	for _, role := range []schema.Role{schema.Tag, schema.Field} {
		if c.from.at[columnKey{name, role}] != 0 {
			return fmt.Sprintf("%q::%s", name, role)
		}
	}
	return "time"
}

// unparen removes the parentheses around an expression.
func unparen(node syntax.Expr) syntax.Expr {
	for {
		paren, ok := node.(*syntax.Paren)
		if !ok {
			return node
		}
		node = paren.X
	}
}

// column resolves a name.
func (c *checker) column(n *syntax.Column, at place) *Expr {
	tag, field := c.from.at[columnKey{n.Name, schema.Tag}], c.from.at[columnKey{n.Name, schema.Field}]
	switch {
	case n.HasRole:
		if index := c.from.at[columnKey{n.Name, n.Role}]; index != 0 {
			return c.columnAt(n.Span, index)
		}
		if c.from.has(n.Name) {
			return c.fail(n.Span, "write "+c.unmistakable(n.Name), "%q is not a %s", n.Name, strings.ToLower(n.Role.String()))
		}
	case isTime(n.Name) && (n.Quote == 0 || tag+field == 0):
		return c.columnAt(n.Span, timeIndex)
	case tag != 0 && field != 0:
		return c.fail(n.Span, fmt.Sprintf("write %[1]s::TAG or %[1]s::FIELD", c.text(n.Span)), "%q is both a tag and a field", n.Name)
	case tag+field != 0:
		return c.columnAt(n.Span, tag+field)
	}
	return c.unknownColumn(n, at)
}

// columnAt reads a column of the scope.
func (c *checker) columnAt(span diag.Span, index int) *Expr {
	column := c.from.columns[index]
	if column.conflict != "" {
		return c.fail(span, "leave the column out, or query the groups apart", "column %q is %s", column.Name, column.conflict)
	}
	e := c.node(span, Expr{Op: Column, Type: column.Type, Nullable: !column.NotNull, Index: index})
	if c.overGroups {
		c.uses = append(c.uses, use{e, span})
	}
	return e
}

// hasRole reports whether e is a bare column of this role.
func (c *checker) hasRole(e *Expr, role schema.Role) bool {
	return e.Op == Column && c.from.columns[e.Index].Role == role
}

func (c *checker) unknownColumn(n *syntax.Column, at place) *Expr {
	if c.full() {
		return invalid
	}
	if item := c.aliases[n.Name]; item != nil && !n.HasRole && !within(n.Span, item.Span) {
		where := "in " + c.clause
		if c.clause == "ORDER BY" || c.clause == "GROUP BY" {
			where = "inside an expression of " + c.clause
		}
		return c.fail(n.Span, "write "+c.text(item.Expr.Range()), "the alias %q cannot be used %s", n.Name, where)
	}
	return c.fail(n.Span, c.unknownColumnHint(n, at), "unknown column %q in %s", diag.Shorten(n.Name), c.from.tables[0].Name)
}

func within(inner, outer diag.Span) bool { return outer.Start <= inner.Start && inner.End <= outer.End }

func (c *checker) unknownColumnHint(n *syntax.Column, at place) string {
	var names []string
	for _, column := range c.from.columns {
		names = append(names, column.Name)
	}
	candidates := names
	if c.clause == "ORDER BY" || c.clause == "GROUP BY" {
		for _, item := range c.statement.Items {
			if item.Alias != nil && item.Alias.Text != n.Name {
				candidates = append(candidates, item.Alias.Text)
			}
		}
	}
	bare, qualified := strings.CutPrefix(n.Name, c.from.tables[0].Name+".")
	switch nearest := diag.DidYouMean(n.Name, candidates); {
	case qualified && c.from.has(bare):
		return "leave out the table's name: write " + bare
	case nearest != "":
		return nearest
	case n.Quote == '"' && !n.HasRole:
		return "double quotes give a name here; for text, write " + singleQuoted(n.Name)
	case n.Quote == '\'' && !n.HasRole && c.clause == "SELECT":
		return "quoted text alone is a name here; to select the text, give it an alias with AS"
	case columnAdvice[strings.ToLower(n.Name)] != "":
		return columnAdvice[strings.ToLower(n.Name)]
	case (at == onRight || at == asValue) && !n.HasRole:
		return "text needs quotes: write " + singleQuoted(n.Name)
	}
	return "the columns are " + listed(names)
}
