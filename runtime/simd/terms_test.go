package simd

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// randomTerms returns the offsets of n terms, and their numbers.
func randomTerms(r *rand.Rand, n int) (offsets []uint32, terms []int) {
	longest := []uint32{3, 40, 66, 125, 300}[r.IntN(5)]
	offsets = []uint32{r.Uint32N(1000) + r.Uint32N(2)<<31}
	for i := range n {
		offsets, terms = append(offsets, offsets[i]+r.Uint32N(longest)), append(terms, i)
	}
	return offsets, terms
}

func TestLengths(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		offsets, terms := randomTerms(r, n)
		least := r.Uint32N(20)
		span := []uint32{0, 9, ^least}[r.IntN(3)]
		checkMask(t, terms, func(mask []uint64) { Lengths(mask, offsets, least, span) }, func(i int) bool {
			length := offsets[i+1] - offsets[i]
			return least <= length && length <= least+span
		})
	})
}

func TestFirstHits(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		offsets, terms := randomTerms(r, n)
		origin, room, first := offsets[0]&^63, 1+r.Uint32N(4), make([]uint32, n)
		hits := make([]uint64, (offsets[n]-origin)/64+SpareWords)
		for range len(hits) * []int{1, 3, 30}[r.IntN(3)] / 2 {
			hits[r.IntN(len(hits))] |= 1 << r.IntN(64)
		}
		find := func(mask []uint64) { FirstHits(mask, first, offsets, hits, int32(room), "") }
		find(make([]uint64, words(n)))
		checkMask(t, terms, find, func(i int) bool {
			for at := offsets[i]; at+room <= offsets[i+1]; at++ {
				if hits[(at-origin)/64]>>(at%64)&1 != 0 {
					require.Equal(t, at, first[i])
					return true
				}
			}
			return false
		})
	})
}
