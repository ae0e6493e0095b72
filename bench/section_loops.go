package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

func init() {
	register(section{name: "loops", title: "Kernels beside hand-written loops", order: 20, run: runLoops})
}

func runLoops(ctx context.Context, c *config) error {
	d := dataset{shape: uniform, rows: c.largest()}
	e, err := loadEngines(ctx, c, d, eightShapes(), false)
	if err != nil {
		return err
	}
	p := newPlain(d)
	c.printf("\nOne thread, %s. The loops are scalar Go over plain slices, and check no overflow.\n", d)
	c.header("Query", "qlc", "Loop", "qlc over loop")
	for _, q := range c.chosen(eightShapes()) {
		var got, want answer
		loop := handLoops[q.name]
		loop(p, &want)
		if err := errors.Join(q.run(ctx, e.qlc, nil, &got), sameAnswer(got, want, q.ordered)); err != nil {
			return fmt.Errorf("%s: %w", q.name, err)
		}
		r, err := e.compare(ctx, c.longer(20), q, 1, func() error { loop(p, nil); return nil })
		if err != nil {
			return fmt.Errorf("%s: %w", q.name, err)
		}
		c.row(q.about, duration(r.qlc), duration(r.others[0]), ratio(r.qlc, r.others[0]))
	}
	return printBandwidth(ctx, c, e, d)
}

// printBandwidth sets the simplest scans beside bytes.IndexByte, which is vector code
// that does nothing but read.
func printBandwidth(ctx context.Context, c *config, e *engines, d dataset) error {
	// At 10 million rows this is far more than any cache, and each pass empties the cache for the query too.
	memory := bytes.Repeat([]byte{1}, 64*d.rows)
	search := func(piece []byte) error {
		if bytes.IndexByte(piece, 0) >= 0 {
			return errors.New("the search stopped early")
		}
		return nil
	}
	c.printf("\nThe simplest scans, beside the rate at which one thread searches %s of memory.\n", size(len(memory)))
	c.header("Query", "Column bytes", "Time", "GB/s", "Memory, GB/s", "Share")
	for _, scan := range []struct {
		query
		columns []string
	}{
		{one(queries.SumNarrow), []string{"value"}},
		{one(queries.SumFloat), []string{"latency"}},
		{oneWith(queries.FilterWide, queries.FilterWideParams{Below: 0}), []string{"wide"}},
		{one(queries.TwoRanges), []string{"value", "pct"}},
	} {
		if !c.filter.MatchString(scan.name) {
			continue
		}
		scanned, err := columnBytes(ctx, e.qlc, scan.columns)
		if err != nil {
			return err
		}
		r, err := e.compare(ctx, c, scan.query, 1, func() error { return search(memory) })
		if err != nil {
			return fmt.Errorf("%s: %w", scan.name, err)
		}
		rate, limit := float64(scanned)/float64(r.qlc), float64(len(memory))/float64(r.others[0])
		c.row(scan.about, size(scanned), duration(r.qlc), figure(rate), figure(limit), fmt.Sprintf("%.0f%%", 100*rate/limit))
	}
	threads := runtime.GOMAXPROCS(0)
	times, err := c.medians(func() error {
		var readers errgroup.Group
		for piece := range slices.Chunk(memory, len(memory)/threads) {
			readers.Go(func() error { return search(piece) })
		}
		return readers.Wait()
	})
	if err == nil {
		c.printf("\nWith %s, the search reaches %s GB/s.\n", threadCount(threads), figure(float64(len(memory))/float64(times[0])))
	}
	return err
}

// columnBytes returns the size of some columns of the one table in db, without their sketches.
func columnBytes(ctx context.Context, db *table.DB, names []string) (total int64, err error) {
	s := db.Schemas()[0]
	scan, err := db.Open(ctx, &ql.Request{
		Kind: s.Kind, Table: s.Name, Groups: []string{s.Group},
		From: math.MinInt64, To: math.MaxInt64, Budget: &ql.Budget{Limit: ql.Unlimited},
	})
	if err != nil {
		return 0, err
	}
	defer scan.Close()
	for batch := (ql.Batch{}); !batch.Last; {
		if batch, err = scan.Next(ctx); err != nil {
			return 0, err
		}
		for _, segment := range batch.Segments {
			for _, c := range s.Columns {
				if !slices.Contains(names, c.Name) {
					continue
				}
				data, err := segment.Column(&c)
				if err != nil {
					return 0, err
				}
				if total += data.Bytes(); data.Sketch(0) != nil {
					total -= int64(len(data.Sketch(0).Codes))
				}
			}
		}
	}
	return total, nil
}
