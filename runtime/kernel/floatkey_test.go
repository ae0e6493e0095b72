package kernel

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/qlc/qlc/runtime/column"
)

func TestSmallWholeFloatsTradeKeysWithTheirIntegers(t *testing.T) {
	swapped := func(key int64) int64 {
		keys := []int64{key}
		swapWholeKeys(keys, keys)
		return keys[0]
	}
	for _, whole := range []int64{0, 1, 3, 1 << 22, 1<<30 + 1, 1<<31 - 1} {
		for _, v := range []int64{whole, -whole} {
			assert.Equal(t, v, swapped(column.FloatKey(float64(v))))
			assert.Equal(t, column.FloatKey(float64(v)), swapped(v))
		}
	}
	for _, f := range []float64{0.5, -2.25, 0.1, 1 << 31, 1<<30 + 0.5, 0x1p-1043, math.Inf(-1), math.NaN()} {
		assert.Equal(t, column.FloatKey(f), swapped(column.FloatKey(f)), "%v", f)
	}
}
