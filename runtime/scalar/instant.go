package scalar

import (
	"math/big"
	"strings"
	"time"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

var durationUnits = map[string]time.Duration{
	"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": day, "w": week,
}

// ParseDuration reads a length of time such as "5m", "-1h30m" or "1.5d". Its
// units are ms, s, m, h, d and w.
func ParseDuration(text string) (time.Duration, bool) {
	text, negative := strings.CutPrefix(text, "-")
	if !negative {
		text = strings.TrimPrefix(text, "+")
	}
	total := new(big.Rat)
	for more := true; more; more = text != "" {
		rest := strings.TrimLeft(text, "0123456789.")
		number := text[:len(text)-len(rest)]
		text = strings.TrimLeft(rest, "mshdw")
		unit, known := durationUnits[rest[:len(rest)-len(text)]]
		// No duration needs more digits, and big numbers cost quadratic time.
		if !known || len(number) > 40 {
			return 0, false
		}
		amount, ok := new(big.Rat).SetString(number)
		if !ok {
			return 0, false
		}
		total.Add(total, amount.Mul(amount, big.NewRat(int64(unit), 1)))
	}
	length := time.Duration(total.Num().Int64())
	if negative {
		length = -length
	}
	return length, total.IsInt() && total.Num().IsInt64()
}

// Instant is a time as a query or a command line spells it.
type Instant struct {
	// Relative says that the time is Offset from "now". Otherwise it is At.
	Relative bool
	Offset   time.Duration
	At       time.Time
}

// ParseInstant reads RFC 3339, "now", or an offset from now such as "-30m".
func ParseInstant(text string) (Instant, bool) {
	text = strings.TrimSpace(text)
	if offset, ok := ParseDuration(text); ok || strings.EqualFold(text, "now") {
		return Instant{Relative: true, Offset: Pick(ok, offset, 0)}, true
	}
	at, err := parseRFC3339(text)
	return Instant{At: at}, err == nil
}

// Time returns the instant, given the execution's "now".
func (i Instant) Time(now time.Time) time.Time {
	if i.Relative {
		return now.Add(i.Offset)
	}
	return i.At
}
