package column_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

var _ ql.Segment = (*column.Segment)(nil)

func tag(t schema.Type) schema.Column {
	return schema.Column{Name: t.String(), Role: schema.Tag, Type: t}
}

func everyType() (columns []schema.Column) {
	for t := schema.Int; t <= schema.StringArray; t++ {
		columns = append(columns, tag(t))
	}
	return columns
}

var stringIndex = []schema.Index{{Tags: []string{"STRING"}}}

// randomText has long shared prefixes, zero bytes and lengths around a sort key's.
func randomText(random *rand.Rand) string {
	text := []byte(strings.Repeat("p", [...]int{0, 0, 6, 13, 300}[random.IntN(5)]))
	for range random.IntN(5) {
		text = append(text, "\x00\x01a\xff"[random.IntN(4)])
	}
	return string(text)
}

// appendRandom appends one value, and returns it as cell prints it.
func appendRandom(random *rand.Rand, b *column.Builder, t schema.Type, shift int) string {
	n, text := int64(random.Uint64())>>shift, randomText(random)
	switch t {
	case schema.Int:
		b.AppendInt(n)
	case schema.Timestamp:
		b.AppendTime(time.Unix(0, n))
	case schema.Bool:
		n &= 1
		b.AppendBool(n == 1)
	case schema.Float:
		f := [...]float64{float64(n) / 8, math.NaN(), math.Inf(-1), math.Copysign(0, -1)}[random.IntN(4)]
		b.AppendFloat(f)
		return fmt.Sprint(f)
	case schema.String:
		b.AppendString(text)
		return text
	case schema.Binary:
		b.AppendBytes([]byte(text))
		return text
	case schema.IntArray:
		b.AppendInts([]int64{n, 1}[:n&1*2])
		return column.IntArrayTerm([]int64{n, 1}[:n&1*2])
	case schema.StringArray:
		b.AppendStrings([]string{text, ""})
		return column.StringArrayTerm([]string{text, ""})
	}
	return fmt.Sprint(n)
}

func cell(c *column.Column, row int) string {
	switch {
	case c == nil || c.Nulls != nil && c.Nulls[row/64]>>(row%64)&1 != 0:
		return "NULL"
	case c.Floats != nil:
		return fmt.Sprint(c.Floats[row])
	case c.Dict != nil:
		return c.Dict.Term(int(c.Ints.At(row)))
	}
	return fmt.Sprint(c.Ints.At(row))
}

func cells(t *testing.T, segments []*column.Segment) (rows [][]string) {
	t.Helper()
	for _, s := range segments {
		rows = append(rows, make([][]string, s.Rows())...)
		for _, of := range s.Columns() {
			c, err := s.Column(&of)
			require.NoError(t, err)
			require.NoError(t, c.Check(of, s.Rows()))
			for i := range s.Rows() {
				row := &rows[len(rows)-s.Rows()+i]
				*row = append(*row, cell(c, i))
			}
		}
	}
	return rows
}

func TestSealKeepsEveryValueInStableTimeOrder(t *testing.T) {
	batch, buffer := column.NewBatch(everyType()), column.NewBuffer(everyType())
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		shift, nullsInEight := random.IntN(64), [...]int{0, 1, 7, 8}[seed%4]
		type row struct {
			time  int64
			cells []string
		}
		rows := make([]row, 1+random.IntN(1<<random.IntN(11)))
		for i := range rows {
			at := int64(random.Uint64()) >> shift
			batch.Time().AppendInt(at)
			rows[i] = row{at, []string{fmt.Sprint(at)}}
			for j, c := range everyType() {
				value := "NULL"
				if random.IntN(8) < nullsInEight {
					batch.Column(j).AppendNull()
				} else {
					value = appendRandom(random, batch.Column(j), c.Type, shift)
				}
				rows[i].cells = append(rows[i].cells, value)
			}
		}
		sort.SliceStable(rows, func(a, b int) bool { return rows[a].time < rows[b].time })
		var want [][]string
		for _, r := range rows {
			want = append(want, r.cells)
		}

		whole, err := batch.Seal(stringIndex)
		require.NoError(t, err)
		require.NoError(t, buffer.AppendBatch(batch))
		batch.Reset()
		pieces := buffer.Seal(stringIndex, 1+random.IntN(100))
		for _, s := range pieces {
			require.NoError(t, buffer.AppendRows(s.Column, 0, s.Rows()/2))
			require.NoError(t, buffer.AppendRows(s.Column, s.Rows()/2, s.Rows()))
		}
		for _, segments := range [][]*column.Segment{whole, pieces, buffer.Seal(nil, column.MaxRows)} {
			require.Equal(t, want, cells(t, segments), "seed %d", seed)
		}
	}
}

func sealOne(t testing.TB, of schema.Type, rows int, fill func(b *column.Builder, row int)) *column.Column {
	t.Helper()
	batch := column.NewBatch([]schema.Column{tag(of)})
	for row := range rows {
		batch.Time().AppendInt(0)
		fill(batch.Column(0), row)
	}
	segments, err := batch.Seal(stringIndex)
	require.NoError(t, err)
	// The segment must share no memory with the batch.
	batch.Reset()
	batch.Column(0).AppendString("overwritten")
	c, err := segments[0].Column(new(tag(of)))
	require.NoError(t, err)
	return c
}

func TestLoneTermOutlivesItsBatch(t *testing.T) {
	assert.Equal(t, "only", sealOne(t, schema.String, 1, func(b *column.Builder, _ int) { b.AppendString("only") }).Dict.Text)
}

func TestNarrowestWidth(t *testing.T) {
	for span, width := range map[int64]int64{0: 0, 255: 1, 256: 2, 65535: 2, 65536: 4, 1<<32 - 1: 4, 1 << 32: 8} {
		c := sealOne(t, schema.Int, 2, func(b *column.Builder, row int) { b.AppendInt(-1000 + int64(row)*span) })
		assert.Equal(t, 2*width, c.Bytes(), "span %d", span)
		assert.Equal(t, -1000+span, c.Ints.At(1))
	}
}

func TestProblemsAreRemembered(t *testing.T) {
	columns := []schema.Column{{Name: "c", Role: schema.Tag, Type: schema.String, NotNull: true}}
	large := make([]byte, column.MaxTermBytes+1)
	for message, fill := range map[string]func(b *column.Batch){
		`column "c", row 2: it is NOT NULL`:          func(b *column.Batch) { b.Column(0).AppendNull() },
		`column "c" is STRING, and a value`:          func(b *column.Batch) { b.Column(0).AppendInt(1) },
		`column "c" has 1 values for 2 times`:        func(*column.Batch) {},
		`column "c", row 2: the value has 67108865`:  func(b *column.Batch) { b.Column(0).AppendBytes(large) },
		`column "time", row 3: 0001-01-01T00:00:00Z`: func(b *column.Batch) { b.Time().AppendTime(time.Time{}) },
	} {
		batch := column.NewBatch(columns)
		batch.Time().AppendInt(1)
		batch.Time().AppendInt(2)
		batch.Column(0).AppendString("fine")
		fill(batch)
		_, err := batch.Seal(nil)
		assert.ErrorContains(t, err, message)
		batch.Reset()
		assert.NoError(t, batch.Err())
	}
	batch := column.NewBatch(columns)
	batch.Time().AppendInt(1)
	batch.Column(0).AppendBytes(large[1:])
	assert.NoError(t, batch.Err())
}

func TestTimesAtTheEndsOfTheRange(t *testing.T) {
	first, last := time.Unix(0, math.MinInt64), time.Unix(0, math.MaxInt64)
	for at, fits := range map[time.Time]bool{first: true, last: true, first.Add(-1): false, last.Add(1): false} {
		batch := column.NewBatch(nil)
		batch.Time().AppendTime(at)
		assert.Equal(t, fits, batch.Err() == nil, at)
	}
}

func TestCheckRefusesBrokenColumns(t *testing.T) {
	for i, breakIt := range []func(c *column.Column){
		func(c *column.Column) { c.Max++ },
		func(c *column.Column) { c.Max-- },
		func(c *column.Column) { c.Ints.U8[1] = 9 },
		func(c *column.Column) { c.Ints.U8 = c.Ints.U8[:2] },
		func(c *column.Column) { c.Ints.U16 = []uint16{0, 1, 2} },
		func(c *column.Column) { c.Nulls = []uint64{8} },
		func(c *column.Column) { c.Nulls = []uint64{2} },
		func(c *column.Column) { c.Nulls = []uint64{} },
		func(c *column.Column) { c.Dict = nil },
		func(c *column.Column) { c.Dict = &column.Dictionary{} },
		func(c *column.Column) { c.Dict.Text = "a0a2a1" },
		func(c *column.Column) { c.Dict.Text = "a0" },
		func(c *column.Column) { c.Dict.Shared[1] = 0 },
		func(c *column.Column) { c.Dict.Shared[1] = 2 },
		func(c *column.Column) { slices.Reverse(c.Dict.Offsets[1:3]) },
	} {
		c := sealOne(t, schema.String, 3, func(b *column.Builder, row int) { b.AppendString(fmt.Sprint("a", row)) })
		require.NoError(t, c.Check(tag(schema.String), 3))
		breakIt(c)
		assert.Error(t, c.Check(tag(schema.String), 3), "case %d", i)
	}
	_, err := column.NewSegment(3, &column.Column{Min: 1, Max: 3, Ints: column.Packed{I64: []int64{1, 4, 3}}}, nil, nil)
	assert.ErrorContains(t, err, `column "time": it is not in ascending order`)
	assert.Error(t, (&column.Column{Floats: []float64{1}}).Check(tag(schema.Float), 1))
	assert.Error(t, (*column.Column)(nil).Check(schema.TimeColumn(), 1))
}

func TestManyTermsSurviveRefusedAppends(t *testing.T) {
	columns, random := []schema.Column{tag(schema.String)}, rand.New(rand.NewPCG(5, 6))
	buffer, batch := column.NewBuffer(columns), column.NewBatch(columns)
	var want, added [][]string
	fill := func(b *column.Batch, rows int) {
		for added = nil; len(added) < rows; {
			at, term := len(want)+len(added), randomText(random)+fmt.Sprint(random.IntN(50))
			b.Time().AppendInt(int64(at))
			b.Column(0).AppendString(term)
			added = append(added, []string{fmt.Sprint(at), term})
		}
	}
	for range 300 {
		refused := random.IntN(3) == 0
		err := buffer.Append(func(b *column.Batch) {
			if fill(b, random.IntN(80)); refused {
				b.Column(0).AppendBool(true)
			}
		})
		if require.Equal(t, refused, err != nil); !refused {
			want = append(want, added...)
		}
	}
	fill(batch, 4000)
	require.NoError(t, buffer.AppendBatch(batch))
	require.Equal(t, append(want, added...), cells(t, buffer.Seal(nil, column.MaxRows)))
}
