package kernel

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/schema"
)

func TestSharesInTurnTotalAsMergedOnesDo(t *testing.T) {
	r, lane := rand.New(rand.NewPCG(1, 2)), &Lane{Op: Sums, Type: schema.Float}
	odd := []float64{math.MaxFloat64, -math.MaxFloat64, 0x1p1023, math.Inf(1), math.Inf(-1), math.NaN(), math.Copysign(0, -1)}
	for range 20_000 {
		var inTurn FloatSum
		merged, shares := make([]FloatSum, 1), 1+r.IntN(4)
		for share := range shares {
			own := make([]FloatSum, 1)
			for range r.IntN(4) {
				v := r.NormFloat64()
				if r.IntN(3) == 0 {
					v = odd[min(r.IntN(len(odd)), r.IntN(len(odd)))]
				}
				own[0].Add(v)
				inTurn.Add(v)
			}
			mergeLane(lane, scratch.View[int64](merged), zeroSlots[:1], 2, scratch.View[int64](own), zeroSlots[:1], 2)
			inTurn.endShare(share == shares-1)
		}
		want, wantFits := merged[0].total()
		got, fits := inTurn.total()
		require.Equal(t, wantFits, fits)
		if fits {
			require.Equal(t, math.Float64bits(want), math.Float64bits(got))
		}
	}
}
