package syntax_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
)

// survives checks what must hold for any bytes at all.
func survives(t *testing.T, data []byte) {
	file, mistakes := syntax.Parse("q.ql", data)
	for _, mistake := range mistakes {
		span := mistake.Span
		require.True(t, 0 <= span.Start && span.Start <= span.End && span.End <= len(file.Source.Text), "%q", data)
		rendered := strings.ReplaceAll(mistake.Render(), "\n", "")
		require.Equal(t, diag.Printable(rendered), rendered)
	}
	for _, query := range file.Queries {
		_, again := syntax.Parse("q.ql", []byte(file.Source.Slice(query.Span)))
		require.Empty(t, again, "%q", data)
		require.NotEmpty(t, show(query, "a", "b", "a-b"))
	}
}

func caseLines(t testing.TB) []string {
	var lines []string
	for _, text := range cases(t) {
		lines = slices.AppendSeq(lines, strings.Lines(text))
	}
	slices.Sort(lines)
	return lines
}

func FuzzParse(f *testing.F) {
	for _, line := range caseLines(f) {
		f.Add([]byte(line))
	}
	f.Fuzz(survives)
}

// TestSplicedStatements reaches deeper than random bytes, which seldom spell keywords.
func TestSplicedStatements(t *testing.T) {
	lines, random := caseLines(t), rand.New(rand.NewPCG(1, 2))
	words := func() []string { return strings.Split(lines[random.IntN(len(lines))], " ") }
	for range 2000 {
		host, donor := words(), words()
		at, from := random.IntN(len(host)), random.IntN(len(donor))
		spliced := slices.Replace(host, at, min(at+random.IntN(2), len(host)), donor[from:min(from+random.IntN(3), len(donor))]...)
		survives(t, []byte(strings.Join(spliced, " ")))
	}
}
