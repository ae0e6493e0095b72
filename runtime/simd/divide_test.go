package simd

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestDivideWide(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		limit := int64(MaxWideDivisor) >> r.IntN(50)
		divisor := [...]int64{limit - 1, limit / 2, 1 + r.Int64N(limit-1)}[r.IntN(3)]
		// Rounding goes wrong next to a multiple, if anywhere.
		v := values(r, n, func() int64 {
			x := [...]int64{edgy[int64](r)(), int64(r.Uint64()), int64(r.Uint64()) >> r.IntN(64)}[r.IntN(3)]
			return [...]int64{x, x - x%divisor + r.Int64N(3) - 1}[r.IntN(2)]
		})
		quotients, remainders := make([]float64, n), make([]float64, n)
		DivideWide(quotients, v, divisor, false)
		DivideWide(remainders, v, divisor, true)
		for i, x := range v {
			quotient := float64(x / divisor)
			if remainders[i] != float64(x%divisor) || math.Signbit(remainders[i]) != (x < 0) || math.Abs(quotient) < MaxWhole && quotients[i] != quotient {
				require.Failf(t, "wrong division", "%d by %d gives %f and %f", x, divisor, quotients[i], remainders[i])
			}
		}
	})
}

func TestToNarrow(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		want, floats, got := values(r, n, func() int32 { return int32(r.Uint32()) }), make([]float64, n), make([]int32, n)
		NarrowToFloats(floats, want)
		ToNarrow(got, floats)
		require.Equal(t, want, got)
	})
}
