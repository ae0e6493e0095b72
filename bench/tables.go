package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"sync"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// dataset says what the tables of one comparison hold.
type dataset struct {
	shape shape
	rows  int
	// file holds the Wikipedia edits.
	file string
}

func (d dataset) String() string { return fmt.Sprintf("%s, %s rows", d.shape, count(d.rows)) }

// A source fills one table of the queries folder in both engines.
type source struct {
	fill func(db *table.DB, d dataset) error
	// sql selects the same rows in DuckDB.
	sql func(d dataset) string
}

var sources = map[string]source{
	"events":      {fillEvents, eventsSQL},
	"short_lists": {fillShortLists, shortListsSQL},
	"long_lists":  {fillLongLists, longListsSQL},
	"activity":    {fillActivity, activitySQL},
	"edits":       {fillEdits, editsSQL},
	"requests":    {fillRequests, requestsSQL},
}

// appendRows appends in batches, as a host would, and flushes.
func appendRows[R any](t interface {
	Append(...R) error
	Flush() error
}, rows int, row func(i int) R) error {
	batch := make([]R, 0, 4096)
	for i := range rows {
		if batch = append(batch, row(i)); len(batch) == cap(batch) || i == rows-1 {
			if err := t.Append(batch...); err != nil {
				return err
			}
			batch = batch[:0]
		}
	}
	return t.Flush()
}

var (
	hosts    = numbered("host-", 16)
	regions  = numbered("region-", 4)
	zones    = numbered("zone-", 8)
	members  = numbered("member-", 1000)
	labels   = numbered("label-", 64)
	digits   = numbered("", 10_000)
	names    = serviceNames(10_000)
	sessions = sync.OnceValue(func() []string { return numbered("session-", 1_000_000) })
	statuses = []int64{200, 201, 304, 404, 500, 503}
)

func event(i int, set dataset) queries.Events {
	d := diceOf(i, set.shape)
	return queries.Events{
		Time:    rowTime(i, set.rows),
		Host:    hosts[d.pick(1, 16)],
		Region:  regions[d.pick(2, 4)],
		Name:    names[d.pick(3, 10_000)],
		Member:  members[d.pick(4, 1000)],
		Session: sessions()[d.pick(5, 1_000_000)],
		Zone:    ql.Null[string]{V: zones[d.pick(6, 8)], Valid: d.even(7, 5) > 0},
		Digits:  digits[d.pick(8, 10_000)],
		Status:  statuses[d.pick(9, 6)],
		Shard:   d.pick(10, 1024),
		Port:    d.pick(11, 65_536),
		Account: d.pick(12, 1_000_000),
		Sparse:  d.pick(13, 10_000) * 900_719_925_473,
		Ids1:    []int64{d.pick(14, 64)},
		Pct:     d.even(15, 100),
		Value:   d.pick(16, 10_000),
		Calls:   d.even(17, 10),
		Wide:    (int64(d.bits(18))-1<<31)<<32 + int64(d.bits(19)),
		Latency: float64(d.pick(20, 1<<30)) / (1 << 30) * 1000,
		Bytes:   ql.Null[int64]{V: d.pick(21, 1_000_000), Valid: d.even(22, 5) > 0},
		Score:   ql.Null[float64]{V: float64(d.bits(23)) / (1 << 32), Valid: d.even(24, 5) > 0},
	}
}

func fillEvents(db *table.DB, d dataset) error {
	t, err := queries.OpenEvents(db)
	if err != nil {
		return err
	}
	return appendRows(t, d.rows, func(i int) queries.Events { return event(i, d) })
}

func nameSQL() string {
	return fmt.Sprintf("string_split('%s', ' ')[1 + pick(seed, 3, 10000)]", strings.Join(names, " "))
}

func eventsSQL(d dataset) string {
	return fmt.Sprintf(`SELECT time,
		'host-' || pick(seed, 1, 16) AS host,
		'region-' || pick(seed, 2, 4) AS region,
		%s AS name,
		'member-' || pick(seed, 4, 1000) AS member,
		'session-' || pick(seed, 5, 1000000) AS session,
		if(evenly(seed, 7, 5) > 0, 'zone-' || pick(seed, 6, 8), NULL) AS zone,
		pick(seed, 8, 10000)::VARCHAR AS digits,
		[200, 201, 304, 404, 500, 503][1 + pick(seed, 9, 6)] AS status,
		pick(seed, 10, 1024) AS shard,
		pick(seed, 11, 65536) AS port,
		pick(seed, 12, 1000000) AS account,
		pick(seed, 13, 10000) * 900719925473 AS sparse,
		[]::INTEGER[] AS ids0,
		[pick(seed, 14, 64)] AS ids1,
		evenly(seed, 15, 100) AS pct,
		pick(seed, 16, 10000) AS value,
		evenly(seed, 17, 10) AS calls,
		(bits(seed, 18)::BIGINT - 2147483648) * 4294967296 + bits(seed, 19)::BIGINT AS wide,
		pick(seed, 20, 1073741824) / 1073741824 * 1000 AS latency,
		if(evenly(seed, 22, 5) > 0, pick(seed, 21, 1000000), NULL) AS bytes,
		if(evenly(seed, 24, 5) > 0, bits(seed, 23)::DOUBLE / 4294967296, NULL) AS score
		FROM dice(%d)`, nameSQL(), d.rows)
}

// listRows returns a share of the dataset's rows, since long arrays fill memory.
func listRows(d dataset, share int) int { return max(d.rows/share, min(d.rows, 1024)) }

// ids returns n different numbers below 1,024.
func ids(d dice, n int) []int64 {
	first, step := d.pick(1, 1024), 2*d.even(2, 512)+1
	list := make([]int64, n)
	for i := range list {
		list[i] = (first + int64(i)*step) % 1024
	}
	return list
}

func idsSQL(n, rows int) string {
	return fmt.Sprintf(`SELECT time, seed, list_transform(range(%d), lambda i: ((first + i * step) %% 1024)::INTEGER) AS ids
		FROM (SELECT *, pick(seed, 1, 1024) AS first, 2 * evenly(seed, 2, 512) + 1 AS step FROM dice(%d))`, n, rows)
}

func fillShortLists(db *table.DB, set dataset) error {
	t, err := queries.OpenShortLists(db)
	if err != nil {
		return err
	}
	rows := listRows(set, 10)
	return appendRows(t, rows, func(i int) queries.ShortLists {
		d := diceOf(i, set.shape)
		label := func(stream uint32) string { return labels[d.pick(stream, 64)] }
		return queries.ShortLists{Time: rowTime(i, rows), Ids: ids(d, 16), Labels: []string{label(3), label(4), label(5), label(6)}}
	})
}

func shortListsSQL(d dataset) string {
	return `SELECT time, ids, ['label-' || pick(seed, 3, 64), 'label-' || pick(seed, 4, 64),
		'label-' || pick(seed, 5, 64), 'label-' || pick(seed, 6, 64)] AS labels FROM (` + idsSQL(16, listRows(d, 10)) + ")"
}

func fillLongLists(db *table.DB, d dataset) error {
	t, err := queries.OpenLongLists(db)
	if err != nil {
		return err
	}
	rows := listRows(d, 100)
	return appendRows(t, rows, func(i int) queries.LongLists {
		return queries.LongLists{Time: rowTime(i, rows), Ids: ids(diceOf(i, d.shape), 256)}
	})
}

func longListsSQL(d dataset) string {
	return "SELECT time, ids FROM (" + idsSQL(256, listRows(d, 100)) + ")"
}

func activity(i int, set dataset) queries.Activity {
	d := diceOf(i, set.shape)
	return queries.Activity{
		Time:    rowTime(i, set.rows),
		Name:    names[d.pick(3, 10_000)],
		Member:  members[d.pick(4, 1000)],
		Value:   d.pick(16, 10_000),
		Latency: float64(d.pick(20, 1_000_000)) / 1000,
	}
}

func fillActivity(db *table.DB, d dataset) error {
	t, err := queries.OpenActivity(db)
	if err != nil {
		return err
	}
	return appendRows(t, d.rows, func(i int) queries.Activity { return activity(i, d) })
}

func activitySQL(d dataset) string {
	return fmt.Sprintf(`SELECT time, %s AS name, 'member-' || pick(seed, 4, 1000) AS member,
		pick(seed, 16, 10000) AS value, pick(seed, 20, 1000000) / 1000 AS latency FROM dice(%d)`, nameSQL(), d.rows)
}

const noWikipedia = "skipping the Wikipedia edits: name their file with -wikipedia or QLC_BENCH_WIKIPEDIA"

func readEdits(path string) (edits []queries.Edits, err error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := gzip.NewReader(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for decoder := json.NewDecoder(text); decoder.More(); {
		var edit queries.Edits
		if err := decoder.Decode(&edit); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		edits = append(edits, edit)
	}
	return edits, nil
}

func fillEdits(db *table.DB, d dataset) error {
	edits, err := readEdits(d.file)
	if err != nil {
		return err
	}
	t, err := queries.OpenEdits(db)
	if err != nil {
		return err
	}
	return appendRows(t, len(edits), func(i int) queries.Edits { return edits[i] })
}

func editsSQL(d dataset) string {
	return fmt.Sprintf(`FROM read_json(%s, compression = 'gzip', columns = {time: 'TIMESTAMP', channel: 'VARCHAR', countryName: 'VARCHAR',
		isRobot: 'BOOLEAN', page: 'VARCHAR', "user": 'VARCHAR', delta: 'INTEGER', added: 'INTEGER', deleted: 'INTEGER'})`, sqlString(d.file))
}
