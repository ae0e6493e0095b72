package simd

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// operand returns n numbers or, at times, one for all. It also returns it written out.
func operand[T Number](r *rand.Rand, n int, next func() T) (given, rows []T) {
	if r.IntN(3) == 0 {
		given = values(r, 1, next)
		return given, slices.Repeat(given, n)
	}
	given = values(r, n, next)
	return given, slices.Clone(given)
}

// checkOp lets the result overwrite the first operand, as a formula does.
func checkOp[T Number](t *testing.T, apply func(dst, a, b []T), left, right func(*rand.Rand) T, want func(x, y T) T) {
	t.Helper()
	eachLength(func(r *rand.Rand, n int) {
		a, xs := operand(r, n, func() T { return left(r) })
		b, ys := operand(r, n, func() T { return right(r) })
		dst := make([]T, max(n, 1))
		apply(dst[:n], dst[:copy(dst, a)], b)
		for i := range n {
			require.Equal(t, math.Float64bits(float64(want(xs[i], ys[i]))), math.Float64bits(float64(dst[i])), "%v and %v", xs[i], ys[i])
		}
	})
}

// whole returns numbers that are not zero and are below limit in size, often barely.
func whole[T Number](limit int64) func(*rand.Rand) T {
	return func(r *rand.Rand) T {
		size := []int64{limit - 1 - r.Int64N(3), 1 + r.Int64N(limit-1)>>r.IntN(50), 1 + r.Int64N(9)}[r.IntN(3)]
		return T(size * (2*r.Int64N(2) - 1))
	}
}

// quarters has ties and both zeros.
func quarters(r *rand.Rand) float64 {
	if r.IntN(20) == 0 {
		return 0.5 - 0x1p-54
	}
	return math.Copysign(float64(r.Int64N(1<<55)>>r.IntN(64))/4, r.NormFloat64())
}

func TestIntOps(t *testing.T) {
	small, dividend := whole[int32](1<<15), whole[int32](MaxDividend)
	checkOp(t, Plus.OfInts, dividend, small, func(x, y int32) int32 { return x + y })
	checkOp(t, Minus.OfInts, dividend, small, func(x, y int32) int32 { return x - y })
	checkOp(t, Times.OfInts, small, small, func(x, y int32) int32 { return x * y })
	checkOp(t, Smaller.OfInts, dividend, small, func(x, y int32) int32 { return min(x, y) })
	checkOp(t, Larger.OfInts, dividend, small, func(x, y int32) int32 { return max(x, y) })
	checkOp(t, Quotient.OfInts, dividend, dividend, func(x, y int32) int32 { return x / y })
	checkOp(t, Remainder.OfInts, dividend, dividend, func(x, y int32) int32 { return x % y })
	checkOp(t, Abs.OfInts, dividend, small, func(x, _ int32) int32 { return max(x, -x) })
}

func TestFloatOps(t *testing.T) {
	large := whole[float64](MaxWhole)
	checkOp(t, Plus.OfFloats, quarters, quarters, func(x, y float64) float64 { return x + y })
	checkOp(t, Minus.OfFloats, quarters, quarters, func(x, y float64) float64 { return x - y })
	checkOp(t, Times.OfFloats, quarters, quarters, func(x, y float64) float64 { return x * y })
	checkOp(t, Over.OfFloats, quarters, large, func(x, y float64) float64 { return x / y })
	checkOp(t, Smaller.OfFloats, quarters, quarters, func(x, y float64) float64 { return slices.MinFunc([]float64{y, x}, cmp.Compare) })
	checkOp(t, Larger.OfFloats, quarters, quarters, func(x, y float64) float64 { return slices.MaxFunc([]float64{y, x}, cmp.Compare) })
	checkOp(t, Remainder.OfFloats, large, large, func(x, y float64) float64 { return float64(int64(x) % int64(y)) })
	checkOp(t, Quotient.OfFloats, large, large, func(x, y float64) float64 { return math.Copysign(float64(int64(x)/int64(y)), x*y) })
	for op, of := range map[Op]func(float64) float64{Abs: math.Abs, Floor: math.Floor, Ceil: math.Ceil, RoundEven: math.RoundToEven, RoundAway: math.Round} {
		checkOp(t, op.OfFloats, quarters, quarters, func(x, _ float64) float64 { return of(x) })
	}
}

func checkChoices[T Number](t *testing.T, compare func([]uint64, int, []T, []T, bool), choose func([]T, []uint64, []T, []T)) {
	t.Helper()
	eachLength(func(r *rand.Rand, n int) {
		next := func() T { return T(r.IntN(5) - 2) }
		a, xs := operand(r, n, next)
		b, ys := operand(r, n, next)
		rows, mask, chosen := make([]int, n), values(r, words(n), r.Uint64), make([]T, n)
		choose(chosen, mask, a, b)
		for i := range rows {
			rows[i] = i
			require.Equal(t, [2]T{ys[i], xs[i]}[mask[i/64]>>(i%64)&1], chosen[i])
		}
		checkMask(t, rows, func(mask []uint64) { compare(mask, n, a, b, false) }, func(i int) bool { return xs[i] < ys[i] })
		checkMask(t, rows, func(mask []uint64) { compare(mask, n, a, b, true) }, func(i int) bool { return xs[i] == ys[i] })
	})
}

func TestCompareAndChoose(t *testing.T) {
	checkChoices(t, CompareInts, ChooseInts)
	checkChoices(t, CompareFloats, ChooseFloats)
}

func checkExtend[T uint8 | uint16 | uint32](t *testing.T, extend func([]int32, []T, int32)) {
	t.Helper()
	eachLength(func(r *rand.Rand, n int) {
		v, base, got := values(r, n, edgy[T](r)), int32(r.Uint32()), make([]int32, n)
		extend(got, v, base)
		for i, x := range v {
			require.Equal(t, base+int32(x), got[i])
		}
	})
}

func TestConversions(t *testing.T) {
	checkExtend(t, Extend[uint8])
	checkExtend(t, Extend[uint16])
	checkExtend(t, Extend[uint32])
	eachLength(func(r *rand.Rand, n int) {
		narrow := values(r, n, func() int32 { return int32(r.Uint32()) })
		wide := values(r, n, func() int64 { return int64(whole[float64](MaxWhole)(r)) })
		fromNarrow, fromWide, back := make([]float64, n), make([]float64, n), make([]int64, n)
		NarrowToFloats(fromNarrow, narrow)
		ToFloats(fromWide, wide)
		ToInts(back, fromWide)
		for i := range n {
			require.Equal(t, [3]int64{int64(narrow[i]), wide[i], wide[i]}, [3]int64{int64(fromNarrow[i]), int64(fromWide[i]), back[i]})
		}
	})
}
