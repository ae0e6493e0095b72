package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

func init() { register(section{name: "ingest", title: "Appends and size", order: 40, run: runIngest}) }

func runIngest(ctx context.Context, c *config) error {
	d := dataset{shape: uniform, rows: min(c.largest(), 1_000_000)}
	rows := make([]queries.Activity, d.rows)
	for i := range rows {
		rows[i] = activity(i, d)
	}
	c.printf("\nA row of `activity` has a time, one of 10,000 indexed names, one of 1,000 members, an integer and a float.\n")
	return errors.Join(printAppends(ctx, c, rows), printAfterAppends(ctx, c, rows), printSizes(ctx, c, d))
}

// appended returns a new database with the rows, added in batches and not flushed.
func appended(rows []queries.Activity, batchRows int) (*table.DB, error) {
	db := table.New()
	t, err := queries.OpenActivity(db)
	if err != nil {
		return nil, err
	}
	for batch := range slices.Chunk(rows, batchRows) {
		if err := t.Append(batch...); err != nil {
			return nil, err
		}
	}
	return db, nil
}

func printAppends(ctx context.Context, c *config, rows []queries.Activity) error {
	d, err := openDuck(ctx, c.scratch, uniform)
	if err != nil {
		return err
	}
	defer d.Close()
	if err := d.setThreads(ctx, 1); err != nil {
		return err
	}
	inBatches := func(batchRows int) call {
		return func() error {
			db, err := appended(rows, batchRows)
			if err != nil {
				return err
			}
			return db.Flush()
		}
	}
	appender := func() error {
		if err := d.exec(ctx, "CREATE OR REPLACE TABLE activity (time TIMESTAMP, name VARCHAR, member VARCHAR, value BIGINT, latency DOUBLE)"); err != nil {
			return err
		}
		return appendAll(d, "activity", rows, func(a *duckdb.Appender, r *queries.Activity) error {
			return a.AppendRow(r.Time, r.Name, r.Member, r.Value, r.Latency)
		})
	}

	// The collector shares the one core too.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	times, err := c.medians(inBatches(1000), inBatches(1), appender)
	if err != nil {
		return err
	}
	c.printf("\nAppending %s rows in memory on one core, with the flush that sorts dictionaries and builds the index.\n", count(len(rows)))
	c.header("Method", "Million rows a second", "Times DuckDB's rate")
	for i, method := range []string{"Typed appends of 1,000 rows", "Typed appends of one row", "DuckDB's appender"} {
		c.row(method, figure(float64(len(rows))/times[i].Seconds()/1e6), ratio(times[2], times[i]))
	}
	return nil
}

// printAfterAppends shows what small appends cost later queries.
func printAfterAppends(ctx context.Context, c *config, rows []queries.Activity) error {
	q, oneThread := many(queries.ActivityByName), []ql.Option{ql.WithThreads(1)}
	bulk, err := appended(rows, len(rows))
	if err != nil {
		return err
	}
	single, err := appended(rows, 1)
	if err != nil {
		return err
	}
	// Each query seals what came before it, so this table is made of many merges.
	queried := table.New()
	t, err := queries.OpenActivity(queried)
	for i := 0; i < len(rows) && err == nil; i++ {
		if err = t.Append(rows[i]); err == nil && i%1000 == 999 {
			_, err = queries.MembersOf(ctx, queried, queries.MembersOfParams{Name: names[0]})
		}
	}
	if err := errors.Join(err, bulk.Flush()); err != nil {
		return err
	}

	tables := []*table.DB{bulk, single, queried}
	answers, firsts, calls := make([]answer, len(tables)), make([]time.Duration, len(tables)), make([]call, len(tables))
	for i, db := range tables {
		firsts[i], err = timed(func() error { return q.run(ctx, db, oneThread, &answers[i]) }, 0)
		if err := errors.Join(err, sameAnswer(answers[i], answers[0], q.ordered)); err != nil {
			return err
		}
		calls[i] = func() error { return q.run(ctx, db, oneThread, nil) }
	}
	times, err := c.medians(calls...)
	if err != nil {
		return err
	}
	c.printf("\nA query with two aggregates by name, on one thread, after %s rows were appended.\n", count(len(rows)))
	c.header("Appended", "Segments", "First query", "Later queries", "Later over bulk")
	for i, how := range []string{"In bulk, and flushed", "Row by row", "Row by row, with a query every 1,000"} {
		c.row(how, count(tables[i].Usage().Segments), duration(firsts[i]), duration(times[i]), ratio(times[i], times[0]))
	}
	return nil
}

func printSizes(ctx context.Context, c *config, d dataset) error {
	c.printf("\nBytes a row, for %s rows. qlc's include its indexes.\n", count(d.rows))
	c.header("Table", "qlc in memory", "qlc on disk", "DuckDB in memory", "DuckDB on disk")
	for _, name := range []string{"activity", "events"} {
		memory, disk, err := qlcSize(c, sources[name], d)
		if err != nil {
			return err
		}
		duckMemory, duckDisk, err := duckSize(ctx, c, sources[name], d)
		if err != nil {
			return err
		}
		perRow := func(bytes int64) string { return figure(float64(bytes) / float64(d.rows)) }
		c.row(fmt.Sprintf("`%s`", name), perRow(memory), perRow(disk), perRow(duckMemory), perRow(duckDisk))
	}
	return nil
}

func qlcSize(c *config, s source, d dataset) (memory, disk int64, err error) {
	dir, err := os.MkdirTemp(c.scratch, "size-")
	if err != nil {
		return 0, 0, err
	}
	stored, err := table.Open(dir, table.WithoutSync())
	if err != nil {
		return 0, 0, err
	}
	defer stored.Close()
	db := table.New()
	err = errors.Join(s.fill(db, d), s.fill(stored, d))
	return db.Usage().MemoryBytes, stored.Usage().DiskBytes, err
}

func duckSize(ctx context.Context, c *config, s source, set dataset) (memory, disk int64, err error) {
	d, err := openDuck(ctx, c.scratch, set.shape)
	if err != nil {
		return 0, 0, err
	}
	defer d.Close()
	if err := d.exec(ctx, "CREATE TABLE t AS %s; CREATE TABLE checkpointed.t AS FROM t; CHECKPOINT checkpointed", s.sql(set)); err != nil {
		return 0, 0, err
	}
	sizes, err := duckQuery[struct{ Memory, Disk int64 }](ctx, d, `SELECT memory_usage_bytes, used_blocks * block_size
		FROM duckdb_memory(), pragma_database_size() WHERE tag = 'IN_MEMORY_TABLE' AND database_name = 'checkpointed'`)
	if err != nil {
		return 0, 0, err
	}
	return sizes[0].Memory, sizes[0].Disk, nil
}
