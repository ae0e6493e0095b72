package column

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/schema"
)

func TestCheckedColumnKnowsItsZones(t *testing.T) {
	const rows = 2*ZoneRows + 5
	offsets := make([]uint32, rows)
	for i := range offsets {
		offsets[i] = uint32(i)
	}
	plain := &Column{Min: -9, Max: rows - 10, Ints: Packed{Base: -9, U32: offsets}}
	checked, err := plain.Checked(schema.Column{Name: "v", Role: schema.Field, Type: schema.Int}, rows)
	require.NoError(t, err)
	zoneOf := func(c *Column, row int) [2]int64 {
		least, greatest := c.Zone(row)
		return [2]int64{least, greatest}
	}
	assert.Equal(t, [2]int64{-9, ZoneRows - 10}, zoneOf(checked, ZoneRows-1))
	assert.Equal(t, [2]int64{ZoneRows - 9, 2*ZoneRows - 10}, zoneOf(checked, ZoneRows))
	assert.Equal(t, [2]int64{2*ZoneRows - 9, rows - 10}, zoneOf(checked, rows-1))
	assert.Equal(t, [2]int64{plain.Min, plain.Max}, zoneOf(plain, 0), "the caller's column is left as it was")
}
