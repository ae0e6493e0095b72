package main

import (
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// engines holds the same tables in qlc and, unless it is left out, in DuckDB.
type engines struct {
	qlc  *table.DB
	duck *duck
}

// loadEngines fills the tables that the queries read.
func loadEngines(ctx context.Context, c *config, d dataset, list []query, withDuck bool) (*engines, error) {
	statements := map[string]string{}
	for _, q := range list {
		statements[q.table] += q.sql + "\n"
	}
	e := &engines{qlc: table.New()}
	start := time.Now()
	var loads errgroup.Group
	loads.Go(func() error {
		for name := range statements {
			if err := sources[name].fill(e.qlc, d); err != nil {
				return fmt.Errorf("filling %s: %w", name, err)
			}
		}
		return nil
	})
	if withDuck {
		loads.Go(func() (err error) {
			if e.duck, err = openDuck(ctx, c.scratch, d.shape); err != nil {
				return err
			}
			for name, text := range statements {
				if err := e.duck.create(ctx, name, sources[name].sql(d), text); err != nil {
					return fmt.Errorf("filling %s in DuckDB: %w", name, err)
				}
			}
			return nil
		})
	}
	if err := loads.Wait(); err != nil {
		e.close()
		return nil, err
	}
	c.logf("%s: loaded in %s, as %d segments", d, duration(time.Since(start)), e.qlc.Usage().Segments)
	runtime.GC()
	return e, nil
}

func (e *engines) close() {
	if e.duck != nil {
		e.duck.Close()
	}
}

// A comparison is one query on both engines.
type comparison struct {
	query
	qlc, duck time.Duration
	layout    string
	// lifted is set if the query does not fit the default memory limit.
	lifted        bool
	rows          int
	stats         ql.Stats
	allocs, bytes uint64
	// others holds the times of the further contenders.
	others []time.Duration
}

// speedup is how many times faster qlc is, or 0 without a figure for DuckDB.
func (r comparison) speedup() float64 { return float64(r.duck) / float64(r.qlc) }

// compare checks that the engines agree on q, and times them in turn with any others.
func (e *engines) compare(ctx context.Context, c *config, q query, threads int, others ...call) (comparison, error) {
	r := comparison{query: q}
	opts := []ql.Option{ql.WithThreads(threads)}
	var got answer
	err := q.run(ctx, e.qlc, append(opts, ql.WithStats(&r.stats)), &got)
	if r.lifted = errors.Is(err, ql.ResourceExhausted); r.lifted {
		got, opts = nil, append(opts, ql.WithLimits(ql.Limits{Memory: ql.Unlimited}))
		err = q.run(ctx, e.qlc, append(opts, ql.WithStats(&r.stats)), &got)
	}
	if err != nil {
		return r, err
	}
	r.rows = len(got)

	calls := []call{func() error { return q.run(ctx, e.qlc, opts, nil) }}
	var rivals []rival
	if e.duck != nil {
		if err := e.duck.setThreads(ctx, threads); err != nil {
			return r, err
		}
		for _, layout := range e.duck.layoutsFor(q.sql) {
			v, err := e.duck.prepare(ctx, layout, q)
			if err != nil {
				return r, fmt.Errorf("DuckDB's %s table: %w", layout, err)
			}
			defer v.statement.Close()
			rivals = append(rivals, v)
		}
		if rivals, err = shortlist(ctx, rivals, got); err != nil {
			return r, err
		}
		for _, v := range rivals {
			calls = append(calls, func() error { return v.run(ctx, nil) })
		}
	}

	times, err := c.medians(append(calls, others...)...)
	if err != nil {
		return r, err
	}
	r.qlc, r.others = times[0], times[len(calls):]
	for i, v := range rivals {
		if r.duck == 0 || times[1+i] < r.duck {
			r.duck, r.layout = times[1+i], v.layout
		}
	}
	r.allocs, r.bytes, err = allocations(calls[0])
	return r, err
}

// A rival is a query prepared on one of DuckDB's layouts.
type rival struct {
	query     query
	layout    string
	statement driver.Stmt
	trial     time.Duration
}

// prepare gives the statement a table name in full, since DuckDB may bind it again
// at each execution.
func (d *duck) prepare(ctx context.Context, layout string, q query) (rival, error) {
	statement, err := d.conn.PrepareContext(ctx, strings.Replace(q.sql, "FROM "+q.table, fmt.Sprintf("FROM %q.%s", layout, q.table), 1))
	return rival{query: q, layout: layout, statement: statement}, err
}

func (v rival) run(ctx context.Context, keep *answer) error {
	rows, err := v.statement.(driver.StmtQueryContext).QueryContext(ctx, v.query.args)
	if err != nil {
		return err
	}
	return v.query.read(rows, keep)
}

const (
	// quickTrial is the time under which one trial is too noisy to rule a layout out.
	quickTrial = 20 * time.Millisecond
	// closeCall is how much slower than the best a layout may seem and still be timed.
	closeCall = 1.15
)

// shortlist checks each layout's answer, and keeps those that may be the fastest.
func shortlist(ctx context.Context, rivals []rival, got answer) ([]rival, error) {
	best := time.Duration(math.MaxInt64)
	for i := range rivals {
		v := &rivals[i]
		var want answer
		var err error
		if v.trial, err = timed(func() error { return v.run(ctx, &want) }, 0); err == nil {
			err = sameAnswer(got, want, v.query.ordered)
		}
		if err != nil {
			return nil, fmt.Errorf("DuckDB's %s table: %w", v.layout, err)
		}
		best = min(best, v.trial)
	}
	return slices.DeleteFunc(rivals, func(v rival) bool {
		return v.trial > quickTrial && float64(v.trial) > closeCall*float64(best)
	}), nil
}
