package scalar

import (
	"math"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseDuration(t *testing.T) {
	for text, want := range map[string]time.Duration{"5m": 5 * time.Minute, "-1h30m": -90 * time.Minute, "+1.5d": 36 * time.Hour, "2w": 14 * day, "250ms": time.Second / 4} {
		got, ok := ParseDuration(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, got, text)
	}
	for _, text := range []string{"", "5", "m", "5x", "--5m", "5 m", "1.2.3s", "99999w", "1e3s"} {
		_, ok := ParseDuration(text)
		assert.False(t, ok, text)
	}
}

func TestBucketsAtTheEndsOfTime(t *testing.T) {
	for _, width := range []int64{int64(time.Minute), int64(week), int64(2 * week), int64(1000 * week)} {
		for _, at := range []int64{0, -1, math.MaxInt64, math.MinInt64 + width} {
			start, ok := BucketStart(BucketNumber(at, width), width)
			require.True(t, ok)
			assert.Less(t, uint64(at-start), uint64(width))
			if width >= int64(week) {
				assert.Equal(t, time.Monday, time.Unix(0, start).UTC().Weekday())
			}
		}
		_, ok := BucketStart(BucketNumber(math.MinInt64, width), width)
		assert.False(t, ok)
	}
}

func TestZoneBucketsFollowTheWallClock(t *testing.T) {
	for _, c := range []struct {
		zone      string
		width     time.Duration
		at, start string
	}{
		{"Asia/Kolkata", time.Hour, "2026-01-01T10:10:00Z", "2026-01-01T09:30:00Z"},
		{"Europe/Berlin", time.Hour, "2022-10-30T00:30:00Z", "2022-10-30T00:00:00Z"},
		{"Europe/Berlin", time.Hour, "2022-10-30T01:30:00Z", "2022-10-30T01:00:00Z"},
		{"Europe/Berlin", day, "2022-10-30T22:59:00Z", "2022-10-29T22:00:00Z"},
		{"Europe/Berlin", week, "2022-10-30T22:59:00Z", "2022-10-23T22:00:00Z"},
		// Midnight was skipped in São Paulo, and repeated in Havana.
		{"America/Sao_Paulo", day, "2017-10-15T12:00:00Z", "2017-10-15T03:00:00Z"},
		{"America/Havana", day, "2022-11-06T12:00:00Z", "2022-11-06T04:00:00Z"},
	} {
		zone, err := time.LoadLocation(c.zone)
		require.NoError(t, err)
		at, _ := ParseTime(c.at)
		want, _ := ParseTime(c.start)
		// What a bucketer remembers must not change its answers.
		warm := ZoneBuckets{Width: int64(c.width), Zone: zone}
		for step := int64(-200); step <= 200; step++ {
			cold := ZoneBuckets{Width: int64(c.width), Zone: zone}
			fresh, _ := cold.Start(at + step*int64(10*time.Minute))
			remembered, _ := warm.Start(at + step*int64(10*time.Minute))
			require.Equal(t, fresh, remembered, c)
			require.True(t, step != 0 || fresh == want, "%v starts at %v", c, time.Unix(0, fresh).UTC())
		}
	}
}
