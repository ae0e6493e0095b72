package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/pprof"
	"slices"
	"time"
)

func init() {
	register(section{name: "queries", title: "Queries beside DuckDB", order: 10, run: runQueries})
}

// A series is the suite on one dataset and thread count.
type series struct {
	dataset
	threads int
	results []comparison
}

func (s series) String() string { return fmt.Sprintf("%s, %s", s.dataset, threadCount(s.threads)) }

// key names one of the series' figures in the file of -save and -against.
func (s series) key(q query) string {
	return fmt.Sprintf("%s/%d/%d/%s", s.shape, s.rows, s.threads, q.name)
}

func runQueries(ctx context.Context, c *config) error {
	sets, err := datasets(c)
	if err != nil {
		return err
	}
	saved, err := readMedians(cmp.Or(c.save, c.against))
	if err != nil && (c.against != "" || !errors.Is(err, fs.ErrNotExist)) {
		return err
	}
	var all []series
	var failures []error
	for _, d := range sets {
		done, err := runDataset(ctx, c, d, saved)
		all, failures = append(all, done...), append(failures, err)
	}
	if len(all) == 0 {
		return cmp.Or(errors.Join(failures...), errors.New("no query was measured: check -run and -data"))
	}
	printSummary(c, all)
	// This table sets the same query side by side, and the requests share none with the others.
	if shared := slices.DeleteFunc(slices.Clone(all), func(s series) bool { return s.shape == requests }); len(shared) > 0 {
		printRatios(c, shared)
	}
	if c.chart != "" {
		failures = append(failures, drawChart(c.chart, all))
	}
	if c.save != "" {
		failures = append(failures, writeMedians(c.save, saved))
	}
	return errors.Join(failures...)
}

func datasets(c *config) (sets []dataset, err error) {
	for _, s := range c.shapes {
		switch {
		case s == requests:
			sets = append(sets, dataset{shape: s, rows: c.largest()})
		case s != wikipedia:
			for _, rows := range c.rows {
				sets = append(sets, dataset{shape: s, rows: rows})
			}
		case c.wikipedia == "":
			c.logf(noWikipedia)
		default:
			edits, err := readEdits(c.wikipedia)
			if err != nil {
				return nil, err
			}
			sets = append(sets, dataset{shape: s, rows: len(edits), file: c.wikipedia})
		}
	}
	return sets, nil
}

// runDataset prints a table for each thread count. DuckDB's medians go into saved,
// or come from there if it is left out.
func runDataset(ctx context.Context, c *config, d dataset, saved map[string]time.Duration) (all []series, failures error) {
	list := c.chosen(suite(d))
	if len(list) == 0 {
		return nil, nil
	}
	e, err := loadEngines(ctx, c, d, list, !c.qlcOnly)
	if err != nil {
		return nil, err
	}
	defer e.close()
	if c.cpuProfile != "" {
		file, err := os.Create(c.cpuProfile)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		if err := pprof.StartCPUProfile(file); err != nil {
			return nil, err
		}
		defer pprof.StopCPUProfile()
	}

	for _, threads := range c.threads {
		s := series{dataset: d, threads: threads}
		c.printf("\n### %s\n", s)
		c.header("Query", "qlc", "DuckDB", "Ratio", "Best layout", "Rows out", "Allocations", "Allocated", "Peak memory")
		for _, q := range list {
			var r comparison
			pprof.Do(ctx, pprof.Labels("query", q.name), func(context.Context) { r, err = e.compare(ctx, c, q, threads) })
			if err != nil {
				c.row(q.name, "failed")
				failures = errors.Join(failures, fmt.Errorf("%s on %s: %w", q.name, s, err))
				continue
			}
			if c.qlcOnly {
				r.duck = saved[s.key(q)]
			}
			saved[s.key(q)] = r.duck
			s.results = append(s.results, r)
			c.row(r.mark(r.name), duration(r.qlc), duration(r.duck), ratio(r.duck, r.qlc), cmp.Or(r.layout, missing),
				count(r.rows), count(r.allocs), size(r.bytes), size(r.stats.PeakMemory))
		}
		printLifted(c, s)
		all = append(all, s)
	}
	return all, failures
}

// mark adds the sign that printLifted explains.
func (r comparison) mark(cell string) string {
	if r.lifted {
		return cell + " †"
	}
	return cell
}

func printLifted(c *config, shown ...series) {
	for _, s := range shown {
		if slices.ContainsFunc(s.results, func(r comparison) bool { return r.lifted }) {
			c.printf("\n† Does not fit the default memory limit, and ran without one.\n")
			return
		}
	}
}

// readMedians returns a map even when it fails.
func readMedians(path string) (map[string]time.Duration, error) {
	medians := map[string]time.Duration{}
	text, err := os.ReadFile(path)
	if err != nil {
		return medians, err
	}
	if err := json.Unmarshal(text, &medians); err != nil {
		return medians, fmt.Errorf("%s: %w", path, err)
	}
	return medians, nil
}

func writeMedians(path string, medians map[string]time.Duration) error {
	text, err := json.MarshalIndent(medians, "", "  ")
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o644)
}
