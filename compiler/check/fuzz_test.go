package check_test

import (
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzCheck looks for a panic, or a query that breaks the contract.
func FuzzCheck(f *testing.F) {
	paths, err := filepath.Glob("testdata/*/*.txt")
	require.NoError(f, err)
	for _, path := range paths {
		for _, c := range readCases(f, path) {
			f.Add(c.text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) { compile(t, text) })
}

// The generator ignores types, so it reaches what a byte fuzzer rarely does: statements
// that parse, and mix NULLs, parameters, aggregates and literals in every position.
var (
	leaves = strings.Fields(`host path code ok labels n ms time NULL NULL @a @a @b ? 0 1 -1 2.5 TRUE '7' 'now' '9999-01-01T00:00:00Z' COUNT(*)`)
	forms  = []string{
		"(_ + _)", "(_ / _)", "(_ % _)", "(- _)", "(_ || _)", "(_ = _)", "(_ < _)", "(_ AND _)", "(_ OR _)", "(NOT _)", "(_ IS NULL)",
		"(_ BETWEEN _ AND _)", "(_ IN ())", "(_ IN (_))", "(_ NOT IN (_, _))", "(_ CONTAINS _)", "(_ CONTAINS (_))", "(labels CONTAINS (_, _))",
		"(host LIKE _)", "(agent MATCH(@a))", "CASE WHEN _ THEN _ END", "CASE _ WHEN _ THEN _ ELSE _ END", "COALESCE(_, _)", "NULLIF(_, _)",
		"CAST(_ AS INT)", "TRY_CAST(_ AS TIMESTAMP)", "CAST(_ AS STRING)", "ABS(_)", "ROUND(_, _)", "SUBSTRING(_, _)", "TIME_BUCKET('1h', _)",
		"SUM(_)", "MIN(_)", "COUNT(_) FILTER (WHERE _)", "PERCENTILE(n, _)",
	}
	statements = []string{
		"SELECT _ AS x FROM calls", "SELECT n FROM calls WHERE _", "SELECT DISTINCT _ AS x FROM calls ORDER BY 1 LIMIT @b",
		"SELECT _ AS x FROM calls GROUP BY 1", "SELECT _ AS x FROM calls GROUP BY host, n, _", "SELECT COUNT(*) FROM calls HAVING _",
		"SELECT host, path, n, AVG(n) FROM calls TIME > ? GROUP BY host, n ORDER BY _ DESC",
		"-- param: a STRING NULL\nSELECT @a IS NULL, _ AS x FROM calls",
	}
	hole = regexp.MustCompile(`\b_\b`)
)

func fill(random *rand.Rand, form string, depth int) string {
	return hole.ReplaceAllStringFunc(form, func(string) string {
		if random.IntN(depth+1) == 0 {
			return leaves[random.IntN(len(leaves))]
		}
		return fill(random, forms[random.IntN(len(forms))], depth-1)
	})
}

func TestRandomStatementsPassOrAreExplained(t *testing.T) {
	const count = 1500
	random := rand.New(rand.NewPCG(1, 2))
	passed := 0
	for range count {
		text := fill(random, statements[random.IntN(len(statements))], 2)
		queries, mistakes := compile(t, text)
		require.NotEqual(t, len(queries) == 1, len(mistakes) > 0, text)
		passed += len(queries)
	}
	require.Greater(t, passed, count/10)
}
