package column

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/qlc/qlc/runtime/simd"
	"github.com/stretchr/testify/require"
)

// drawn returns a few values, or many that are nearly all alike, so that most stretches widen nothing.
func drawn[T simd.Narrow | int64 | float64](r *rand.Rand, from []T) []T {
	values := slices.Repeat([]T{from[r.IntN(len(from))]}, 1+r.IntN([]int{6, 4 * stretchRows}[r.IntN(2)]))
	for range r.IntN(6) {
		values[r.IntN(len(values))] = from[r.IntN(len(from))]
	}
	return values
}

func TestBoundsAndOrderOfIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		for _, from := range [][]int64{
			{math.MinInt64, math.MinInt64 + 1, -1, 0, 1, math.MaxInt64 - 1, math.MaxInt64},
			{-5, -4, 122, 123, 250},
			{0, 1, 256, 1 << 15, math.MaxUint16},
			{0, 1, 1 << 31, math.MaxUint32 - 1, math.MaxUint32},
		} {
			values := slices.Concat(drawn(r, from), drawn(r, from), drawn(r, from))
			packed := Pack(values, slices.Min(values), slices.Max(values))
			least, greatest := intBounds(&packed, 0, len(values))
			require.Equal(t, [2]int64{slices.Min(values), slices.Max(values)}, [2]int64{least, greatest}, "%v", values)
			require.Equal(t, slices.IsSorted(values), isSorted(&packed, len(values)), "%v", values)
		}
	}
}

func TestOneDescentAnywhereIsSeen(t *testing.T) {
	const rows = 2100
	for at := range rows - 1 {
		packed := Packed{U8: make([]uint8, rows)}
		packed.U8[at] = 1
		require.False(t, isSorted(&packed, rows), "row %d", at)
	}
}

func TestBoundsOfFloats(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	from := []float64{math.NaN(), math.Inf(-1), -1, math.Copysign(0, -1), 0, math.SmallestNonzeroFloat64, 1, math.Inf(1)}
	for range 5000 {
		values := drawn(r, from)
		nulls := make([]uint64, r.IntN(2)*(len(values)+63)/64)
		for w := range nulls {
			nulls[w] = r.Uint64() & r.Uint64()
		}
		want := [2]int64{math.MaxInt64, math.MinInt64}
		for row := range values {
			if !isSet(nulls, row) {
				key := FloatKey(values[row])
				want = [2]int64{min(want[0], key), max(want[1], key)}
			}
		}
		least, greatest := floatBounds(values, nulls)
		require.Equal(t, want, [2]int64{least, greatest}, "%v with NULLs %b", values, nulls)
	}
}
