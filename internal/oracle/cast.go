package oracle

import (
	"encoding/json"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func (x *execution) cast(operand *expr, to schema.Type, try bool) *expr {
	from := operand.typ
	if from == to {
		return operand
	}
	fails := from == schema.String && to != schema.Binary || from == schema.Binary ||
		from == schema.Float && to == schema.Int || from == schema.Int && to == schema.Timestamp
	return x.strict(to, fails && !try, func(v []cell.Value) cell.Value {
		if v[0] == 0.0 && to == schema.String && x.signedZero {
			return x.unspecified("the text of a zero that may have either sign")
		}
		converted := convert(v[0], to)
		if converted == nil && !try {
			return x.fail(ql.InvalidCast)
		}
		return converted
	}, operand)
}

// convert returns v as another type, or nil if it has no such value.
func convert(v cell.Value, to schema.Type) cell.Value {
	if to == schema.String {
		return spell(v)
	}
	switch v := v.(type) {
	case string:
		return read(v, to)
	case int64:
		switch to {
		case schema.Float:
			return float64(v)
		case schema.Bool:
			return v != 0
		case schema.Timestamp:
			return fromNanos(new(big.Int).Mul(big.NewInt(v), big.NewInt(1e6)))
		}
	case float64:
		if to == schema.Int {
			if whole := math.RoundToEven(v); whole >= -0x1p63 && whole < 0x1p63 {
				return int64(whole)
			}
			return nil
		}
	case bool:
		if to == schema.Int {
			return map[bool]int64{true: 1}[v]
		}
	case time.Time:
		if to == schema.Int {
			return v.UnixMilli()
		}
	}
	panic(refuse("CAST from %s to %s", cell.TypeOf(v), to))
}

func spell(v cell.Value) cell.Value {
	switch v := v.(type) {
	case float64:
		if !isFinite(v) {
			return map[string]string{"NaN": "NaN", "+Inf": "Infinity", "-Inf": "-Infinity"}[cell.Format(v)]
		}
		text, _ := json.Marshal(v)
		return string(text)
	case cell.Binary:
		if !utf8.ValidString(string(v)) {
			return nil
		}
		return string(v)
	case int64, bool, time.Time:
		return cell.Format(v)
	}
	panic(refuse("CAST from %s to STRING", cell.TypeOf(v)))
}

var (
	intText   = regexp.MustCompile(`^[+-]?[0-9]+$`)
	floatText = regexp.MustCompile(`^(?i:[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]+)?|inf|infinity)|nan)$`)
)

func read(text string, to schema.Type) cell.Value {
	trimmed := strings.TrimSpace(text)
	switch to {
	case schema.Binary:
		return cell.Binary(text)
	case schema.Bool:
		return map[string]cell.Value{"true": true, "1": true, "false": false, "0": false}[strings.ToLower(trimmed)]
	case schema.Int:
		if n, _ := new(big.Int).SetString(trimmed, 10); intText.MatchString(trimmed) && n.IsInt64() {
			return n.Int64()
		}
	case schema.Float:
		if f, err := strconv.ParseFloat(trimmed, 64); floatText.MatchString(trimmed) && err == nil {
			return f
		}
	case schema.Timestamp:
		if t, err := time.Parse(time.RFC3339Nano, trimmed); err == nil {
			return fromNanos(nanos(t))
		}
	default:
		panic(refuse("CAST from STRING to %s", to))
	}
	return nil
}
