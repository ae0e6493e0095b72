package cell

import (
	"bytes"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

const separator = " | "

// Format spells v so that its type shows: NULL, 1, 1.0, "text", true,
// 2026-01-02T03:04:05Z, b"bytes", ints[1 2] and texts["a" "b"].
func Format(v Value) string { return string(appendValue(nil, v)) }

func appendValue(text []byte, v Value) []byte {
	switch v := v.(type) {
	case nil:
		return append(text, "NULL"...)
	case int64:
		return strconv.AppendInt(text, v, 10)
	case float64:
		start := len(text)
		text = strconv.AppendFloat(text, v, 'g', -1, 64)
		if !math.IsNaN(v) && !math.IsInf(v, 0) && !bytes.ContainsAny(text[start:], ".e") {
			text = append(text, ".0"...)
		}
		return text
	case string:
		return strconv.AppendQuote(text, v)
	case time.Time:
		return v.UTC().AppendFormat(text, time.RFC3339Nano)
	case Binary:
		return strconv.AppendQuote(append(text, 'b'), string(v))
	case []int64:
		return fmt.Appendf(text, "ints%d", v)
	case []string:
		return fmt.Appendf(text, "texts%q", v)
	}
	return fmt.Append(text, v)
}

// Cut reads the value at the start of text, as Format spells it.
func Cut(text string) (v Value, rest string, err error) {
	switch {
	case strings.HasPrefix(text, `"`):
		return cutQuoted(text)
	case strings.HasPrefix(text, `b"`):
		s, rest, err := cutQuoted(text[1:])
		return Binary(s), rest, err
	case strings.HasPrefix(text, "ints["):
		return cutArray[int64](text[len("ints["):])
	case strings.HasPrefix(text, "texts["):
		return cutArray[string](text[len("texts["):])
	}
	end := strings.IndexAny(text, " ]")
	if end < 0 {
		end = len(text)
	}
	v, err = parseWord(text[:end])
	return v, text[end:], err
}

func parseWord(word string) (Value, error) {
	switch {
	case word == "NULL":
		return nil, nil
	case word == "true" || word == "false":
		return word == "true", nil
	case strings.Contains(word, ":"):
		return time.Parse(time.RFC3339Nano, word)
	case strings.ContainsAny(word, ".eNI"):
		return strconv.ParseFloat(word, 64)
	}
	return strconv.ParseInt(word, 10, 64)
}

func cutQuoted(text string) (s, rest string, err error) {
	quoted, err := strconv.QuotedPrefix(text)
	if err != nil {
		return "", "", fmt.Errorf("string at %.20s: %w", text, err)
	}
	s, err = strconv.Unquote(quoted)
	return s, text[len(quoted):], err
}

func cutArray[T int64 | string](text string) (Value, string, error) {
	array := []T{}
	for !strings.HasPrefix(text, "]") {
		v, rest, err := Cut(text)
		element, ok := v.(T)
		if err != nil || !ok {
			return nil, "", fmt.Errorf("no array element at %.20q", text)
		}
		array, text = append(array, element), strings.TrimLeft(rest, " ")
	}
	return array, text[1:], nil
}

// String returns the values with bars between them.
func (r Row) String() string {
	text, _ := r.MarshalText()
	return string(text)
}

// MarshalText spells r as String does.
func (r Row) MarshalText() ([]byte, error) {
	var text []byte
	for i, v := range r {
		if i > 0 {
			text = append(text, separator...)
		}
		text = appendValue(text, v)
	}
	return text, nil
}

// UnmarshalText reads what MarshalText writes, with any padding around the bars.
func (r *Row) UnmarshalText(line []byte) error {
	*r = nil
	for text := string(line); text != ""; {
		v, rest, err := Cut(text)
		if err != nil {
			return fmt.Errorf("row %q: %w", line, err)
		}
		*r, text = append(*r, v), strings.TrimLeft(rest, " |")
	}
	return nil
}
