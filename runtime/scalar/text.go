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
	if isASCII(s) {
		return int64(len(s))
	}
	return int64(utf8.RuneCountInString(s))
}

const eachByte = 0x0101010101010101

func isASCII(s string) bool {
	var all uint64
	if len(s) < 8 {
		for i := range len(s) {
			all |= uint64(s[i])
		}
		return all < utf8.RuneSelf
	}
	all = simd.Load64(s, len(s)-8)
	for ; len(s) > 8; s = s[8:] {
		all |= simd.Load64(s, 0)
	}
	return all&(0x80*eachByte) == 0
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
	i := 0
	if len(s) >= 8 && isASCII(s) {
		i = len(s)
	}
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
	from, end = max(from, 1)-1, max(end, 1)-1
	if head := s[:min(end, int64(len(s)))]; isASCII(head) {
		return head[min(from, int64(len(head))):], true
	}
	s = s[scalarOffset(s, from):]
	return s[:scalarOffset(s, end-from)], true
}

// scalarOffset returns the length in bytes of the first n scalars of s.
func scalarOffset(s string, n int64) int {
	if head := s[:min(n, int64(len(s)))]; isASCII(head) {
		return len(head)
	}
	for offset := range s {
		if n == 0 {
			return offset
		}
		n--
	}
	return len(s)
}
