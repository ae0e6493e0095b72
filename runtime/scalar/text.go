package scalar

import (
	"math"
	"unicode"
	"unicode/utf8"
)

// Length is the number of Unicode scalars in s.
func Length(s string) int64 { return int64(utf8.RuneCountInString(s)) }

// Lower maps each scalar of s to lower case.
func (a *Arena) Lower(s string) string { return a.toCase(s, unicode.LowerCase, 'A') }

// Upper maps each scalar of s to upper case.
func (a *Arena) Upper(s string) string { return a.toCase(s, unicode.UpperCase, 'a') }

// toCase flips the 26 ASCII letters from first on, and keeps bytes that are not UTF-8.
func (a *Arena) toCase(s string, to int, first byte) string {
	// No mapping grows a scalar by more than half.
	text := a.room(len(s) + len(s)/2)
	if a.Err != nil {
		return ""
	}
	for i := 0; i < len(s); {
		c, size := s[i], 1
		r := utf8.RuneError
		if c >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(s[i:])
		}
		if size == 1 {
			text = append(text, c^byte(Bit(c-first < 26))<<5)
		} else {
			text = utf8.AppendRune(text, unicode.To(to, r))
		}
		i += size
	}
	return a.keep(text)
}

// SubstringFrom returns the scalars of s from position from on. The first is at 1.
func SubstringFrom(s string, from int64) string { return s[scalarOffset(s, max(from, 1)-1):] }

// Substring returns the scalars of s at the count positions that start at from,
// which may lie before the first. It fails if count is negative.
func Substring(s string, from, count int64) (string, bool) {
	if count < 0 {
		return "", false
	}
	end, ok := Add(from, count)
	if !ok {
		end = math.MaxInt64
	}
	s = SubstringFrom(s, from)
	return s[:scalarOffset(s, max(end, 1)-max(from, 1))], true
}

// scalarOffset returns the length in bytes of the first n scalars of s.
func scalarOffset(s string, n int64) int {
	for offset := range s {
		if n <= 0 {
			return offset
		}
		n--
	}
	return len(s)
}
