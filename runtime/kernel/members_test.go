package kernel

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

func TestListsOfAnyLengthHoldJustTheirMembers(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 13, 200, 30_000} {
		for _, shift := range []int{0, 20, 48} {
			draw := func() int64 { return (r.Int64N(int64(2*n)) - int64(n)) << shift }
			members := map[int64]bool{}
			for range n {
				members[draw()] = true
			}
			test := BoundTest{x: &execution{budget: ql.Budget{Limit: ql.DefaultMemory}}}
			test.ints.Data = slices.Sorted(maps.Keys(members))
			require.NoError(t, test.hashMembers())

			keys, others := make([]int64, 1+r.IntN(blockRows)), make([]uint64, blockRows/64)
			for i := range keys {
				keys[i] = draw()
			}
			test.maskOthers(others[:words(len(keys))], keys, make([]int64, len(keys)))
			for i, key := range keys {
				require.Equal(t, members[key], test.OfInt(key), "%d among %d", key, n)
				require.Equal(t, members[key], !hasBit(others, uint(i)), "%d among %d", key, n)
			}
			budget := &test.x.budget
			test.ints.Data = nil
			test.free()
			require.Zero(t, budget.Used())
		}
	}
}
