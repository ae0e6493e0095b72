package simd

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// Each test holds a function to its definition. Long inputs reach the vector
// loop and their tails the portable one; with the purego tag that takes it all.

// eachLength runs check for lengths on both sides of every block boundary.
func eachLength(check func(r *rand.Rand, n int)) {
	r := rand.New(rand.NewPCG(1, 2))
	for n := range 260 {
		check(r, n)
	}
	check(r, 4099)
}

// values makes n elements at an odd alignment.
func values[T any](r *rand.Rand, n int, next func() T) []T {
	skip := r.IntN(4)
	v := make([]T, skip+n)
	for i := range v {
		v[i] = next()
	}
	return v[skip:]
}

// edgy favours the neighbours of the powers of two at which some width wraps.
func edgy[T Stored](r *rand.Rand) func() T {
	return func() T {
		if r.IntN(3) == 0 {
			return T(r.Uint64())
		}
		edges := []uint64{0, 1 << 7, 1 << 15, 1 << 31, 1 << 32, 1 << 63}
		return T(edges[r.IntN(len(edges))] + r.Uint64N(5) - 2)
	}
}

func checkMask[T any](t *testing.T, v []T, write func(mask []uint64), passes func(T) bool) {
	t.Helper()
	const guard = 0xdeadbeefdeadbeef
	got, want := slices.Repeat([]uint64{guard}, words(len(v))+1), append(make([]uint64, words(len(v))), guard)
	for i, x := range v {
		want[i/64] |= bit(passes(x)) << (i % 64)
	}
	write(got)
	require.Equal(t, want, got, "%d values", len(v))
}

func checkRange[T Stored](t *testing.T, write func(mask []uint64, v []T, lo, span T), width uint64) {
	eachLength(func(r *rand.Rand, n int) {
		next := edgy[T](r)
		v, lo, span := values(r, n, next), next(), next()
		checkMask(t, v, func(mask []uint64) { write(mask, v, lo, span) }, func(x T) bool {
			return (uint64(x)-uint64(lo))&width <= uint64(span)
		})
	})
}

func TestIntegerRanges(t *testing.T) {
	checkRange(t, Range[uint8], math.MaxUint8)
	checkRange(t, Range[uint16], math.MaxUint16)
	checkRange(t, Range[uint32], math.MaxUint32)
	checkRange(t, Range[int64], math.MaxUint64)
}

func TestLessAndEqual(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v, other := values(r, n, edgy[int64](r)), values(r, n, edgy[int64](r))
		rows := make([]int, n)
		for i := range rows {
			rows[i] = i
		}
		checkMask(t, rows, func(mask []uint64) { Less(mask, v, other) }, func(i int) bool { return v[i] < other[i] })
		checkMask(t, rows, func(mask []uint64) { Equal(mask, v, other) }, func(i int) bool { return v[i] == other[i] })
	})
}

func TestRangeF64(t *testing.T) {
	floats := []float64{math.NaN(), math.Inf(-1), -2.5, math.Copysign(0, -1), 0, 5e-324, 1, 7, math.Inf(1)}
	eachLength(func(r *rand.Rand, n int) {
		next := func() float64 { return floats[r.IntN(len(floats))] }
		v, lo, hi := values(r, n, next), next(), next()
		checkMask(t, v, func(mask []uint64) { RangeF64(mask, v, lo, hi) }, func(x float64) bool { return lo <= x && x <= hi })
	})
}

func TestSetU8(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v, set := values(r, n, edgy[uint8](r)), [4]uint64(values(r, 4, r.Uint64))
		checkMask(t, v, func(mask []uint64) { SetU8(mask, v, &set) }, func(x uint8) bool { return set[x/64]&(1<<(x%64)) != 0 })
	})
}

func checkSet[T Stored](t *testing.T, write func(mask []uint64, v []T, set []uint64, offset int64), most int) {
	eachLength(func(r *rand.Rand, n int) {
		span, offset := 1+r.IntN(most), r.Int64N(100)
		v, set := values(r, n, func() T { return T(r.IntN(span)) }), values(r, words(span+int(offset)), r.Uint64)
		checkMask(t, v, func(mask []uint64) { write(mask, v, set, offset) }, func(x T) bool {
			at := int64(x) + offset
			return set[at/64]>>(at%64)&1 != 0
		})
	})
}

func TestWiderSets(t *testing.T) {
	checkSet(t, Set[uint16], 1<<16)
	checkSet(t, Set[uint32], 1<<18)
	checkSet(t, Members[int64], 1000)
}

func checkWiden[T Stored](t *testing.T, write func(dst []int64, v []T, base int64)) {
	eachLength(func(r *rand.Rand, n int) {
		v, base, got := values(r, n, edgy[T](r)), edgy[int64](r)(), values(r, n+4, r.Int64)
		want := slices.Clone(got)
		for i, x := range v {
			want[i] = base + int64(x)
		}
		write(got, v, base)
		require.Equal(t, want, got)
	})
}

func TestWiden(t *testing.T) {
	checkWiden(t, Widen[uint8])
	checkWiden(t, Widen[uint16])
	checkWiden(t, Widen[uint32])
}

func TestIndexesAndExpand(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		for _, permille := range []int{0, 1, 10, 70, 500, 1000} {
			set, mask, first := values(r, n, func() bool { return r.IntN(1000) < permille }), make([]uint64, words(n)), uint16(r.IntN(60000))
			want := []uint16{}
			for i := range set {
				if set[i] {
					mask[i/64] |= 1 << (i % 64)
					want = append(want, first+uint16(i))
				}
			}
			for _, spare := range []int{0, 63, 64} {
				room := len(want) + spare
				got := make([]uint16, room+64)
				require.Equal(t, want, got[:Indexes(got[:room], mask, first)])
				require.Equal(t, make([]uint16, 64), got[room:])
			}
			got := slices.Repeat([]bool{true}, n+1)
			Expand(got[:n], mask)
			require.Equal(t, append(set, true), got)
		}
	})
}

func TestBlank(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v, nulls, fill := values(r, n+1, edgy[int64](r)), values(r, n, func() bool { return r.IntN(2) == 0 }), edgy[int64](r)()
		want := slices.Clone(v)
		for i, null := range nulls {
			if null {
				want[i] = fill
			}
		}
		Blank(v, v[:n], nulls, fill)
		require.Equal(t, want, v)
	})
}

func TestAddOrZero(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v, mask, more := values(r, n+1, edgy[int64](r)), values(r, words(n), r.Uint64), r.Int64()
		want := slices.Clone(v)
		for i := range n {
			want[i] = (want[i] + more) * int64(mask[i/64]>>(i%64)&1)
		}
		AddOrZero(v[:n], mask, more)
		require.Equal(t, want, v)
	})
}

func TestShiftIn(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		acc, v, lo, shift := values(r, n+1, r.Int64), values(r, n, edgy[int64](r)), r.Int64(), r.UintN(70)
		want, dst := slices.Clone(acc), make([]int64, n)
		for i, x := range v {
			want[i] += (x - lo) << shift
		}
		ShiftIn(dst, acc, v, lo, shift)
		require.Equal(t, want[:n], dst)
		ShiftIn(acc, acc, v, lo, shift)
		require.Equal(t, want, acc)
		narrow := values(r, n, func() int32 { return int32(r.Uint32()) })
		for i, x := range narrow {
			want[i] += int64(x) << shift
		}
		ShiftInNarrow(acc, acc, narrow, shift)
		require.Equal(t, want, acc)
	})
}

func TestBounds(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v := values(r, n, edgy[int64](r))
		lo, hi := Bounds(v)
		require.Equal(t, slices.Min(append([]int64{math.MaxInt64}, v...)), lo)
		require.Equal(t, slices.Max(append([]int64{math.MinInt64}, v...)), hi)
	})
}

func checkSum[T Stored](t *testing.T, sum func(v []T, mask []uint64) (low uint64, high int64), extremes ...T) {
	check := func(v []T, mask []uint64) {
		var want, got big.Int
		for i, x := range v {
			if mask[i/64]&(1<<(i%64)) != 0 {
				want.Add(&want, big.NewInt(int64(x)))
			}
		}
		low, high := sum(v, mask)
		got.Lsh(big.NewInt(high), 64).Add(&got, new(big.Int).SetUint64(low))
		require.Equal(t, want.String(), got.String())
	}
	eachLength(func(r *rand.Rand, n int) { check(values(r, n, edgy[T](r)), values(r, words(n), r.Uint64)) })
	for _, x := range extremes {
		check(slices.Repeat([]T{x}, 65536), slices.Repeat([]uint64{math.MaxUint64}, 1024))
	}
}

func TestIntegerSums(t *testing.T) {
	checkSum(t, func(v []uint8, mask []uint64) (uint64, int64) { return Sum(v, mask), 0 }, math.MaxUint8)
	checkSum(t, func(v []uint16, mask []uint64) (uint64, int64) { return Sum(v, mask), 0 }, math.MaxUint16)
	checkSum(t, func(v []uint32, mask []uint64) (uint64, int64) { return Sum(v, mask), 0 }, math.MaxUint32)
	checkSum(t, SumI64, math.MinInt64, -1, math.MaxInt64)
}

func TestSumFloatsRoundsInLaneOrder(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v, mask := values(r, n, func() float64 { return math.Ldexp(r.NormFloat64(), r.IntN(40)) }), values(r, words(n), r.Uint64)
		var sum func(first, stride int) float64
		sum = func(first, stride int) (total float64) {
			if stride < 16 {
				return sum(first, 2*stride) + sum(first+stride, 2*stride)
			}
			for i := first; i < n; i += stride {
				if mask[i/64]&(1<<(i%64)) != 0 {
					total += v[i]
				} else {
					v[i] = math.NaN()
				}
			}
			return total
		}
		require.Equal(t, math.Float64bits(sum(0, 1)), math.Float64bits(SumFloats(v, mask)))
	})
}

func TestShortDestinationPanics(t *testing.T) {
	require.Panics(t, func() { Range(make([]uint64, 1, 2), make([]uint8, 128), 0, 0) })
	require.Panics(t, func() { Widen(make([]int64, 31, 32), make([]uint8, 32), 0) })
	require.Panics(t, func() { Indexes(make([]uint16, 127, 256), []uint64{math.MaxUint64, math.MaxUint64}, 0) })
}

func TestFloatKeys(t *testing.T) {
	special := []float64{0, math.Copysign(0, -1), math.Inf(1), math.Inf(-1), math.NaN(), -math.NaN(), math.MaxFloat64, -math.SmallestNonzeroFloat64}
	eachLength(func(r *rand.Rand, n int) {
		v := values(r, n, func() float64 {
			return []float64{special[r.IntN(len(special))], math.Float64frombits(r.Uint64())}[r.IntN(2)]
		})
		got, want := make([]int64, n), make([]int64, n)
		for i, f := range v {
			want[i] = FloatKey(f)
		}
		FloatKeys(got, v)
		require.Equal(t, want, got)
	})
}

func checkGather[T Stored](t *testing.T, gather func([]int64, []T, []uint16, int64)) {
	t.Helper()
	eachLength(func(r *rand.Rand, n int) {
		v, base, gap := values(r, 4*n, edgy[T](r)), r.Int64(), 1+r.IntN(20)
		rows, want := []uint16{}, []int64{}
		for row := r.IntN(gap); row < len(v); row += 1 + r.IntN(gap) {
			rows, want = append(rows, uint16(row)), append(want, base+int64(v[row]))
		}
		got := make([]int64, len(rows))
		gather(got, v, rows, base)
		require.Equal(t, want, got)
	})
}

func TestGather(t *testing.T) {
	checkGather(t, Gather[uint8])
	checkGather(t, Gather[uint16])
	checkGather(t, Gather[uint32])
	checkGather(t, Gather[int64])
}

func TestIntersect(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		mask, other, invert := values(r, n, r.Uint64), values(r, n, r.Uint64), r.IntN(2) == 0
		want, count := make([]uint64, n), 0
		for i := range 64 * n {
			kept := bit(mask[i/64]>>(i%64)&1 == 1 && other[i/64]>>(i%64)&1 != bit(invert))
			want[i/64] |= kept << (i % 64)
			count += int(kept)
		}
		require.Equal(t, count, Intersect(mask, other, invert))
		require.Equal(t, want, mask)
	})
}

func TestWholeFloats(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		want := values(r, n, func() int64 { return r.Int64() >> (13 + r.IntN(50)) * int64(r.IntN(3)-1) })
		v, got := make([]float64, n), make([]int64, n)
		for i := range v {
			v[i] = float64(want[i])
		}
		require.True(t, WholeFloats(got, v))
		require.Equal(t, want, got)
		if n > 0 {
			at := r.IntN(n)
			v[at] = []float64{0.5, -1e-300, math.NaN(), math.Inf(1), math.Inf(-1), 0x1p51, -0x1.8p52, -0x1.8p53, 1e300}[r.IntN(9)]
			require.False(t, WholeFloats(got, v) && -1<<51 < got[at] && got[at] < 1<<51, "%v", v[at])
		}
	})
}

func TestFindWords(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		size, multiplier := 2+r.IntN(8), r.Uint64()|1
		entries, known, numberOf := make([]uint64, 1<<size), values(r, 50, edgy[int64](r)), map[int64]uint64{}
		for _, word := range known[:40] {
			hash, number := uint64(word)*multiplier, r.Uint64N(1<<size)
			if entry := &entries[hash>>(64-size)]; *entry == 0 && number > 0 {
				if *entry = hash<<size + number; number < 1<<size/2 {
					numberOf[word] = number
				}
			}
		}
		words, got, want := values(r, n, func() int64 { return known[r.IntN(50)] }), make([]int64, n), make([]int64, n)
		for i, word := range words {
			want[i] = int64(numberOf[word]) - 1
		}
		FindWords(got, words, entries, multiplier)
		require.Equal(t, want, got)
	})
}

func checkCompress[T Stored](t *testing.T, compress func([]int64, []T, []uint64, int64)) {
	eachLength(func(r *rand.Rand, n int) {
		v, base, mask, want, percent := values(r, n, edgy[T](r)), r.Int64(), make([]uint64, words(n)), []int64{}, r.IntN(120)
		for i, x := range v {
			if r.IntN(100) < percent {
				mask[i/64], want = mask[i/64]|1<<(i%64), append(want, base+int64(x))
			}
		}
		for _, slack := range []int{0, CompressSlack} {
			got := make([]int64, len(want)+slack+64)
			compress(got[:len(want)+slack], v, mask, base)
			require.Equal(t, want, got[:len(want)])
			require.Equal(t, make([]int64, 64), got[len(want)+slack:])
		}
	})
}

func TestCompress(t *testing.T) {
	checkCompress(t, Compress[uint8])
	checkCompress(t, Compress[uint16])
	checkCompress(t, Compress[uint32])
	checkCompress(t, Compress[int64])
}

func TestCompressBits(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		v, mask := values(r, n, r.Uint64), values(r, n, func() uint64 { return [...]uint64{0, r.Uint64(), math.MaxUint64}[r.IntN(3)] })
		want, at := make([]uint64, n+2), 0
		for i := range 64 * n {
			if mask[i/64]>>(i%64)&1 != 0 {
				want[at/64] |= v[i/64] >> (i % 64) & 1 << (at % 64)
				at++
			}
		}
		got := make([]uint64, at/64+2)
		CompressBits(got, v, mask)
		require.Equal(t, want[:len(got)], got)
	})
}

func TestSumSmallRefusesWhatMayOverflow(t *testing.T) {
	const limit = 1 << 52
	eachLength(func(r *rand.Rand, n int) {
		v := values(r, min(n, 1024), func() int64 { return [...]int64{-limit, limit - 1, r.Int64N(limit)}[r.IntN(3)] })
		var want int64
		for _, x := range v {
			want += x
		}
		total, ok := SumSmall(v)
		require.True(t, ok)
		require.Equal(t, want, total)
		if n > 0 {
			v[r.IntN(len(v))] = [...]int64{-limit - 1, limit, math.MinInt64, math.MaxInt64}[r.IntN(4)]
			_, ok = SumSmall(v)
			require.False(t, ok)
		}
	})
}
