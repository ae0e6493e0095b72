package simd

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// randomTerms returns the offsets of n terms, and their numbers.
func randomTerms(r *rand.Rand, n int) (offsets []uint32, terms []int) {
	longest := []uint32{3, 32, 40, 66, 125, 300}[r.IntN(6)]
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

func TestGlance(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		offsets, terms := randomTerms(r, n)
		for i := n; i >= 0; i-- {
			offsets[i] -= offsets[0]
		}
		text, needle, room := randomText(r, int(offsets[n])), new(randomNeedle(r, n%40)), 1+r.Uint32N(4)
		hits, first, want, visible := make([]uint64, words(len(text))+2), make([]uint32, n), make([]uint32, n), true
		Find(hits, text, needle)
		for i := range want {
			want[i] = offsets[i] + uint32(bits.TrailingZeros64(BitsFrom(hits, offsets[i])))
			visible = visible && min(want[i], offsets[i+1])-offsets[i] < GlanceBytes
		}
		require.Equal(t, visible, Glance(make([]uint64, words(n)), first, offsets, text, needle, int32(room)))
		if visible {
			checkMask(t, terms, func(mask []uint64) { Glance(mask, first, offsets, text, needle, int32(room)) }, func(i int) bool {
				require.Equal(t, min(want[i], offsets[i]+GlanceBytes), first[i])
				return want[i]+room <= offsets[i+1]
			})
		}
	})
}

func TestSteps(t *testing.T) {
	const text, goal = "ab\xff", 7
	classes, row := &[256]uint8{'a': 1, 0xff: 2}, []uint32{goal + 1, goal, goal}
	eachLength(func(r *rand.Rand, n int) {
		terms, first := make([]uint16, n), make([]uint32, n)
		for i, term := range r.Perm(n) {
			terms[i], first[term] = uint16(term), 2*r.Uint32N(2)
		}
		want := r.IntN(n + 1)
		if want < n {
			first[terms[want]] = 1
		}
		require.Equal(t, want, Steps(terms, first, text, classes, row, goal, ""))
	})
}
