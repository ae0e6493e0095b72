package cell

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNumbersAgreeWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	const alphabet = "0123456789012345678901234567890123456789..-e"
	for range 20000 {
		text := make([]byte, random.IntN(22))
		for i := range text {
			text[i] = alphabet[random.IntN(len(alphabet))]
		}
		wantInt, err := strconv.ParseInt(string(text), 10, 64)
		if n, ok := Int(text); len(text) < 20 {
			require.True(t, ok == (err == nil) && (!ok || n == wantInt), "%s", text)
		}
		want, err := strconv.ParseFloat(string(text), 64)
		f, ok := Float(text)
		if ok {
			require.True(t, err == nil && math.Float64bits(f) == math.Float64bits(want), "%s", text)
		} else {
			require.True(t, (err != nil || want == 0) && !Ordinary(text, true), "%s", text)
		}
	}
}

func TestScaled(t *testing.T) {
	for text, want := range map[string]int64{"12": 12000, "1.5": 1500, "-0.25": -250, "1e-3": 1, "9223372036854775.807": math.MaxInt64, "0e999999999": 0} {
		n, ok := Scaled([]byte(text), 1000, false)
		assert.True(t, ok, text)
		assert.Equal(t, want, n, text)
	}
	for _, text := range []string{"1.0005", "9223372036854775.808", "9223372036854776", "1e999999999", "1e-999999999", "x"} {
		_, ok := Scaled([]byte(text), 1000, false)
		assert.False(t, ok, text)
	}
}

func TestPlain(t *testing.T) {
	for text, want := range map[string]string{"+1,234.5": "1234.5", "12,34,567": "1234567", "1'000": "1000", "1,23": "", "0,123": "", "1234,567": "", ",123": ""} {
		plain, ok := Plain(nil, []byte(text), '.')
		if assert.Equal(t, want != "", ok, text) && ok {
			assert.Equal(t, want, string(plain))
		}
	}
}

func TestSpellingsOfTimes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, layout := range []string{
		time.RFC3339Nano, time.RFC1123Z, time.RubyDate, time.ANSIC, time.DateTime, time.DateOnly,
		"2006-01-02 15:04:05.999999999 -0700 MST", "2006-01-02 15:04:05,000", "2006-01-02T15:04-07:00", "2006/1/2 15:04", "20060102T150405Z0700",
		"02/Jan/2006:15:04:05 -0700", "Monday, January 2, 2006 3:04:05 PM", "2 January 2006", "Jan 2, 2006", "2/1/2006 3:04pm", "02.01.2006 15:04",
	} {
		for range 200 {
			text := time.Unix(0, int64(random.Uint64())/100*99).In(time.FixedZone("IST", (random.IntN(47)-23)*1800)).Format(layout)
			want, err := time.Parse(layout, text)
			require.NoError(t, err)
			var got Time
			require.True(t, got.Parse([]byte(text)), text)
			nanos, ok := got.Instant(DMY, nil)
			require.True(t, ok && nanos == want.UnixNano(), text)
		}
	}
}

func TestNotTimes(t *testing.T) {
	for _, text := range []string{
		"2023-02-29", "2024-04-31", "2024-13-01", "2024-03-01 25:00", "2024-03-01 10:00 CST", "2024-03-01x", "1.2.10", "10:30:00",
		"555-12-1234", "2262-04-11T23:47:16.854775808Z", "1677-09-21T00:12:43.145224191Z", "2024-03-01T10:00:00.1234567891Z",
	} {
		var got Time
		if got.Parse([]byte(text)) {
			_, ok := got.Instant(DMY, nil)
			assert.False(t, ok, text)
		}
	}
}
