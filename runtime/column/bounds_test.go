package column

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// drawn returns a few values, or many that are nearly all alike, so that most stretches widen nothing.
func drawn[T offset | int64 | float64](r *rand.Rand, from []T) []T {
	values := slices.Repeat([]T{from[r.IntN(len(from))]}, 1+r.IntN([]int{6, 4 * stretchRows}[r.IntN(2)]))
	for range r.IntN(6) {
		values[r.IntN(len(values))] = from[r.IntN(len(from))]
	}
	return values
}

func checkBounds[T offset | int64](t *testing.T, r *rand.Rand, from ...T) {
	t.Helper()
	values := drawn(r, from)
	least, greatest := bounds(values)
	require.Equal(t, [2]T{slices.Min(values), slices.Max(values)}, [2]T{least, greatest}, "%v", values)
}

func TestBoundsOfIntegers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		checkBounds[int64](t, r, math.MinInt64, math.MinInt64+1, -2, -1, 0, 1, 2, math.MaxInt64-1, math.MaxInt64)
		checkBounds[uint8](t, r, 0, 1, 2, 127, 128, 254, 255)
		checkBounds[uint16](t, r, 0, 1, 256, 1<<15, math.MaxUint16)
		checkBounds[uint32](t, r, 0, 1, 1<<31, math.MaxUint32-1, math.MaxUint32)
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
