package cell

import (
	"math"
	"time"
)

// Order is a set of the orders in which a date such as 01/02/03 can be read.
type Order uint8

// The orders of day, month and year.
const (
	DMY Order = 1 << iota
	MDY
	YMD
	AnyOrder = DMY | MDY | YMD
)

// Time is a date and time as it was written.
type Time struct {
	// parts is the year, month and day, or if Loose the date's numbers from the left.
	parts [3]int
	// second counts from midnight, and offset is in seconds east of UTC.
	second, nano, offset int
	zoned                bool
	// Loose is set if the date needs an Order.
	Loose bool
	// Likely holds the orders that are in use with the date's separator and year.
	Likely Order
}

const day = 24 * 60 * 60

// Instant returns t in Unix nanoseconds, or false if it is no date or out of range.
// A t without an offset is in zone, where nil means UTC.
func (t *Time) Instant(order Order, zone *time.Location) (int64, bool) {
	y, m, d := t.parts[0], t.parts[1], t.parts[2]
	if t.Loose {
		switch order {
		case DMY:
			y, d = d, y
		case MDY:
			y, m, d = d, y, m
		}
		y = fullYear(y)
	}
	if m < 1 || m > 12 || d < 1 || d > daysIn(y, m) || y < 1 {
		return 0, false
	}
	seconds := daysSinceEpoch(y, m, d)*day + int64(t.second-t.offset)
	if !t.zoned && zone != nil {
		seconds = FromWall(seconds, zone)
	}
	return Nanos(seconds, int64(t.nano))
}

// Ordinary reports whether t, which is not Loose, is a real date well within range.
func (t *Time) Ordinary() bool {
	y, m, d := t.parts[0], t.parts[1], t.parts[2]
	return y > 1700 && y < 2200 && m >= 1 && m <= 12 && d >= 1 && d <= daysIn(y, m)
}

// Nanos joins Unix seconds and the nanoseconds of a second, if an int64 can hold them.
func Nanos(seconds, nano int64) (int64, bool) {
	const last = math.MaxInt64 / 1_000_000_000
	n := seconds*1e9 + nano
	return n, seconds >= -last-1 && seconds <= last && n < 0 == (seconds < 0)
}

// FromWall returns the Unix time at which the clocks of zone showed wall. Where
// they showed it twice or skipped it, the offset from before the change applies.
func FromWall(wall int64, zone *time.Location) int64 {
	offset := func(at int64) int64 {
		_, seconds := time.Unix(at, 0).In(zone).Zone()
		return int64(seconds)
	}
	before := offset(wall - day)
	if after := offset(wall - before); after != before && offset(wall-after) == after {
		return wall - after
	}
	return wall - before
}

// fullYear reads a year of two digits as POSIX does.
func fullYear(y int) int {
	switch {
	case y < 69:
		return y + 2000
	case y < 100:
		return y + 1900
	}
	return y
}

func daysIn(year, month int) int {
	if month != 2 {
		return 30 + (month+month>>3)&1
	}
	if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		return 29
	}
	return 28
}

// daysSinceEpoch counts years from March, so that the leap day ends one.
func daysSinceEpoch(year, month, d int) int64 {
	y, m := uint32(year), uint32(month)
	if m < 3 {
		y, m = y-1, m+12
	}
	return int64(365*y+y/4-y/100+y/400+(153*(m-3)+2)/5) + int64(d) - 719469
}

// EpochUnit returns the nanoseconds in the unit that puts n between 1973 and
// 2262, or 0 if there is none.
func EpochUnit(n float64) int64 {
	for unit := int64(1e9); unit > 0; unit /= 1000 {
		if nanos := n * float64(unit); nanos >= 1e17 && nanos < 9.2e18 {
			return unit
		}
	}
	return 0
}

// Compact reads a number such as 20240301 or 20240301103000 into t.
func (t *Time) Compact(n int64) bool {
	*t = Time{}
	if n > 1e13 {
		h, m, s := int(n/1e4%100), int(n/100%100), int(n%100)
		if h > 23 || m > 59 || s > 59 {
			return false
		}
		t.second, n = h*3600+m*60+s, n/1e6
	}
	if n < 1900_00_00 || n > 2200_00_00 {
		return false
	}
	t.parts = [3]int{int(n / 1e4), int(n / 100 % 100), int(n % 100)}
	_, ok := t.Instant(0, nil)
	return ok
}

// Month reads a month such as 2024-03 into t, as its first day.
func (t *Time) Month(text []byte) bool {
	if len(text) != len("2006-01") || text[4] != '-' {
		return false
	}
	return t.Parse(append(text[:len(text):len(text)], "-01"...))
}
