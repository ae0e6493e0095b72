package main

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

// report runs the benchmark, which fails if any two answers differ.
func report(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	c, err := parseFlags(append([]string{"-rows", "1024", "-threads", "1", "-time", "0", "-wikipedia", ""}, args...), &out, io.Discard)
	require.NoError(t, err)
	require.NoError(t, run(t.Context(), c))
	return out.String()
}

func TestEnginesAgreeOnEveryQuery(t *testing.T) {
	chart := filepath.Join(t.TempDir(), "chart.svg")
	out := report(t, "-sections", "queries", "-chart", chart)
	svg, err := os.ReadFile(chart)
	require.NoError(t, err)
	for _, q := range suite(dataset{shape: uniform}) {
		assert.Equal(t, 2, strings.Count(out, "| "+q.name+" |"), "rows for %s on uniform and skewed data", q.name)
		assert.Contains(t, string(svg), ">"+q.name+"<")
	}
}

func TestLoopsAndSearchesAgreeWithQlc(t *testing.T) {
	out := report(t, "-sections", "loops,patterns")
	for _, q := range eightShapes() {
		assert.Contains(t, out, "| "+q.about+" |")
	}
	assert.Contains(t, out, "| `ILIKE '%CLAU%'` | 8 |")
}

func TestScalingComparesEachQueryWithItself(t *testing.T) {
	out := report(t, "-sections", "scaling", "-threads", "1,2", "-run", "^(AvgByHost|DeepOffset)$")
	assert.Regexp(t, `\| AvgByHost \|[^|]+( ?\| [\d.,]+){3} \|\n\| DeepOffset \|.*\n\| Geometric mean \|`, out)
}

func TestDifferentAnswersAreNoticed(t *testing.T) {
	type row struct {
		Key  string
		At   time.Time
		N    ql.Null[int64]
		Mean float64
	}
	of := func(rows ...row) (a answer) {
		keepRows(&a, rows)
		return a
	}
	a, b := row{Key: "a", Mean: 1}, row{Key: "b"}
	require.NoError(t, sameAnswer(of(a, b), of(b, row{Key: "a", Mean: 1 + 1e-12}), false))
	require.Error(t, sameAnswer(of(a, b), of(b, a), true))
	require.Error(t, sameAnswer(of(a), of(a, a), false))
	for _, other := range []row{
		{Key: "A", Mean: 1},
		{Key: "a", Mean: 1.00001},
		{Key: "a", Mean: math.Inf(1)},
		{Key: "a", Mean: math.NaN()},
		{Key: "a", Mean: 1, N: ql.Some[int64](0)},
		{Key: "a", Mean: 1, At: firstTime},
	} {
		assert.Error(t, sameAnswer(of(a), of(other), false), "%v", other)
	}
}
