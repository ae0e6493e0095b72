package scratch

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

func TestSizeClassesAreTightAndDistinct(t *testing.T) {
	sizes := map[int]int{}
	for size := 1; size < 1<<16; size++ {
		class, rounded := sizeClass(size)
		require.GreaterOrEqual(t, rounded, size)
		require.LessOrEqual(t, rounded, max(smallest, size+size/4))
		require.Zero(t, rounded%16)
		if known, ok := sizes[class]; ok {
			require.Equal(t, known, rounded)
		}
		sizes[class] = rounded
	}
}

func TestBufferKeepsItsContentsAndItsAccount(t *testing.T) {
	budget := &ql.Budget{Limit: 20_000}
	var b Buffer[int64]
	var want []int64
	for i := int64(0); ; i++ {
		room, err := b.Extend(budget, 1)
		if err != nil {
			require.ErrorIs(t, err, ql.ResourceExhausted)
			break
		}
		room[0], want = i, append(want, i)
	}
	assert.Equal(t, want, b.Data)
	assert.Greater(t, len(want), 1000)
	assert.EqualValues(t, 8*cap(b.Data), budget.Used())
	b.Free(budget)
	assert.Zero(t, budget.Used())
}

func TestPooledStringsAreForgotten(t *testing.T) {
	budget := &ql.Budget{Limit: ql.Unlimited}
	var b Buffer[string]
	require.NoError(t, b.Resize(budget, 4))
	memory := b.Data
	memory[3], b.Data = "kept", b.Data[:1]
	b.Free(budget)
	assert.Empty(t, memory[3])
}
