//go:build unix

package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// fenced returns a page's code blocks in one language.
func fenced(t *testing.T, page, language string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("..", "..", "docs", page))
	require.NoError(t, err)
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```$").FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	require.NotEmpty(t, blocks, page)
	return blocks
}

// asFunction makes a function of a page's statements, which may leave errors
// unchecked and variables unused.
func asFunction(t *testing.T, statements string) string {
	t.Helper()
	source := "func() {\n" + regexp.MustCompile(`(?m)^import .*`).ReplaceAllString(statements, "") + "}"
	positions := token.NewFileSet()
	parsed, err := parser.ParseExprFrom(positions, "", source, 0)
	require.NoError(t, err, source)
	function, ok := parsed.(*ast.FuncLit)
	require.True(t, ok)
	lines := []string{"func() error {"}
	for _, statement := range function.Body.List {
		lines = append(lines, source[positions.Position(statement.Pos()).Offset:positions.Position(statement.End()).Offset], "must(err)")
		if assignment, ok := statement.(*ast.AssignStmt); ok && assignment.Tok == token.DEFINE {
			for _, variable := range assignment.Lhs {
				lines = append(lines, fmt.Sprint("_ = ", variable))
			}
		}
	}
	return strings.Join(append(lines, "return nil }"), "\n")
}

// TestManualCode runs the Go code, queries and commands of the pages that are no
// transcripts. Code that needs a server is only compiled.
func TestManualCode(t *testing.T) {
	t.Parallel()
	dir := hostModule(t)
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/manual")))
	run := func(script, stdin string) string {
		shell := exec.CommandContext(t.Context(), "sh", "-ec", script)
		shell.Dir, shell.Env, shell.Stdin = dir, userEnv(t), strings.NewReader(stdin)
		out, err := shell.CombinedOutput()
		require.NoError(t, err, "%s\n%s", script, out)
		return string(out)
	}

	api := fenced(t, "go-api.md", "go")
	generated := run("mkdir queries; mv queries.ql queries; cat > queries/shown.ql; qlc compile queries; cat queries/shown.ql.go", fenced(t, "go-api.md", "sql")[0])
	for declaration := range strings.SplitSeq(api[0], "\n\n") {
		assert.Contains(t, generated, strings.TrimSpace(declaration))
	}

	run("mkdir logs; tee hits.csv > logs/cpu-1.csv; gzip < hits.csv | tee hits.csv.gz > logs/cpu-1.csv.gz", "time,value\n2026-01-01 10:00,1\n")
	run(fenced(t, "files.md", "sh")[0], "")

	var program strings.Builder
	add := func(form string, blocks []string) {
		for _, block := range blocks {
			fmt.Fprintf(&program, form, asFunction(t, block))
		}
	}
	const executed = "func init() { examples = append(examples, %s) }\n"
	add(executed, api[1:])
	for _, page := range []string{"files.md", "limits.md", "patterns.md", "tables.md"} {
		add(executed, fenced(t, page, "go"))
	}
	for _, page := range []string{"banyandb.md", "workers.md"} {
		add("var _ = %s\n", fenced(t, page, "go"))
	}
	assert.Empty(t, run("cat >> main.go; go run .", program.String()))
}
