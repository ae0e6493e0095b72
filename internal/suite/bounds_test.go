package suite

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/oracle"
	"github.com/qlc/qlc/internal/querycase"
)

// TestBounds has segments whose minima and maxima allow a shortcut beside those whose do not.
func TestBounds(t *testing.T) {
	t.Parallel()
	tally := Run(t, Config{}, columnPairs(), intFormulas(), floatFormulas(), choices(), demands(), anyIntegers())
	assert.Zero(t, tally.Unspecified)
	assert.Greater(t, tally.WithRows, tally.Bindings*2/3)
}

// columnPairs compares columns of each width in rows that lie close and far apart. The
// minima and maxima of rising and level settle some segments and not others.
func columnPairs() *querycase.Case {
	floats := []float64{math.NaN(), math.Inf(-1), -1.5, math.Copysign(0, -1), 0, 2, math.Inf(1)}
	s := shape{
		name: "pairs", rows: 9000, segmentRows: 2500,
		columns: `TAG small INT NOT NULL, TAG wide INT, TAG rising INT NOT NULL, TAG level INT NOT NULL, TAG seldom INT,
			TAG p BOOL, TAG q BOOL NOT NULL, TAG seen TIMESTAMP, FIELD x FLOAT, FIELD y FLOAT NOT NULL`,
		row: func(r *rand.Rand, i int) cell.Row {
			var seldom cell.Value
			if i > 5000 {
				seldom = orNull(r, r.Int64N(70000)-20000)
			}
			seen := time.Unix(1_700_000_000, 0).UTC().Add(time.Duration(i+r.IntN(3)-1) * time.Millisecond)
			return cell.Row{
				r.Int64N(40), orNull(r, []int64{math.MinInt64, r.Int64N(40), math.MaxInt64}[r.IntN(3)]), int64(i / 1700), int64(2), seldom,
				orNull(r, r.IntN(2) == 0), r.IntN(2) == 0, orNull(r, seen), orNull(r, floats[r.IntN(len(floats))]), floats[r.IntN(len(floats))],
			}
		},
	}
	pairs := []string{"small ? wide", "rising ? level", "level ? level", "seldom ? small", "p ? q", "time ? seen", "x ? y"}
	for _, pair := range pairs {
		var counts, tests []string
		for _, op := range []string{"=", "!=", "<", "<=", ">", ">="} {
			tests = append(tests, strings.Replace(pair, "?", op, 1))
			counts = append(counts, fmt.Sprintf("COUNT(*) FILTER (WHERE %[1]s), SUM(small) FILTER (WHERE NOT (%[1]s))", tests[len(tests)-1]))
		}
		s.queries = append(s.queries,
			"SELECT "+strings.Join(counts, ", ")+" FROM m",
			fmt.Sprintf("SELECT rising, COUNT(*) FROM m WHERE small < 2 AND (%s OR NOT (%s)) GROUP BY rising", tests[0], tests[3]),
			fmt.Sprintf("SELECT SUM(small) FROM m TIME > '2023-11-14T22:13:20.1Z' WHERE %s", tests[5]))
	}
	return s.build()
}

// intFormulas gives grown a size in each segment: on either side of what 32 bits hold or divide, one
// whose totals are not exact as floats, and one whose arithmetic may overflow.
func intFormulas() *querycase.Case {
	const segmentRows = 1500
	sizes := []int64{1<<24 - 1, math.MaxInt32, math.MaxInt32 + 1, 1 << 47, 1 << 61, math.MaxInt64, 1<<24 + 1<<23}
	s := shape{
		name: "ints", rows: len(sizes) * segmentRows, segmentRows: segmentRows,
		columns: "TAG part INT NOT NULL, FIELD a INT NOT NULL, FIELD b INT, FIELD c INT, FIELD grown INT NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			part := i / segmentRows
			var c cell.Value
			if part != 1 {
				c = orNull(r, 1000+r.Int64N(70000))
			}
			grown := []int64{-sizes[part], r.Int64N(sizes[part]), sizes[part]}[r.IntN(3)]
			return cell.Row{int64(part), r.Int64N(21) - 10, orNull(r, r.Int64N(300)-100), c, grown}
		},
	}
	for _, e := range []string{
		"a + 1", "7 - a", "a * b", "(a - b) * 3 + c - 7", "-(b + c) + a * a", "2 * (3 * COALESCE(a, b))", "part * 2", "b * 3000000000",
		"grown - a", "grown * a", "grown + grown - grown", "(grown + grown) * 0", "grown * grown",
		"grown / 3", "grown % 7", "grown / (a + 11)", "b % -9", "ABS(grown)", "GREATEST(a, grown, -3)", "LEAST(a * a, 50)", "c / NULLIF(a, 0)",
	} {
		s.queries = append(s.queries,
			fmt.Sprintf("SELECT AVG(%[1]s), COUNT(%[1]s), MIN(%[1]s), MAX(%[1]s), COUNT(%[1]s > 0) FROM m WHERE part IN (0, 1, 2, 6)", e),
			fmt.Sprintf("SELECT SUM(%[1]s), SUM(CAST(%[1]s AS FLOAT)) FROM m WHERE a > 0 AND part IN (0, 1, 3)", e),
			fmt.Sprintf("SELECT COUNT(%s) FROM m", e),
			fmt.Sprintf("SELECT part, COUNT(*) FROM m WHERE part < 5 AND %s >= 4 GROUP BY part", e))
	}
	for _, op := range []string{"=", "!=", "<", "<=", ">", ">="} {
		s.queries = append(s.queries,
			fmt.Sprintf("SELECT part, COUNT(*) FROM m WHERE part * 2 %s 4 GROUP BY part", op),
			fmt.Sprintf("SELECT SUM(a) FROM m WHERE a * 2 + part %s b - 3", op),
			fmt.Sprintf("SELECT COUNT(*) FROM m WHERE CASE WHEN part %s 2 THEN a > 0 WHEN a > 3 THEN TRUE ELSE FALSE END", op),
			fmt.Sprintf("SELECT SUM(CASE WHEN part + 1 %[1]s 3 THEN a ELSE -a END), SUM(CASE WHEN c %[1]s 0 THEN a * 2 ELSE -a END) FROM m", op))
	}
	return s.build()
}

// floatFormulas gives x and n a size in each segment: small, on either side of what a vector cast takes, and near
// overflow. The last segments add an infinity and a NaN.
func floatFormulas() *querycase.Case {
	const segmentRows = 1300
	sizes := []float64{40, 1 << 49, 1 << 52, 1 << 62, 1e308, math.Inf(1), math.NaN()}
	s := shape{
		name: "floats", rows: len(sizes) * segmentRows, segmentRows: segmentRows,
		columns: "TAG part INT NOT NULL, FIELD x FLOAT, FIELD n INT NOT NULL, FIELD a INT",
		row: func(r *rand.Rand, i int) cell.Row {
			part := i / segmentRows
			x := []float64{sizes[part], -sizes[min(part, 4)] * r.Float64(), float64(r.IntN(41)-20) / 2, r.NormFloat64()}[r.IntN(4)]
			size := int64(sizes[min(part, 3)])
			return cell.Row{int64(part), orNull(r, x), r.Int64N(size) - r.Int64N(size), orNull(r, r.Int64N(300)-100)}
		},
	}
	for _, e := range []string{
		"CAST(x AS INT)", "TRY_CAST(x AS INT)", "CAST(x * 8 AS INT)", "CAST(x / 0.125 + 0.5 AS INT)", "CAST(x + 4e15 AS INT)",
		"FLOOR(x / 3) * 3", "CEIL(0.25 + x)", "ABS(x - 2.5)", "2.5 - x", "3 / x", "4 * x", "x / 0", "x * NULL", "x * CAST(1 / 0 AS FLOAT)", "x + 1e308",
		"CAST(n AS FLOAT)", "n / 1024.0", "(n + a * 3) * 0.1", "CAST(CAST(a * a AS FLOAT) / 2 AS INT)", "CAST(CAST(x AS INT) AS FLOAT)",
		"x * x - a", "x / a", "n / x", "-x", "ROUND(x)", "CAST(n * 0 AS FLOAT)", "GREATEST(n * 0.0, 0.0)",
	} {
		s.queries = append(s.queries,
			fmt.Sprintf("SELECT time, %s FROM m WHERE part = @part", e),
			fmt.Sprintf("SELECT %[1]s AS k, COUNT(*) FROM m WHERE part = 0 AND n > 0 GROUP BY k", e))
	}
	s.queries = append(s.queries, "SELECT SUM(a * 0.5), SUM(FLOOR(a / 4.0)), COUNT(a * 0.5), SUM(CAST(a AS FLOAT)) FROM m")
	c := s.build()
	for i := range c.Queries {
		for part := 0; part < len(sizes) && strings.Contains(c.Queries[i].Text, "@part"); part++ {
			c.Queries[i].Bindings = append(c.Queries[i].Bindings, oracle.Binding{"part": int64(part)})
		}
	}
	return c
}

// choices has zeros that only some rows may divide by, behind each kind of guard.
func choices() *querycase.Case {
	s := shape{
		name: "choices", rows: 6000, segmentRows: 2500,
		columns: "TAG k INT NOT NULL, TAG s STRING, TAG p BOOL, FIELD a INT NOT NULL, FIELD d INT NOT NULL, FIELD b INT, FIELD x FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			return cell.Row{
				int64(i / 2500), orNull(r, fmt.Sprint(r.IntN(4))), orNull(r, r.IntN(2) == 0),
				r.Int64N(2000) - 500, r.Int64N(5), orNull(r, r.Int64N(7)-3), orNull(r, float64(r.IntN(80))/8),
			}
		},
	}
	for _, condition := range []string{
		"d > 0 AND a / d > 100", "d = 0 OR a % d = 1", "NOT (d = 0 OR a / d < 50)", "b != 0 AND a / b > 0", "b > 0 AND a / d > 0", "b = 0 OR a / b > 0",
		"NOT (b + 1 > 0 AND x * 2 < a)", "a + b IS NULL", "NOT (x * 2 IS NULL)", "COALESCE(b, d) <= 1", "s IN ('1', '2') OR a + d > 700", "k + 1 > 2",
		"NOT CASE WHEN d > 2 THEN p ELSE a + 1 > 0 END", "NOT p OR x = d + 1", "a / (d - d) > 0 AND k < 0",
	} {
		s.queries = append(s.queries,
			fmt.Sprintf("SELECT COUNT(*), SUM(a), MIN(d), MAX(a), MAX(x) FROM m WHERE %s", condition),
			fmt.Sprintf("SELECT SUM(CASE WHEN %s THEN a + 1 WHEN d > 3 THEN b END) FROM m", condition),
			fmt.Sprintf("SELECT time FROM m WHERE a > 0 AND (%s) ORDER BY time DESC LIMIT 700", condition))
	}
	for _, e := range []string{
		"CASE WHEN d > 0 THEN a / d ELSE -1 END", "COALESCE(b, a / d)", "COALESCE(b, CAST(x AS INT), 7)", "COALESCE(x, b)", "a / d", "x / NULLIF(d, 0)",
		"CASE WHEN k = 0 THEN 5 WHEN k = 1 THEN NULL ELSE a END", "CASE WHEN p THEN x END", "CAST(p AS INT) + CAST(a > 9 AS INT)", "NULLIF(b, d)",
	} {
		for _, where := range []string{"", "TIME > '2023-11-14T22:13:20.1Z' WHERE d > 0"} {
			s.queries = append(s.queries,
				fmt.Sprintf("SELECT SUM(%[1]s), COUNT(%[1]s), MIN(%[1]s), MAX(%[1]s) FROM m %s", e, where),
				fmt.Sprintf("SELECT %s AS v, COUNT(*) FROM m %s GROUP BY v", e, where))
		}
	}
	return s.build()
}

// demands compares arithmetic on an aggregate with the least and the greatest that its column's bounds allow.
func demands() *querycase.Case {
	s := shape{
		name: "demands", rows: 10, segmentRows: 4, columns: "FIELD up INT NOT NULL, FIELD down INT NOT NULL, FIELD huge INT NOT NULL",
		row: func(*rand.Rand, int) cell.Row { return cell.Row{int64(7), int64(-7), int64(1 << 59)} },
	}
	for _, e := range []struct {
		text  string
		value int
	}{
		{"SUM(up) + 5", 75}, {"SUM(down) - 5", -75}, {"MAX(up) * 3", 21}, {"SUM(down) / 8", -8}, {"SUM(up) % 71", 70}, {"SUM(down) % 71", -70},
		{"SUM(up) % 10", 0}, {"SUM(down) % 10", 0}, {"(SUM(up) - 1) % 10", 9}, {"(SUM(down) + 1) % 10 * 2", -18}, {"SUM(huge) * 2 % 10", 10},
	} {
		for _, test := range []string{"%s >= %d", "%s <= %d", "%[2]d < %[1]s", "%s = %d"} {
			s.queries = append(s.queries, "SELECT COUNT(*) FROM m HAVING "+fmt.Sprintf(test, e.text, e.value))
		}
	}
	return s.build()
}

// anyIntegers has columns of every size, so that only a divisor bounds a result. Totals of near come close to their carry.
func anyIntegers() *querycase.Case {
	edges := []int64{math.MinInt64, math.MinInt64 + 1, -1<<53 - 1, -1, 0, 1, 1<<53 + 1, 1<<62 + 3, math.MaxInt64}
	c := shape{
		name: "any", rows: 2600, segmentRows: 1300, columns: "TAG k INT NOT NULL, FIELD a INT NOT NULL, FIELD b INT, FIELD near INT NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			near := int64(1<<34 - 2)
			if i < 2 {
				near = math.MaxInt64 - 650<<34
			}
			return cell.Row{int64(i % 2), edges[r.IntN(len(edges))], orNull(r, int64(r.Uint64())), near}
		},
		queries: []string{
			"SELECT a % @n, b % @n FROM m", "SELECT b / @n FROM m", "SELECT k, SUM(k * @n) FROM m GROUP BY k", "SELECT k * @n + @n, CAST(k AS STRING) FROM m",
			"SELECT a / 2 + b / 2, a / 3 * 3, a / 4 % -1 FROM m", "SELECT a / 2 - a / -2 FROM m",
			"SELECT k, SUM(a % 17179869184), SUM(b / 4294967296), AVG(a * 1e280) FROM m GROUP BY k", "SELECT k, SUM(near), SUM(near % 17179869183) FROM m GROUP BY k",
		},
	}.build()
	for i := range c.Queries {
		for _, n := range []int64{0, -1, -7000, 1, 4097, 1<<50 - 1, 1<<51 - 1, math.MaxInt64} {
			if strings.Contains(c.Queries[i].Text, "@n") {
				c.Queries[i].Bindings = append(c.Queries[i].Bindings, oracle.Binding{"n": n})
			}
		}
	}
	return c
}
