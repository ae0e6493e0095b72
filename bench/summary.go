package main

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// ranked returns the results that have a ratio, worst first.
func (s series) ranked() []comparison {
	results := slices.DeleteFunc(slices.Clone(s.results), func(r comparison) bool { return r.duck == 0 })
	slices.SortFunc(results, func(a, b comparison) int { return cmp.Compare(a.speedup(), b.speedup()) })
	return results
}

func geometricMean[T any](items []T, value func(T) float64) float64 {
	var logs float64
	for _, item := range items {
		logs += math.Log(value(item))
	}
	return math.Exp(logs / float64(len(items)))
}

func printSummary(c *config, all []series) {
	if c.qlcOnly && c.against == "" {
		return
	}
	c.printf("\n### Summary\n\nA ratio is DuckDB's median time over qlc's.\n")
	if c.against != "" {
		c.printf("DuckDB's times come from an earlier run, so these ratios are for tuning only.\n")
	}
	c.header("Data", "Queries", "Geometric mean", "Median", "Eight shapes", "Under 2", "Worst")
	shapes := eightShapes()
	for _, s := range all {
		ranked := s.ranked()
		if len(ranked) == 0 {
			continue
		}
		var eight []comparison
		var slow int
		for _, r := range ranked {
			if slices.ContainsFunc(shapes, func(q query) bool { return q.name == r.name }) {
				eight = append(eight, r)
			}
			if r.speedup() < 2 {
				slow++
			}
		}
		eightMean := missing
		if len(eight) == len(shapes) {
			eightMean = figure(geometricMean(eight, comparison.speedup))
		}
		c.row(s.String(), count(len(ranked)), figure(geometricMean(ranked, comparison.speedup)),
			figure(ranked[len(ranked)/2].speedup()), eightMean, count(slow),
			fmt.Sprintf("%s (%s)", figure(ranked[0].speedup()), ranked[0].name))
	}
}

// find returns the result of a query, which is zero if it failed.
func (s series) find(name string) comparison {
	for _, r := range s.results {
		if r.name == name {
			return r
		}
	}
	return comparison{}
}

// printRatios prints one row a query: the first data shape at every size on the fewest
// threads, and every shape and thread count at the largest size.
func printRatios(c *config, all []series) {
	shown := slices.DeleteFunc(slices.Clone(all), func(s series) bool {
		return s.shape == wikipedia || s.rows != c.largest() && (s.shape != all[0].shape || s.threads != c.threads[0])
	})
	if len(shown) < 2 || c.qlcOnly {
		return
	}
	c.printf("\n### Ratios by query\n")
	titles := []string{"Query"}
	for _, s := range shown {
		titles = append(titles, s.String())
	}
	c.header(titles...)
	for _, r := range shown[len(shown)-1].results {
		cells := []string{r.about + " (`" + r.name + "`)"}
		for _, s := range shown {
			same := s.find(r.name)
			cells = append(cells, same.mark(ratio(same.duck, same.qlc)))
		}
		c.row(cells...)
	}
	printLifted(c, shown...)
}
