package scalar

import (
	"encoding/binary"
	"math"
	"unicode"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/simd"
)

// Length is the number of Unicode scalars in s.
func Length(s string) int64 {
	plain := leadingASCII(s)
	return int64(plain + utf8.RuneCountInString(s[plain:]))
}

const eachByte = 0x0101010101010101

// leadingASCII returns how many of the first bytes of s are seen to be ASCII, eight at a time.
func leadingASCII(s string) (n int) {
	for n+8 <= len(s) && simd.Load64(s, n)&(0x80*eachByte) == 0 {
		n += 8
	}
	if n > 0 && len(s)-n < 8 && simd.Load64(s, len(s)-8)&(0x80*eachByte) == 0 {
		return len(s)
	}
	return n
}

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
	i := leadingASCII(s)
	text = text[:i]
	for at := 0; at < i; at += 8 {
		// The two sums differ in the top bit of each byte that is one of the letters.
		at = min(at, i-8)
		word := simd.Load64(s, at)
		letters := (word + uint64(0x80-first)*eachByte) ^ (word + uint64(0x80-first-26)*eachByte)
		binary.LittleEndian.PutUint64(text[at:], word^letters&(0x80*eachByte)>>2)
	}
	for i < len(s) {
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
	plain := leadingASCII(s[:min(len(s), int(min(max(n, 0), int64(len(s))))+8)])
	if n <= int64(plain) {
		return int(max(n, 0))
	}
	n -= int64(plain)
	for offset := range s[plain:] {
		if n <= 0 {
			return plain + offset
		}
		n--
	}
	return len(s)
}
