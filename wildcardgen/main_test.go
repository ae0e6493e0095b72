package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommittedFilesAreCurrent(t *testing.T) {
	files, err := generate()
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for path, want := range files {
		got, err := os.ReadFile(filepath.Join("..", path))
		require.NoError(t, err)
		assert.True(t, bytes.Equal(want, got), "%s is stale: go run ./wildcardgen", path)
		assert.True(t, bytes.HasPrefix(want, []byte(header)), "%s lacks the header", path)
	}
}

// avo would hand out the upper registers, which need AVX-512, rather than fail.
func TestAssemblyNeedsOnlyAVX2(t *testing.T) {
	files := outputs{}
	require.NoError(t, addVectorRoutines(files))
	assembly := string(files["runtime/simd/avx2_amd64.s"])
	require.Contains(t, assembly, "AVX2")
	assert.NotRegexp(t, `AVX512|\b[XY](1[6-9]|[23]\d)\b`, assembly)
}
