package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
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

func TestNeighboursAmongPiecesSurviveAnySample(t *testing.T) {
	const total = sampledValues + 100
	r := rand.New(rand.NewPCG(1, 2))
	for _, spread := range []int64{1, 3, math.MaxInt64} {
		for _, misleads := range []bool{false, true} {
			values := make([]int64, total)
			for i := range values {
				values[i] = r.Int64N(spread) - spread/2
			}
			for i := 0; i < samples && misleads; i++ {
				values[sampledAt(i, total)] = math.MinInt64 + int64(i)
			}
			sorted := slices.Sorted(slices.Values(values))
			x := &execution{ctx: t.Context(), budget: ql.Budget{Limit: ql.Unlimited}}
			for _, rank := range []int{total / 2, 0, total / 3, total - 2, total - 1} {
				low, high, err := x.neighboursAmong([][]int64{values[:5], nil, values[5:40_000], values[40_000:]}, total, rank, 2)
				require.NoError(t, err)
				require.Equal(t, [2]int64{sorted[rank], sorted[min(rank+1, total-1)]}, [2]int64{low, high})
			}
			require.Zero(t, x.budget.Used())
		}
	}
}
