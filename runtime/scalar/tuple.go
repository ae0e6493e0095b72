package scalar

import (
	"github.com/qlc/qlc/runtime/column"
)

// A tuple is a string that orders as its members do, NULLs last. Each member is
// a byte that says whether it is NULL, and then an array element. A FLOAT is its
// column.FloatKey.

// IntMember encodes one INT, TIMESTAMP or BOOL member of a tuple.
func (a *Arena) IntMember(v int64, null bool) string {
	return a.keep(column.AppendIntElement(append(a.room(1+column.MaxIntElement), byte(Bit(null))), Pick(null, 0, v)))
}

// TextMember encodes one STRING, BINARY or array member of a tuple.
func (a *Arena) TextMember(s string, null bool) string {
	text := a.room(2 + 2*len(s))
	if a.Err != nil {
		return ""
	}
	return a.keep(column.AppendStringElement(append(text, byte(Bit(null))), Pick(null, "", s)))
}

// CutIntMember returns the first member of a tuple, and the rest. Of an empty
// tuple it is NULL.
func CutIntMember(tuple string) (v int64, null bool, rest string) {
	if len(tuple) < 2 {
		return 0, true, ""
	}
	v, rest = column.CutIntElement(tuple[1:])
	return v, tuple[0] != 0, rest
}

// CutTextMember is CutIntMember for what TextMember encoded.
func CutTextMember(tuple string) (s string, null bool, rest string) {
	if tuple == "" {
		return "", true, ""
	}
	s, rest = column.CutStringElement(tuple[1:])
	return s, tuple[0] != 0, rest
}
