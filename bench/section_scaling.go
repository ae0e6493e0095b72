package main

import (
	"context"
	"fmt"
	"math"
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
	// machine is the speed-up, in the same rounds, of a loop whose threads share nothing.
	machine float64
}

// repeatsPerQuery bounds the timings that are repeated because of hadCores.
const repeatsPerQuery = 3

// hadCores reports whether the machine gave each thread a core of the same speed. A virtual one may
// run two on one core for seconds.
func (s scaled) hadCores(threads int) bool { return math.Abs(s.machine/float64(threads)-1) <= 0.1 }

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
	c.header("Query", "Time", "Speed-up on "+threadCount(threads), "A plain loop's", "Growth from "+count(small.rows)+" rows")
	var all, firstTries []scaled
	repeatsLeft := repeatsPerQuery * len(largeList)
	for i, q := range largeList {
		measure := func() (scaled, error) {
			times, err := c.longer(8).medians(on(q, largeTables.qlc, 1), on(q, largeTables.qlc, threads), on(smallList[i], smallTables.qlc, 1),
				countingOn(1, large.rows), countingOn(threads, large.rows))
			if err != nil {
				return scaled{}, fmt.Errorf("%s: %w", q.name, err)
			}
			over := func(a, b int) float64 { return float64(times[a]) / float64(times[b]) }
			return scaled{took: times[0], speedup: over(0, 1), growth: over(0, 2), machine: over(3, 4)}, nil
		}
		s, err := measure()
		if err == nil && s.took < rowsTake(worthScaling) {
			continue
		}
		for firstTries = append(firstTries, s); err == nil && !s.hadCores(threads) && repeatsLeft > 0; repeatsLeft-- {
			s, err = measure()
		}
		if err != nil {
			return err
		}
		c.row(q.name, duration(s.took), figure(s.speedup), figure(s.machine), figure(s.growth))
		all = append(all, s)
	}
	printScaledMeans(c, "Geometric mean", all)
	printScaledMeans(c, "The same from "+duration(rowsTake(beyondMemory))+" up",
		slices.DeleteFunc(all, func(s scaled) bool { return s.took < rowsTake(beyondMemory) }))
	printScaledMeans(c, "Geometric mean of the first tries", firstTries)
	return nil
}

func printScaledMeans(c *config, label string, all []scaled) {
	if len(all) > 0 {
		c.row(label, "", figure(geometricMean(all, func(s scaled) float64 { return s.speedup })),
			figure(geometricMean(all, func(s scaled) float64 { return s.machine })),
			figure(geometricMean(all, func(s scaled) float64 { return s.growth })))
	}
}

// countingOn shares a loop that reads no memory among threads.
func countingOn(threads, rows int) call {
	return func() error {
		var counters errgroup.Group
		for range threads {
			counters.Go(func() error { return countInCache(rows / threads) })
		}
		return counters.Wait()
	}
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
