// Package querygen makes random schemas, rows and well-typed queries from a seed.
package querygen

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/qlc/qlc/internal/querycase"
)

// Options shapes a case. The zero value leaves everything to chance.
type Options struct {
	// Queries is the number of queries. The default is 25.
	Queries int
	// Rows, if positive, is the number of rows. Otherwise most tables are small.
	Rows int
	// Now, if set, is the case's "now". Rows lie around it.
	Now time.Time
	// BanyanDB keeps to what that server stores as written: its types and plain
	// names, nullable columns, a distinct millisecond for each row within a day of
	// now, and indexed tags that are constant in a series.
	BanyanDB bool
}

// Generate returns the case of a seed. Its table and groups are named after the
// seed, so that the cases of several can share a server.
func Generate(seed uint64, options Options) *querycase.Case {
	g := &generator{Rand: rand.New(rand.NewPCG(seed, 0)), Options: options}
	if g.Now.IsZero() {
		g.Now = oneOf(g, notableTimes...)
	}
	g.declare(seed)
	c := &querycase.Case{Name: fmt.Sprintf("seed%d", seed), Schema: g.schema(), Rows: g.fill(), Now: g.Now}
	probe := thinned(c)
	for len(c.Queries) < cmp.Or(g.Queries, 25) {
		q := (&builder{generator: g}).query(fmt.Sprintf("Q%d", len(c.Queries)))
		// Left to chance, half of all results would be empty and prove little.
		if outcome, err := probe.Expect(q, q.Runs()[0]); err != nil || len(outcome.Rows) > 0 || outcome.Fails && g.chance(60) || g.chance(20) {
			c.Queries = append(c.Queries, q)
		}
	}
	return c
}

// thinned returns c with about a hundred rows of each table, on which the oracle is quick.
func thinned(c *querycase.Case) *querycase.Case {
	thin := *c
	thin.Rows = map[string]querycase.Segments{}
	for table, segments := range c.Rows {
		rows := slices.Concat(segments...)
		for chunk := range slices.Chunk(rows, len(rows)/100+1) {
			thin.Rows[table] = append(thin.Rows[table], chunk[:1])
		}
	}
	return &thin
}

// notableTimes follow the epoch, and changes of the clock in the zones that queries use.
var notableTimes = []time.Time{
	time.Date(1970, 1, 1, 0, 20, 0, 0, time.UTC),
	time.Date(2026, 3, 8, 11, 0, 0, 500, time.UTC),
	time.Date(2026, 10, 25, 2, 0, 0, 0, time.UTC),
	time.Date(2026, 4, 4, 16, 0, 0, 0, time.UTC),
}

// generator holds one case's table.
type generator struct {
	*rand.Rand
	Options
	table  string
	stream bool
	groups []string
	// columns starts with the time.
	columns []*column
	rows    int
}

// chance is true that many times in a hundred.
func (g *generator) chance(percent int) bool { return g.IntN(100) < percent }

// between returns a number from low to high, both included.
func (g *generator) between(low, high int) int { return low + g.IntN(high-low+1) }

// maybe returns text that many times in a hundred.
func (g *generator) maybe(percent int, text string) string {
	if g.chance(percent) {
		return text
	}
	return ""
}

func oneOf[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func repeat[T any](n int, next func() T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = next()
	}
	return list
}
