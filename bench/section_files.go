package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/table"
)

func init() { register(section{name: "files", title: "Loading files", order: 50, run: runFiles}) }

// dataFile is rows of activity, written by DuckDB.
type dataFile struct {
	path  string
	rows  int
	bytes int64
}

func (f dataFile) String() string {
	return fmt.Sprintf("%s, %s rows, %s", filepath.Ext(f.path), count(f.rows), size(f.bytes))
}

func writeFile(ctx context.Context, d *duck, format load.Format, rows int) (dataFile, error) {
	f := dataFile{path: filepath.Join(d.dir, fmt.Sprintf("%d.%s", rows, format)), rows: rows}
	if err := d.exec(ctx, "COPY (%s) TO %s", activitySQL(dataset{shape: uniform, rows: rows}), sqlString(f.path)); err != nil {
		return f, err
	}
	info, err := os.Stat(f.path)
	if err != nil {
		return f, err
	}
	f.bytes = info.Size()
	return f, nil
}

func runFiles(ctx context.Context, c *config) error {
	d, err := openDuck(ctx, c.scratch, uniform)
	if err != nil {
		return err
	}
	defer d.Close()
	var small, all []dataFile
	for _, format := range []load.Format{load.CSV, load.Parquet} {
		for _, rows := range []int{max(c.largest()/5, 1), c.largest()} {
			f, err := writeFile(ctx, d, format, rows)
			if err != nil {
				return err
			}
			all = append(all, f)
		}
		small = append(small, all[len(all)-2])
	}

	c.printf("\nInto memory. qlc infers from every row and indexes its strings; DuckDB samples the file and builds no index.\n")
	c.header("File", "Threads", "qlc, inferred", "qlc, declared", "DuckDB", "DuckDB over inferred", "DuckDB over declared")
	for _, f := range small {
		for _, threads := range c.threads {
			if err := compareLoads(ctx, c, d, f, threads); err != nil {
				return fmt.Errorf("%s: %w", f, err)
			}
		}
	}
	return printStoredLoads(ctx, c, all)
}

func compareLoads(ctx context.Context, c *config, d *duck, f dataFile, threads int) error {
	if err := d.setThreads(ctx, threads); err != nil {
		return err
	}
	var inferred, declared *table.DB
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(threads))
	times, err := c.medians(
		func() (err error) { inferred, err = loadFile(ctx, f.path, true); return err },
		func() (err error) { declared, err = loadFile(ctx, f.path, false); return err },
		func() error { return d.exec(ctx, "CREATE OR REPLACE TABLE activity AS FROM %s", sqlString(f.path)) })
	if err != nil {
		return err
	}

	if rows := inferred.Usage().Rows; rows != int64(f.rows) {
		return fmt.Errorf("qlc loaded %d rows", rows)
	}
	q := many(queries.ActivityByName)
	var got, want answer
	rows, err := d.conn.QueryContext(ctx, q.sql, nil)
	if err != nil {
		return err
	}
	if err := errors.Join(q.read(rows, &want), q.run(ctx, declared, nil, &got), sameAnswer(got, want, q.ordered)); err != nil {
		return err
	}
	c.row(f.String(), count(threads), duration(times[0]), duration(times[1]), duration(times[2]), ratio(times[2], times[0]), ratio(times[2], times[1]))
	return nil
}

// loadFile returns a database with the rows of a file, ready to query.
func loadFile(ctx context.Context, path string, infer bool) (*table.DB, error) {
	files, err := load.Open(ctx, []string{path}, load.Options{})
	if err != nil {
		return nil, err
	}
	defer files.Close()
	db := table.New()
	declared, err := queries.OpenActivity(db)
	if err != nil {
		return nil, err
	}
	t := declared.Table
	if infer {
		s, err := files.Infer(ctx, "bench", "inferred")
		if err != nil {
			return nil, err
		}
		if t, err = db.Table(s); err != nil {
			return nil, err
		}
	}
	if _, err := files.Load(ctx, t.Schema(), t.AppendBatch); err != nil {
		return nil, err
	}
	return db, db.Flush()
}

func printStoredLoads(ctx context.Context, c *config, files []dataFile) error {
	qlc, err := buildCommand(ctx, c)
	if err != nil {
		return err
	}
	c.printf("\n`qlc load` into a stored table, on all cores.\n")
	c.header("File", "Time", "Peak resident memory")
	for _, f := range files {
		took, peak, err := watch(command(ctx, c.scratch, qlc, "load", "--data", "activity="+f.path, "--db", f.path+".db"))
		if err != nil {
			return err
		}
		resident := missing
		if peak > 0 {
			resident = size(peak)
		}
		c.row(f.String(), duration(took), resident)
	}
	return nil
}
