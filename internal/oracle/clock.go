package oracle

import (
	"math/big"
	"regexp"
	"strings"
	"time"
	_ "time/tzdata" // the tests run on hosts without zone files

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

const (
	day  = 24 * time.Hour
	week = 7 * day
)

func nanos(t time.Time) *big.Int {
	n := new(big.Int).Mul(big.NewInt(t.Unix()), big.NewInt(1e9))
	return n.Add(n, big.NewInt(int64(t.Nanosecond())))
}

// fromNanos returns a TIMESTAMP, or nil for a count that is too large for one.
func fromNanos(n *big.Int) cell.Value {
	if !n.IsInt64() {
		return nil
	}
	return time.Unix(0, n.Int64()).UTC()
}

var (
	durationText = regexp.MustCompile(`^[+-]?([0-9]+(ms|s|m|h|d|w))+$`)
	durationPart = regexp.MustCompile(`([0-9]+)(ms|s|m|h|d|w)`)
	units        = map[string]time.Duration{"ms": time.Millisecond, "s": time.Second, "m": time.Minute, "h": time.Hour, "d": day, "w": week}
)

func duration(text string) (total time.Duration) {
	if !durationText.MatchString(text) {
		panic(refuse("%q is neither a time nor a duration", text))
	}
	for _, part := range durationPart.FindAllStringSubmatch(text, -1) {
		total += time.Duration(read(part[1], schema.Int).(int64)) * units[part[2]]
	}
	if text[0] == '-' {
		return -total
	}
	return total
}

// instant reads RFC 3339, 'now' or an offset from now.
func (x *execution) instant(text string) *expr {
	if t, err := time.Parse(time.RFC3339Nano, text); err == nil {
		return literal(t)
	}
	t := x.now
	if !strings.EqualFold(text, "now") {
		t = t.Add(duration(text))
	}
	return &expr{typ: schema.Timestamp, bound: true, eval: func(*scope) cell.Value { return t }}
}

func (x *execution) timeBucket(args []*expr) *expr {
	width, subject, zone := duration(args[0].eval(nil).(string)), x.columnAt(0), time.UTC
	if len(args) > 1 {
		subject = x.coerce(args[1], subject)
	}
	if len(args) > 2 {
		var err error
		if zone, err = time.LoadLocation(args[2].eval(nil).(string)); err != nil {
			panic(refusal(err.Error()))
		}
	}
	return x.strict(schema.Timestamp, true, func(v []cell.Value) cell.Value {
		if start := fromNanos(nanos(bucketStart(v[0].(time.Time).In(zone), width))); start != nil {
			return start
		}
		return x.fail(ql.Overflow)
	}, subject)
}

// bucketStart returns the last instant, up to t, at which t's wall clock showed
// or jumped over the start of t's bucket.
func bucketStart(t time.Time, width time.Duration) time.Time {
	offset := func(t time.Time) time.Duration {
		_, seconds := t.Zone()
		return time.Duration(seconds) * time.Second
	}
	wall := t.Add(offset(t))
	sinceOrigin := nanos(wall)
	if width%week == 0 {
		sinceOrigin = nanos(wall.Add(3 * day)) // the epoch was a Thursday
	}
	wall = wall.Add(-time.Duration(sinceOrigin.Mod(sinceOrigin, big.NewInt(int64(width))).Int64()))
	for {
		start := wall.Add(-offset(t))
		changed, _ := t.ZoneBounds()
		if changed.IsZero() || !start.Before(changed) {
			return start
		}
		t = changed.Add(-1)
		if !wall.Add(-offset(t)).Before(changed) {
			return changed
		}
	}
}
