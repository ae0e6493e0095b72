package suite

import (
	"fmt"
	"math/rand/v2"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
)

// floatTotals has one segment whose morsels take runs and blocks in turn. One group has most rows, and
// a total of big that a float would round.
func floatTotals() *querycase.Case {
	const rows, morselRows = 200_000, 65_536
	return shape{
		name: "totals", rows: rows, segmentRows: rows,
		columns: "TAG k INT NOT NULL, TAG pass BOOL NOT NULL, FIELD big INT NOT NULL, FIELD n INT, FIELD x FLOAT NOT NULL, FIELD y FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			pass := r.IntN(10) > 0 != (i/morselRows == 1)
			return cell.Row{
				max(0, r.Int64N(7000)-6300), pass, 1<<36 - 1 - 2*r.Int64N(1<<33), orNull(r, r.Int64N(900)-300), float64(r.IntN(8000)-900) / 8, orNull(r, float64(i%77)/4),
			}
		},
		queries: []string{
			"SELECT k, COUNT(*), SUM(x), SUM(n), COUNT(n), AVG(y), SUM(x * y), COUNT(x), MAX(n) FROM m WHERE pass GROUP BY k",
			"SELECT k, SUM(big), SUM(-big), AVG(x) FROM m GROUP BY k",
			"SELECT k, SUM(big + n), COUNT(*) FILTER (WHERE pass) FROM m GROUP BY k",
			"SELECT k, COUNT(*), SUM(n) FROM m GROUP BY k",
			"SELECT TIME_BUCKET('30s'), pass, SUM(y), SUM(2.5), SUM(x) FILTER (WHERE n > 0), MIN(x) FROM m WHERE k != 5 GROUP BY 1, 2",
			"SELECT FLOOR(x / 50) * 50, ROUND(-y / 9), SUM(x), COUNT(1000 / (n + 301)) FROM m GROUP BY 1, 2",
			"SELECT big % 5, SUM(big / 1000), SUM(x) FROM m WHERE pass GROUP BY 1",
			"SELECT k, SUM(x), COUNT(1 / n) FROM m WHERE pass GROUP BY k",
			"SELECT k, COUNT(DISTINCT n), PERCENTILE(x, 0.3) FROM m GROUP BY k",
		},
	}.build()
}

// regrouped has keys that follow from one column of terms, whose dictionary differs in each segment.
func regrouped() *querycase.Case {
	const segmentRows = 50_000
	return shape{
		name: "regrouped", rows: 3 * segmentRows, segmentRows: segmentRows,
		columns: "TAG few STRING, TAG many STRING NOT NULL, TAG ids INT_ARRAY NOT NULL, FIELD v INT, FIELD x FLOAT NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			few, v := orNull(r, fmt.Sprint(r.IntN(30)+7*(i/segmentRows))), orNull(r, r.Int64N(1000)<<50)
			if i%9001 == 0 {
				few, v = "x", int64(-1)
			}
			return cell.Row{few, fmt.Sprint([]string{"a", "A"}[r.IntN(2)], r.IntN(60_000)), []int64{r.Int64N(4), r.Int64N(9)}, v, r.NormFloat64()}
		},
		queries: []string{
			"SELECT SUBSTRING(few, 1, 1), COUNT(*), AVG(v), MIN(x), MAX(v) FROM m GROUP BY 1",
			"SELECT COALESCE(few, '7') AS k, COUNT(v) FROM m GROUP BY k HAVING COUNT(*) > 2000 ORDER BY k DESC LIMIT 5",
			"SELECT TRY_CAST(few AS INT) * 1000000007 % 13, COUNT(*) FROM m GROUP BY 1",
			"SELECT TRY_CAST(few AS FLOAT) / 4, MAX(x) FROM m WHERE x > 3.5 GROUP BY 1",
			"SELECT CAST(few AS INT), COUNT(*) FROM m WHERE v >= 0 GROUP BY 1",
			"SELECT CAST(few AS INT), COUNT(*) FROM m GROUP BY 1",
			"SELECT SUBSTRING(few, 1, 1), SUM(v) FROM m GROUP BY 1",
			"SELECT DISTINCT LENGTH(few) FROM m",
			"SELECT CASE WHEN ids CONTAINS 3 THEN 'three' END, COUNT(*) FROM m GROUP BY 1",
			"SELECT UPPER(many) AS k, COUNT(*) AS n, MIN(v), MAX(x), AVG(v) FROM m GROUP BY k ORDER BY n DESC, k LIMIT 200",
			"SELECT LOWER(many), MAX(v) FROM m WHERE x > 2.5 GROUP BY 1",
			"SELECT SUBSTRING(many, 2, 2), COUNT(*), MIN(v), MAX(x), AVG(v) FROM m GROUP BY 1",
			"SELECT UPPER(few), COUNT(*) FROM m WHERE x * x < 0 GROUP BY 1",
		},
	}.build()
}
