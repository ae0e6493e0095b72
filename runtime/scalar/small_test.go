package scalar

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSmallDivisionIsExact(t *testing.T) {
	const limit = 1<<53 - 1
	random := rand.New(rand.NewPCG(5, 6))
	for range 20_000 {
		b := 1 + random.Int64N(limit>>random.IntN(53))
		// A float quotient is likeliest to round across an integer next to a large multiple.
		multiple := limit / b * b
		for _, a := range []int64{multiple - 1, multiple, limit, random.Int64N(limit)} {
			for _, pair := range [][2]int64{{a, b}, {-a, b}, {a, -b}, {-a, -b}} {
				if a, b := pair[0], pair[1]; DivSmall(a, b) != a/b || RemSmall(a, b) != a%b {
					require.Failf(t, "inexact", "%d / %d gave %d, remainder %d", a, b, DivSmall(a, b), RemSmall(a, b))
				}
			}
		}
	}
	assert.NotPanics(t, func() { _ = RemSmall(1, 0) }, "a NULL row may hold a zero")
}

func TestSmallFloatToIntRoundsHalfToEven(t *testing.T) {
	for bits := range 52 {
		top := math.Ldexp(1, bits)
		for _, size := range []float64{math.Nextafter(top, 0), math.Nextafter(top-0.5, 0), top - 0.5, top - 1, top - 1.5, top / 3} {
			for _, f := range []float64{size, -size} {
				require.Equal(t, int64(math.RoundToEven(f)), SmallFloatToInt(f), "%v", f)
			}
		}
	}
}

func TestRoundWholeIsMathRound(t *testing.T) {
	floats := []float64{math.Inf(1), math.MaxFloat64, math.SmallestNonzeroFloat64}
	for bits := range 55 {
		for _, near := range []float64{-1.5, -1, -0.5, 0, 0.5} {
			f := math.Ldexp(1, bits) + near
			floats = append(floats, f, math.Nextafter(f, -1), math.Nextafter(f, math.Inf(1)))
		}
	}
	for _, f := range floats {
		for _, f := range []float64{f, -f} {
			require.Equal(t, math.Float64bits(math.Round(f)), math.Float64bits(RoundWhole(f)), "%v", f)
		}
	}
	assert.True(t, math.IsNaN(RoundWhole(math.NaN())))
}
