package keyindex

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

func TestAMultiplierThatCrowdsTheKeysIsReplaced(t *testing.T) {
	const blocks = 3
	for _, width := range []int{1, 2} {
		table, budget := HashTable{width: width}, &ql.Budget{Limit: ql.DefaultMemory}
		require.NoError(t, table.makeRoom(budget, 2*blocks*MaxRows))
		// This gives all small keys the same place.
		table.multiplier = 1
		words, want, got := make([]int64, blocks*MaxRows*width), make([]int64, blocks*MaxRows), make([]int64, blocks*MaxRows)
		for i := range want {
			words[i*width+width-1], want[i] = int64(i)<<10, int64(i)
		}
		for range 2 {
			for block, slots := range slices.Collect(slices.Chunk(got, MaxRows)) {
				require.NoError(t, table.Assign(budget, slots, words[block*MaxRows*width:][:MaxRows*width]))
			}
			require.Equal(t, want, got)
		}
		require.Positive(t, table.misfits)
		require.Less(t, table.detours, MaxRows*MaxRows/4)
	}
}

// About one multiplier in five crowds such keys, so some tables need several.
func TestEvenlySpacedKeysKeepTheirSlots(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		table, budget := HashTable{width: 1}, &ql.Budget{Limit: ql.DefaultMemory}
		words, step := make([]int64, 1+r.IntN(10_000)), int64(1+r.IntN(1000))<<r.IntN(38)
		for i := range words {
			words[i] = int64(i) * step
		}
		var slots [MaxRows]int64
		for block := range slices.Chunk(slices.Concat(words, words), 1+r.IntN(MaxRows)) {
			require.NoError(t, table.Assign(budget, slots[:len(block)], block))
			for i, word := range block {
				if slots[i] != word/step {
					require.Failf(t, "wrong slot", "%d of step %d has %d", word, step, slots[i])
				}
			}
		}
		table.Free(budget)
	}
}

// Keys that differ only in their top bits have one tag, so only the place tells them apart.
func TestKeysWithOneTagKeepTheirSlots(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 50 {
		table, budget, slotOf := NewHashTable(1), &ql.Budget{Limit: ql.DefaultMemory}, map[int64]int64{}
		var words, slots [MaxRows]int64
		for range 8 {
			for i := range words {
				words[i] = r.Int64N(3) | r.Int64N(400)*r.Int64N(2)<<52
			}
			require.NoError(t, table.Assign(budget, slots[:], words[:]))
			for i, word := range words {
				if _, seen := slotOf[word]; !seen {
					slotOf[word] = int64(len(slotOf))
				}
				if slots[i] != slotOf[word] {
					require.Failf(t, "wrong slot", "%#x has %d, not %d", word, slots[i], slotOf[word])
				}
			}
		}
		table.Free(budget)
	}
}

func TestWideRowsWithOneDigestGetTwoSlots(t *testing.T) {
	table, budget := HashTable{width: 2}, &ql.Budget{Limit: ql.DefaultMemory}
	words, slots := []int64{1, int64(mixIn(0, 1)), 2, int64(mixIn(0, 2))}, make([]int64, 2)
	for range 2 {
		require.NoError(t, table.Assign(budget, slots, words))
		require.Equal(t, []int64{0, 1}, slots)
		// The next call finds no entries, and must rebuild them.
		table.entries.Free(budget)
	}
	require.NoError(t, table.Assign(budget, slots, words))
	require.Equal(t, []int64{0, 1}, slots)
}
