package simd

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAddUp(t *testing.T) {
	const slotCount = 5
	eachLength(func(r *rand.Rand, n int) {
		for _, width := range []int{2, 4} {
			got, slots := values(r, slotCount*width, r.NormFloat64), values(r, n, func() int32 { return r.Int32N(slotCount) })
			want, columns := slices.Clone(got), make([][]float64, width)
			for k := range columns {
				columns[k] = values(r, n, r.NormFloat64)
				for i, slot := range slots {
					want[int(slot)*width+k] += columns[k][i]
				}
			}
			AddUp(got, slots, columns)
			require.Equal(t, want, got)
			if n > 0 {
				slots[r.IntN(n)] = []int32{-1, slotCount}[r.IntN(2)]
				require.Panics(t, func() { AddUp(got, slots, columns) })
			}
		}
	})
}
