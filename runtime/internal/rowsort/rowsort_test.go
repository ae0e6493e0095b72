package rowsort

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

func randomKey(r *rand.Rand, rows int) Key {
	key := Key{Desc: r.IntN(2) == 0, NullsFirst: r.IntN(2) == 0}
	kind, spread, nullable := r.IntN(3), []int64{1, 3, 500, math.MaxInt64}[r.IntN(4)], r.IntN(2) == 0
	for range rows {
		v := r.Int64N(spread) - r.Int64N(spread)
		switch kind {
		case 0:
			key.Ints = append(key.Ints, v)
		case 1:
			key.Floats = append(key.Floats, float64(v)/[]float64{3, -3, 0, math.Inf(1)}[r.IntN(4)])
		default:
			key.Texts = append(key.Texts, strings.Repeat("a", r.IntN(17))+strings.Repeat("\x00", r.IntN(2))+string(rune(v&0xFF)))
		}
		if nullable {
			key.Nulls = append(key.Nulls, r.IntN(4) == 0)
		}
	}
	return key
}

func compare(key Key, a, b int64) int {
	if key.Nulls != nil && (key.Nulls[a] || key.Nulls[b]) {
		rank := map[bool]int{key.NullsFirst: 0, !key.NullsFirst: 1}
		return rank[key.Nulls[a]] - rank[key.Nulls[b]]
	}
	if key.Desc {
		a, b = b, a
	}
	switch {
	case key.Ints != nil:
		return cmp.Compare(key.Ints[a], key.Ints[b])
	case key.Texts != nil:
		return cmp.Compare(key.Texts[a], key.Texts[b])
	}
	// Go puts NaN first, so this puts it last.
	return cmp.Compare(-key.Floats[b], -key.Floats[a])
}

func checkPage(t *testing.T, r *rand.Rand, rows, threads int) {
	keys := []Key{randomKey(r, rows), randomKey(r, rows), randomKey(r, rows)}[:1+r.IntN(3)]
	want := make([]int64, rows)
	for i := range want {
		want[i] = int64(i)
	}
	slices.SortStableFunc(want, func(a, b int64) (order int) {
		for _, key := range keys {
			order = cmp.Or(order, compare(key, a, b))
		}
		return order
	})
	from := r.IntN(rows) * r.IntN(2)
	to := from + 1 + r.IntN(rows-from)
	s := Sorter{Threads: threads}
	budget := &ql.Budget{Limit: ql.Unlimited}
	items, err := s.Sort(t.Context(), budget, keys, rows, from, to)
	require.NoError(t, err)
	got := make([]int64, rows)
	for i, item := range items {
		got[i] = item.Row
	}
	require.Equal(t, want[from:to], got[from:to])
	require.Equal(t, slices.Sorted(slices.Values(want[:from])), slices.Sorted(slices.Values(got[:from])))
	s.Free()
	require.Zero(t, budget.Used())
}

func TestPagesMatchAStableSort(t *testing.T) {
	for seed := range uint64(200) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := rand.New(rand.NewPCG(seed, 0))
			checkPage(t, r, 1+r.IntN([]int{30, 300, 2000}[r.IntN(3)]), 1)
		})
	}
}

func TestThreadsShareALongRun(t *testing.T) {
	for seed := range uint64(4) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			checkPage(t, rand.New(rand.NewPCG(seed, 1)), 3*sharedRows/2, 2+int(seed%2))
		})
	}
}

func TestSortNoticesCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	var s Sorter
	_, err := s.Sort(ctx, &ql.Budget{Limit: ql.Unlimited}, []Key{{Ints: make([]int64, pollRows)}}, pollRows, 0, pollRows)
	require.ErrorIs(t, err, ql.Canceled)
}

func TestLongCommonPrefixTakesNoStack(t *testing.T) {
	defer debug.SetMaxStack(debug.SetMaxStack(1 << 20))
	prefix := strings.Repeat("x", 1<<20)
	var s Sorter
	defer s.Free()
	items, err := s.Sort(t.Context(), &ql.Budget{Limit: 1 << 20}, []Key{{Texts: []string{prefix + "b", prefix + "a", prefix + "b", prefix}}}, 4, 0, 4)
	require.NoError(t, err)
	require.Equal(t, []int64{3, 1, 0, 2}, []int64{items[0].Row, items[1].Row, items[2].Row, items[3].Row})
}
