package suite

import (
	"flag"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/internal/querygen"
)

var (
	queries   = flag.Int("queries", 200, "how many random queries to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random case")
)

const (
	caseQueries = 25
	batchCases  = 8
	// largeRows is enough for several threads, each with several morsels.
	largeRows, largeQueries = 140_000, 8
)

// randomCase makes every 16th table large. It depends on the seed alone, so that
// -seed N -queries 1 repeats a case that failed.
func randomCase(seed uint64) *querycase.Case {
	if seed%16 == 0 {
		return querygen.Generate(seed, querygen.Options{Queries: largeQueries, Rows: largeRows + int(seed%7)*20_000})
	}
	return querygen.Generate(seed, querygen.Options{Queries: caseQueries, BanyanDB: seed%16 == 5})
}

func TestRandomQueries(t *testing.T) {
	for seed, left := *firstSeed, *queries; left > 0; {
		first := seed
		for ; left > 0 && seed < first+batchCases; seed++ {
			if left -= caseQueries; seed%16 == 0 {
				left += caseQueries - largeQueries
			}
		}
		end := seed
		t.Run(fmt.Sprintf("seeds%d-%d", first, end-1), func(t *testing.T) {
			t.Parallel()
			var cases []*querycase.Case
			for seed := first; seed < end; seed++ {
				cases = append(cases, randomCase(seed))
			}
			config := Config{Vet: first/batchCases%8 == 0}
			if first/batchCases%5 == 4 {
				config.Import, config.Opener = driverPath, "Stored"
			}
			tally := Run(t, config, cases...)
			t.Logf("%+v", tally)
			if len(cases) == batchCases {
				assert.Greater(t, tally.WithRows, tally.Bindings/4, "too few results have rows to prove much")
				assert.Less(t, tally.Unspecified, tally.Bindings/8, "too many results go unchecked")
			}
		})
	}
}
