package suite

import (
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
)

// The other random queries mostly have numbers too large for a formula, and tables too small for a tally.
// These follow a grammar of their own, in which a capital in angle brackets stands for one of its choices.
var formulaGrammar = map[string][]string{
	"<Q>": {
		"SELECT <A>, <A>, <A> FROM m <W>", "SELECT <K>, <A>, <A> FROM m <W> GROUP BY 1", "SELECT <K>, <A>, <A>, <A>, <A> FROM m <W> GROUP BY 1",
		"SELECT <K>, <K>, <A> FROM m <W> GROUP BY 1, 2", "SELECT <K>, <A> FROM m <W> GROUP BY 1", "SELECT time, <I>, <F> FROM m <W> ORDER BY 2 DESC, 1 LIMIT 30",
		"SELECT TIME_BUCKET('3s'), k, <A>, <A> FROM m <W> GROUP BY 1, 2", "SELECT DISTINCT (<I>) % 9, <B> FROM m <W>",
	},
	"<W>": {"", "", "WHERE <C>", "WHERE <C>", "WHERE k > 0 AND <C>", "WHERE small > 7", "TIME > '2023-11-14T22:13:21.234Z' WHERE small != 0"},
	"<K>": {
		"k", "k", "s", "code", "sparse", "TIME_BUCKET('2s')", "(<I>) % 5", "CASE WHEN <C> THEN 1 ELSE 0 END", "<B>",
		"FLOOR(<F> / 100)", "LEAST(ABS(large) / 1000, 6) * 25", "COALESCE(s, '1')", "NULLIF(SUBSTRING(text, 1, 1), '2')", "CAST(text AS INT) % 7", "LENGTH(text)",
	},
	"<B>": {"flag", "(<C>)", "COALESCE(flag, k > 1)", "CASE WHEN <C> THEN flag ELSE k = 0 END"},
	"<A>": {
		"COUNT(*)", "SUM(<I>)", "SUM(<I>)", "COUNT(<I>)", "AVG(<I>)", "MIN(<I>)", "MAX(<I>)", "MIN(<F>)", "MAX(<F>)", "SUM(ABS(<F>))",
		"COUNT(*) FILTER (WHERE <C>)", "SUM(<I>) FILTER (WHERE <C>)", "COUNT(s)", "AVG(y)", "COUNT(DISTINCT small)",
	},
	"<I>": {
		"small", "small", "medium", "medium", "large", "maybe", "maybe", "k", "level", "gone", "CAST(<B> AS INT)", "TRY_CAST(<F> AS INT)",
		"LENGTH(s)", "LENGTH(COALESCE(s, 'none'))", "TRY_CAST(text AS INT)", "TRY_CAST(text || '000000' AS INT)", "CAST(NULLIF(text, 'x') AS INT)", "CAST(s AS INT)",
		"(huge % 1000)", "(huge / 4294967311)", "(huge % 8589934609)", "(huge / 3000 % 7)",
		"(<I> + <I>)", "(<I> - 7)", "(<I> * small)", "(0 - <I>)", "(<I> / 3)", "(<I> % 11)", "(<I> / NULLIF(<I>, 0))", "(<I> % (k + 1))", "ABS(<I>)",
		"LEAST(<I>, <I>)", "GREATEST(<I>, 2)", "COALESCE(<I>, <I>)", "CAST(<F> AS INT)", "CASE WHEN <C> THEN <I> ELSE <I> END",
		"CASE WHEN <C> THEN 1 WHEN <C> THEN <I> END", "CASE WHEN small != 0 THEN <I> / small ELSE 0 END",
	},
	"<F>": {
		"x", "x", "y", "y", "CAST(<I> AS FLOAT)", "(<F> * 0.25)", "(<F> - <F>)", "(<F> / (k + 1))", "FLOOR(<F>)", "CEIL(<F>)", "ROUND(<F>)",
		"TRY_CAST(text || '.25' AS FLOAT)", "COALESCE(<F>, 1.5)", "GREATEST(<F>, x)", "CASE WHEN <C> THEN <F> ELSE <F> END",
	},
	"<C>": {
		"small > 2", "s = '1'", "maybe IS NULL", "<I> < <I>", "<I> >= 3", "<I> = 0", "<I> != k", "<F> > <I>", "<F> <= 2.5", "(<I>) IS NOT NULL",
		"(<C> AND <C>)", "(<C> OR <C>)", "NOT (<C>)", "level + 1 > 2", "(small != 0 AND 60 / small > 9)", "<B>", "k IN (1, 2)", "small < medium",
	},
}

var placeholder = regexp.MustCompile(`<[A-Z]>`)

// expand takes only choices without a placeholder from some depth on.
func expand(r *rand.Rand, text string, depth int) string {
	return placeholder.ReplaceAllStringFunc(text, func(name string) string {
		for {
			if choice := formulaGrammar[name][r.IntN(len(formulaGrammar[name]))]; depth < 4 || !placeholder.MatchString(choice) {
				return expand(r, choice, depth+1)
			}
		}
	})
}

func randomFormulas(seed uint64, queries int) *querycase.Case {
	r := rand.New(rand.NewPCG(seed, 1))
	segmentRows := 9000 + r.IntN(3000)
	sizes := []int64{1 << 10, 1 << 22, 1 << 25, 1 << 31, 1 << 33}
	r.Shuffle(len(sizes), func(i, j int) { sizes[i], sizes[j] = sizes[j], sizes[i] })
	s := shape{
		name: fmt.Sprint("formulas", seed), rows: 2*segmentRows + r.IntN(2000), segmentRows: segmentRows,
		columns: `TAG k INT NOT NULL, TAG s STRING, TAG code INT NOT NULL, TAG sparse INT NOT NULL, FIELD small INT NOT NULL, FIELD medium INT NOT NULL,
			FIELD large INT NOT NULL, FIELD maybe INT, FIELD level INT NOT NULL, FIELD x FLOAT NOT NULL, FIELD y FLOAT, TAG flag BOOL, FIELD gone INT, FIELD huge INT,
			TAG text STRING NOT NULL`,
		row: func(r *rand.Rand, i int) cell.Row {
			segment := i / segmentRows
			var maybe cell.Value = r.Int64N(600) - 200
			if (uint64(segment)+seed)%3 > 0 {
				maybe = orNull(r, maybe)
			}
			return cell.Row{
				r.Int64N(int64(5 + segment)), orNull(r, fmt.Sprint(r.IntN(3))), 200 + 100*r.Int64N(4), r.Int64N(9) << 40, r.Int64N(14) - 4, r.Int64N(60000),
				r.Int64N(sizes[segment]) - r.Int64N(sizes[segment]), maybe, int64(segment), float64(r.IntN(4000)-1000) / 8, orNull(r, float64(r.IntN(90))/4),
				orNull(r, r.IntN(3) == 0), []cell.Value{nil, orNull(r, int64(-1)), r.Int64N(9)}[segment],
				[]cell.Value{orNull(r, int64(r.Uint64())), 1<<60 + r.Int64N(1<<30), math.MinInt64 + r.Int64N(3)}[(uint64(segment)+seed)%3],
				[]string{fmt.Sprint(r.IntN(300<<(4*segment)) - 100), "x"}[r.IntN(20)/19*(segment%2)],
			}
		},
	}
	for range queries {
		s.queries = append(s.queries, strings.TrimSpace(expand(r, "<Q>", 0)))
	}
	return s.build()
}

// TestRandomFormulas takes the flags of TestRandomQueries, and runs a quarter as many.
func TestRandomFormulas(t *testing.T) {
	t.Parallel()
	const perCase = 45
	for seed := *firstSeed; seed < *firstSeed+uint64(max(*queries/4/perCase, 1)); seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			tally := Run(t, Config{}, randomFormulas(seed, perCase))
			assert.Greater(t, tally.WithRows, tally.Bindings*2/3)
		})
	}
}
