package render

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func printed(t require.TestingT, format string, columns []Column, n int, vectors ...wire.Vector) string {
	var out bytes.Buffer
	p := New(format, &out, &out)
	result := Result{Query: "Q", Columns: columns}
	require.NoError(t, p.Check(result))
	p.Begin(result)
	if n > 0 {
		require.NoError(t, p.Rows(&wire.Rows{Len: n, Columns: vectors}))
	}
	require.NoError(t, p.End(nil))
	return out.String()
}

var text, number = []Column{{Name: "s", Type: schema.String}}, Column{Name: "n", Type: schema.Int}

func TestJSONOfEveryType(t *testing.T) {
	var columns []Column
	for typ := schema.Int; typ <= schema.StringArray; typ++ {
		columns = append(columns, Column{Name: "c", Type: typ})
	}
	got := printed(t, "json", columns, 1,
		wire.Vector{Ints: []int64{math.MinInt64}},
		wire.Vector{Floats: []float64{0}, Nulls: []bool{true}},
		wire.Vector{Strings: []string{"<é\"\\\n\x1b\u009b\xff"}},
		wire.Vector{Bools: []bool{true}},
		wire.Vector{Times: []time.Time{time.Unix(1, 500_000_000).In(time.FixedZone("", 3600))}},
		wire.Vector{Binaries: [][]byte{{0xff}}},
		wire.Vector{IntArrays: [][]int64{nil}},
		wire.Vector{StringArrays: [][]string{{"a", ""}}})
	assert.Equal(t, `{"query":"Q","columns":["c","c","c","c","c","c","c","c"],"rows":[[-9223372036854775808,null,`+
		`"<é\"\\\n\u001b\u009b�",true,"1970-01-01T00:00:01.5Z","/w==",[],["a",""]]]}`+"\n", got)
	assert.Equal(t, `{"query":"Q","columns":["s"],"rows":[]}`+"\n", printed(t, "json", text, 0))
}

func TestFloatsStayFloats(t *testing.T) {
	floats := []float64{2, math.Copysign(0, -1), 0.1, 1e20, 1e21, 5e-324, math.NaN(), math.Inf(1), math.Inf(-1)}
	got := printed(t, "json", []Column{{Name: "f", Type: schema.Float}}, len(floats), wire.Vector{Floats: floats})
	assert.Contains(t, got, `[[2.0],[-0.0],[0.1],[100000000000000000000.0],[1e+21],[5e-324],["NaN"],["Infinity"],["-Infinity"]]`)
}

func TestAnyTextReadsBackAndIsSafeToShow(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := rapid.String().Draw(t, "s")
		var line struct{ Rows [][]string }
		require.NoError(t, json.Unmarshal([]byte(printed(t, "json", text, 1, wire.Vector{Strings: []string{s}})), &line))
		require.Equal(t, [][]string{{s}}, line.Rows)
		for _, format := range []string{"json", "table", "chart"} {
			got := printed(t, format, []Column{{Name: s, Type: schema.String}, {Name: s, Type: schema.Int}}, 1, wire.Vector{Strings: []string{s}}, wire.Vector{Ints: []int64{1}})
			require.False(t, strings.ContainsFunc(strings.ReplaceAll(got, "\n", ""), terminal.Unsafe), got)
		}
	})
}

func TestStreamedJSONIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	var out bytes.Buffer
	p := New("json", &out, nil)
	long := strings.Repeat("x", holdBytes)
	stream := func() {
		p.Begin(Result{Query: "Q", Columns: text, Streamed: true})
		for _, s := range []string{long, "y"} {
			require.NoError(t, p.Rows(&wire.Rows{Len: 1, Columns: []wire.Vector{{Strings: []string{s}}}}))
		}
	}
	stream()
	require.NoError(t, p.Fail(ql.Errorf(ql.Overflow, "too big")))
	stream()
	require.NoError(t, p.End(nil))
	assert.Equal(t, `{"query":"Q","error":{"code":"Overflow","message":"too big"}}
{"query":"Q","columns":["s"],"rows":[["LONG"],["y"]]}
`, strings.Replace(out.String(), long, "LONG", 1))
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestEachMistakeIsAJSONLine(t *testing.T) {
	var out bytes.Buffer
	file := &diag.File{Name: "a.ql", Text: "é\né x"}
	inQuery := file.Errorf(diag.Span{Start: 6, End: 7}, "bad")
	inQuery.Query = "Q"
	require.NoError(t, New("json", &out, nil).Fail(diag.List{inQuery, {Message: "worse"}}))
	assert.Equal(t, `{"query":"Q","error":{"code":"InvalidArgument","message":"a.ql:2:3: bad","file":"a.ql","line":2,"column":3}}
{"error":{"code":"InvalidArgument","message":"worse"}}
`, out.String())
}

func TestCSVTextIsNeverAFormula(t *testing.T) {
	got := printed(t, "csv", []Column{{Name: "=h", Type: schema.String}, number}, 7,
		wire.Vector{Strings: []string{"=1+1", " @a", "-x", "a;=b", `say "a,b"`, "", ""}, Nulls: []bool{6: true}},
		wire.Vector{Ints: []int64{-1, 2, 3, 4, 5, 6, 7}})
	assert.Equal(t, `'=h,n
'=1+1,-1
' @a,2
'-x,3
"a;=b",4
"say ""a,b""",5
"",6
,7
`, got)
}

func TestTableLinesUpWideCharacters(t *testing.T) {
	got := printed(t, "table", []Column{text[0], number}, 4,
		wire.Vector{Strings: []string{"日本語", "e\u0301\x1b", "NULL", ""}, Nulls: []bool{3: true}}, wire.Vector{Ints: []int64{1, 20, 300, -4}})
	assert.Equal(t, "s         n\n------  ---\n日本語    1\ne\u0301\\x1b    20\n\"NULL\"  300\nNULL     -4\n(4 rows)\n", got)
}

func TestRankedChart(t *testing.T) {
	got := printed(t, "chart", []Column{{Name: "code", Type: schema.Int, Key: true}, number}, 4,
		wire.Vector{Ints: []int64{200, 404, 500, 503}}, wire.Vector{Ints: []int64{60, 30, -9, 0}, Nulls: []bool{3: true}})
	assert.Equal(t, "n\n"+
		"200    60           "+strings.Repeat("█", 60)+"\n"+
		"404    30           "+strings.Repeat("█", 30)+"\n"+
		"500    -9  ░░░░░░░░░\n"+
		"503  NULL\n", got)
	assert.ErrorContains(t, New("chart", nil, nil).Check(Result{Columns: text}), "needs an INT or FLOAT column")
}

func TestTimeChartShowsGaps(t *testing.T) {
	columns := []Column{{Name: "t", Type: schema.Timestamp, Key: true}, number}
	got := printed(t, "chart", columns, 3,
		wire.Vector{Times: []time.Time{time.Unix(180, 0), time.Unix(0, 0), time.Unix(60, 0)}}, wire.Vector{Ints: []int64{8, 1, 0}})
	lines := strings.Split(got, "\n")
	assert.Equal(t, "          8 │                  ██████", lines[1])
	assert.Equal(t, "          0 │██████▁▁▁▁▁▁      ██████", lines[8])
	assert.Equal(t, "             1970-01-01T00:00:00Z 1970-01-01T00:03:00Z", lines[10])
}

func TestChartsFitAnyValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		floats := rapid.SliceOfN(rapid.OneOf(rapid.Float64(), rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), -math.MaxFloat64, 5e-324})), 1, 100).Draw(t, "floats")
		var times []time.Time
		for range floats {
			times = append(times, time.Unix(0, rapid.Int64().Draw(t, "time")))
		}
		f := Column{Name: "f", Type: schema.Float}
		got := printed(t, "chart", []Column{{Name: "t", Type: schema.Timestamp}, f}, len(floats), wire.Vector{Times: times}, wire.Vector{Floats: floats}) +
			printed(t, "chart", []Column{f}, len(floats), wire.Vector{Floats: floats})
		for line := range strings.Lines(got) {
			if strings.ContainsAny(line, "█░─") {
				require.LessOrEqual(t, len([]rune(line)), 82, line)
			}
		}
	})
}
