package check_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/runtime/schema"
)

var update = flag.Bool("update", false, "rewrite the expectations in testdata")

var declared = sync.OnceValues(func() ([]*schema.Table, []diag.Diagnostic) {
	return compiler.Declared(compiler.Input{SchemaPaths: []string{"testdata"}})
})

// compile checks a file against the test schema, and holds what passes to the contract.
func compile(t testing.TB, text string) ([]*check.Query, []diag.Diagnostic) {
	t.Helper()
	tables, mistakes := declared()
	require.Empty(t, mistakes)
	unit, mistakes := compiler.Check(compiler.Input{Files: []compiler.File{{Name: "dir/q.ql", Text: []byte(text)}}, Tables: tables})
	for _, q := range unit.Files[0].Queries {
		requireContract(t, q)
	}
	return unit.Files[0].Queries, mistakes
}

func mustCompile(t testing.TB, text string) *check.Query {
	t.Helper()
	queries, mistakes := compile(t, text)
	require.Empty(t, mistakes)
	require.Len(t, queries, 1)
	return queries[0]
}

// textCase is a paragraph of a file in testdata: the text of a .ql file, and then,
// indented by a tab, its checked form or its mistakes.
type textCase struct{ text, want string }

func readCases(t testing.TB, path string) []textCase {
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	var cases []textCase
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(content)), "\n\n") {
		text, want, _ := strings.Cut(paragraph, "\n\t")
		cases = append(cases, textCase{text, strings.ReplaceAll(want, "\n\t", "\n")})
	}
	return cases
}

func runCases(t *testing.T, pattern string, result func(t *testing.T, text string) string) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			var paragraphs []string
			for _, c := range readCases(t, path) {
				got := strings.TrimSpace(result(t, c.text))
				paragraphs = append(paragraphs, c.text+"\n\t"+strings.ReplaceAll(got, "\n", "\n\t")+"\n")
				if !*update {
					assert.Equal(t, c.want, got, c.text)
				}
			}
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(strings.Join(paragraphs, "\n")), 0o644))
			}
		})
	}
}

func TestCheckedForms(t *testing.T) {
	runCases(t, "testdata/checked/*.txt", func(t *testing.T, text string) string {
		queries, mistakes := compile(t, text)
		if !assert.Empty(t, diag.List(mistakes).Error(), text) {
			return ""
		}
		return printQuery(queries[0])
	})
}

func TestMistakes(t *testing.T) {
	runCases(t, "testdata/mistakes/*.txt", func(t *testing.T, text string) string {
		_, mistakes := compile(t, text)
		assert.NotEmpty(t, mistakes, text)
		return strings.ReplaceAll(diag.List(mistakes).Error(), "dir/q.ql:", "")
	})
}

func TestQueryCarriesItsHeaderAndPlaces(t *testing.T) {
	q := mustCompile(t, "-- name: Share :one\n-- The share of errors.\nSELECT 'é' AS e, errors /\n n FROM calls ON hot, warm STAGES WITH QUERY_TRACE;")
	assert.Equal(t, "Share", q.Name)
	assert.Equal(t, check.One, q.Returns)
	assert.Equal(t, []string{"The share of errors."}, q.Doc)
	assert.Equal(t, []string{"hot", "warm"}, q.Stages)
	assert.True(t, q.Trace)
	assert.Equal(t, "errors / n", q.Outputs[1].Expr.Text)
	assert.Equal(t, "q.ql:3:18", q.Outputs[1].Expr.Pos)
}

func TestOnlyColumnsThatAreReadAreListed(t *testing.T) {
	q := mustCompile(t, "SELECT host, ms, SUM(n) FROM calls TIME > '-1h' GROUP BY host, n")
	var names []string
	for _, column := range q.Columns {
		names = append(names, column.Name)
	}
	assert.Equal(t, []string{"time", "host", "n"}, names)
}

func TestEqualExpressionsAreOnePointer(t *testing.T) {
	q := mustCompile(t, `SELECT n + 1, ("n") + (1), n + 2, code IN (1, 2), code IN (2, '1', 1) FROM calls`)
	assert.Same(t, q.Outputs[0].Expr, q.Outputs[1].Expr)
	assert.NotSame(t, q.Outputs[0].Expr, q.Outputs[2].Expr)
	assert.Same(t, q.Outputs[3].Expr, q.Outputs[4].Expr)
}

func repeat(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

func TestPatternLimits(t *testing.T) {
	where := func(condition string) string { return "SELECT n FROM calls WHERE " + condition }
	mustCompile(t, where(repeat(16, "host LIKE '%%%d'", " OR ")))
	_, mistakes := compile(t, where(repeat(20, "host LIKE '%%%d'", " OR ")))
	require.Len(t, mistakes, 1)
	assert.Contains(t, mistakes[0].Message, "at most 16")

	mustCompile(t, where("host LIKE '"+strings.Repeat("a", 1024)+"'"))
	_, mistakes = compile(t, where("host LIKE '"+strings.Repeat("a", 1025)+"'"))
	assert.Len(t, mistakes, 1)
}

func TestMistakesAreCapped(t *testing.T) {
	_, mistakes := compile(t, "SELECT "+repeat(300, "missing%d", ", ")+" FROM calls")
	assert.Len(t, mistakes, 100)
	// Repeats count too, since each costs a search for a hint.
	_, mistakes = compile(t, "SELECT "+strings.Repeat("missing, ", 300)+"other FROM calls")
	assert.Len(t, mistakes, 1)
}

func TestLongLists(t *testing.T) {
	q := mustCompile(t, "SELECT n FROM calls WHERE "+repeat(1000, "n = %d", " OR "))
	assert.Len(t, q.Where.Args, 1000)
	q = mustCompile(t, "SELECT n FROM calls WHERE code IN ("+repeat(10_000, "%d", ",")+")")
	assert.Len(t, q.Where.Args[1].Value.Ints, 10_000)
}

// Each of these forms uses its operand twice, so as a tree it would have 2^60 nodes.
func TestNestedRepeatsStayAGraph(t *testing.T) {
	for _, form := range []struct{ open, seed, close string }{
		{"(", "ok", " BETWEEN FALSE AND TRUE)"},
		{"(", "ok", " IN (ok, NOT ok))"},
		{"CASE ", "n", " WHEN 1 THEN 2 WHEN 2 THEN 1 END"},
		{"CASE ", "NULL", " WHEN 1 THEN NULL WHEN 2.5 THEN NULL END"},
	} {
		e := strings.Repeat(form.open, 60) + form.seed + strings.Repeat(form.close, 60)
		q := mustCompile(t, "SELECT "+e+" FROM calls GROUP BY n, ok")
		assert.Len(t, q.Keys, 2)
	}
}
