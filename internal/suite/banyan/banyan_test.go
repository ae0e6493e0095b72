package banyan

import (
	"cmp"
	"errors"
	"flag"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/internal/querygen"
	"github.com/qlc/qlc/internal/suite"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/schema"
)

var (
	caseCount = flag.Uint64("cases", 2, "how many random cases of 25 queries to run")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first case")
)

// storedFloat allows for the server's decimal encoding, which loses a 17th digit and the sign of zero.
func storedFloat(f float64) float64 {
	if size := math.Abs(f); size > 1e-3 && size < 1e6 {
		return math.Round(f*1e4) / 1e4
	}
	return cmp.Or(f, 0)
}

// asStored changes the values that BanyanDB would not keep as written.
func asStored(t *testing.T, c *querycase.Case) *querycase.Case {
	tables, err := c.Tables()
	require.NoError(t, err)
	for _, table := range tables {
		for _, row := range slices.Concat(c.Rows[table.FullName()]...) {
			for i, column := range table.Columns {
				switch v := &row[i+1]; {
				case *v == nil && column.Role == schema.Field && column.Type == schema.String:
					*v = ""
				case *v == nil && column.Role == schema.Field && column.Type == schema.Binary:
					*v = cell.Binary("")
				case *v != nil && column.Type == schema.Float:
					*v = storedFloat((*v).(float64))
				case *v == "" && slices.Contains(table.Entity, column.Name):
					*v = "empty"
				}
			}
		}
	}
	return c
}

func randomCases(t *testing.T) (cases []*querycase.Case) {
	for seed := *firstSeed; seed < *firstSeed+*caseCount; seed++ {
		options := querygen.Options{BanyanDB: true, Now: time.Date(2026, 3, 8, 10, 0, 0, 0, time.UTC)}
		if seed%4 == 0 {
			options.Rows = 6000 // more than the first page of a query in time order
		}
		cases = append(cases, asStored(t, querygen.Generate(seed, options)))
	}
	return cases
}

func TestRandomQueries(t *testing.T) {
	run := func(t *testing.T, config suite.Config) {
		for cases := range slices.Chunk(randomCases(t), 8) {
			tally := suite.Run(t, config, cases...)
			t.Logf("%+v", tally)
			assert.Greater(t, tally.WithRows, tally.Bindings/5, "too few results have rows to prove much")
		}
	}
	config := suite.Config{Import: "github.com/qlc/qlc/internal/suite/banyan", Opener: "Open", LoadOnce: true}
	t.Run("fake", func(t *testing.T) { run(t, config) })
	for _, layout := range []banyantest.Layout{banyantest.Standalone, banyantest.Cluster} {
		t.Run(strings.ToLower(string(layout)), func(t *testing.T) {
			server, err := banyantest.Start(t.Context(), layout)
			if errors.Is(err, banyantest.ErrNoServer) {
				t.Skip(err)
			}
			require.NoError(t, err)
			defer server.Close()
			t.Setenv(LayoutVariable, string(layout))
			t.Setenv("QLC_BANYANDB_"+string(layout), server.Address)
			if layout == banyantest.Standalone {
				t.Run("embedded", func(t *testing.T) { run(t, suite.Config{}) })
			}
			run(t, config)
		})
	}
}
