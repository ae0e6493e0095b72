package column

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestIntArrayTermsKeepOrderAndElements(t *testing.T) {
	edges := []int64{math.MinInt64, math.MaxInt64}
	for bits := range 63 {
		edges = append(edges, 1<<bits-1, 1<<bits, -1<<bits, -1<<bits-1)
	}
	random := rand.New(rand.NewPCG(7, 8))
	arrays := [][]int64{{}}
	for _, v := range edges {
		arrays = append(arrays, []int64{v}, []int64{v, edges[random.IntN(len(edges))]}, []int64{v, random.Int64() >> random.IntN(64), v})
	}
	slices.SortFunc(arrays, slices.Compare)
	arrays = slices.CompactFunc(arrays, slices.Equal)
	for i, array := range arrays {
		term := IntArrayTerm(array)
		require.Equal(t, array, IntArray(term))
		require.True(t, isIntArray(term), "%v", array)
		if i > 0 {
			require.Less(t, IntArrayTerm(arrays[i-1]), term, "%v", array)
		}
		for _, v := range edges {
			if strings.Contains(term, IntArrayTerm([]int64{v})) != slices.Contains(array, v) {
				require.Failf(t, "a search for an element's bytes is wrong", "%d in %v", v, array)
			}
		}
	}
}
