package main

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// report runs the benchmark, which fails if any two answers differ.
func report(t *testing.T, args ...string) string {
	t.Helper()
	var out strings.Builder
	c, err := parseFlags(append([]string{"-rows", "1024", "-threads", "1", "-time", "0", "-wikipedia", ""}, args...), &out, io.Discard)
	require.NoError(t, err)
	require.NoError(t, run(t.Context(), c))
	return out.String()
}

func TestEnginesAgreeOnEveryQuery(t *testing.T) {
	out := report(t, "-sections", "queries")
	for _, q := range suite(dataset{shape: uniform}) {
		assert.Equal(t, 2, strings.Count(out, "| "+q.name+" |"), "rows for %s on uniform and skewed data", q.name)
	}
}
