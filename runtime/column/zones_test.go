package column

import (
	"math"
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

func TestACopyHasNoneOfTheOriginalsZones(t *testing.T) {
	const rows = ZoneRows + 1
	of := schema.Column{Name: "v", Role: schema.Field, Type: schema.Int}
	original, err := (&Column{Ints: Packed{U8: make([]uint8, rows)}}).Checked(of, rows)
	require.NoError(t, err)
	shifted, constant := *original, *original
	shifted.Min, shifted.Max, shifted.Ints.Base = 7, 7, 7
	constant.Min, constant.Max, constant.Ints = 7, 7, Packed{Base: 7}
	for c, of := range map[*Column]schema.Column{&shifted: schema.TimeColumn(), &constant: of} {
		checked, err := c.Checked(of, rows)
		require.NoError(t, err)
		for _, c := range []*Column{c, checked} {
			least, greatest := c.Zone(0)
			assert.Equal(t, [2]int64{7, 7}, [2]int64{least, greatest}, of.Name)
		}
	}
}

func TestOffsetsPastTheGreatestIntegerAreRefused(t *testing.T) {
	of := schema.Column{Name: "v", Role: schema.Field, Type: schema.Int}
	oneZoneWraps := &Column{Min: math.MaxInt64, Max: math.MaxInt64, Ints: Packed{Base: math.MaxInt64, U8: make([]uint8, ZoneRows+1)}}
	oneZoneWraps.Ints.U8[0] = 1
	assert.ErrorIs(t, oneZoneWraps.Check(of, ZoneRows+1), errBounds)
	allWrap := &Column{Min: math.MinInt64, Max: math.MinInt64, Ints: Packed{Base: math.MaxInt64, U8: []uint8{1}}}
	assert.ErrorIs(t, allWrap.Check(of, 1), errBounds)
}
