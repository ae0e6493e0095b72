package scalar

import (
	"math"
	"strconv"
	"strings"
)

// RoundInt rounds half away from zero to a multiple of 10^-digits.
func RoundInt(v, digits int64) (int64, bool) {
	switch {
	case digits >= 0:
		return v, true
	case digits < -19:
		return 0, true
	case digits == -19:
		return 0, -5e18 < v && v < 5e18
	}
	unit := int64(math.Pow10(int(-digits)))
	return Mul(v/unit+v%unit*2/unit, unit)
}

// RoundWhole is math.Round without a branch. It adds the float just below a half, since a half would carry that float up to 1.
func RoundWhole(f float64) float64 { return math.Trunc(f + math.Copysign(0.5-0x1p-54, f)) }

// RoundFloat rounds half away from zero to a multiple of 10^-digits. What it
// rounds is the shortest decimal that names f, so 2.675 gives 2.68.
func RoundFloat(f float64, digits int64) (float64, bool) {
	// Binary arithmetic settles it when the scale is exact and no tie is near.
	if uint64(digits-1) < uint64(len(scales)) {
		// No float of this size has a fraction, so adding it rounds to even. The margin is four times
		// the most by which scaled can differ from the scaled decimal.
		const noFraction, margin = 1 << 52, 0x1p-50
		scale := scales[digits-1]
		scaled := float64(math.Abs(f) * scale)
		if nearest := scaled + noFraction - noFraction; scaled < 1e12 && math.Abs(scaled-nearest) < 0.5-float64(scaled*margin) {
			return math.Copysign(nearest/scale, f), true
		}
	}
	if digits == 0 || !Finite(f) {
		return RoundWhole(f), true
	}
	return roundDecimal(f, min(max(digits, -400), 400))
}

// scales holds the powers of ten that are exact as floats.
var scales = [...]float64{
	1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
}

func roundDecimal(f float64, digits int64) (float64, bool) {
	mantissa, exponentText, _ := strings.Cut(strconv.FormatFloat(math.Abs(f), 'e', -1, 64), "e")
	figures := strings.Replace(mantissa, ".", "", 1)
	exponent, _ := ParseInt(exponentText)
	kept := exponent + 1 + digits
	switch {
	case kept >= int64(len(figures)):
		return f, true
	case kept < 0:
		return math.Copysign(0, f), true
	}
	whole, _ := ParseInt("0" + figures[:kept])
	whole += Bit(figures[kept] >= '5')
	rounded, ok := ParseFloat(strconv.FormatInt(whole, 10) + "e" + strconv.FormatInt(-digits, 10))
	return math.Copysign(rounded, f), ok
}
