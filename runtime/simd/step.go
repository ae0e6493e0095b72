package simd

import "math"

// Step is an operation on one number, and for some a constant.
type Step uint8

// The steps. All take a float and give one, except as the casts say.
const (
	// ToFloat and ToInt are for numbers below [MaxCast] in size. ToInt rounds half to even.
	ToFloat Step = iota
	ToInt
	Plus
	Minus
	Times
	Over
	Floor
	Ceil
	Abs
)

// MaxCast is the size from which adding shifter no longer lines a float's bits up with its integer.
const MaxCast = 1 << 51

const shifter = 0x1.8p52

var stepRoutines = [...]func(dst, v []int64, by float64){
	toFloatAVX2, toIntAVX2, plusAVX2, minusAVX2, timesAVX2, overAVX2, floorAVX2, ceilAVX2, absAVX2,
}

// Map sets dst[i] to the step of each element of v. A float stands as its bits. dst may be v.
func (s Step) Map(dst, v []int64, by float64) {
	dst = exactly(dst, len(v))
	n := vectored(len(v), wideRound)
	if n > 0 {
		stepRoutines[s](dst, v[:n], by)
	}
	for i := n; i < len(v); i++ {
		dst[i] = s.apply(v[i], by)
	}
}

func (s Step) apply(bits int64, by float64) int64 {
	x := math.Float64frombits(uint64(bits))
	switch s {
	case ToFloat:
		x = float64(bits)
	case ToInt:
		return int64(math.RoundToEven(x))
	case Plus:
		x += by
	case Minus:
		x -= by
	case Times:
		x *= by
	case Over:
		x /= by
	case Floor:
		x = math.Floor(x)
	case Ceil:
		x = math.Ceil(x)
	case Abs:
		x = math.Abs(x)
	}
	return int64(math.Float64bits(x))
}
