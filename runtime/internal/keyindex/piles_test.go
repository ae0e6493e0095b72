package keyindex

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

func TestPilesKeepEachKeyInOneShardAndInOrder(t *testing.T) {
	const rows, stride = 200_000, 4
	for _, piles := range []*Piles{
		{KeyWidth: 1}, {KeyWidth: 1, Fields: []int64{2}}, {KeyWidth: 1, Fields: []int64{0, 3}}, {KeyWidth: 3}, {KeyWidth: 2, Fields: []int64{1}},
	} {
		budget, random := &ql.Budget{Limit: 1 << 30}, rand.New(rand.NewPCG(1, 2))
		// A record is compared as its key, and then its payload.
		want := map[int64][]int64{}
		for left := rows; left > 0; {
			n := min(left, 1+random.IntN(MaxRows))
			var keys, states []int64
			for range n {
				key, state := random.Int64N(5000), []int64{random.Int64(), random.Int64(), random.Int64(), random.Int64()}
				words := []int64{key, -key, key << 40}[:piles.KeyWidth]
				keys, states, want[key] = append(keys, words...), append(states, state...), append(want[key], words...)
				for _, field := range piles.Fields {
					want[key] = append(want[key], state[field])
				}
			}
			require.NoError(t, piles.Add(budget, keys, states, stride))
			left -= n
		}
		for shard := range Shards {
			got, count, fields := map[int64][]int64{}, piles.Len(shard), len(piles.Fields)
			require.Less(t, count, 2*rows/Shards)
			require.NoError(t, piles.Drain(budget, shard, func(keys, payloads []int64) error {
				for key := range slices.Chunk(keys, piles.KeyWidth) {
					got[key[0]] = append(append(got[key[0]], key...), payloads[:fields]...)
					payloads, count = payloads[fields:], count-1
				}
				return nil
			}))
			require.Zero(t, count)
			for key, records := range got {
				require.True(t, slices.Equal(want[key], records), "key %d", key)
				delete(want, key)
			}
		}
		require.Empty(t, want)
		require.Zero(t, budget.Used())
	}
}
