package oracle

import (
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// from gathers the union of the queried groups.
func (x *execution) from(tables []Table) {
	from := x.query.From
	var read []Table
	pick := func(group string) {
		for _, t := range tables {
			ofKind := from.Kind == syntax.AnyKind || from.Kind.String() == t.Schema.Kind.String()
			if ofKind && t.Schema.Name == from.Name.Text && (group == "" || group == t.Schema.Group) {
				read = append(read, t)
			}
		}
	}
	for _, group := range from.Groups {
		pick(group.Text)
	}
	if from.Groups == nil {
		pick("")
	}
	if read == nil {
		panic(refuse("no table %s", from.Name.Text))
	}
	x.table, x.columns = read[0].Schema, []schema.Column{schema.TimeColumn()}
	for _, t := range read {
		for _, c := range t.Schema.Columns {
			if x.position(c) < 0 {
				x.columns = append(x.columns, c)
			}
		}
	}
	for _, t := range read {
		places := []int{0}
		for _, c := range t.Schema.Columns {
			places = append(places, x.position(c))
		}
		for _, row := range t.Rows {
			wide := make(cell.Row, len(x.columns))
			for i, v := range row {
				wide[places[i]] = v
			}
			x.rows = append(x.rows, wide)
		}
	}
}

func (x *execution) position(c schema.Column) int {
	return slices.IndexFunc(x.columns, func(d schema.Column) bool { return c.Name == d.Name && c.Role == d.Role })
}

func (x *execution) hasColumn(name string) bool {
	return strings.EqualFold(name, "time") || slices.ContainsFunc(x.columns, func(c schema.Column) bool { return c.Name == name })
}

func (x *execution) column(ref *syntax.Column) *expr {
	if !ref.HasRole && strings.EqualFold(ref.Name, "time") {
		return x.columnAt(0)
	}
	var found []int
	for i, c := range x.columns {
		if c.Name == ref.Name && (!ref.HasRole || c.Role == ref.Role) {
			found = append(found, i)
		}
	}
	if len(found) != 1 {
		panic(refuse("%d columns are named %q", len(found), ref.Name))
	}
	return x.columnAt(found[0])
}

func (x *execution) columnAt(i int) *expr {
	return &expr{typ: x.columns[i].Type, column: &x.columns[i], eval: func(s *scope) cell.Value { return s.row[i] }}
}

// settle gives e the shape that the schema decides: a-b and TRUE may be columns.
func (x *execution) settle(e syntax.Expr) syntax.Expr {
	switch e := e.(type) {
	case *syntax.Arith:
		resolved, mistake := e.Resolve(x.hasColumn)
		if mistake != nil {
			panic(refusal(mistake.Message))
		}
		return resolved
	case *syntax.Bool:
		if x.hasColumn(e.Word) {
			return &syntax.Column{Name: e.Word}
		}
	}
	return e
}

// named binds e in a place where either quote gives a name.
func (x *execution) named(e syntax.Expr) *expr {
	if s, ok := e.(*syntax.String); ok {
		return x.column(&syntax.Column{Name: s.Value})
	}
	return x.bind(e)
}

// subject binds e in a place where single quotes give a name if the schema has it.
func (x *execution) subject(e syntax.Expr) *expr {
	if s, ok := e.(*syntax.String); ok && x.hasColumn(s.Value) {
		return x.column(&syntax.Column{Name: s.Value})
	}
	return x.bind(e)
}

// object binds e in a place where double quotes give a string.
func (x *execution) object(e syntax.Expr) *expr {
	if s, ok := e.(*syntax.String); ok {
		if s.Quote == '"' && x.hasColumn(s.Value) {
			panic(refuse("%q is both a string and a column", s.Value))
		}
		return literal(s.Value)
	}
	return x.bind(e)
}

// bareName returns the name that e is, if it is nothing more.
func (x *execution) bareName(e syntax.Expr) (string, bool) {
	switch e := x.settle(e).(type) {
	case *syntax.Column:
		return e.Name, !e.HasRole
	case *syntax.String:
		return e.Value, true
	}
	return "", false
}

func (x *execution) param(p *syntax.Param) *expr {
	key := ParamKey(p.Name, p.Position)
	v, bound := x.binding[key]
	if !bound {
		panic(refuse("parameter %s is not bound", key))
	}
	e := &expr{typ: cell.TypeOf(v), bound: true, eval: func(*scope) cell.Value { return v }}
	for _, declared := range x.query.Declared {
		if declared.Name.Text == key && v == nil {
			e.typ = declared.Type
		}
	}
	return e
}
