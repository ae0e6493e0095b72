package scalar

import (
	"math"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/ql"
)

// FloatToInt rounds half to even.
func FloatToInt(f float64) (int64, bool) {
	return int64(math.RoundToEven(f)), f >= -(1<<63) && f < 1<<63
}

// MillisToTime converts epoch milliseconds to a TIMESTAMP.
func MillisToTime(ms int64) (int64, bool) { return Mul(ms, int64(time.Millisecond)) }

// TimeToMillis converts a TIMESTAMP to epoch milliseconds, rounding down.
func TimeToMillis(t int64) int64 { return FloorDiv(t, int64(time.Millisecond)) }

// BinaryToString succeeds if b is UTF-8.
func BinaryToString(b string) (string, bool) { return b, utf8.ValidString(b) }

// ParseInt reads a decimal integer.
func ParseInt(s string) (int64, bool) {
	v, err := strconv.ParseInt(strings.TrimSpace(s), 10, 64)
	return v, err == nil
}

// ParseFloat reads a decimal number, NaN or an infinity.
func ParseFloat(s string) (float64, bool) {
	f, err := strconv.ParseFloat(strings.TrimSpace(s), 64)
	// Go also reads its own hexadecimal and digit-separated literals.
	return f, err == nil && !strings.ContainsAny(s, "xX_")
}

// ParseBool reads true, false, 1 or 0, in any case.
func ParseBool(s string) (value, ok bool) {
	s = strings.TrimSpace(s)
	value = s == "1" || len(s) == len("true") && strings.EqualFold(s, "true")
	return value, value || s == "0" || len(s) == len("false") && strings.EqualFold(s, "false")
}

// ParseTime reads an RFC 3339 time that a TIMESTAMP can hold.
func ParseTime(s string) (int64, bool) {
	t, err := parseRFC3339(s)
	v := ql.TimeValue(t)
	return v.Int, err == nil && v.Era == 0
}

// parseRFC3339 also takes the lower-case "t" and "z" that the standard allows.
func parseRFC3339(s string) (time.Time, error) {
	return time.Parse(time.RFC3339, strings.ToUpper(strings.TrimSpace(s)))
}

// FormatBool is CAST(b AS STRING).
func FormatBool(b bool) string { return strconv.FormatBool(b) }

// FormatInt is CAST(v AS STRING).
func (a *Arena) FormatInt(v int64) string { return a.keep(strconv.AppendInt(a.room(20), v, 10)) }

// FormatFloat is CAST(f AS STRING).
func (a *Arena) FormatFloat(f float64) string { return a.keep(AppendFloat(a.room(32), f)) }

// FormatTime is CAST(t AS STRING): RFC 3339 in UTC, without trailing zeros.
func (a *Arena) FormatTime(t int64) string {
	return a.keep(time.Unix(0, t).UTC().AppendFormat(a.room(32), time.RFC3339Nano))
}

// AppendFloat appends the shortest text that reads back as f, as JSON writes it.
func AppendFloat(text []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return append(text, "Infinity"...)
	case math.IsInf(f, -1):
		return append(text, "-Infinity"...)
	case size >= 1e21 || size != 0 && size < 1e-6:
		text = strconv.AppendFloat(text, f, 'e', -1, 64)
		// strconv pads the exponent to two digits, and JSON does not.
		if n := len(text); text[n-3] == '-' && text[n-2] == '0' {
			return append(text[:n-2], text[n-1])
		}
		return text
	}
	return strconv.AppendFloat(text, f, 'f', -1, 64)
}

// IntToFloat rounds to the nearest FLOAT.
func IntToFloat(v int64) float64 { return float64(v) }

// IntToBool is true for all but zero.
func IntToBool(v int64) bool { return v != 0 }

// StringToBinary returns the bytes of s, which a kernel holds as a string too.
func StringToBinary(s string) string { return s }
