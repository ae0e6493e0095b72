package scalar

import (
	"cmp"
	"math"
)

// LessFloat is a < b, where NaN is greater than any other value.
func LessFloat(a, b float64) bool { return And(!(a >= b), !math.IsNaN(a)) }

// EqualFloat is a = b, where all NaNs are one value.
func EqualFloat(a, b float64) bool {
	if math.IsNaN(a) {
		return math.IsNaN(b)
	}
	return a == b
}

// CompareIntFloat returns -1, 0 or 1 as the exact value of i is below, at or above f.
func CompareIntFloat(i int64, f float64) int {
	switch rounded := float64(i); {
	case rounded > f:
		return 1
	case rounded != f || f == 1<<63:
		return -1
	}
	return cmp.Compare(i, int64(f))
}

// CompareTimes orders two times that may lie outside int64 nanoseconds, each
// given as in ql.Value.
func CompareTimes(a int64, aEra int8, b int64, bEra int8) int {
	if aEra != bEra {
		return int(aEra - bEra)
	}
	return cmp.Compare(a, b)
}
