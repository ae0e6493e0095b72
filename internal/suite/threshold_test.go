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
	"github.com/qlc/qlc/internal/querycase"
)

// TestThresholds crosses the sizes at which the engine changes its method. Random cases seldom do.
func TestThresholds(t *testing.T) {
	t.Parallel()
	tally := Run(t, Config{}, sparseKeys(), renumbered(), twoNumberings(), nearTheProofs(), longChains(), longArrays(), longRuns(), tallies(), runExtremes(), fullFields(), records(), memos(), tiedTimes(), runKeys(), pages(),
		floatTotals(), regrouped(), sketched())
	assert.Zero(t, tally.Unspecified)
	assert.Greater(t, tally.WithRows, tally.Bindings*3/4)
}

// shape describes a case with one table, m.
type shape struct {
	name, columns     string
	rows, segmentRows int
	// tiedRows is how many more rows share the time of the first that has it.
	tiedRows int
	// row returns the columns of row i, apart from its time.
	row     func(r *rand.Rand, i int) cell.Row
	queries []string
}

func (s shape) build() *querycase.Case {
	r, start := rand.New(rand.NewPCG(1, uint64(s.rows))), time.Unix(1_700_000_000, 0).UTC()
	segments := make(querycase.Segments, (s.rows-1)/s.segmentRows+1)
	for i := range s.rows {
		row := append(cell.Row{start.Add(time.Duration(i/(s.tiedRows+1)) * time.Millisecond)}, s.row(r, i)...)
		segments[i/s.segmentRows] = append(segments[i/s.segmentRows], row)
	}
	c := &querycase.Case{
		Name: s.name, Schema: "CREATE MEASURE m IN g (" + s.columns + ");\n", Now: start.Add(time.Hour),
		Rows: map[string]querycase.Segments{"g.m": segments},
	}
	for i, text := range s.queries {
		name := fmt.Sprint("Q", i)
		c.Queries = append(c.Queries, querycase.Query{Name: name, Text: fmt.Sprintf("-- name: %s :many\n%s;\n", name, text)})
	}
	return c
}

func orNull(r *rand.Rand, v cell.Value) cell.Value {
	if r.IntN(50) == 0 {
		return nil
	}
	return v
}

// sparseKeys gives each of two threads more distinct values than a cached hash table takes.
func sparseKeys() *querycase.Case {
	return shape{
		name: "sparse", rows: 160_000, segmentRows: 47_000,
		columns: "TAG few INT NOT NULL, TAG late INT, FIELD sparse INT, FIELD full INT NOT NULL, FIELD holed INT, FIELD x FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			// The second thread repeats values of the first.
			v := int64(i % 120_000)
			full := v * -0x61C8864680B583EB
			// This key gains NULLs and a wider range when the sets are already large.
			var late cell.Value = int64(i % 3)
			if i > 150_000 {
				late = orNull(r, int64(i%5)<<40)
			}
			return cell.Row{int64(i % 4), late, orNull(r, v*1_000_003), full, orNull(r, ^full), orNull(r, float64(v-60_000)/2)}
		},
		queries: []string{
			"SELECT COUNT(DISTINCT sparse), COUNT(DISTINCT full), COUNT(DISTINCT holed), COUNT(DISTINCT x) FROM m",
			"SELECT few, COUNT(DISTINCT sparse), COUNT(DISTINCT full), PERCENTILE(x, 0.25) FROM m GROUP BY few",
			"SELECT late, COUNT(DISTINCT sparse), COUNT(DISTINCT x), COUNT(DISTINCT holed) FROM m GROUP BY late",
			"SELECT full % 50, full / 4611686018427387904 * 4611686018427387903, late, COUNT(*) FROM m GROUP BY 1, 2, 3",
			"SELECT full, holed, x, COUNT(*) FROM m GROUP BY 1, 2, 3 HAVING COUNT(*) > 1 AND full % 100 = 0",
			"SELECT full, COUNT(*), SUM(x), MIN(holed), AVG(sparse) FROM m GROUP BY full HAVING full % 300 = 0",
			"SELECT CAST(full % 7 AS STRING), sparse / 2, COUNT(*) FROM m GROUP BY 1, 2 HAVING MIN(full) % 300 = 0",
		},
	}.build()
}

// renumbered has sparse integers that repeat, so that the table gives them ids. In one segment each,
// user is all NULL, has one value, and has a narrow range.
func renumbered() *querycase.Case {
	const segmentRows = 23_000
	return shape{
		name: "renumbered", rows: 6 * segmentRows, segmentRows: segmentRows,
		columns: "TAG user INT, TAG edge INT NOT NULL, TAG host STRING, FIELD code INT NOT NULL, FIELD v INT NOT NULL, FIELD x FLOAT NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			user := orNull(r, (r.Int64N(300)+int64(i/100)-500)*1_000_000_007)
			switch i / segmentRows {
			case 1:
				user = nil
			case 2:
				user = int64(1_000_000_007)
			case 4:
				user = orNull(r, r.Int64N(9)-4)
			}
			edge := []int64{math.MaxInt64, 0, math.MinInt64, -1}[r.IntN(4)]
			return cell.Row{user, edge, orNull(r, fmt.Sprint("h", r.IntN(3))), r.Int64N(40) << 24, r.Int64N(100), float64(r.IntN(60)) / 4}
		},
		queries: []string{
			"SELECT user, COUNT(*), SUM(v), MAX(time), MIN(user), SUM(x) FROM m GROUP BY user",
			"SELECT edge, COUNT(*), SUM(v) FROM m GROUP BY edge HAVING edge != -1",
			"SELECT code, host, edge, AVG(v), MAX(x), SUM(code) FROM m WHERE v > 9 GROUP BY code, host, edge",
			"SELECT user, code, MIN(host), MAX(host) FROM m WHERE v = 7 GROUP BY user, code ORDER BY user DESC, code LIMIT 50",
			"SELECT TIME_BUCKET('20s'), COUNT(DISTINCT user), COUNT(DISTINCT code), PERCENTILE(code, 0.3) FROM m GROUP BY 1",
			"SELECT user, COUNT(DISTINCT user), COUNT(DISTINCT edge) FROM m TIME > '2023-11-14T22:14:40Z' GROUP BY user",
			"SELECT TIME_BUCKET('50ms'), COUNT(*) FROM m WHERE user IN (" + series(14, "%d000000007", ", ") + ", -3) OR code NOT IN (" + series(12, "%d", "1, ") + ", 16777216) GROUP BY 1",
			"SELECT COUNT(*), SUM(v) FROM m WHERE v < 2 AND x IN (" + series(12, "%d.25", ", ") + ") OR edge IN (" + series(12, "%d", "1, ") + ", -1, 9223372036854775807)",
		},
	}.build()
}

// twoNumberings overruns the ids of k in its second segment, so that those of the first and the third differ.
func twoNumberings() *querycase.Case {
	const segmentRows = 90_000
	c := shape{
		name: "numberings", rows: 2*segmentRows + 100, segmentRows: segmentRows, columns: "TAG k INT NOT NULL, TAG flood BOOL NOT NULL",
		row: func(_ *rand.Rand, i int) cell.Row {
			if i/segmentRows == 1 {
				return cell.Row{int64(i) << 30, true}
			}
			return cell.Row{int64(i%7) << 30, false}
		},
		queries: []string{"SELECT k, COUNT(*) FROM m WHERE NOT flood GROUP BY k"},
	}.build()
	c.Rows["g.m"][0] = c.Rows["g.m"][0][:100]
	return c
}

// nearTheProofs alternates blocks of small numbers with blocks on either side of each
// bound under which a loop drops its checks.
func nearTheProofs() *querycase.Case {
	const blockRows = 1024
	bits := []int{20, 31, 32, 34, 35, 51, 52, 53, 61, 62}
	return shape{
		name: "proofs", rows: 3 * len(bits) * blockRows, segmentRows: blockRows,
		columns: "TAG bits INT NOT NULL, TAG k INT NOT NULL, FIELD a INT NOT NULL, FIELD b INT, FIELD x FLOAT NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			block := i / blockRows
			size := [...]int64{9, 1<<bits[block/3] - 1, 1<<bits[block/3] + 1}[block%3]
			near := func() int64 { return (size - r.Int64N(3)) * (1 - 2*r.Int64N(2)) }
			var b cell.Value = near()
			if block%2 == 0 {
				b = orNull(r, b)
			}
			// Totals of a swing far past int64, and come back.
			a := (size - r.Int64N(3)) * int64(1-i%blockRows/(blockRows/2)*2)
			return cell.Row{int64(bits[block/3]), int64(i % 2), a, b, float64(near()) + float64(r.IntN(3))/2}
		},
		queries: []string{
			"SELECT k, SUM(a), MIN(b), COUNT(*) FROM m GROUP BY k",
			"SELECT k, SUM(ABS(a)) FROM m GROUP BY k",
			"SELECT bits, SUM(ABS(a)), SUM(a + b) FROM m WHERE bits < 52 GROUP BY bits",
			"SELECT bits, MIN(a * b), MAX(a * b) FROM m WHERE bits < 32 GROUP BY bits",
			"SELECT MAX(a * b) FROM m WHERE bits <= 32",
			"SELECT MAX(a - b) FROM m",
			"SELECT bits, SUM(a / b), SUM(a % b % 1000), SUM(b / (k + 2) % 1000) FROM m GROUP BY bits",
			"SELECT bits, SUM(CAST(x AS INT) % 1000), COUNT(*) FILTER (WHERE a < x), COUNT(*) FILTER (WHERE b = x) FROM m GROUP BY bits",
			"SELECT FLOOR(x), COUNT(*) FROM m GROUP BY 1",
		},
	}.build()
}

// series joins n copies of format, each with its number.
func series(n int, format, separator string) string {
	parts := make([]string, n)
	for i := range parts {
		parts[i] = fmt.Sprintf(format, i)
	}
	return strings.Join(parts, separator)
}

// longChains needs several loops for one expression. Most divide by zero for rows
// that an earlier loop has settled.
func longChains() *querycase.Case {
	return shape{
		name: "chains", rows: 1500, segmentRows: 1100,
		columns: "TAG s STRING, FIELD v INT, FIELD w INT NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			return cell.Row{orNull(r, fmt.Sprint(r.IntN(45))), orNull(r, r.Int64N(45)), int64(i % 45)}
		},
		queries: []string{
			"SELECT w, SUM(CASE " + series(36, "WHEN v = %[1]d THEN w + %[1]d", " ") + " ELSE 100 / (v - 3) END) FROM m GROUP BY w",
			"SELECT CASE " + series(18, "WHEN v = %[1]d THEN w", " ") + " ELSE 100 / (v - 44) END FROM m",
			"SELECT v, w FROM m WHERE " + series(36, "v + w = %d", " OR ") + " OR 100 / (v + w - 3) > 1",
			"SELECT " + series(36, "v - w != %d", " AND ") + " AND 100 / (v - w - 3) < 0 FROM m",
			"SELECT COALESCE(" + series(35, "CASE WHEN v = %d THEN w END", ", ") + ", 100 / (v - 3), -1) FROM m",
			"SELECT CASE " + series(19, "WHEN s = '%[1]d' THEN s || 'x'", " ") + " ELSE CAST(100 / (CAST(s AS INT) - 3) AS STRING) END, COUNT(*) FROM m GROUP BY 1",
			"SELECT CASE " + series(19, "WHEN v + w = %[1]d THEN 'n%[1]d'", " ") + " END, COUNT(*) FROM m GROUP BY 1 ORDER BY 1 DESC LIMIT 15",
		},
	}.build()
}

// longArrays makes terms that are searched in several pieces, with each wanted element
// at many distances from their borders.
func longArrays() *querycase.Case {
	const wanted = math.MaxInt64 - 5
	return shape{
		name: "arrays", rows: 300, segmentRows: 300,
		columns: "TAG id INT NOT NULL, TAG ns INT_ARRAY, TAG ss STRING_ARRAY",
		row: func(r *rand.Rand, i int) cell.Row {
			// Every element takes a byte or two, and a term's end crosses the border as i grows.
			ns, ss := make([]int64, 16<<10-20+i%24), make([]string, 1+r.IntN(200))
			if i >= 48 {
				ns = ns[:r.IntN(300)]
			}
			for j := range ss {
				ss[j] = "wanted!"[r.IntN(7):]
			}
			ns = append(ns, []int64{wanted, 300, wanted - 1<<56, -7}[r.IntN(4)], int64(i))
			ss[r.IntN(len(ss))] = []string{"wanted", "unwanted", ""}[r.IntN(3)]
			return cell.Row{int64(i), orNull(r, ns), orNull(r, ss)}
		},
		queries: []string{
			fmt.Sprint("SELECT id FROM m WHERE ns CONTAINS ", wanted),
			"SELECT id FROM m WHERE ns CONTAINS (300, 0)",
			"SELECT id FROM m WHERE ns NOT CONTAINS -7",
			"SELECT id FROM m WHERE ss CONTAINS 'wanted'",
			"SELECT id FROM m WHERE ss CONTAINS ('', '!', 'd!', 'wanted!')",
		},
	}.build()
}
