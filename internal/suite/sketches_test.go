package suite

import (
	"math"
	"math/rand/v2"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
)

// sketched has columns of 8-byte values that are large enough for a sketch. Some values repeat a little, so that
// the ends of a range have rows on them and beside them. Zero fills many codes, but only from the middle of a zone on.
func sketched() *querycase.Case {
	const rows = 100_001
	return shape{
		name: "sketched", rows: rows, segmentRows: rows, columns: "TAG k INT NOT NULL, FIELD full INT, FIELD x FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			full, x := (r.Int64N(20_000)-10_000)<<40+r.Int64N(3), float64(r.IntN(20_000)-10_000)/4
			switch {
			case i%997 == 0:
				full = []int64{math.MinInt64, math.MaxInt64}[r.IntN(2)]
				x = []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1)}[r.IntN(4)]
			case i > 40_000 && i%4 == 0:
				full, x = 0, 0
			}
			return cell.Row{r.Int64N(300), orNull(r, full), orNull(r, x)}
		},
		queries: []string{
			"SELECT COUNT(*), SUM(k) FROM m WHERE x > 100.25",
			"SELECT COUNT(*), SUM(k) FROM m WHERE x <= -100.25 OR full >= 1099511627777000",
			"SELECT COUNT(*), SUM(k) FROM m WHERE x >= 0 AND full <= 0",
			"SELECT COUNT(*), SUM(k) FROM m WHERE x NOT BETWEEN 700 AND 700.5",
			"SELECT COUNT(*), SUM(k) FROM m TIME > '2023-11-14T22:13:20.777Z' WHERE full BETWEEN 109951162777601 AND 8796093022208001",
			"SELECT COUNT(*), SUM(k) FROM m WHERE x IN (-2500, 7.25, 7.5, 2499.75) OR full IN (9223372036854775807, 109951162777601)",
			"SELECT COUNT(*), SUM(k) FROM m WHERE x != 0 AND full > -9223372036854775808",
			"SELECT COUNT(*), SUM(k) FROM m WHERE x > 2500",
			"SELECT COUNT(*) FILTER (WHERE full < -1099511627776000), MIN(x), MAX(full) FROM m WHERE x BETWEEN -900 AND 900 AND k > 0",
			"SELECT k % 3, MIN(x), MAX(x), MIN(full), MAX(full) FROM m WHERE k > 9 GROUP BY 1",
			"SELECT x, full, k FROM m ORDER BY x, full, k LIMIT 60",
		},
	}.build()
}
