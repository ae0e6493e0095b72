package keyindex

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

// keySource makes one key's values, in a shape that moves an index between layouts.
func keySource(r *rand.Rand) func(rows int) Key {
	centre := []int64{0, -3, 1 << 40, math.MaxInt64 - 5, math.MinInt64 + 5}[r.IntN(5)]
	spread := []int64{1, 3, 200, 1 << 20, 1 << 33, math.MaxInt64}[r.IntN(6)]
	drift, nullsFrom := []int64{0, 0, 7, -7, 1 << 30}[r.IntN(5)], r.IntN(24)
	return func(rows int) Key {
		key := Key{Values: make([]int64, rows)}
		centre += drift
		for i := range key.Values {
			key.Values[i] = centre + r.Int64N(spread) - r.Int64N(spread)
		}
		if nullsFrom--; nullsFrom < 0 || r.IntN(20) == 0 {
			key.Nulls = make([]bool, rows)
			for i, share := 0, r.IntN(4); i < rows; i++ {
				if key.Nulls[i] = r.IntN(3) < share; key.Nulls[i] {
					key.Values[i] = r.Int64()
				}
			}
		}
		return key
	}
}

func describe(keys []Key, row int) (text string) {
	for _, key := range keys {
		if key.Nulls != nil && key.Nulls[row] {
			text += "null "
		} else {
			text += fmt.Sprint(key.Values[row], " ")
		}
	}
	return text
}

func TestSlotsMatchTuplesInEveryLayout(t *testing.T) {
	forms := map[form]int{}
	for seed := range uint64(300) {
		r := rand.New(rand.NewPCG(seed, 0))
		budget, maxDense := &ql.Budget{Limit: ql.Unlimited}, 1<<r.IntN(22)
		sources := make([]func(int) Key, 1+r.IntN(3))
		for k := range sources {
			sources[k] = keySource(r)
		}
		var x Index
		x.Reset(budget, len(sources))
		slotOf := map[string]int64{}
		for range 12 {
			keys, rows := make([]Key, len(sources)), 1+r.IntN(60)
			for k := range keys {
				keys[k] = sources[k](rows)
			}
			fits, err := x.Fits(keys, maxDense)
			require.NoError(t, err)
			if !fits {
				old := x
				x = old.Successor(maxDense)
				old.Free()
				clear(slotOf)
				fits, _ = x.Fits(keys, maxDense)
				require.True(t, fits, "seed %d", seed)
			}
			forms[x.form]++
			require.True(t, !x.Dense() || x.Slots() <= maxDense)
			checkAssign(t, &x, keys, slotOf)
		}
		x.Free()
		require.Zero(t, budget.Used())
	}
	require.Len(t, forms, 3)
}

func checkAssign(t *testing.T, x *Index, keys []Key, slotOf map[string]int64) {
	t.Helper()
	slots, err := x.Assign(keys)
	require.NoError(t, err)
	decoded := make([]Key, len(keys))
	for k := range keys {
		decoded[k] = x.Decode(k, slots, make([]int64, len(slots)), make([]bool, len(slots)))
	}
	for row, slot := range slots {
		want := describe(keys, row)
		if known, ok := slotOf[want]; ok && known != slot || slot < 0 || slot >= int64(x.Slots()) || want != describe(decoded, row) {
			t.Fatalf("%q has slot %d of %d, which decodes as %q; before it had %d", want, slot, x.Slots(), describe(decoded, row), known)
		}
		slotOf[want] = slot
	}
}

func TestGrowingKeysChangeLayoutRarely(t *testing.T) {
	for _, step := range []int64{1, -1} {
		var x Index
		x.Reset(&ql.Budget{Limit: ql.Unlimited}, 2)
		for i := range int64(20_000) {
			keys := []Key{{Values: []int64{i * step}}, {Values: []int64{i / 100 * step}}}
			if fits, _ := x.Fits(keys, 1<<26); !fits {
				x = x.Successor(1 << 26)
			}
		}
		require.Less(t, x.layouts, 40)
	}
}
