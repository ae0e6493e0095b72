package suite

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/internal/querycase"
)

func TestRecordedCases(t *testing.T) {
	t.Parallel()
	cases, err := querycase.ReadDir("../../testdata/queries")
	require.NoError(t, err)
	queries := 0
	for _, c := range cases {
		queries += len(c.Queries)
	}
	tally := Run(t, Config{Vet: true}, cases...)
	assert.NotZero(t, queries)
	assert.Equal(t, queries, tally.Queries)
}

// TestHost runs the tests of testdata/host, which call generated code as a host does.
// They get the race detector if there is a C compiler for it.
func TestHost(t *testing.T) {
	t.Parallel()
	const dir = "testdata/host"
	m := newModule(t)
	require.NoError(t, os.CopyFS(filepath.Join(m.dir, "host"), os.DirFS(dir)))
	text, err := os.ReadFile(filepath.Join(dir, "host.ql"))
	require.NoError(t, err)
	require.NotEmpty(t, m.generate("host", compiler.File{Name: "host.ql", Text: text}))

	cgo, err := exec.Command("go", "env", "CGO_ENABLED").Output()
	require.NoError(t, err)
	args := []string{"test", "./host"}
	if string(cgo) == "1\n" {
		args = append(args, "-race")
	}
	assert.NoError(t, m.goTool(args...))
}
