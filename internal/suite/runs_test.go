package suite

import (
	"fmt"
	"math"
	"math/rand/v2"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
)

// longRuns has a segment of several zones, whose columns are read at each stored width.
func longRuns() *querycase.Case {
	return shape{
		name: "runs", rows: 150_000, segmentRows: 140_000,
		columns: "TAG host STRING NOT NULL, TAG pct INT NOT NULL, FIELD short INT NOT NULL, FIELD medium INT, FIELD full INT NOT NULL, " +
			"FIELD rising INT, FIELD x FLOAT, FIELD early FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			// One zone of early has no value, and another has a NaN.
			var early cell.Value
			if i < 65_536 || i > 131_072 {
				early = float64(r.IntN(1000)) / 4
			}
			if i == 135_000 {
				early = math.NaN()
			}
			return cell.Row{
				fmt.Sprint("h", min(r.IntN(12), r.IntN(12))), r.Int64N(100), r.Int64N(60_000) - 40_000, orNull(r, r.Int64N(1<<31)-1<<40),
				int64(r.Uint64()) >> 3, orNull(r, int64(i/7)), orNull(r, float64(r.IntN(8000)-4000)/8), early,
			}
		},
		queries: []string{
			"SELECT COUNT(medium), SUM(pct), SUM(short), SUM(medium), AVG(full), SUM(x), SUM(early), MIN(full), MAX(rising), MIN(early), MAX(early) " +
				"FROM m WHERE pct >= 10 AND pct < 60",
			"SELECT COUNT(*), MIN(x), MAX(early), MIN(medium), MAX(time) FROM m",
			"SELECT COUNT(*), SUM(short) FROM m WHERE pct = 7 AND x > -100 AND medium IS NOT NULL AND full NOT BETWEEN 0 AND 1000000000000000000 AND rising != 9362",
			"SELECT COUNT(*), MIN(pct) FROM m WHERE rising < 9362 OR rising >= 18725 AND early <= 200",
			"SELECT TIME_BUCKET('1s') AS t, COUNT(*), AVG(x), SUM(medium), MIN(short), MAX(early) FROM m WHERE pct > 3 AND rising NOT BETWEEN 3000 AND 3500 GROUP BY t",
			"SELECT host, TIME_BUCKET('5s') AS t, COUNT(*), SUM(short) FROM m GROUP BY host, t",
			"SELECT host, SUM(x), MAX(x), MIN(medium), SUM(pct * short), PERCENTILE(short, 0.3), COUNT(DISTINCT pct) FROM m GROUP BY host",
			"SELECT PERCENTILE(full, 0.5), PERCENTILE(full, 1), PERCENTILE(pct, 0.99), PERCENTILE(x, 0) FROM m",
			"SELECT pct, COUNT(DISTINCT host) FROM m WHERE short < -39000 GROUP BY pct",
			"SELECT COUNT(*) FROM m WHERE short < -39900 AND host NOT IN ('h1', 'h3', 'h5', 'h7') AND pct IN (" + series(12, "%d", "1, ") + ") OR pct = 7 AND rising NOT IN (" + series(12, "%d", "01, ") + ")",
			"SELECT TIME_BUCKET('20s') AS t, COUNT(*) FILTER (WHERE pct < 30 OR NOT x > 5), SUM(CASE WHEN host != 'h1' THEN -3 ELSE 0 END), " +
				"AVG(CASE WHEN medium IS NULL THEN short ELSE 0 END), MAX(x) FILTER (WHERE pct = 7 AND short > 0) FROM m WHERE pct != 50 GROUP BY t",
			"SELECT MIN(short) FILTER (WHERE pct IN (1, 99)), SUM(x) FILTER (WHERE early < 9), COUNT(medium) FILTER (WHERE pct > 100) FROM m",
			"SELECT host || CAST(pct / 10 AS STRING), SUM(medium + short), COUNT(early) FROM m WHERE pct > 20 AND short + pct != 0 GROUP BY 1",
			"SELECT SUM(short + pct), SUM(full / 8), MIN(x), AVG(medium), COUNT(*) FILTER (WHERE pct < 9), COUNT(DISTINCT host) FROM m WHERE pct > 20",
			"SELECT host, medium, pct FROM m ORDER BY host DESC, medium NULLS FIRST, pct LIMIT 70",
			"SELECT early, host, short FROM m ORDER BY early DESC NULLS FIRST, host DESC LIMIT 9 OFFSET 3",
			"SELECT pct, x FROM m ORDER BY pct, x DESC LIMIT 40",
			"SELECT host, pct FROM m ORDER BY pct DESC, host LIMIT 3 OFFSET 400",
			"SELECT rising, x FROM m ORDER BY rising DESC, x LIMIT 7",
			"SELECT time, host FROM m WHERE pct < 2 ORDER BY time DESC LIMIT 5 OFFSET 2",
		},
	}.build()
}

// tallies gives each segment wider values or keys than the one before, or NULLs, so
// that counts and totals which share a word must be settled part of the way.
func tallies() *querycase.Case {
	const segmentRows = 9000
	sizes := []int64{100, 1 << 15, 1 << 31, 1 << 35, 1, 1 << 43}
	return shape{
		name: "tallies", rows: segmentRows * len(sizes), segmentRows: segmentRows,
		columns: "TAG k INT NOT NULL, TAG s STRING NOT NULL, TAG sparse INT NOT NULL, FIELD down INT NOT NULL, FIELD up INT",
		row: func(r *rand.Rand, i int) cell.Row {
			segment := i / segmentRows
			size := sizes[segment]
			var up cell.Value = size - r.Int64N(min(size, 300))
			if segment == 2 {
				up = orNull(r, up)
			}
			// Most rows have the key 0 and nearly the greatest size, so a word is as full as it can be.
			k := max(0, r.Int64N(4000)-3900+50*int64(segment))
			return cell.Row{k, fmt.Sprint(k % int64(7+segment)), k << 40, r.Int64N(2)*r.Int64N(size) - size, up}
		},
		queries: []string{
			"SELECT k, COUNT(*), SUM(down) FROM m GROUP BY k",
			"SELECT s, AVG(up), COUNT(up) FROM m GROUP BY s",
			"SELECT -sparse, SUM(up) FROM m WHERE k != 3 GROUP BY 1",
			"SELECT -sparse, MIN(s), MAX(s) FROM m GROUP BY 1",
			"SELECT k % 5, s, COUNT(*) FROM m GROUP BY 1, 2",
			"SELECT -sparse, SUM(down), SUM(up), MAX(up) FROM m GROUP BY 1",
			"SELECT s, COUNT(up), SUM(up), SUM(down), SUM(k), SUM(k - 9), SUM(k * k) FROM m GROUP BY s",
			"SELECT s, COUNT(*) FILTER (WHERE k > 0), SUM(up) FILTER (WHERE k = 0), AVG(k * 0.5), MIN(k) FROM m WHERE down % 4 != 1 GROUP BY s",
			"SELECT s, SUM(CASE WHEN k > 0 THEN 1000 / k ELSE -1 END) FROM m WHERE down % 9 < -2 GROUP BY s",
			"SELECT s, COUNT(7 / k) FROM m GROUP BY s",
		},
	}.build()
}

// fullFields gives one group all the rows that a tally holds, each with the least value that its field does.
func fullFields() *querycase.Case {
	return shape{
		name: "fields", rows: 40_000, segmentRows: 40_000, columns: "TAG k INT NOT NULL, FIELD a INT NOT NULL, FIELD b INT NOT NULL",
		row: func(_ *rand.Rand, i int) cell.Row { return cell.Row{int64(i / 20_000), int64(-2_000_000), int64(-1)} },
		queries: []string{
			"SELECT k, SUM(a), SUM(b), COUNT(*) FROM m GROUP BY k",
			"SELECT k, AVG(a), SUM(b * 4), SUM(a - 97152) FROM m GROUP BY k",
		},
	}.build()
}

// records has groups whose MIN and MAX are seldom beaten, some of which first appear late.
func records() *querycase.Case {
	const segmentRows = 9000
	return shape{
		name: "records", rows: 4 * segmentRows, segmentRows: segmentRows,
		columns: "TAG k INT NOT NULL, TAG sparse INT NOT NULL, FIELD v INT NOT NULL, FIELD n INT, FIELD x FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			k, v, x := r.Int64N(int64(4+i/13000)), r.Int64N(1<<20), r.NormFloat64()
			if k > 3 {
				v, x = 1<<19+v%9, 0
			}
			if i > 3*segmentRows && r.IntN(5000) == 0 {
				x = math.NaN()
			}
			return cell.Row{k, k << 40, v, orNull(r, v-int64(i)), orNull(r, x)}
		},
		queries: []string{
			"SELECT k, MIN(v), MAX(v), MIN(n), MAX(n), MIN(x), MAX(x) FROM m GROUP BY k",
			"SELECT -sparse, COUNT(*), MIN(time), MAX(time), MAX(v), MIN(x) FROM m GROUP BY 1",
			"SELECT k % 4, MIN(v + n), MAX(x * 2), MAX(x), SUM(v), SUM(v * 0.5) FROM m WHERE v % 3 > 0 GROUP BY 1",
			"SELECT k % 2, COUNT(DISTINCT k), COUNT(DISTINCT n % 2), COUNT(DISTINCT v % 50) FROM m GROUP BY 1",
			"SELECT COUNT(DISTINCT k), COUNT(DISTINCT CASE WHEN k > 4 THEN v % 3 END), COUNT(DISTINCT NULLIF(k, 5)) FROM m",
			"SELECT k % 2, MIN(v), MAX(n) FROM m WHERE v % 11 = 0 GROUP BY 1",
		},
	}.build()
}

// memos has segments long enough to remember work on strings, whose codes mean something else in each.
func memos() *querycase.Case {
	const segmentRows = 12_000
	return shape{
		name: "memos", rows: 3 * segmentRows, segmentRows: segmentRows,
		columns: "TAG a STRING, TAG b STRING NOT NULL, TAG small INT, TAG many STRING, TAG digits STRING NOT NULL",
		row: func(r *rand.Rand, i int) cell.Row {
			segment, digits := i/segmentRows, fmt.Sprint(r.IntN(40))
			// Only rows with a negative small have digits that do not convert.
			small := r.Int64N(12) - 1 - int64(segment)
			if small < 0 {
				digits += "x"
			}
			// Some combinations come only late in a segment.
			return cell.Row{
				orNull(r, fmt.Sprint("é", segment+r.IntN(2+i%segmentRows/2000))), fmt.Sprint("é", r.IntN(5)-segment), orNull(r, small),
				orNull(r, fmt.Sprint("term-", r.IntN(4000))), digits,
			}
		},
		queries: []string{
			"SELECT COUNT(*) FROM m WHERE COALESCE(a, b) = 'é3' OR a < b",
			"SELECT b, SUM(LENGTH(a || CAST(small AS STRING))), COUNT(a = b), AVG(CAST(CAST(small AS STRING) || '.5' AS FLOAT)) FROM m GROUP BY b",
			"SELECT a > b, COUNT(*) FROM m WHERE small != 4 GROUP BY 1",
			"SELECT SUM(CAST(digits || CAST(ABS(small) AS STRING) AS INT)) FROM m WHERE small >= 0",
			"SELECT SUM(CAST(digits || CAST(ABS(small) AS STRING) AS INT)) FROM m",
			"SELECT SUM(CAST(digits AS INT) + small) FROM m",
			"SELECT SUM(TRY_CAST(digits || '0000000000' AS INT) + small) FROM m WHERE LENGTH(a) + small != 5",
			"SELECT b, COUNT(LENGTH(b) + small), SUM(LENGTH(COALESCE(a, ''))) FROM m GROUP BY b",
			"SELECT SUBSTRING(many, 6, 2), COUNT(*) FROM m GROUP BY 1",
			"SELECT NULLIF(SUBSTRING(many, 6, 1), '2'), COUNT(DISTINCT UPPER(many)) FROM m GROUP BY 1",
			"SELECT SUBSTRING(CAST(CAST(digits AS INT) AS STRING), 1, 1), COUNT(*) FROM m WHERE small >= 0 GROUP BY 1",
			"SELECT SUBSTRING(CAST(CAST(digits AS INT) AS STRING), 1, 1), COUNT(*) FROM m GROUP BY 1",
		},
	}.build()
}

// tiedTimes has many blocks of one time, with the rows of a page far apart among them.
func tiedTimes() *querycase.Case {
	const rows = 12_000
	return shape{
		name: "ties", rows: rows, segmentRows: rows, tiedRows: rows/2 - 1,
		columns: "TAG rising INT NOT NULL, TAG falling INT NOT NULL",
		row: func(_ *rand.Rand, i int) cell.Row {
			if i%(rows/2) == 10 || i%(rows/2) == rows/2-10 {
				return cell.Row{int64(-i), int64(i - rows)}
			}
			return cell.Row{int64(i), int64(rows - i)}
		},
		queries: []string{
			"SELECT rising FROM m LIMIT 2",
			"SELECT falling FROM m ORDER BY time DESC LIMIT 2",
			"SELECT time, rising FROM m WHERE rising + falling != 7 ORDER BY time, rising LIMIT 3 OFFSET 1",
		},
	}.build()
}

// runExtremes gives MIN and MAX runs that are long enough to be filtered by a bar, and groups that come late or go early.
func runExtremes() *querycase.Case {
	const rows = 140_000
	return shape{
		name: "extremes", rows: rows, segmentRows: 100_000, tiedRows: 2,
		columns: "TAG host STRING NOT NULL, TAG code INT NOT NULL, TAG many INT NOT NULL, FIELD pct INT NOT NULL, FIELD v INT NOT NULL, FIELD falling INT, FIELD x FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			host, code, v := fmt.Sprint("h", r.IntN(5)), 200+100*r.Int64N(4), r.Int64N(1<<20)
			falling, x := orNull(r, int64(rows-i)<<33), orNull(r, r.NormFloat64())
			switch i {
			case 17, 90_000:
				host, x = "early", math.NaN()
			case 70_000, 139_000:
				// Neither bar would let these pass, had their groups been seen.
				host, code, v, falling = fmt.Sprint("late", i), 250+int64(i%7), 1<<19, nil
			}
			return cell.Row{host, code, r.Int64N(700), r.Int64N(100), v, falling, x}
		},
		queries: []string{
			"SELECT host, MIN(time), MAX(time), MIN(v), MAX(v), MIN(falling), MAX(falling), MIN(x), MAX(x) FROM m GROUP BY host",
			"SELECT code, COUNT(*), SUM(pct), MAX(time), MIN(v), MAX(v), MAX(pct) FROM m TIME > '2023-11-14T22:13:20.777Z' WHERE pct > 20 GROUP BY code",
			"SELECT many, MIN(v), MAX(x), MAX(time), MIN(time) FROM m GROUP BY many",
			"SELECT TIME_BUCKET('7s'), host, SUM(v), MIN(time), MAX(time), MAX(v), MIN(falling) FROM m WHERE pct != 3 GROUP BY 1, 2",
			"SELECT TIME_BUCKET('7s'), MIN(time), MAX(time) FROM m WHERE pct < 40 GROUP BY 1",
			"SELECT code, MAX(v + pct), MIN(v) FROM m WHERE falling > 600000000000000 OR pct < 5 GROUP BY code",
		},
	}.build()
}

// runKeys has keys whose slots are computed for whole runs. Their ranges, terms and NULLs change with the segment.
func runKeys() *querycase.Case {
	const segmentRows = 12_000
	return shape{
		name: "runkeys", rows: 4 * segmentRows, segmentRows: segmentRows, tiedRows: 1,
		columns: "TAG zone STRING, TAG host STRING NOT NULL, TAG far INT NOT NULL, TAG code INT, TAG up BOOL NOT NULL, FIELD pct INT NOT NULL, FIELD x FLOAT NOT NULL, FIELD y FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			segment := int64(i / segmentRows)
			var zone, code cell.Value = fmt.Sprint("z", r.Int64N(4)-segment), -3 + r.Int64N(1+3*segment)
			if segment > 0 {
				zone, code = orNull(r, zone), orNull(r, code)
			}
			// The last host has only rows that the filters drop.
			host, pct := r.IntN(4), r.Int64N(100)
			if host == 3 {
				pct = 0
			}
			return cell.Row{zone, fmt.Sprint("h", host), math.MaxInt64 - r.Int64N(3), code, i%3 == 0, pct, float64(r.IntN(8000)-4000) / 8, orNull(r, float64(i)/4)}
		},
		queries: []string{
			"SELECT host, SUM(x) FROM m GROUP BY host",
			"SELECT host, AVG(x), SUM(y), MIN(x), MAX(y) FROM m WHERE pct > 9 GROUP BY host",
			"SELECT zone, COUNT(y), AVG(y), MIN(pct), MAX(time) FROM m GROUP BY zone",
			"SELECT far, code, up, COUNT(*), SUM(pct), MAX(x) FROM m WHERE pct != 0 GROUP BY far, code, up",
			"SELECT zone, TIME_BUCKET('5s'), host, SUM(pct), SUM(x), MIN(y) FROM m GROUP BY 1, 2, 3",
			"SELECT pct / 10 - 20, code * 2, SUM(x * y), SUM(CASE WHEN up THEN 0.5 END), MIN(x) FROM m WHERE pct < 80 GROUP BY 1, 2",
			"SELECT CASE WHEN pct < 30 THEN -1 WHEN x > 0 THEN 7 END, SUM(x / pct) FROM m WHERE pct > 0 GROUP BY 1",
			"SELECT 100 / pct, COUNT(*) FROM m WHERE pct > 0 GROUP BY 1",
			"SELECT host, SUM(x / pct) FROM m WHERE up OR pct > 5 GROUP BY host",
			"SELECT DISTINCT zone, host, up FROM m WHERE pct > 0",
			"SELECT host, SUM(CASE WHEN pct >= 0 THEN 0.5 ELSE x END) FROM m GROUP BY host",
			"SELECT host, up, COUNT(*), SUM(pct) FROM m TIME > '2023-11-14T22:13:20.777Z' GROUP BY host, up",
		},
	}.build()
}

// pages has enough rows for threads to share a cutoff, and to fill a result together.
func pages() *querycase.Case {
	const rows = 140_000
	return shape{
		name: "pages", rows: rows, segmentRows: 50_000,
		columns: "TAG s STRING NOT NULL, FIELD v INT NOT NULL, FIELD rising INT NOT NULL, FIELD twice INT NOT NULL, FIELD edge INT, FIELD x FLOAT",
		row: func(r *rand.Rand, i int) cell.Row {
			edge, x := r.Int64N(1000), r.NormFloat64()
			if r.IntN(200) == 0 {
				edge, x = []int64{math.MinInt64, math.MaxInt64}[r.IntN(2)], []float64{math.NaN(), math.Inf(1), math.Inf(-1)}[r.IntN(3)]
			}
			return cell.Row{fmt.Sprint(r.IntN(50)), int64(r.Uint64()), int64(i), int64(i % (rows / 2)), orNull(r, edge), orNull(r, x)}
		},
		queries: []string{
			"SELECT v, s FROM m ORDER BY v LIMIT 9 OFFSET 4000",
			"SELECT v FROM m ORDER BY v DESC LIMIT 7",
			"SELECT rising FROM m ORDER BY rising LIMIT 5 OFFSET 900",
			// Both threads have the same values, and the wanted rows do not divide between them.
			"SELECT twice FROM m ORDER BY twice LIMIT 3 OFFSET 4000",
			"SELECT edge, v FROM m ORDER BY edge NULLS FIRST, v LIMIT 40 OFFSET 2800",
			"SELECT edge, v FROM m ORDER BY edge DESC NULLS LAST, v LIMIT 400",
			"SELECT edge, v FROM m WHERE edge IS NULL OR edge > 998 ORDER BY edge NULLS LAST, v LIMIT 20 OFFSET 600",
			"SELECT x, v FROM m ORDER BY x NULLS FIRST, v LIMIT 30",
			"SELECT x, v FROM m ORDER BY x DESC NULLS LAST, v LIMIT 500",
			"SELECT s, edge, rising FROM m ORDER BY s, rising DESC LIMIT 135000 OFFSET 77",
		},
	}.build()
}
