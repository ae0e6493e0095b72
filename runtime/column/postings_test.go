package column_test

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

func TestPostingsAgreeWithCodes(t *testing.T) {
	const rows = 70_001
	random := rand.New(rand.NewPCG(1, 2))
	// These give rare terms, NULLs, and roaring's runs, arrays and bitmaps.
	c := sealOne(t, schema.String, rows, func(b *column.Builder, row int) {
		switch {
		case row > 9000 && row < 15000:
			b.AppendString("run")
		case random.IntN(10) == 0:
			b.AppendNull()
		default:
			b.AppendString(strconv.Itoa(random.IntN(1 << random.IntN(11))))
		}
	})
	directory, lists, bitmaps, err := c.Postings.Encode()
	require.NoError(t, err)
	reads := 0
	decoded, err := column.DecodePostings(rows, c.Dict.Len(), directory, func(decode func([]uint32, []byte) error) error {
		reads++
		return decode(lists, bitmaps)
	})
	require.NoError(t, err)

	for range 8 {
		accepted, want, count := make([]uint64, (c.Dict.Len()+63)/64), make([]uint64, (rows+63)/64), 0
		for i := range accepted {
			accepted[i] = random.Uint64()
		}
		want[3] = 0xF0F0 // Mark keeps what is set
		for row := range rows {
			if code := c.Ints.At(row); c.Nulls[row/64]>>(row%64)&1 == 0 && accepted[code/64]>>(code%64)&1 != 0 {
				want[row/64] |= 1 << (row % 64)
				count++
			}
		}
		for _, p := range []*column.Postings{c.Postings, decoded} {
			got := make([]uint64, len(want))
			got[3] = 0xF0F0
			assert.Equal(t, count, p.Count(accepted))
			require.NoError(t, p.Mark(accepted, got))
			assert.Equal(t, want, got)
			assert.Zero(t, testing.AllocsPerRun(1, func() { _ = p.Count(accepted) }))
		}
	}
	assert.Equal(t, 1, reads)
}

func TestMarkAllocatesNothing(t *testing.T) {
	c := sealOne(t, schema.String, 12_000, func(b *column.Builder, row int) { b.AppendString(strconv.Itoa(min(row%2*row, 99))) })
	accepted, rows := []uint64{1<<64 - 1}, make([]uint64, 12_000/64+1)
	assert.Zero(t, testing.AllocsPerRun(200, func() { _ = c.Postings.Mark(accepted, rows) }))
}
