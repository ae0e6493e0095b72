package column

import (
	"math/bits"
	"strings"

	"github.com/qlc/qlc/runtime/schema"
)

// An array is stored as one term whose byte order is the order of the arrays, so
// dictionaries, grouping and sorting need no case for it.
//
// An integer element is a head byte and then its low 7-bit groups, as few as hold
// it, the highest first. The head is 0xC0 plus their count or, for a negative value,
// 0xBF minus it. Only heads have the top bit set, so a search for an element's bytes
// finds nothing else.
//
// A string element ends in a zero byte, and has its own bytes 0 and 1 written as
// 1 1 and 1 2.

const (
	zeroHead  = 0xC0
	maxGroups = 9
	// MaxIntElement is the most bytes in an integer element.
	MaxIntElement = 1 + maxGroups
)

// AppendIntElement appends v to the term of an INT_ARRAY.
func AppendIntElement(term []byte, v int64) []byte {
	sign := int(v >> 63)
	groups := (bits.Len64(uint64(v^v>>63)) + 6) / 7
	term = append(term, byte(zeroHead+(groups^sign)))
	for shift := 7 * (groups - 1); shift >= 0; shift -= 7 {
		term = append(term, byte(v>>shift)&0x7F)
	}
	return term
}

// CutIntElement returns the first element of an INT_ARRAY term, and the rest. It
// takes at least one byte, whatever the term holds.
func CutIntElement(term string) (v int64, rest string) {
	head := int64(term[0]) - zeroHead
	v = head >> 63
	end := min(1+int(head^v), len(term))
	for i := 1; i < end; i++ {
		v = v<<7 | int64(term[i])
	}
	return v, term[end:]
}

// isIntArray reports whether term is what AppendIntElement makes of some integers.
func isIntArray(term string) bool {
	var element [MaxIntElement]byte
	for term != "" {
		v, rest := CutIntElement(term)
		if string(AppendIntElement(element[:0], v)) != term[:len(term)-len(rest)] {
			return false
		}
		term = rest
	}
	return true
}

// ArrayLen returns the number of elements in the term of an array of type t.
func ArrayLen(t schema.Type, term string) int {
	if t == schema.StringArray {
		return strings.Count(term, "\x00")
	}
	heads := 0
	for i := range len(term) {
		heads += int(term[i] >> 7)
	}
	return heads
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
	values := make([]int64, ArrayLen(schema.IntArray, term))
	for i := 0; i < len(values) && term != ""; i++ {
		values[i], term = CutIntElement(term)
	}
	return values
}

// StringArray returns the elements of a STRING_ARRAY term, which share its memory.
func StringArray(term string) []string {
	values := make([]string, ArrayLen(schema.StringArray, term))
	for i := range values {
		values[i], term = CutStringElement(term)
	}
	return values
}
