package querycase_test

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/internal/querygen"
)

var update = flag.Bool("update", false, "rewrite testdata/queries with the oracle's answers")

const casesDir = "../../testdata/queries"

// The files show what generated code is held to, and pin the oracle itself.
func TestRecordedAnswersAreTheOracles(t *testing.T) {
	cases, err := querycase.ReadDir(casesDir)
	require.NoError(t, err)
	require.NotEmpty(t, cases)
	grammar := querygen.Grammar()
	cases = slices.DeleteFunc(cases, func(c *querycase.Case) bool { return c.Name == grammar.Name })
	for _, c := range append(cases, grammar) {
		t.Run(c.Name, func(t *testing.T) {
			path := filepath.Join(casesDir, c.Name+".txtar")
			answered, err := c.Archive()
			require.NoError(t, err)
			if *update {
				require.NoError(t, os.WriteFile(path, answered, 0o644))
			}
			recorded, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(recorded), string(answered), "run go test ./internal/querycase -update, and read the difference")
			assert.NotContains(t, string(answered), "\nunspecified: ", "a case must have an answer")
		})
	}
}

func TestRandomCasesSurviveTheirArchive(t *testing.T) {
	for seed := range uint64(12) {
		options := querygen.Options{Rows: 12, Queries: 10, BanyanDB: seed%4 == 0}
		written, err := querygen.Generate(seed, options).Archive()
		require.NoError(t, err, "seed %d", seed)
		read, err := querycase.Parse("read", written)
		require.NoError(t, err)
		for _, c := range []*querycase.Case{read, querygen.Generate(seed, options)} {
			again, err := c.Archive()
			require.NoError(t, err)
			require.Equal(t, string(written), string(again), "seed %d", seed)
		}
	}
}
