package column

import "math"

// Few values widen the bounds of those before them. So these loops only ask whether
// one does, which the processor predicts, and no step waits for the last one's result.

func bounds[T offset | int64](values []T) (least, greatest T) {
	least, greatest = values[0], values[0]
	for ; len(values) >= 4; values = values[4:] {
		a, b, c, d := values[0], values[1], values[2], values[3]
		low, span := uint64(least), uint64(greatest)-uint64(least)
		if uint64(a)-low > span || uint64(b)-low > span || uint64(c)-low > span || uint64(d)-low > span {
			least, greatest = min(least, a, b, c, d), max(greatest, a, b, c, d)
		}
	}
	for _, v := range values {
		least, greatest = min(least, v), max(greatest, v)
	}
	return least, greatest
}

// floatBounds returns the least and greatest FloatKey of the rows that are not NULL.
func floatBounds(values []float64, nulls []uint64) (least, greatest int64) {
	least, greatest = math.MaxInt64, math.MinInt64
	low, high := math.Inf(1), math.Inf(-1)
	for row, f := range values {
		if f >= low && f <= high || isSet(nulls, row) {
			continue
		}
		key := FloatKey(f)
		if key < least {
			least, low = key, f
		}
		if key > greatest {
			greatest, high = key, f
		}
		if key == NaNKey {
			high = math.Inf(1)
		}
	}
	return least, greatest
}
