// Package cell reads numbers, times and truth values as files spell them.
package cell

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
)

// MaxExact is the size up to which a float64 holds every integer.
const MaxExact = 1 << 53

// Int reads an optional minus sign and digits.
func Int(text []byte) (int64, bool) {
	negative := len(text) > 1 && text[0] == '-'
	if negative {
		text = text[1:]
	}
	if len(text) == 0 || len(text) > 19 {
		return 0, false
	}
	var n uint64
	for _, c := range text {
		if c -= '0'; c > 9 {
			return 0, false
		}
		n = n*10 + uint64(c)
	}
	if negative {
		return -int64(n), n <= 1<<63
	}
	return int64(n), n <= math.MaxInt64
}

var powersOfTen = [...]float64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18}

// Float reads an optional minus sign, digits with at most one point, and an
// optional exponent. It refuses a number too large or too small for a float64.
func Float(text []byte) (float64, bool) {
	i := 0
	if len(text) > 0 && text[0] == '-' {
		i++
	}
	var mantissa uint64
	first, point := i, -1
	for ; i < len(text); i++ {
		if c := text[i] - '0'; c <= 9 {
			mantissa = mantissa*10 + uint64(c)
		} else if text[i] == '.' && point < 0 {
			point = i
		} else {
			break
		}
	}
	digits, decimals := i-first, 0
	if point >= 0 {
		digits, decimals = digits-1, i-point-1
	}
	switch {
	case digits == 0 || i < len(text) && text[i]|0x20 != 'e':
		return 0, false
	case i == len(text) && digits < len(powersOfTen) && mantissa <= MaxExact:
		// Both operands are exact, so the quotient is rounded correctly.
		f := float64(mantissa) / powersOfTen[decimals]
		if first == 1 {
			f = -f
		}
		return f, true
	}
	f, err := strconv.ParseFloat(string(text), 64)
	underflow := f == 0 && bytes.ContainsAny(text[:i], "123456789")
	return f, err == nil && !underflow && bytes.IndexByte(text, '_') < 0
}

// Ordinary reports whether text is a number that loses nothing as a FLOAT, nor
// without a fraction as an INT. It may say no to some that are.
func Ordinary(text []byte, fraction bool) bool {
	if len(text) > 1 && text[0] == '-' {
		text = text[1:]
	}
	if len(text) == 0 || !isDigit(text[0]) || text[0] == '0' && len(text) > 1 && text[1] != '.' {
		return false
	}
	whole := len(text)
	for i, c := range text {
		if !isDigit(c) {
			if c != '.' || !fraction {
				return false
			}
			whole, fraction = i, false
		}
	}
	return whole <= 15 && len(text) <= 40
}

// Scaled returns the number in text times factor, if that is an int64. If round
// is set, it drops a fraction instead of refusing it. Nothing passes through a float.
func Scaled(text []byte, factor int64, round bool) (int64, bool) {
	if n, ok := Int(text); ok {
		return n * factor, n <= math.MaxInt64/factor && n >= math.MinInt64/factor
	}
	// Float bounds the exponent of all but zero, and with it the size of the fraction below.
	if f, ok := Float(text); !ok || f == 0 || len(text) > maxNumber {
		return 0, ok && f == 0
	}
	if whole, fraction, _ := bytes.Cut(text, []byte(".")); len(fraction) <= 9 && text[0] != '-' {
		w, wholeOK := Int(whole)
		part, partOK := Int(fraction)
		if unit := int64(powersOfTen[len(fraction)]); wholeOK && partOK && w < math.MaxInt64/factor {
			return w*factor + part*factor/unit, round || part*factor%unit == 0
		}
	}
	exact, ok := new(big.Rat).SetString(string(text))
	if !ok {
		return 0, false
	}
	exact.Mul(exact, big.NewRat(factor, 1))
	n := new(big.Int).Quo(exact.Num(), exact.Denom())
	return n.Int64(), n.IsInt64() && (round || exact.IsInt())
}

// maxNumber is the longest number with separators: past it, text is not a quantity.
const maxNumber = 400

// groupMarks are what may stand between thousands, beside the other decimal mark.
// A plain space is not among them: "555 123 456" is more often a telephone.
var groupMarks = []string{"'", "\u2019", "\u00a0", "\u2009", "\u202f"}

// Plain appends text to dst as Int and Float read it: without a plus sign or
// separators of thousands, and with a point for the decimal mark.
// It reports false if the separators do not stand where they belong.
func Plain(dst, text []byte, decimal byte) ([]byte, bool) {
	if len(text) == 0 || len(text) > maxNumber {
		return dst, false
	}
	if rest, ok := bytes.CutPrefix(text, []byte("\u2212")); ok {
		dst, text = append(dst, '-'), rest
	} else if text[0] == '-' {
		dst, text = append(dst, '-'), text[1:]
	} else if text[0] == '+' {
		text = text[1:]
	}
	run, groups, first := 0, 0, len(dst)
	for len(text) > 0 {
		if isDigit(text[0]) {
			dst, text, run = append(dst, text[0]), text[1:], run+1
			continue
		}
		size := groupMark(text, decimal)
		if size == 0 {
			break
		}
		// Indian grouping has pairs before the last three digits.
		if run == 0 || run > 3 || groups > 0 && (run < 2 || run == 2 && text[0] != ',') || dst[first] == '0' {
			return dst, false
		}
		text, run, groups = text[size:], 0, groups+1
	}
	switch {
	case groups > 0 && run != 3:
		return dst, false
	case len(text) > 0 && text[0] == decimal:
		dst, text = append(dst, '.'), text[1:]
	case run == 0:
		return dst, false
	}
	return append(dst, text...), true
}

func groupMark(text []byte, decimal byte) (size int) {
	if c := text[0]; c == '.' || c == ',' {
		if c == decimal {
			return 0
		}
		return 1
	}
	for _, mark := range groupMarks {
		if len(text) >= len(mark) && string(text[:len(mark)]) == mark {
			return len(mark)
		}
	}
	return 0
}

// MayBeThousands reports whether a number that Float reads, such as 1.234, is
// also a whole number with a point between its thousands.
func MayBeThousands(text []byte) bool {
	if len(text) > 0 && text[0] == '-' {
		text = text[1:]
	}
	n := len(text)
	return n >= 5 && n <= 7 && text[n-4] == '.' && text[0] != '0' && isDigit(text[n-2]) && isDigit(text[n-3])
}

func isDigit(c byte) bool { return c-'0' <= 9 }
