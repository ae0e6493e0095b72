package main

import (
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

func init() {
	register(section{name: "scaling", title: "Scaling", order: 15, run: runScaling})
}

// worthScaling is the time, for each row, under which a query is mostly fixed cost, so that
// neither more threads nor fewer rows can shorten it in proportion.
const worthScaling = 0.1 * float64(time.Nanosecond)

// beyondMemory is the time, for each row, from which a query is slower than reading a dozen bytes
// a row. Faster ones may reach the bandwidth of memory, which threads share.
const beyondMemory = 0.5 * float64(time.Nanosecond)

// scaled is a query's time on one thread, and how that compares with others.
type scaled struct {
	took            time.Duration
	speedup, growth float64
}

// runScaling compares qlc with itself: on the most threads against one, and on the largest
// table against one of a tenth of the rows.
func runScaling(ctx context.Context, c *config) error {
	large := dataset{shape: uniform, rows: c.largest()}
	small, threads := dataset{shape: uniform, rows: max(1, large.rows/10)}, slices.Max(c.threads)
	largeList, smallList := c.chosen(suite(large)), c.chosen(suite(small))
	largeTables, err := loadEngines(ctx, c, large, largeList, false)
	if err != nil {
		return err
	}
	smallTables, err := loadEngines(ctx, c, small, smallList, false)
	if err != nil {
		return err
	}
	on := func(q query, db *table.DB, threads int) call {
		opts := []ql.Option{ql.WithThreads(threads)}
		return func() error { return q.run(ctx, db, opts, nil) }
	}
	rowsTake := func(perRow float64) time.Duration { return time.Duration(perRow * float64(large.rows)) }

	c.printf("\nQueries that take %s or more on %s, 1 thread.\n", duration(rowsTake(worthScaling)), large)
	c.header("Query", "Time", "Speed-up on "+threadCount(threads), "Growth from "+count(small.rows)+" rows")
	var all []scaled
	for i, q := range largeList {
		times, err := c.longer(5).medians(on(q, largeTables.qlc, 1), on(q, largeTables.qlc, threads), on(smallList[i], smallTables.qlc, 1))
		if err != nil {
			return fmt.Errorf("%s: %w", q.name, err)
		}
		if times[0] >= rowsTake(worthScaling) {
			s := scaled{times[0], float64(times[0]) / float64(times[1]), float64(times[0]) / float64(times[2])}
			c.row(q.name, duration(s.took), figure(s.speedup), figure(s.growth))
			all = append(all, s)
		}
	}
	printScaledMeans(c, "Geometric mean", all)
	printScaledMeans(c, "The same from "+duration(rowsTake(beyondMemory))+" up",
		slices.DeleteFunc(all, func(s scaled) bool { return s.took < rowsTake(beyondMemory) }))
	return printMachineScaling(c, large.rows, threads)
}

func printScaledMeans(c *config, label string, all []scaled) {
	if len(all) > 0 {
		c.row(label, "", figure(geometricMean(all, func(s scaled) float64 { return s.speedup })),
			figure(geometricMean(all, func(s scaled) float64 { return s.growth })))
	}
}

// printMachineScaling gives the speed-up of a loop whose threads share nothing, not even memory's bandwidth.
func printMachineScaling(c *config, rows, threads int) error {
	on := func(threads int) call {
		return func() error {
			var counters errgroup.Group
			for range threads {
				counters.Go(func() error { return countInCache(rows / threads) })
			}
			return counters.Wait()
		}
	}
	times, err := c.longer(20).medians(on(1), on(threads))
	if err == nil {
		c.printf("\nA loop that shares nothing is %s times as fast on %s.\n", ratio(times[0], times[1]), threadCount(threads))
	}
	return err
}

func countInCache(rows int) error {
	var counts [256]int
	for i := range rows {
		counts[uint8(i*i>>5+i)]++
	}
	if slices.Max(counts[:]) < rows/len(counts) {
		return fmt.Errorf("the loop lost some of %d rows", rows)
	}
	return nil
}
