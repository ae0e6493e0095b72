package scan

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// value reads the JSON value at an offset, and returns where it ends.
func (b *Block) value(at int) (Cell, int, error) {
	text := b.Data[:b.size]
	if at == len(text) {
		return Cell{}, 0, b.expected(at, "a value")
	}
	switch text[at] {
	case '"':
		return b.quoted(at)
	case '[', '{':
		end := nestedEnd(text, at)
		if end < 0 {
			return Cell{}, 0, b.errorAt(at, "a bracket is never closed")
		}
		return Cell{uint32(at), uint32(end), Nested}, end, nil
	}
	end := numberEnd(text, at)
	if end == at {
		for end < len(text) && (text[end]|0x20-'a' < 26 || text[end] == '-') {
			end++
		}
		switch string(text[at:end]) {
		case "null":
			return Cell{}, end, nil
		case "true", "false", "NaN", "Infinity", "-Infinity": // Python writes the last three
		default:
			return Cell{}, 0, b.expected(at, "a value")
		}
	}
	return Cell{uint32(at), uint32(end), Literal}, end, nil
}

// numberEnd returns the end of the JSON number at start, or start if there is none.
func numberEnd(text []byte, start int) int {
	at := start
	if text[at] == '-' {
		at++
	}
	end := digitsEnd(text, at)
	if end == at {
		return start
	}
	if end < len(text) && text[end] == '.' {
		if next := digitsEnd(text, end+1); next > end+1 {
			end = next
		}
	}
	if end+1 < len(text) && text[end]|0x20 == 'e' {
		if at = end + 1; text[at] == '+' || text[at] == '-' {
			at++
		}
		if next := digitsEnd(text, at); next > at {
			end = next
		}
	}
	return end
}

func digitsEnd(text []byte, at int) int {
	for at < len(text) && text[at]-'0' <= 9 {
		at++
	}
	return at
}

// plainEnd returns the offset of the next quote, backslash or control character.
func plainEnd(text []byte, at int) int {
	for ; at+8 <= len(text); at += 8 {
		word := binary.LittleEndian.Uint64(text[at:])
		quote, slash := word^'"'*eachByte, word^'\\'*eachByte
		if found := ((quote-eachByte)&^quote | (slash-eachByte)&^slash | (word-' '*eachByte)&^word) & highBits; found != 0 {
			return at + bits.TrailingZeros64(found)/8
		}
	}
	for at < len(text) && text[at] != '"' && text[at] != '\\' && text[at] >= ' ' {
		at++
	}
	return at
}

// quoted reads the JSON string whose opening quote is at an offset.
func (b *Block) quoted(opening int) (Cell, int, error) {
	text, at := b.Data[:b.size], opening+1
	end := plainEnd(text, at)
	if end < len(text) && text[end] == '"' {
		return Cell{uint32(at), uint32(end), String}, end + 1, nil
	}
	for start := len(b.Data); ; end = plainEnd(text, at) {
		b.Data = append(b.Data, text[at:end]...)
		switch {
		case end == len(text) || text[end] == '\n' || text[end] == '\r':
			return Cell{}, 0, b.errorAt(opening, "a string is not closed on its line")
		case text[end] == '"':
			return Cell{uint32(start), uint32(len(b.Data)), String}, end + 1, nil
		case text[end] != '\\':
			b.Data, at = append(b.Data, text[end]), end+1
		default:
			r, size := unescape(text[end:])
			if size == 0 {
				return Cell{}, 0, b.errorAt(end, "the escape at %q stands for no character", text[end:min(end+6, len(text))])
			}
			b.Data, at = utf8.AppendRune(b.Data, r), end+size
		}
	}
}

func unescape(text []byte) (r rune, size int) {
	if len(text) < 2 {
		return 0, 0
	}
	if i := strings.IndexByte(`"\/bfnrt`, text[1]); i >= 0 {
		return rune("\"\\/\b\f\n\r\t"[i]), 2
	}
	if r = codeUnit(text); r < 0 {
		return 0, 0
	} else if !utf16.IsSurrogate(r) {
		return r, 6
	}
	if r = utf16.DecodeRune(r, codeUnit(text[6:])); r == utf8.RuneError {
		return 0, 0
	}
	return r, 12
}

func codeUnit(text []byte) rune {
	if len(text) >= 6 && bytes.HasPrefix(text, []byte(`\u`)) {
		if n, err := strconv.ParseUint(string(text[2:6]), 16, 16); err == nil {
			return rune(n)
		}
	}
	return -1
}

// nestedEnd returns the end of the array or object at an offset, or -1.
func nestedEnd(text []byte, at int) int {
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth == 0 {
				return at + 1
			}
		case '"':
			for at = plainEnd(text, at+1); at < len(text) && text[at] != '"'; at = plainEnd(text, at+1) {
				if text[at] == '\\' {
					at++
				}
			}
		}
	}
	return -1
}

// Array holds the elements of a JSON array. It can be used again.
type Array struct {
	Block
	Elements []Cell
}

// Parse reads text, and reports whether it is an array.
func (a *Array) Parse(text []byte) bool {
	if len(text) < 2 || text[0] != '[' {
		return false
	}
	a.Reset(Chunk{Data: append(a.Data[:0], text...)})
	a.Elements = a.Elements[:0]
	at := skipSpace(text, 1)
	for at < len(text) && text[at] != ']' {
		element, end, err := a.value(at)
		if err != nil {
			return false
		}
		a.Elements = append(a.Elements, element)
		if at = skipSpace(text, end); at == len(text) || text[at] != ',' {
			break
		}
		at = skipSpace(text, at+1)
	}
	return at == len(text)-1 && text[at] == ']'
}
