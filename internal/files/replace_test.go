//go:build unix

package files

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReplace(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("real", []byte("old"), 0o600))
	require.NoError(t, os.Symlink("real", "link"))
	holds := func(want string) {
		t.Helper()
		text, err := os.ReadFile("real")
		require.NoError(t, err)
		assert.Equal(t, want, string(text))
		entries, err := os.ReadDir(".")
		require.NoError(t, err)
		assert.Len(t, entries, 2)
	}

	assert.ErrorContains(t, Replace(File{"real", []byte("new")}, File{"missing/file", nil}), "write missing/file")
	holds("old")

	require.NoError(t, Replace(File{"link", []byte("new")}))
	holds("new")
	info, err := os.Stat("real")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode())
}
