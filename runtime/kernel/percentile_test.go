package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNeighboursMatchASort(t *testing.T) {
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		values, spread := make([]int64, 1+r.IntN(3000)), []int64{1, 5, 4000, math.MaxInt64}[r.IntN(4)]
		for i := range values {
			values[i] = (r.Int64N(spread) - r.Int64N(spread)) >> r.IntN(1+int(seed%2)*60)
		}
		sorted := slices.Sorted(slices.Values(values))
		for _, rank := range []int{0, r.IntN(len(values)), max(0, len(values)-2), len(values) - 1} {
			low, high := neighbours(values, rank)
			require.Equal(t, [2]int64{sorted[rank], sorted[min(rank+1, len(values)-1)]}, [2]int64{low, high}, "seed %d", seed)
		}
		require.Equal(t, sorted, slices.Sorted(slices.Values(values)))
	}
}
