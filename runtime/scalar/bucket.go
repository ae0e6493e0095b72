package scalar

import "time"

// bucketOrigin returns where buckets of this width are counted from: the Unix
// epoch or, for whole weeks, the Monday before it.
func bucketOrigin(width int64) int64 { return Pick(width%int64(week) == 0, int64(-3*day), 0) }

// BucketNumber returns which bucket of this width, without a zone, holds t.
func BucketNumber(t, width int64) int64 {
	number := FloorDiv(t, width)
	return number + Bit(t-number*width >= width+bucketOrigin(width))
}

// BucketStart returns the first instant of a numbered bucket. It fails if that
// is before the earliest TIMESTAMP.
func BucketStart(number, width int64) (int64, bool) {
	start, ok := Mul(number-Bit(number > 0), width)
	start, fits := Add(start, Pick(number > 0, width, 0)+bucketOrigin(width))
	return start, ok && fits
}

// ZoneBuckets floors times to buckets of a zone's wall clock. It remembers the
// last one, since neighbouring rows mostly share it, and so has one owner.
type ZoneBuckets struct {
	Width int64
	Zone  *time.Location

	// Every time from first to first+length-1 is in the bucket that begins at start.
	first, start int64
	length       uint64
}

// Start returns the first instant of the bucket that holds t. It fails if that
// is before the earliest TIMESTAMP.
func (z *ZoneBuckets) Start(t int64) (int64, bool) {
	if t >= z.first && uint64(t-z.first) < z.length {
		return z.start, true
	}
	return z.find(t)
}

func (z *ZoneBuckets) find(t int64) (int64, bool) {
	at := time.Unix(0, t).In(z.Zone)
	began, ends := at.ZoneBounds()
	into := time.Duration((floorMod(t, z.Width) + floorMod(int64(zoneOffset(at))-bucketOrigin(z.Width), z.Width)) % uint64(z.Width))
	start := at.Add(-into)
	before, after := min(into, at.Sub(began)), time.Duration(z.Width)-into
	if !ends.IsZero() {
		after = max(min(after, ends.Sub(at)), 1)
	}
	// If the clock changed inside the bucket, it began by the earlier offset. A
	// repeated hour starts a new bucket, but a repeated midnight is no new day.
	for period := at; !began.IsZero() && (start.Before(began) || start.Equal(began) && z.Width >= int64(day)); {
		earlier := began.Add(-1)
		start = start.Add(zoneOffset(period) - zoneOffset(earlier))
		if !start.Before(began) {
			start = began
			break
		}
		period = earlier
		began, _ = period.ZoneBounds()
	}
	nanos, ok := Sub(t, int64(at.Sub(start)))
	if ok {
		z.first, z.length, z.start = t-int64(before), uint64(before+after), nanos
	}
	return nanos, ok
}

func zoneOffset(t time.Time) time.Duration {
	_, seconds := t.Zone()
	return time.Duration(seconds) * time.Second
}

func floorMod(a, b int64) uint64 { return uint64(a - FloorDiv(a, b)*b) }
