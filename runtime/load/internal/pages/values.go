package pages

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// Values holds a page's or a dictionary's values, without NULLs, in the field that
// their stored type selects. They may share the page's memory.
type Values struct {
	Ints    []int64
	Floats  []float64
	data    []byte
	offsets []uint32
	// size is that of each value in data, if there are no offsets.
	size int

	ints   []int64
	floats []float64
}

// Bytes returns value i of a column of byte strings.
func (v *Values) Bytes(i int) []byte {
	if v.offsets == nil {
		return v.data[i*v.size : (i+1)*v.size]
	}
	return v.data[v.offsets[i]:v.offsets[i+1]]
}

func widen[Narrow int32 | uint32 | float32, Wide int64 | float64](room *[]Wide, narrow []Narrow) []Wide {
	wide := slices.Grow((*room)[:0], len(narrow))[:len(narrow)]
	for i, n := range narrow {
		wide[i] = Wide(n)
	}
	*room = wide
	return wide
}

func (v *Values) decode(l *Leaf, page parquet.Page) {
	data, count := page.Data(), int(page.NumValues()-page.NumNulls())
	switch {
	case count == 0:
	case l.kind == parquet.Boolean:
		bits := data.Boolean()
		v.ints = v.ints[:0]
		for i := range count {
			v.ints = append(v.ints, int64(bits[i/8]>>(i%8)&1))
		}
		v.Ints = v.ints
	case l.kind == parquet.Int32 && l.meaning == unsigned:
		v.Ints = widen(&v.ints, data.Uint32())
	case l.kind == parquet.Int32:
		v.Ints = widen(&v.ints, data.Int32())
	case l.kind == parquet.Int64:
		v.Ints = data.Int64()
	case l.kind == parquet.Float:
		v.Floats = widen(&v.floats, data.Float())
	case l.kind == parquet.Double:
		v.Floats = data.Double()
	case l.kind == parquet.Int96:
		v.data, _ = data.Data()
		v.size = 12
	case l.kind == parquet.FixedLenByteArray:
		v.data, v.size = data.FixedLenByteArray()
	default:
		v.data, v.offsets = data.ByteArray()
	}
}

// Stored reports whether a column's Ints or Floats are its values, with no need of Int or Float.
func (l *Leaf) Stored() bool { return l.meaning == plain }

// Tick returns the nanoseconds that one of a time column's Ints counts, or 0 if it has no Ints.
func (l *Leaf) Tick() int64 { return l.tick }

// Int returns value i of an INT or TIMESTAMP column.
func (l *Leaf) Int(v *Values, i int) (int64, error) {
	switch l.meaning {
	case instant, legacyInstant:
		t := l.instant(v, i)
		if nanos, ok := cell.Nanos(t.Unix(), int64(t.Nanosecond())); ok {
			return nanos, nil
		}
		return 0, errors.New("is outside the range of TIMESTAMP, 1677-09-21 to 2262-04-11")
	case decimal:
		if n, wide := l.unscaled(v, i); wide == nil {
			return n, nil
		}
	default:
		if l.meaning != unsigned || v.Ints[i] >= 0 {
			return v.Ints[i], nil
		}
	}
	return 0, errors.New("is outside the range of INT")
}

// Float returns value i of a decimal column, if a FLOAT gives its digits back.
func (l *Leaf) Float(v *Values, i int) (float64, error) {
	if n, wide := l.unscaled(v, i); wide == nil && n > -1e15 && n < 1e15 && l.scale <= 22 {
		return float64(n) / math.Pow10(l.scale), nil
	}
	text := string(l.AppendText(nil, v, i))
	f, err := strconv.ParseFloat(text, 64)
	if err != nil || strconv.FormatFloat(f, 'f', -1, 64) != strings.TrimSuffix(strings.TrimRight(text, "0"), ".") {
		return 0, errors.New("has more digits than a FLOAT holds")
	}
	return f, nil
}

func (l *Leaf) instant(v *Values, i int) time.Time {
	const julianEpoch = 2440588
	switch {
	case l.meaning == legacyInstant:
		b := v.Bytes(i)
		days := int64(int32(binary.LittleEndian.Uint32(b[8:]))) - julianEpoch
		// Spark lets its microseconds wrap when it writes a far year, so they wrap back here.
		nanos := int64(binary.LittleEndian.Uint64(b))
		return time.UnixMicro(days*24*3600*1e6 + nanos/1000).Add(time.Duration(nanos % 1000)).UTC()
	case l.tick > 1e9:
		return time.Unix(v.Ints[i]*(l.tick/1e9), 0).UTC()
	}
	perSecond := 1e9 / l.tick
	return time.Unix(v.Ints[i]/perSecond, v.Ints[i]%perSecond*l.tick).UTC()
}

// unscaled returns a decimal's digits, in wide if they do not fit n.
func (l *Leaf) unscaled(v *Values, i int) (n int64, wide *big.Int) {
	if l.kind == parquet.Int32 || l.kind == parquet.Int64 {
		return v.Ints[i], nil
	}
	b := v.Bytes(i)
	negative := len(b) > 0 && b[0] >= 0x80
	if negative {
		n = -1
	}
	for _, c := range b {
		if n<<8>>8 != n {
			if wide = new(big.Int).SetBytes(b); negative {
				wide.Sub(wide, new(big.Int).Lsh(big.NewInt(1), uint(8*len(b))))
			}
			return 0, wide
		}
		n = n<<8 | int64(c)
	}
	return n, nil
}

// AppendText appends value i as a text file would have it. A byte string is appended as it is.
func (l *Leaf) AppendText(dst []byte, v *Values, i int) []byte {
	switch {
	case l.meaning == decimal:
		n, wide := l.unscaled(v, i)
		if wide == nil {
			wide = big.NewInt(n)
		}
		unit := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(l.scale)), nil)
		return append(dst, new(big.Rat).SetFrac(wide, unit).FloatString(l.scale)...)
	case l.meaning == uuid:
		b := v.Bytes(i)
		return fmt.Appendf(dst, "%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
	case l.meaning == clock:
		return l.instant(v, i).AppendFormat(dst, "15:04:05.999999999")
	case l.meaning == unsigned:
		return strconv.AppendUint(dst, uint64(v.Ints[i]), 10)
	case l.Type == schema.Timestamp && l.Wall:
		return l.instant(v, i).AppendFormat(dst, "2006-01-02T15:04:05.999999999")
	case l.Type == schema.Timestamp:
		return l.instant(v, i).AppendFormat(dst, time.RFC3339Nano)
	case l.Type == schema.Bool:
		return strconv.AppendBool(dst, v.Ints[i] != 0)
	case l.Type == schema.Int:
		return strconv.AppendInt(dst, v.Ints[i], 10)
	case l.Type == schema.Float:
		return appendFloat(dst, v.Floats[i])
	}
	return append(dst, v.Bytes(i)...)
}

func appendFloat(dst []byte, f float64) []byte {
	switch size := math.Abs(f); {
	case math.IsInf(f, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(f, -1):
		return append(dst, "-Infinity"...)
	case size != 0 && size < 1e-6 || size >= 1e18:
		return strconv.AppendFloat(dst, f, 'e', -1, 64)
	}
	return strconv.AppendFloat(dst, f, 'f', -1, 64)
}

// Literal reports whether the text of a value goes without quotes in JSON.
func (l *Leaf) Literal() bool {
	return l.Type == schema.Int || l.Type == schema.Float || l.Type == schema.Bool
}

// appendElement appends value i as an element of a JSON array.
func (l *Leaf) appendElement(dst []byte, v *Values, i int) []byte {
	start := len(dst)
	if l.Literal() {
		return l.AppendText(dst, v, i)
	}
	dst = l.AppendText(append(dst, '"'), v, i)
	switch text := dst[start+1:]; {
	case l.Type == schema.Binary:
		dst = base64.StdEncoding.AppendEncode(dst[:start+1], v.Bytes(i))
	case slices.ContainsFunc(text, func(c byte) bool { return c < ' ' || c == '"' || c == '\\' }):
		quoted, _ := json.Marshal(string(text)) // a string always can be
		return append(dst[:start], quoted...)
	}
	return append(dst, '"')
}
