package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

// scope is the union of the columns of the queried groups.
type scope struct {
	tables  []*schema.Table
	columns []scopeColumn
	at      map[columnKey]int
}

// timeIndex is the position of the time among a scope's columns, and a Query's.
const timeIndex = 0

type columnKey struct {
	name string
	role schema.Role
}

type scopeColumn struct {
	schema.Column
	// groups counts the groups that have the column, and first is the first of them.
	groups int
	first  string
	// conflict says how two groups differ on the type, or is empty.
	conflict string
}

func newScope(tables []*schema.Table) *scope {
	s := &scope{tables: tables, at: map[columnKey]int{}, columns: []scopeColumn{{Column: schema.TimeColumn(), groups: len(tables)}}}
	for _, t := range tables {
		for _, column := range t.Columns {
			key := columnKey{column.Name, column.Role}
			if _, known := s.at[key]; !known {
				s.at[key] = len(s.columns)
				s.columns = append(s.columns, scopeColumn{Column: column, first: t.Group})
			}
			merged := &s.columns[s.at[key]]
			merged.groups++
			merged.NotNull = merged.NotNull && column.NotNull
			if merged.Type != column.Type && merged.conflict == "" {
				merged.conflict = fmt.Sprintf("%s in group %s and %s in group %s", merged.Type, merged.first, column.Type, t.Group)
			}
		}
	}
	for i := range s.columns {
		s.columns[i].NotNull = s.columns[i].NotNull && s.columns[i].groups == len(tables)
	}
	return s
}

// declares reports whether a tag or a field has this name.
func (s *scope) declares(name string) bool {
	return s.at[columnKey{name, schema.Tag}] != 0 || s.at[columnKey{name, schema.Field}] != 0
}

// has reports whether name is a column's, the time included.
func (s *scope) has(name string) bool { return s.declares(name) || isTime(name) }

func isTime(name string) bool { return strings.EqualFold(name, "time") }

// resolveFrom returns the scope of a statement, or nil if it has none.
func resolveFrom(r *reporter, statement *syntax.Query, known *catalog.Catalog) *scope {
	from := statement.From
	switch {
	case statement.Show:
		r.fail(statement.Top.Span, "rank the source measure with GROUP BY, ORDER BY and LIMIT",
			"SHOW TOP cannot be compiled: it reads rankings that only a BanyanDB server keeps")
		return nil
	case from.Kind == syntax.Trace || from.Kind == syntax.Property:
		r.fail(from.Span, "qlc queries measures and streams", "FROM %s cannot be compiled", from.Kind)
		return nil
	}
	named := known.Named(from.Name.Text)
	if len(named) == 0 {
		if !known.Incomplete() {
			r.fail(from.Name.Span, unknownTableHint(from.Name.Text, known), "unknown table %q", diag.Shorten(from.Name.Text))
		}
		return nil
	}
	tables := named
	if len(from.Groups) > 0 {
		tables = inGroups(r, from, named, known.Incomplete())
	} else if fitting := slices.DeleteFunc(slices.Clone(named), func(t *schema.Table) bool { return !isKind(t, from.Kind) }); len(fitting) > 0 {
		tables = fitting
	}
	for _, t := range tables {
		switch {
		case !isKind(t, from.Kind):
			r.fail(from.Span, fmt.Sprintf("write FROM %s %s", t.Kind, r.text(from.Name.Span)), "%s is a %s, not a %s", t.FullName(), t.Kind, from.Kind)
			return nil
		case len(from.Groups) == 0 && t != tables[0]:
			r.fail(from.Name.Span, fmt.Sprintf("add IN %s or IN %s", tables[0].Group, t.Group),
				"table %q is in several groups: %s", t.Name, listed(groupsOf(tables)))
			return nil
		case t.Kind != tables[0].Kind:
			r.fail(from.Span, "query them apart", "%s is a %s, but %s is a %s", tables[0].FullName(), tables[0].Kind, t.FullName(), t.Kind)
			return nil
		}
	}
	if tables == nil {
		return nil
	}
	return newScope(tables)
}

func isKind(t *schema.Table, kind syntax.Kind) bool {
	return kind == syntax.AnyKind || (kind == syntax.Stream) == (t.Kind == schema.Stream)
}

// inGroups picks the table of each group that FROM names, or returns nil.
func inGroups(r *reporter, from syntax.From, named []*schema.Table, incomplete bool) []*schema.Table {
	groups := groupsOf(named)
	var tables []*schema.Table
	missing := false
	for _, group := range from.Groups {
		switch at := slices.Index(groups, group.Text); {
		case at < 0:
			missing = true
			if !incomplete && !r.full() {
				r.fail(group.Span, cmp.Or(diag.DidYouMean(group.Text, groups), "it is in "+listed(groups)),
					"group %q has no table %q", diag.Shorten(group.Text), from.Name.Text)
			}
		case slices.Contains(tables, named[at]):
			r.fail(group.Span, "name it once", "group %q is named twice", group.Text)
		default:
			tables = append(tables, named[at])
		}
	}
	if missing {
		return nil
	}
	return tables
}

func groupsOf(tables []*schema.Table) []string {
	groups := make([]string, len(tables))
	for i, t := range tables {
		groups[i] = t.Group
	}
	return groups
}

func unknownTableHint(name string, known *catalog.Catalog) string {
	var names []string
	for _, t := range known.Tables() {
		if t.FullName() == name {
			return fmt.Sprintf("write %s IN %s", t.Name, t.Group)
		}
		if known.Named(t.Name)[0] == t {
			names = append(names, t.Name)
		}
	}
	if names == nil {
		return "declare it with CREATE MEASURE or CREATE STREAM, or name its schema file with --schema"
	}
	return cmp.Or(diag.DidYouMean(name, names), "the schema has "+listed(names))
}

// listed joins the first few names.
func listed(names []string) string {
	const most = 8
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
