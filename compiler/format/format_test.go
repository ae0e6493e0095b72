package format_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/format"
	"github.com/qlc/qlc/compiler/syntax"
)

func ExampleSource() {
	text, _ := format.Source("q.ql", []byte("select host,count(*) as n from calls where code>=500 group by host limit ? offset ?"))
	fmt.Print(string(text))
	// Output:
	// SELECT host, COUNT(*) AS n
	// FROM calls
	// WHERE code >= 500
	// GROUP BY host
	// LIMIT ? OFFSET ?;
}

func TestLayout(t *testing.T) {
	for name, c := range map[string]struct{ text, want string }{
		"empty":        {" \n;", ""},
		"only comment": {"\n-- a  ", "-- a\n"},
		"saved on Windows": {
			"\uFEFFselect a\r\nfrom t -- b\r\n", "SELECT a\nFROM t -- b\n",
		},
		"create": {
			"create measure m in a,b(tag host string not null indexed, -- who\n-- how much\nfield v int)entity(host);;create stream s in g()",
			"CREATE MEASURE m IN a, b (\n  TAG host STRING NOT NULL INDEXED, -- who\n  -- how much\n  FIELD v INT\n) ENTITY (host);\n\nCREATE STREAM s IN g ();\n",
		},
		"comments": {
			"  # licence\n\n\n-- name: A :one\nselect a /* b */ from t; -- c\n-- name: B :many\nselect a from t\n   -- d\nwhere a -- e\n;",
			"# licence\n\n-- name: A :one\nSELECT a /* b */\nFROM t; -- c\n\n-- name: B :many\nSELECT a\nFROM t\n-- d\nWHERE a -- e\n;\n",
		},
		"the author's breaks": {
			"select a,\ncase\nwhen a then 1\nend as b from t where a\nand (\nb\nor c\n)",
			"SELECT a,\n  CASE\n    WHEN a THEN 1\n  END AS b\nFROM t\nWHERE a\n  AND (\n    b\n    OR c\n  );\n",
		},
		"spaces that mean something": {
			"select a from t where a-b>a -b and 2*x*y+1=- - 1 and a*abs(b)<null-rate and true",
			"SELECT a\nFROM t\nWHERE a-b > a - b AND 2 * x*y + 1 = - -1 AND a * ABS(b) < null-rate AND true;\n",
		},
		"names of result columns": {
			"select sum( a+1 ),sum( a+1 ) as count,a :: field,like from measure stream in time",
			"SELECT sum( a+1 ), SUM(a + 1) AS count, a::FIELD, like\nFROM MEASURE stream IN time;\n",
		},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, formatFaithfully(t, c.text)) })
	}
}

func TestMistakesGiveNoText(t *testing.T) {
	text, mistakes := format.Source("q.ql", []byte("SELECT a FROM t; SELECT FROM t"))
	assert.Nil(t, text)
	assert.Len(t, mistakes, 1)

	const head, tail = "SELECT a FROM t WHERE a='", "'"
	text, mistakes = format.Source("q.ql", []byte(head+strings.Repeat("x", syntax.MaxStatementBytes-len(head+tail))+tail))
	assert.Nil(t, text)
	require.Len(t, mistakes, 1)
	assert.Contains(t, mistakes[0].Message, "cannot be formatted")
}

// meaning lists all that a compiler or a reader takes from a text.
func meaning(text string) (facts []string, valid bool) {
	file, tokens, mistakes := syntax.Tokenize("q.ql", []byte(text))
	for _, token := range tokens {
		spelling := strings.TrimSpace(file.Source.Slice(token.Span))
		if token.Class != syntax.Word && token.Class != syntax.Comment {
			spelling = strings.ToUpper(spelling)
		}
		if spelling != ";" {
			facts = append(facts, fmt.Sprint(token.Class, " ", spelling))
		}
	}
	for _, query := range file.Queries {
		facts = append(facts, fmt.Sprint(query.Name != nil, query.Doc, len(query.Declared)))
		for _, item := range query.Items {
			if _, isColumn := item.Expr.(*syntax.Column); item.Alias == nil && !isColumn {
				facts = append(facts, file.Source.Slice(item.Span))
			}
		}
	}
	return facts, mistakes == nil
}

// formatFaithfully checks that formatting keeps the meaning and is idempotent, if text is valid.
func formatFaithfully(t *testing.T, text string) string {
	t.Helper()
	before, valid := meaning(text)
	once, mistakes := format.Source("q.ql", []byte(text))
	require.Equal(t, valid, mistakes == nil, "%q: %v", text, mistakes)
	after, _ := meaning(string(once))
	twice, _ := format.Source("q.ql", once)
	if valid {
		require.Equal(t, before, after, "%q", text)
		require.Equal(t, string(once), string(twice), "%q", text)
	}
	return string(once)
}

func statements(t testing.TB) []string {
	paths, err := filepath.Glob("../../testdata/syntax/*.ql")
	require.NoError(t, err)
	var valid []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		for statement := range strings.SplitAfterSeq(string(data), ";\n") {
			if _, ok := meaning(statement); ok {
				valid = append(valid, statement)
			}
		}
	}
	require.NotEmpty(t, valid)
	return valid
}

func TestAnySpacingAndComments(t *testing.T) {
	gaps := []string{"\n", "\n\n", " ", "/* a */", " -- b\n", "\n# c\n", "\n/* d\n */ "}
	random := rand.New(rand.NewPCG(3, 4))
	for _, statement := range statements(t) {
		file, tokens, _ := syntax.Tokenize("q.ql", []byte(statement))
		for round := range 12 {
			text, end := "", 0
			for _, token := range tokens {
				if text += file.Source.Text[end:token.Start]; random.IntN(24) < round {
					text += gaps[random.IntN(len(gaps))]
				}
				text, end = text+file.Source.Slice(token.Span), token.End
			}
			formatFaithfully(t, text)
		}
	}
}

func FuzzSource(f *testing.F) {
	for _, statement := range statements(f) {
		f.Add(statement)
	}
	f.Fuzz(func(t *testing.T, text string) { formatFaithfully(t, text) })
}
