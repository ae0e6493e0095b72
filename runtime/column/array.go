package column

import (
	"encoding/binary"
	"strings"
)

// An array is stored as one term whose byte order is the order of the arrays, so
// dictionaries, grouping and sorting need no case for it. An integer element is
// eight big-endian bytes with the sign flipped. A string element ends in a zero
// byte, and has its own bytes 0 and 1 written as 1 1 and 1 2.

// AppendIntElement appends v to the term of an INT_ARRAY.
func AppendIntElement(term []byte, v int64) []byte {
	return binary.BigEndian.AppendUint64(term, uint64(v)^1<<63)
}

// CutIntElement returns the first element of an INT_ARRAY term, and the rest.
func CutIntElement(term string) (v int64, rest string) {
	return int64(binary.BigEndian.Uint64([]byte(term[:8])) ^ 1<<63), term[8:]
}

// AppendStringElement appends s to the term of a STRING_ARRAY.
func AppendStringElement(term []byte, s string) []byte {
	for i := range len(s) {
		if c := s[i]; c > 1 {
			term = append(term, c)
		} else {
			term = append(term, 1, c+1)
		}
	}
	return append(term, 0)
}

var elementUnescaper = strings.NewReplacer("\x01\x01", "\x00", "\x01\x02", "\x01")

// CutStringElement returns the first element of a STRING_ARRAY term, and the rest.
func CutStringElement(term string) (s, rest string) {
	s, rest, _ = strings.Cut(term, "\x00")
	if strings.IndexByte(s, 1) >= 0 {
		s = elementUnescaper.Replace(s)
	}
	return s, rest
}

// IntArrayTerm returns the term of an INT_ARRAY.
func IntArrayTerm(values []int64) string { return arrayTerm(values, AppendIntElement) }

// StringArrayTerm returns the term of a STRING_ARRAY.
func StringArrayTerm(values []string) string { return arrayTerm(values, AppendStringElement) }

func arrayTerm[T int64 | string](values []T, appendElement func([]byte, T) []byte) string {
	var term []byte
	for _, v := range values {
		term = appendElement(term, v)
	}
	return string(term)
}

// IntArray returns the elements of an INT_ARRAY term.
func IntArray(term string) []int64 {
	values := make([]int64, len(term)/8)
	for i := range values {
		values[i], term = CutIntElement(term)
	}
	return values
}

// StringArray returns the elements of a STRING_ARRAY term, which share its memory.
func StringArray(term string) []string {
	values := make([]string, strings.Count(term, "\x00"))
	for i := range values {
		values[i], term = CutStringElement(term)
	}
	return values
}
