//go:build unix

package build

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

func program(code string) Program {
	return Program{
		Module: fstest.MapFS{"go.mod": {Data: []byte("module m\n\ngo 1.26.8\n")}},
		Files:  map[string][]byte{"main.go": []byte(code)},
	}
}

// fakeGo makes a shell script the only go on PATH, and gives it an empty cache.
func fakeGo(t *testing.T, script string) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go"), []byte("#!/bin/sh\n"+script), 0o755))
	t.Setenv("PATH", dir)
	t.Setenv("QLC_CACHE", t.TempDir())
}

func TestOnlyNewCodeIsBuilt(t *testing.T) {
	fakeGo(t, `echo $$ >"$4"`)
	content := func(p Program) string {
		path, err := p.Binary(t.Context())
		require.NoError(t, err)
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		return string(text)
	}
	first := content(program("a"))
	assert.NotEqual(t, first, content(program("b")))
	assert.Equal(t, first, content(program("a")))

	changed := program("a")
	changed.Module.(fstest.MapFS)["runtime/x_test.go"] = &fstest.MapFile{}
	assert.Equal(t, first, content(changed))
	changed.Module.(fstest.MapFS)["runtime/x.go"] = &fstest.MapFile{}
	assert.NotEqual(t, first, content(changed))
}

func TestFailuresAreSaidPlainly(t *testing.T) {
	for want, script := range map[string]string{
		"needs Go 1.26.8 or later, but":  `[ $1 = env ] && echo go1.20.3`,
		"could not provide it":           `echo toolchain not available >&2; exit 1`,
		"could not be fetched":           `[ $1 = env ] && echo go1.27.0`,
		"could not build the queries:\n": `[ $1 != build ] && echo go1.26.8`,
	} {
		fakeGo(t, script)
		_, err := program("").Binary(t.Context())
		assert.ErrorContains(t, err, want)
		left, _ := filepath.Glob(filepath.Join(os.Getenv("QLC_CACHE"), "runners", "*"))
		assert.Empty(t, left)
	}
	t.Setenv("PATH", t.TempDir())
	_, err := program("").Binary(t.Context())
	assert.ErrorIs(t, err, ql.FailedPrecondition)
	assert.ErrorContains(t, err, "no go command on PATH")
}

func TestCacheIsPrivate(t *testing.T) {
	t.Setenv("QLC_CACHE", t.TempDir())
	c, err := openCache()
	require.NoError(t, err)
	info, err := os.Stat(c.dir)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o700), info.Mode().Perm())

	require.NoError(t, os.Chmod(c.dir, 0o777))
	_, err = openCache()
	assert.ErrorContains(t, err, "other users can write")
}

func TestTrimKeepsTheNewestAndWhatIsNotOurs(t *testing.T) {
	c := cache{dir: t.TempDir(), limit: 25}
	binary := func(n int) string { return strings.Repeat(fmt.Sprint(n), 40) }
	for name, age := range map[string]time.Duration{
		binary(1): time.Hour, binary(2): 2 * time.Hour, binary(3): 3 * time.Hour, binary(4): 4 * time.Hour,
		"work-1": time.Hour, "work-2": abandoned + time.Hour, "notes.txt": 100 * time.Hour,
	} {
		path := filepath.Join(c.dir, name)
		require.NoError(t, os.WriteFile(path, make([]byte, 10), 0o600))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-age)))
	}
	require.True(t, c.use(c.path(binary(4))))
	c.trim()

	entries, err := os.ReadDir(c.dir)
	require.NoError(t, err)
	var left []string
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	assert.Equal(t, []string{binary(1), binary(4), "notes.txt", "work-1"}, left)
}
