package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	bq "github.com/qlc/qlc/bench/banyanqueries"
	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func init() {
	register(section{name: "banyandb", title: "BanyanDB beside a plain client", order: 60, run: runBanyanDB})
}

const (
	banyanRows = 200_000
	// settleTime lets a server flush and merge what was written, before it is timed.
	settleTime = 10 * time.Second
	// The budgets give more than the fewest rounds, since the servers' garbage collections scatter the times.
	scanBudget, nativeBudget = 10 * time.Second, 3 * time.Second
)

var banyanColumns = []schema.Column{
	{Name: "host", Role: schema.Tag, Type: schema.String},
	{Name: "calls", Role: schema.Field, Type: schema.Int},
	{Name: "latency", Role: schema.Field, Type: schema.Float},
}

func runBanyanDB(ctx context.Context, c *config) error {
	c.printf("\nEach table has %s rows. The plain client sends its requests at once, and only decodes the replies.\n", count(banyanRows))
	for _, layout := range []banyantest.Layout{banyantest.Standalone, banyantest.Cluster} {
		if err := measureLayout(ctx, c, layout); errors.Is(err, banyantest.ErrNoServer) {
			c.printf("\nThe %s was skipped: %v.\n", strings.ToLower(string(layout)), err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func measureLayout(ctx context.Context, c *config, layout banyantest.Layout) error {
	server, err := banyantest.Start(ctx, layout)
	if err != nil {
		return err
	}
	defer server.Close()
	source, err := banyandb.Connect(banyandb.Config{Address: server.Address})
	if err != nil {
		return err
	}
	defer source.Close()

	c.printf("\n### On a %s\n", strings.ToLower(string(layout)))
	c.header("Query", "Series", "Plain client's requests", "qlc", "Plain client", "qlc / plain")
	for _, series := range []int{16, 10_000} {
		suffix := banyantest.NewSuffix()
		table := banyanTable("bench"+suffix, series)
		if err := server.Load(ctx, table); err != nil {
			return err
		}
		time.Sleep(settleTime)
		for _, job := range banyanJobs(ctx, banyantest.Suffixed{Source: source, Suffix: suffix}, table, series) {
			if !c.filter.MatchString(job.name) {
				continue
			}
			timing := c.forAtLeast(nativeBudget)
			if job.functions == nil {
				timing = c.forAtLeast(scanBudget)
			}
			times, err := timing.medians(job.qlc, func() error { return job.plain(ctx, server, table) })
			if err != nil {
				return fmt.Errorf("%s: %w", job.name, err)
			}
			c.row(job.name, count(series), job.describe(), duration(times[0]), duration(times[1]), ratio(times[0], times[1]))
		}
	}
	return nil
}

// banyanTable gives each series a row a second.
func banyanTable(group string, series int) *banyantest.Table {
	table := &banyantest.Table{Group: group, Name: "traffic", Columns: banyanColumns, Entity: []string{"host"}}
	random := rand.New(rand.NewPCG(1, uint64(series)))
	for i := range banyanRows {
		table.Rows = append(table.Rows, []ql.Value{
			ql.TimeValue(firstTime.Add(time.Duration(i/series) * time.Second)),
			{Text: fmt.Sprint("host-", i%series)}, {Int: 1 + random.Int64N(1000)}, {Float: float64(1+random.IntN(400)) / 4},
		})
	}
	return table
}

// banyanJob is a query, and the requests with which a plain client gets the same data.
type banyanJob struct {
	name string
	qlc  call
	// functions are asked of field. With none, the plain client fetches all rows.
	field     schema.Column
	functions []string
}

func banyanJobs(ctx context.Context, source ql.Source, table *banyantest.Table, series int) []banyanJob {
	whole := bq.ScannedParams{Since: firstTime, Until: firstTime.Add(time.Duration(banyanRows/series) * time.Second)}
	passing, kept := map[string]int{}, 0
	for _, row := range table.Rows {
		if host := row[1].Text; row[3].Float*float64(row[2].Int) > 5000 {
			if passing[host]++; passing[host] == 11 {
				kept++
			}
		}
	}
	calls, latency := banyanColumns[1], banyanColumns[2]
	return []banyanJob{
		{name: "Scan with a residual and HAVING", qlc: giving(kept, func() ([]bq.ScannedRow, error) { return bq.Scanned(ctx, source, whole) })},
		{"Native COUNT(*)", giving(series, func() ([]bq.CountedRow, error) { return bq.Counted(ctx, source) }), calls, []string{"COUNT"}},
		{"Native AVG of FLOAT", giving(series, func() ([]bq.AveragedRow, error) { return bq.Averaged(ctx, source) }), latency, []string{"COUNT", "SUM"}},
		{"Native SUM of INT", giving(series, func() ([]bq.SummedRow, error) { return bq.Summed(ctx, source) }), calls, []string{"COUNT", "SUM", "MIN", "MAX"}},
	}
}

// giving returns a call that fails unless the query gives so many rows.
func giving[Row any](want int, query func() ([]Row, error)) call {
	return func() error {
		rows, err := query()
		if err == nil && len(rows) != want {
			err = fmt.Errorf("%d rows, not %d", len(rows), want)
		}
		return err
	}
}

func (j banyanJob) describe() string {
	if j.functions == nil {
		return "all rows"
	}
	return strings.Join(j.functions, ", ")
}

func (j banyanJob) plain(ctx context.Context, server *banyantest.Server, table *banyantest.Table) error {
	if j.functions == nil {
		_, err := server.Fetch(ctx, table, banyantest.Request{Columns: banyanColumns})
		return err
	}
	var requests errgroup.Group
	for _, function := range j.functions {
		requests.Go(func() error {
			_, err := server.Fetch(ctx, table, banyantest.Request{Columns: []schema.Column{banyanColumns[0], j.field}, Function: function})
			return err
		})
	}
	return requests.Wait()
}
