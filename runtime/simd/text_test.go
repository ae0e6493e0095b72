package simd

import (
	"math/bits"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func randomText(r *rand.Rand, n int) string {
	return string(values(r, n, func() byte { return "aaaaaaA\x00\xe1"[r.IntN(9)] }))
}

func randomNeedle(r *rand.Rand, reach int) (needle Needle) {
	for i := range needle {
		needle[i] = Probe{Offset: uint8(r.IntN(1 + reach)), Ignore: "\x00\x20\x80"[r.IntN(3)], Value: randomText(r, 1)[0]}
	}
	if r.IntN(2) == 0 {
		needle[1], needle[2], needle[3] = needle[r.IntN(2)], needle[0], needle[0]
	}
	for i := range len(needle) * r.IntN(2) {
		needle[i].Ignore = 0
	}
	return needle
}

func TestFind(t *testing.T) {
	eachLength(func(r *rand.Rand, n int) {
		text, needle, at := randomText(r, n), randomNeedle(r, n%40), make([]int, n)
		for i := range at {
			at[i] = i
		}
		checkMask(t, at, func(mask []uint64) {
			hits := Find(mask, text, &needle)
			for _, word := range mask[:words(n)] {
				hits -= bits.OnesCount64(word)
			}
			require.Zero(t, hits)
		}, func(i int) bool {
			for _, probe := range needle {
				if j := i + int(probe.Offset); j >= n || text[j]|probe.Ignore != probe.Value|probe.Ignore {
					return false
				}
			}
			return true
		})
	})
}

func TestScanSeesEveryByte(t *testing.T) {
	needle, mask := Needle{{Offset: 5}, {Offset: 9}, {Offset: 2}, {}}, make([]uint64, 4)
	for _, n := range []int{0, 8, 72, 73, 137, 200} {
		plain := strings.Repeat("a", n)
		_, ascii := Scan(mask, plain, &needle, nil)
		require.True(t, ascii)
		for at := range n {
			_, ascii = Scan(mask, plain[:at]+"\x80"+plain[at+1:], &needle, make([]uint32, at))
			require.False(t, ascii, "byte %d of %d", at, n)
		}
	}
}

func TestTrimASCII(t *testing.T) {
	for at := range 400 {
		for _, piece := range []string{"\x80", "\xc3", "é"} {
			text := strings.Repeat("a", at) + piece + strings.Repeat("a", 400-at)
			require.Equal(t, text[at:], TrimASCII(text))
			require.Empty(t, TrimASCII(text[:at]))
		}
	}
}
