package suite

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/internal/querygen"
)

var (
	queries   = flag.Int("queries", 100, "how many random queries to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random case")
	rows      = flag.Int("rows", 0, "give every random table this many rows")
)

const batchCases = 8

// openers take turns, a batch each.
var openers = []string{"Embedded", "Trickled", "Embedded", "Stored"}

// optionsOf makes a few tables large enough for several threads, each with several morsels.
func optionsOf(seed uint64) querygen.Options {
	if seed%16 == 0 || seed%64 == 9 {
		return querygen.Options{Queries: 8, Rows: cmp.Or(*rows, 140_000+int(seed%7)*20_000)}
	}
	return querygen.Options{Queries: 25, Rows: *rows, BanyanDB: seed%16 == 5}
}

// A case and its Source depend on the seed alone, so -seed N -queries 1 repeats one that failed.
func TestRandomQueries(t *testing.T) {
	t.Parallel()
	batches := map[uint64][]uint64{}
	for seed, left := *firstSeed, *queries; left > 0; seed++ {
		batches[seed/batchCases] = append(batches[seed/batchCases], seed)
		left -= optionsOf(seed).Queries
	}
	for _, batch := range slices.Sorted(maps.Keys(batches)) {
		seeds, opener := batches[batch], openers[batch%uint64(len(openers))]
		t.Run(fmt.Sprintf("%s%d", opener, seeds[0]), func(t *testing.T) {
			t.Parallel()
			var cases []*querycase.Case
			for _, seed := range seeds {
				cases = append(cases, querygen.Generate(seed, optionsOf(seed)))
			}
			tally := Run(t, Config{Import: driverPath, Opener: opener, Vet: batch%5 == 0}, cases...)
			t.Logf("%+v", tally)
			if len(cases) == batchCases {
				assert.Greater(t, tally.WithRows, tally.Bindings/3, "too few results have rows to prove much")
				assert.Less(t, tally.Unspecified, tally.Bindings/8, "too many results go unchecked")
			}
		})
	}
}
