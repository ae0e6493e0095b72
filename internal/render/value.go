package render

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"strconv"
	"time"
	"unicode/utf8"

	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// appendValue appends the text of a value that is not NULL. Arrays are JSON.
func appendValue(text []byte, t schema.Type, v *wire.Vector, row int) []byte {
	switch t {
	case schema.Int:
		return appendInt(text, v.Ints[row])
	case schema.Float:
		return appendFloat(text, v.Floats[row])
	case schema.Bool:
		return strconv.AppendBool(text, v.Bools[row])
	case schema.Timestamp:
		return v.Times[row].UTC().AppendFormat(text, time.RFC3339Nano)
	case schema.Binary:
		return base64.StdEncoding.AppendEncode(text, v.Binaries[row])
	case schema.IntArray:
		return appendArray(text, v.IntArrays[row], appendInt)
	case schema.StringArray:
		return appendArray(text, v.StringArrays[row], appendQuoted)
	}
	return append(text, v.Strings[row]...)
}

func appendInt(text []byte, i int64) []byte { return strconv.AppendInt(text, i, 10) }

// appendFloat appends the shortest text that reads back as f, and never as an integer.
func appendFloat(text []byte, f float64) []byte {
	start := len(text)
	text = scalar.AppendFloat(text, f)
	if scalar.Finite(f) && !bytes.ContainsAny(text[start:], ".e") {
		text = append(text, ".0"...)
	}
	return text
}

func appendArray[T any](text []byte, items []T, appendItem func([]byte, T) []byte) []byte {
	text = append(text, '[')
	for i, item := range items {
		if i > 0 {
			text = append(text, ',')
		}
		text = appendItem(text, item)
	}
	return append(text, ']')
}

// appendQuoted appends a JSON string. Unlike encoding/json it escapes all that
// a terminal acts on. A byte that is not UTF-8 becomes U+FFFD.
func appendQuoted(text []byte, s string) []byte {
	text = append(text, '"')
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			text = append(text, '\\', byte(r))
		case r == '\n':
			text = append(text, `\n`...)
		case r == '\t':
			text = append(text, `\t`...)
		case terminal.Unsafe(r):
			text = fmt.Appendf(text, `\u%04x`, r)
		default:
			text = utf8.AppendRune(text, r)
		}
	}
	return append(text, '"')
}

// display returns a value as one safe line for a person to read.
func display(t schema.Type, v *wire.Vector, row int) string {
	if v.IsNull(row) {
		return "NULL"
	}
	if t == schema.String && v.Strings[row] == "NULL" {
		return `"NULL"`
	}
	return terminal.Line(string(appendValue(nil, t, v, row)))
}
