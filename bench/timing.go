package main

import (
	"runtime"
	"slices"
	"time"
)

const (
	// minRounds is the fewest samples behind a median.
	minRounds = 3
	// minSample is the shortest sample. A faster call is repeated to fill it, so
	// that the clock's own cost does not count.
	minSample = 500 * time.Microsecond
)

// A call is one contender's whole job.
type call func() error

// forAtLeast returns c with a budget of no less than least.
func (c *config) forAtLeast(least time.Duration) *config {
	longer := *c
	longer.budget = max(c.budget, least)
	return &longer
}

// longer returns c with so many times its budget.
func (c *config) longer(times time.Duration) *config { return c.forAtLeast(times * c.budget) }

// medians times the calls in turn, round after round, so that a change in the
// machine's speed falls on all of them. It returns each one's median.
func (c *config) medians(calls ...call) ([]time.Duration, error) {
	samples := make([][]time.Duration, len(calls))
	for round, start := 0, time.Now(); round < minRounds || time.Since(start) < c.budget || round%2 == 0; round++ {
		for i, f := range calls {
			sample, err := timed(f, minSample)
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], sample)
		}
	}
	medians := make([]time.Duration, len(calls))
	for i := range samples {
		medians[i] = median(samples[i])
	}
	return medians, nil
}

func median(samples []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(samples))[len(samples)/2]
}

// timed calls f for at least so long, and returns the mean time of a call, which is never zero.
func timed(f call, least time.Duration) (time.Duration, error) {
	start := time.Now()
	for calls, batch := 0, 1; ; batch = (calls + 3) / 4 {
		for range batch {
			if err := f(); err != nil {
				return 0, err
			}
		}
		if calls += batch; time.Since(start) >= least {
			return max(time.Since(start)/time.Duration(calls), 1), nil
		}
	}
}

// allocations returns how many times a call of f allocates, and how many bytes. It counts the second
// of two calls, since the first may find that a garbage collection has emptied the pools of scratch memory.
func allocations(f call) (times, bytes uint64, err error) {
	var before, after runtime.MemStats
	for i := 0; i < 2 && err == nil; i++ {
		runtime.ReadMemStats(&before)
		err = f()
		runtime.ReadMemStats(&after)
	}
	return after.Mallocs - before.Mallocs, after.TotalAlloc - before.TotalAlloc, err
}
