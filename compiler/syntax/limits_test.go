package syntax_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/syntax"
)

func assertRefused(t *testing.T, text, message string) {
	t.Helper()
	file, mistakes := syntax.Parse("q.ql", []byte(text))
	assert.Empty(t, file.Queries)
	require.Len(t, mistakes, 1)
	assert.Contains(t, mistakes[0].Message, message)
}

func TestNestingLimit(t *testing.T) {
	for _, c := range []struct {
		open, close string
		// free is how many repeats cost no level.
		free int
	}{
		{"(", ")", 0},
		{"(a OR NOT b = -1 + ", ")", 0},
		{"ABS(", ")", 0},
		{"a IN (", ")", 0},
		{"CAST(", " AS INT)", 0},
		{"CASE WHEN a THEN ", " END", 0},
		{"NOT ", "", 1},
		{"- ", "", 1},
		{"a + ", "", 1},
		{"a-", "", 1},
		{"", " IS NULL", 1},
	} {
		t.Run(c.open+c.close, func(t *testing.T) {
			nested := func(n int) string {
				return "SELECT " + strings.Repeat(c.open, n) + "a" + strings.Repeat(c.close, n) + " FROM t"
			}
			parseQuery(t, nested(syntax.MaxNesting+c.free))
			assertRefused(t, nested(syntax.MaxNesting+c.free+1), "deeper than 200")
			assertRefused(t, nested(2000), "deeper than 200")
		})
	}
}

func TestFlatChainsDoNotNest(t *testing.T) {
	for _, op := range []string{" OR ", " AND ", " || "} {
		_, query := parseQuery(t, "SELECT a"+strings.Repeat(op+"a + 1", 999)+" FROM t")
		assert.Len(t, query.Items[0].Expr.(*syntax.Chain).Operands, 1000)
	}
}

func TestListLimit(t *testing.T) {
	list := func(n int) string { return "SELECT a FROM t WHERE a IN (1" + strings.Repeat(",1", n-1) + ")" }
	_, query := parseQuery(t, list(syntax.MaxListItems))
	assert.Equal(t, syntax.MaxListItems, len(query.Where.(*syntax.In).List))
	assertRefused(t, list(syntax.MaxListItems+1), "more than 100,000 items")
}

func TestSizeLimit(t *testing.T) {
	sized := func(n int) string { return "SELECT '" + strings.Repeat("x", n-len("SELECT '' FROM t")) + "' FROM t" }
	parseQuery(t, "-- Comments before a statement are no part of it.\n"+sized(syntax.MaxStatementBytes)+";\n-- Nor those after.")
	assertRefused(t, sized(syntax.MaxStatementBytes+1), "longer than 1 MiB")
	assertRefused(t, sized(2*syntax.MaxStatementBytes), "longer than 1 MiB")
}

func TestMistakesAreCapped(t *testing.T) {
	_, mistakes := syntax.Parse("q.ql", []byte(strings.Repeat("nonsense;", 500)))
	require.Len(t, mistakes, 101)
	assert.Contains(t, mistakes[100].Message, "too many mistakes")
}
