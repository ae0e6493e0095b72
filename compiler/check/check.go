// Package check resolves the names and types of a parsed query, and rewrites it
// to a Query. It finds every mistake that does not depend on data.
package check

import (
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/qlc/qlc/compiler/catalog"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
)

// Files returns the queries of each file that have no mistake, and the mistakes
// of the others. The files share one space of query names.
func Files(files []*syntax.File, tables *catalog.Catalog) ([][]*Query, []diag.Diagnostic) {
	checked := make([][]*Query, len(files))
	var mistakes []diag.Diagnostic
	firstAt := map[string]string{}
	for i, file := range files {
		for _, statement := range file.Queries {
			name, span := queryName(file, statement)
			q, wrong := checkQuery(file.Source, statement, tables)
			switch first, taken := firstAt[name]; {
			case name == "":
				wrong = append(wrong, file.Source.Errorf(span, "this query needs a name, since the file holds several").
					WithHint("write -- name: GoName :many on the line before it"))
			case taken:
				wrong = append(wrong, file.Source.Errorf(span, "two queries are named %s", name).WithHint("the first is at "+first))
			default:
				firstAt[name] = file.Source.Location(span.Start)
			}
			for _, d := range wrong {
				d.Query = name
				mistakes = append(mistakes, d)
			}
			if q != nil && len(wrong) == 0 {
				q.Name = name
				checked[i] = append(checked[i], q)
			}
		}
	}
	return checked, mistakes
}

// queryName returns a query's name, or "" if it needs one, and where to point at it.
func queryName(file *syntax.File, statement *syntax.Query) (string, diag.Span) {
	if statement.Name != nil {
		return statement.Name.Text, statement.Name.Span
	}
	if len(file.Queries) > 1 {
		return "", statement.Span
	}
	base := filepath.Base(file.Source.Name)
	var name strings.Builder
	for word := range strings.FieldsFuncSeq(strings.TrimSuffix(base, filepath.Ext(base)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r)
	}) {
		first, size := utf8.DecodeRuneInString(word)
		name.WriteString(string(unicode.ToUpper(first)) + word[size:])
	}
	if !token.IsExported(name.String()) {
		return "Query" + name.String(), statement.Span
	}
	return name.String(), statement.Span
}

// maxPasses keeps checking linear. A pass can type the parameters that stand next
// to one typed by the pass before, and nobody chains more than a few.
const maxPasses = 8

// checkQuery checks a statement, and again whenever that taught it something about
// a parameter, since an earlier use may depend on a later one. The Query is nil
// if there are mistakes, here or in the declaration of its table.
func checkQuery(file *diag.File, statement *syntax.Query, tables *catalog.Catalog) (*Query, []diag.Diagnostic) {
	source := &reporter{file: file}
	from := resolveFrom(source, statement, tables)
	if from == nil {
		return nil, source.mistakes
	}
	params := newParameters(source, statement)
	for pass := 1; ; pass++ {
		params.learned, params.frozen = false, pass == maxPasses
		c := newChecker(file, statement, from, params)
		q := c.query()
		if pass == 1 {
			params.nameAndDeclare()
		}
		switch {
		case params.learned:
		case !params.guessing && !params.frozen && params.anyUntyped():
			params.guessing = true
		default:
			// After another mistake, a parameter may lack a type only because of it.
			if len(c.mistakes) == 0 && len(source.mistakes) == 0 {
				params.reportUntyped()
			}
			if mistakes := slices.Concat(source.mistakes, c.mistakes); len(mistakes) > 0 {
				return nil, mistakes
			}
			return c.finish(q), nil
		}
	}
}

// checker is the state of one pass over one statement.
type checker struct {
	reporter
	statement *syntax.Query
	from      *scope
	params    *parameters
	// aliases holds the select items that have one.
	aliases map[string]*syntax.Item

	nodes    map[nodeKey]*Expr
	untyped  map[*Expr]*postponed
	calls    []Call
	callAt   map[Call]int
	patterns map[*Expr]bool
	// overBare holds the calls whose argument is spelled as a bare column, by that column.
	overBare map[*Expr]Call
	// uses records the columns that stand outside any aggregate.
	uses []use

	// clause is the part being checked. Aggregates are allowed only if overGroups is set.
	clause     string
	overGroups bool
	// label is the name that a ? takes here.
	label string
}

type use struct {
	column *Expr
	span   diag.Span
}

func newChecker(file *diag.File, statement *syntax.Query, from *scope, params *parameters) *checker {
	c := &checker{
		file: file, statement: statement, from: from, params: params,
		aliases: map[string]*syntax.Item{}, nodes: map[nodeKey]*Expr{}, untyped: map[*Expr]*postponed{},
		callAt: map[Call]int{}, patterns: map[*Expr]bool{}, overBare: map[*Expr]Call{},
	}
	for i, item := range statement.Items {
		if item.Alias != nil {
			c.aliases[item.Alias.Text] = &statement.Items[i]
		}
	}
	return c
}
