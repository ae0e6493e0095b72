package load_test

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/ql"
)

func parquetOf[Row any](t *testing.T, rows []Row, options ...parquet.WriterOption) string {
	t.Helper()
	var b bytes.Buffer
	require.NoError(t, parquet.Write(&b, rows, options...))
	return b.String()
}

func TestParquetTypes(t *testing.T) {
	type inner struct {
		N *int32 `parquet:"n"`
	}
	type row struct {
		At    time.Time `parquet:"at,timestamp(microsecond)"`
		Host  *string   `parquet:"host,dict"`
		OK    bool      `parquet:"ok"`
		Small uint32    `parquet:"small"`
		Price int64     `parquet:"price,decimal(2:18)"`
		Ratio float32   `parquet:"ratio"`
		Day   int32     `parquet:"day,date"`
		Raw   []byte    `parquet:"raw"`
		ID    [16]byte  `parquet:"id,uuid"`
		Ports []int64   `parquet:"ports,list"`
		Words []string  `parquet:"words"`
		Inner *inner    `parquet:"inner"`
	}
	at := time.Date(2024, 3, 1, 0, 0, 0, 1000, time.UTC)
	content := parquetOf(t, []row{
		{at, new("a"), true, math.MaxUint32, -1999, 0.5, 19783, []byte("hi"), [16]byte{15: 1}, []int64{80, 443}, []string{`"`, ""}, &inner{new(int32(7))}},
		{At: at.Add(time.Hour), Day: -1},
	})
	for _, path := range []string{write(t, "f", content), write(t, "f.gz", gzipped(t, content))} {
		got, err := read(t, nil, load.Options{}, path)
		require.NoError(t, err)
		assert.Equal(t, "host STRING, ok BOOL, small INT, price FLOAT, ratio FLOAT, day TIMESTAMP, raw BINARY, id STRING, ports INT_ARRAY, words STRING_ARRAY, inner.n INT", got.columns)
		assert.Equal(t, []string{
			`2024-03-01T00:00:00.000001Z|a|true|4294967295|-19.99|0.5|2024-03-01|hi|00000000-0000-0000-0000-000000000001|[80 443]|["\"" ""]|7`,
			`2024-03-01T01:00:00.000001Z|NULL|false|0|0|0|1969-12-31||00000000-0000-0000-0000-000000000000|[]|[]|NULL`,
		}, got.rows)
	}
}

func TestParquetRefusals(t *testing.T) {
	type row struct {
		Time int64          `parquet:"time"`
		Big  uint64         `parquet:"big"`
		Far  int64          `parquet:"far,timestamp(millisecond)"`
		Tags map[string]int `parquet:"tags"`
	}
	content := parquetOf(t, []row{{Time: 1709251200}, {Time: 1709337600, Big: math.MaxUint64, Far: 253402214400000}})
	skip := func(names ...string) load.Options { return load.Options{SkipColumns: names} }
	runCases(t, []textCase{
		{name: "map", content: content, err: `"tags".*--skip-columns`},
		{name: "unsigned", content: content, options: skip("tags", "far"), err: `f: row 2: column "big": 18446744073709551615 is outside`},
		{name: "time", content: content, options: skip("tags", "big"), err: `f: row 2: column "far": 9999-12-31T00:00:00Z is outside`},
		{
			name: "as text", content: content, options: load.Options{SkipColumns: []string{"tags"}, TextColumns: []string{"big", "far"}},
			columns: "big STRING, far STRING", rows: "2024-03-01|0|1970-01-01T00:00:00Z / 2024-03-02|18446744073709551615|9999-12-31T00:00:00Z",
		},
		{name: "undeclared", content: content, options: skip("tags", "far"), declared: "other INT", err: `column "big": table g.t has no such column`},
	})
}

type measurement struct {
	Name *string `parquet:"name,dict,snappy"`
	N    *int64  `parquet:"n"`
	List []int64 `parquet:"list,list"`
	// Pad makes the rows large, so that a row group has several slices.
	Pad string `parquet:"pad"`
}

func measurements(count, pad int) (rows []measurement, want []string) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		row, name, n := measurement{List: make([]int64, random.IntN(3)), Pad: string(make([]byte, pad))}, "NULL", "NULL"
		if random.IntN(9) > 0 {
			name = fmt.Sprint("name", random.IntN(5000))
			row.Name = new(name)
		}
		if random.IntN(9) > 0 {
			row.N, n = new(int64(i)), fmt.Sprint(i)
		}
		rows, want = append(rows, row), append(want, fmt.Sprintf("#%d|%s|%s|%v", i, name, n, row.List))
	}
	return rows, want
}

func TestParquetAcrossPagesAndSlices(t *testing.T) {
	rows, want := measurements(12000, 2000)
	path := write(t, "f", parquetOf(t, rows, parquet.PageBufferSize(4096), parquet.MaxRowsPerRowGroup(10000)))
	got, err := read(t, nil, load.Options{Threads: 3, SkipColumns: []string{"pad"}}, path)
	require.NoError(t, err)
	assert.Equal(t, want, got.rows)

	_, err = read(t, declare("name STRING, n INT!, list INT_ARRAY"), load.Options{Threads: 3, SkipColumns: []string{"pad"}}, path)
	assert.ErrorContains(t, err, "NOT NULL")
}

func TestDamagedParquetIsAnError(t *testing.T) {
	rows, _ := measurements(40, 1)
	whole, random, refused := parquetOf(t, rows), rand.New(rand.NewPCG(3, 4)), 0
	for range 200 {
		damaged := []byte(whole)
		damaged[4+random.IntN(len(damaged)-12)] ^= 1 << random.IntN(8)
		files, err := load.Open(t.Context(), []string{"-"}, load.Options{Stdin: bytes.NewReader(damaged), Time: load.None})
		if err == nil {
			_, err = files.Load(t.Context(), declare("name STRING, n INT, list INT_ARRAY, pad STRING"), (*column.Batch).Err)
			require.NoError(t, files.Close())
		}
		if err != nil {
			require.ErrorIs(t, err, ql.InvalidArgument)
			refused++
		}
	}
	assert.Greater(t, refused, 50)
}
