// Package scalar holds BydbQL's operators, casts and functions on single values.
// Generated kernels and the compiler's constant folding call it; hosts need not.
//
// An operation that can fail also returns whether it succeeded. None panics,
// whatever its operands, so a kernel may compute one for a row that turns out
// not to need it. Most are small enough for Go to inline.
package scalar

import "math"

// Bit is 1 for true and 0 for false.
func Bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// And is a && b without a branch.
func And(a, b bool) bool { return Bit(a)&Bit(b) != 0 }

// Or is a || b without a branch.
func Or(a, b bool) bool { return Bit(a)|Bit(b) != 0 }

// Pick is yes if cond holds, else no. Go compiles it to a conditional move.
func Pick[T ~int64 | ~uint64 | ~string](cond bool, yes, no T) T {
	if cond {
		no = yes
	}
	return no
}

// PickBool is Pick for BOOL.
func PickBool(cond, yes, no bool) bool { return Pick(cond, Bit(yes), Bit(no)) != 0 }

// PickFloat is Pick for FLOAT, which has no conditional move.
func PickFloat(cond bool, yes, no float64) float64 {
	return math.Float64frombits(Pick(cond, math.Float64bits(yes), math.Float64bits(no)))
}
