package workers

import (
	"flag"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/internal/querygen"
	"github.com/qlc/qlc/internal/suite"
)

var (
	seeds    = flag.Uint64("cases", 4, "how many random cases to run")
	recorded = flag.Bool("all", false, "run every recorded case, not only those about aggregates, HAVING and order")
)

func TestCasesOnThreeWorkers(t *testing.T) {
	all, err := querycase.ReadDir("../../../testdata/queries")
	require.NoError(t, err)
	var cases []*querycase.Case
	for _, c := range all {
		if *recorded || c.Name == "aggregates" || c.Name == "having" || c.Name == "ordering" {
			cases = append(cases, c)
		}
	}
	require.GreaterOrEqual(t, len(cases), 3)
	for seed := range *seeds {
		// Every fourth has more rows than one partial holds.
		cases = append(cases, querygen.Generate(seed, querygen.Options{Queries: 20, Rows: map[bool]int{true: 4000}[seed%4 == 0]}))
	}
	tally := suite.Run(t, suite.Config{Import: "github.com/qlc/qlc/internal/suite/workers", Opener: "Open"}, cases...)
	t.Logf("%+v", tally)
	assert.Greater(t, tally.WithRows, tally.Bindings/3, "too few results have rows to prove much")
}
