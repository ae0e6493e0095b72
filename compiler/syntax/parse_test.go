package syntax_test

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/qlc/qlc/compiler/syntax"
)

var update = flag.Bool("update", false, "rewrite the golden files of testdata/syntax")

// cases returns the text of each file in testdata/syntax by its path.
func cases(t testing.TB) map[string]string {
	paths, err := filepath.Glob("../../testdata/syntax/*.ql")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	texts := map[string]string{}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		texts[path] = string(data)
	}
	return texts
}

// outcome prints the statements and mistakes of a file.
func outcome(text string) string {
	file, mistakes := syntax.Parse("q.ql", []byte(text))
	var out strings.Builder
	for _, create := range file.Creates {
		out.WriteString(show(create) + "\n")
	}
	for _, query := range file.Queries {
		out.WriteString(show(query) + "\n")
	}
	for _, mistake := range mistakes {
		out.WriteString(mistake.Render())
	}
	return out.String()
}

func parseQuery(t *testing.T, text string) (*syntax.File, *syntax.Query) {
	t.Helper()
	file, mistakes := syntax.Parse("q.ql", []byte(text))
	require.Empty(t, mistakes)
	require.Len(t, file.Queries, 1)
	return file, file.Queries[0]
}

func TestGolden(t *testing.T) {
	for path, text := range cases(t) {
		golden := strings.TrimSuffix(path, ".ql") + ".golden"
		if *update {
			require.NoError(t, os.WriteFile(golden, []byte(outcome(text)), 0o644))
		}
		want, err := os.ReadFile(golden)
		require.NoError(t, err)
		assert.Equal(t, string(want), outcome(text), path)
	}
}

func TestEveryMistakeSaysWhatToWrite(t *testing.T) {
	all, dir := cases(t), filepath.FromSlash("../../testdata/syntax/")
	for line := range strings.Lines(all[dir+"mistakes.ql"] + all[dir+"dialects.ql"]) {
		file, mistakes := syntax.Parse("q.ql", []byte(line))
		assert.Empty(t, file.Queries, line)
		require.NotEmpty(t, mistakes, line)
		assert.True(t, mistakes[0].Hint != "" || strings.HasPrefix(mistakes[0].Message, "expected "), line)
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	for path, text := range cases(t) {
		want, windows := outcome(text), strings.ReplaceAll(text, "\n", "\r\n")
		assert.Equal(t, want, outcome("\uFEFF"+windows), path)
		assert.Equal(t, want, outcome(strings.ReplaceAll(text, "\n", "\r")), path)
		for _, order := range []unicode.Endianness{unicode.LittleEndian, unicode.BigEndian} {
			wide, err := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(windows)
			require.NoError(t, err)
			assert.Equal(t, want, outcome(wide), path)
		}
	}
	assert.Equal(t, outcome("SELECT a FROM t"), outcome("SELECT\u00A0a\u3000FROM t"))
}

func TestOtherEncodingsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT 'caf\xe9' FROM t":       "q.ql:1:12: the byte 0xE9 is not UTF-8 text; save the file as UTF-8",
		"\uFEFFSELECT 'caf\xe9' FROM t": "q.ql:1:12: the byte 0xE9 is not UTF-8 text; save the file as UTF-8",
		"S\x00E\x00":                    "q.ql:1:2: the byte 0x00 is not UTF-8 text; save the file as UTF-8",
	} {
		_, mistakes := syntax.Parse("q.ql", []byte(text))
		require.Len(t, mistakes, 1)
		assert.EqualError(t, mistakes[0], want)
	}
	parseQuery(t, "SELECT '\uFFFD' FROM t")
}

func TestSpansCountBytes(t *testing.T) {
	file, query := parseQuery(t, "/* é */ SELECT größe + -1 AS 名 FROM t WHERE NOT a IN ('😀', ?) ;")
	text := func(node syntax.Expr) string { return file.Source.Slice(node.Range()) }
	assert.Equal(t, "SELECT größe + -1 AS 名 FROM t WHERE NOT a IN ('😀', ?)", text(query))
	assert.Equal(t, "größe + -1 AS 名", text(query.Items[0]))
	assert.Equal(t, "-1", text(query.Items[0].Expr.(*syntax.Binary).Right))
	assert.Equal(t, "a IN ('😀', ?)", text(query.Where.(*syntax.Unary).X))
	assert.Equal(t, "?", text(query.Params[0]))
}

func TestHyphensFollowTheSchema(t *testing.T) {
	for _, c := range []struct{ expr, columns, want string }{
		{"a-b", "a b", "(<a> - <b>)"},
		{"a-b", "a-b a", "<a-b>"},
		{"a -b", "a-b", "(<a> - <b>)"},
		{"a*b", "a*b", "<a*b>"},
		{"a-b*c", "a b c", "(<a> - (<b> * <c>))"},
		{"a-b*c", "a-b c", "(<a-b> * <c>)"},
		{"x / a-b", "x a b", "((<x> / <a>) - <b>)"},
		{"x / a-b", "x a-b", "(<x> / <a-b>)"},
		{"- -a-b", "a b", "((- (- <a>)) - <b>)"},
		{"- -a-b", "a-b", "(- (- <a-b>))"},
		{"2*rate-1m-1", "rate-1m", "((2 * <rate-1m>) - 1)"},
		{"v-1", "v", "(<v> - 1)"},
		{"v-1", "v-1", "<v-1>"},
		{"x*2.5", "x", "(<x> * Float{Value:2.5})"},
		{"time-x", "x", "(<time> - <x>)"},
		{"a-b::TAG", "a-b", "<a-b::TAG>"},
		{"a-b::TAG", "a b", "(<a> - <b::TAG>)"},
		{"a::TAG-b", "a-b a b", "(<a::TAG> - <b>)"},
		{`a-"b"`, "a-b", `(<a> - ""b")`},
		{"null-rate + is-true", "null-rate is-true", "(<null-rate> + <is-true>)"},
		{"bytes-in-group-a", "bytes-in group-a", "(<bytes-in> - <group-a>)"},
		{"build-7e1234", "build-7e1234", "<build-7e1234>"},
		{"http.a-b.c", "http.a-b.c", "<http.a-b.c>"},
		// Where nothing resolves, the checker gets the likeliest unknown name.
		{"a-typo", "a", "(<a> - <typo>)"},
		{"rate-1n", "rate", "<rate-1n>"},
		{"p-q*r", "", "(<p-q> * <r>)"},
		{"a-b", "a b a-b", `q.ql:1:8: a-b can be read both as the column a-b and as arithmetic; add spaces (a - b) or quotes ("a-b")`},
		{"a-b-c", "a-b c a b-c", `q.ql:1:8: a-b-c can be read both as the column a-b and as arithmetic; add spaces (a - b) or quotes ("a-b")`},
	} {
		_, query := parseQuery(t, "SELECT "+c.expr+" FROM t")
		assert.Equal(t, c.want, show(query.Items[0].Expr, strings.Fields(c.columns)...), "%s with %s", c.expr, c.columns)
	}
}

func TestConcurrentParses(t *testing.T) {
	var group sync.WaitGroup
	for _, text := range cases(t) {
		var got [2]string
		group.Go(func() { got[0] = outcome(text) })
		group.Go(func() { got[1] = outcome(text) })
		t.Cleanup(func() { assert.Equal(t, got[0], got[1]) })
	}
	group.Wait()
}
