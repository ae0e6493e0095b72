package catalog

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/runtime/schema"
)

var analyzers = []string{"keyword", "simple", "standard", "url"}

// CheckAnalyzer returns a Diagnostic unless name is an analyzer's.
func CheckAnalyzer(file *diag.File, name *syntax.String) []diag.Diagnostic {
	if slices.Contains(analyzers, name.Value) {
		return nil
	}
	return []diag.Diagnostic{
		file.Errorf(name.Span, "unknown analyzer %q", diag.Shorten(name.Value)).WithHint("write 'keyword', 'simple', 'standard' or 'url'"),
	}
}

// startsCreate finds CREATE statements in text that did not parse.
var startsCreate = regexp.MustCompile(`(?im)(^|;)\s*create\s`)

// Parse parses a .ql file and adds the tables that it creates.
func (c *Catalog) Parse(name string, text []byte) (*syntax.File, []diag.Diagnostic) {
	file, mistakes := syntax.Parse(name, text)
	// A file that may hold a statement past the limit is not searched, so that refusing it is quick.
	if len(mistakes) > 0 && (len(text) > syntax.MaxStatementBytes || len(startsCreate.FindAllStringIndex(file.Source.Text, -1)) > len(file.Creates)) {
		c.incomplete = true
	}
	for _, create := range file.Creates {
		d := declaration{file: file.Source, table: schema.Table{Kind: create.Kind, Name: create.Name.Text}}
		d.columns(create.Columns)
		d.entity(create.Entity)
		for _, group := range create.Groups {
			t := d.table
			t.Group = group.Text
			if earlier, taken := c.add(&t, file.Source.Location(create.Name.Start)); taken {
				d.report(create.Name.Span, "the first is at "+earlier.origin, "table %s is declared twice", t.FullName())
			}
		}
		mistakes = append(mistakes, d.mistakes...)
	}
	return file, mistakes
}

// declaration turns one CREATE statement into a table without a group. It leaves
// out only what is mistaken, so that queries can still be checked.
type declaration struct {
	file     *diag.File
	table    schema.Table
	declared map[schema.Column]bool
	mistakes []diag.Diagnostic
}

func (d *declaration) report(span diag.Span, hint, format string, args ...any) {
	d.mistakes = append(d.mistakes, d.file.Errorf(span, format, args...).WithHint(hint))
}

func (d *declaration) columns(defs []syntax.ColumnDef) {
	d.declared = map[schema.Column]bool{}
	for _, def := range defs {
		name, noun := def.Name.Text, strings.ToLower(def.Role.String())
		identity := schema.Column{Name: name, Role: def.Role}
		switch {
		case strings.EqualFold(d.file.Slice(def.Name.Span), "time"):
			d.report(def.Name.Span, fmt.Sprintf("leave it out, or write %q for a %s of that name", name, noun), "every table has a time already")
		case d.declared[identity]:
			d.report(def.Name.Span, "", "%s %q is declared twice", noun, name)
		default:
			d.declared[identity] = true
			d.table.Columns = append(d.table.Columns, schema.Column{Name: name, Role: def.Role, Type: def.Type, NotNull: def.NotNull})
			if def.Indexed {
				d.index(def)
			}
		}
	}
}

func (d *declaration) index(def syntax.ColumnDef) {
	if def.Role != schema.Tag {
		d.report(def.Span, "declare it as a TAG, or leave out INDEXED", "field %q cannot have an index", def.Name.Text)
		return
	}
	rule := schema.Index{Name: def.Name.Text, Tags: []string{def.Name.Text}}
	if def.Analyzer != nil {
		rule.Analyzer = def.Analyzer.Value
		if holdsText(def.Type) {
			d.mistakes = append(d.mistakes, CheckAnalyzer(d.file, def.Analyzer)...)
		} else {
			d.report(def.Analyzer.Span, "leave out ANALYZER", "an analyzer splits text, and %q is %s", def.Name.Text, def.Type)
		}
	}
	d.table.Indexes = append(d.table.Indexes, rule)
}

func holdsText(t schema.Type) bool { return t == schema.String || t == schema.StringArray }

func (d *declaration) entity(names []syntax.Name) {
	var tags []string
	for _, column := range d.table.Columns {
		if column.Role == schema.Tag {
			tags = append(tags, column.Name)
		}
	}
	seen := map[string]bool{}
	for _, name := range names {
		switch {
		case !d.declared[schema.Column{Name: name.Text, Role: schema.Tag}]:
			d.report(name.Span, diag.DidYouMean(name.Text, tags), "ENTITY takes tags, and %s has no tag %q", d.table.Name, name.Text)
			// The names after it would cost a search each.
			tags = nil
		case seen[name.Text]:
			d.report(name.Span, "", "ENTITY names %q twice", name.Text)
		default:
			seen[name.Text] = true
			d.table.Entity = append(d.table.Entity, name.Text)
		}
	}
}
