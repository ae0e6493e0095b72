package fingerprints

import (
	"os"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/fingerprints/internal/digest"
)

// The gate accepts a case that only parses. This one is also compiled and run.
func TestGeneratedCaseUsesAllThatCompiles(t *testing.T) {
	repo := fstest.MapFS{}
	for _, path := range []string{digest.GrammarPath, "testdata/queries/grammar.txtar"} {
		data, err := os.ReadFile("../" + path)
		require.NoError(t, err)
		repo[path] = &fstest.MapFile{Data: data}
	}
	faults, err := untestedAlternatives(repo)
	require.NoError(t, err)
	require.NotEmpty(t, faults, "SHOW TOP does not compile")

	refused := regexp.MustCompile(`showTop|uses (TRACE|PROPERTY) in the rule kind|uses '\(' '\)' in the rule projection`)
	for _, fault := range faults {
		assert.Regexp(t, refused, fault, "add it to querygen.Grammar")
	}
}
