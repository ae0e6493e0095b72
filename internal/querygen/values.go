package querygen

import (
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

var (
	edgeInts = []int64{
		0, 1, -1, 2, 255, 256, -128, 65535, 65536, 1 << 31, 1<<32 - 1, 1 << 32, 3037000500, 1<<53 + 1, -(1<<53 + 1),
		1 << 62, math.MaxInt64, math.MaxInt64 - 1, math.MinInt64, math.MinInt64 + 1,
	}
	edgeFloats = []float64{
		0, math.Copysign(0, -1), 0.5, 1.5, 2.5, -0.5, -2.5, 1, -1, 0.1, 1e21, 1e-7, 1 << 53, 0x1p63, -0x1p63, 5e-324, math.MaxFloat64, -1e308,
		math.NaN(), math.Inf(1), math.Inf(-1),
	}
	// No string is a column's name, which it would stand for in some places.
	edgeStrings = []string{
		"", " ", "api", "API", "api-v1", "api-v2", "apı", "K", "k", "\u212A", "ß", "ss", "ſ", "Σ", "ς", "İ", "é", "e\u0301", "база", "日本語", "😀",
		"50%", "x_y", `x\y`, "x\ny", "x\x00", "o'clock", `"q"`, "`*/", "\uFFFD", "\xff", "ap\xc3",
	}
	castStrings = []string{
		"0", "1", "-1", "+4", " 12 ", "007", "200", "1.5", "-2.5e2", ".5", "1e999", "NaN", "Infinity", "-Infinity", "true", "FALSE", "", "1 2", "x1",
		"9223372036854775807", "9223372036854775808", "2026-03-08T10:00:00Z", "2026-03-08T10:00:00.5-08:00", "2026-02-30T00:00:00Z", "9999-01-01T00:00:00Z",
	}
	phraseWords = []string{"GET", "get", "/api/v1", "User_Info", "id=42", "foo.bar", "foo", "bar", "it's", "3.14", "日本", "Größe", "42", "-"}
)

// values returns a random distribution of a type.
func (g *generator) values(typ schema.Type) func(row int) cell.Value {
	switch typ {
	case schema.Int:
		return g.ints()
	case schema.Float:
		return g.floats()
	case schema.Bool:
		share := oneOf(g, 0, 50, 50, 90)
		return func(int) cell.Value { return g.chance(share) }
	case schema.Timestamp:
		return g.pooled(func() cell.Value { return g.Now.Add(time.Duration(g.between(-300, 50)) * 7 * time.Minute) })
	case schema.Binary:
		return g.pooled(func() cell.Value { return cell.Binary(g.maybe(30, "\xfe") + oneOf(g, edgeStrings[1:]...)) })
	case schema.IntArray:
		return g.pooled(func() cell.Value {
			return repeat(g.arrayLength(), func() int64 { return oneOf[int64](g, -1, 0, 1, 80, 443, math.MinInt64) })
		})
	case schema.StringArray:
		return g.pooled(func() cell.Value {
			return repeat(g.arrayLength(), func() string { return oneOf(g, "", "red", "re", "x,y", "x\x00", "é") })
		})
	}
	return g.strings()
}

func (g *generator) arrayLength() int {
	if g.BanyanDB {
		return g.between(1, 3)
	}
	return g.between(0, 3)
}

// pooled draws from a few of next's values.
func (g *generator) pooled(next func() cell.Value) func(int) cell.Value {
	pool := repeat(oneOf(g, 1, 3, 8, 8, 30), next)
	return func(int) cell.Value { return oneOf(g, pool...) }
}

// ints covers each storage width, and ranges that move from segment to segment.
func (g *generator) ints() func(int) cell.Value {
	base := oneOf[int64](g, 0, 0, 0, 0, 1, -3, -3, -100, 1000, -1<<40, math.MaxInt64-6, math.MinInt64)
	width := oneOf[int64](g, 1, 2, 7, 7, 7, 40, 256, 257, 1000, 65536, 70000, 1<<32, 1<<40)
	switch g.IntN(10) {
	case 0:
		return g.pooled(func() cell.Value { return oneOf(g, edgeInts...) })
	case 1:
		slope := oneOf[int64](g, 1, -1, 3, 1000)
		return func(row int) cell.Value { return int64(row)*slope/2 + g.Int64N(3) }
	case 2:
		return func(int) cell.Value {
			if g.IntN(g.rows/2+1) == 0 {
				return oneOf(g, edgeInts...)
			}
			return g.Int64N(20)
		}
	}
	return func(int) cell.Value { return base + g.Int64N(width) }
}

// floats are mostly quarters, whose sums are exact in any order.
func (g *generator) floats() func(int) cell.Value {
	width := oneOf(g, 4, 40, 4000)
	switch g.IntN(8) {
	case 0:
		return g.pooled(func() cell.Value { return oneOf(g, edgeFloats...) })
	case 1:
		return func(int) cell.Value { return g.NormFloat64() * 100 }
	case 2:
		return func(int) cell.Value {
			if g.IntN(g.rows/4+1) == 0 {
				return oneOf(g, math.NaN(), math.Inf(1), math.Inf(-1), math.Copysign(0, -1))
			}
			return float64(g.between(-width, width)) / 4
		}
	}
	return func(int) cell.Value { return float64(g.between(-width, width)) / 4 }
}

func (g *generator) strings() func(int) cell.Value {
	distinct := oneOf(g, 2, 16, 300, 5000, 1<<20)
	switch g.IntN(7) {
	case 0, 1:
		return g.pooled(func() cell.Value {
			if s := oneOf(g, edgeStrings...); !g.BanyanDB && g.chance(20) || utf8.ValidString(s) {
				return s
			}
			return "api-v3"
		})
	case 2:
		return g.pooled(func() cell.Value { return oneOf(g, castStrings...) })
	case 3:
		return func(row int) cell.Value { return fmt.Sprintf("pod-%04d", row*distinct/(g.rows+1)+g.IntN(2)) }
	case 4:
		return func(int) cell.Value { return fmt.Sprint(g.IntN(distinct)) }
	}
	return func(int) cell.Value {
		n := g.IntN(distinct)
		return fmt.Sprintf("%s%d", []string{"api-", "API-", "db_", "cache/é"}[n%4], n/4)
	}
}

func (g *generator) phrase() cell.Value {
	return strings.Join(repeat(g.between(1, 4), func() string { return oneOf(g, phraseWords...) }), " ")
}

// sample returns a value that c is likely to hold, or one just beside it.
func (g *generator) sample(c *column) cell.Value {
	v := c.draw(g.IntN(g.rows + 1))
	if g.chance(75) {
		return v
	}
	switch v := v.(type) {
	case int64:
		return v + oneOf[int64](g, -1, 1, -300, 70000)
	case float64:
		return math.Nextafter(v, oneOf(g, math.Inf(1), math.Inf(-1)))
	case string:
		return oneOf(g, v+"0", strings.ToUpper(v), "")
	case time.Time:
		return g.Now.Add(-oneOf(g, 0, 1, time.Second, time.Hour))
	}
	return v
}

// constant returns a value of a scalar type.
func (g *generator) constant(typ schema.Type) cell.Value {
	edge := g.chance(8)
	switch {
	case typ == schema.Int && edge:
		return oneOf(g, edgeInts...)
	case typ == schema.Int:
		return int64(oneOf(g, g.between(-2, 5), g.between(1, 12), 100))
	case typ == schema.Float && edge:
		return oneOf(g, edgeFloats...)
	case typ == schema.Float:
		return float64(g.between(-8, 20)) / 4
	case typ == schema.String:
		return strings.ToValidUTF8(oneOf(g, oneOf(g, edgeStrings, castStrings)...), "?")
	}
	return g.values(typ)(0)
}
