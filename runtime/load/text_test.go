package load_test

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "when,city,n,x\n2024-03-02 10:00:00,Köln,1200,1.5\n2024-03-14 22:30:00,Bonn,,-2250.25\n"
	const objects = `{"when":"2024-03-02T10:00:00Z","city":"K\u00f6ln","n":1200,"x":1.5}` + "\n" + `{"x":-2.25025e3,"city":"Bonn","when":1}`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(clean, ",", "\t"))
	require.NoError(t, err)
	with := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	lines := strings.Replace(objects, `"when":1`, `"when":"2024-03-14T23:30:00+01:00"`, 1)
	for name, content := range map[string]string{
		"clean":            clean,
		"BOM":              "\ufeff" + clean,
		"UTF-16":           utf16,
		"gzip":             gzipped(t, clean),
		"CRLF":             with("\n", "\r\n"),
		"CR":               with("\n", "\r"),
		"no last line end": strings.TrimSpace(clean),
		"empty rows":       "\n" + with("\n", "\n\n  \n,,,\n"),
		"spaces":           with(",", " , "),
		"quoted":           `"` + strings.TrimSuffix(with(",", `","`, "\n", "\"\n\""), `"`),
		"pipes":            with(",", "|"),
		"last delimiter":   with("\n", ",\n"),
		"decimal commas":   with(",", ";", ".", ","),
		"German":           with(",", ";", "1200", "1.200", "1.5", "1,5", "2250.25", "2.250,25", "2024-03-02", "02.03.2024", "2024-03-14", "14.03.2024"),
		"American":         with("1200", `"1,200"`, "-2250.25", `"-2,250.25"`, "2024-03-02 10:00:00", "3/2/2024 10:00 AM", "2024-03-14 22:30:00", "3/14/2024 10:30 PM"),
		"typeset":          with("-2250", "\u22122\u202f250"),
		"NA":               with(",,", ",NA,"),
		"epoch seconds":    with("2024-03-02 10:00:00", "1709373600", "2024-03-14 22:30:00", "1710455400.0"),
		"epoch millis":     with("2024-03-02 10:00:00", "1709373600000", "2024-03-14 22:30:00", "1710455400000"),
		"title":            "Monthly report\n\n" + clean,
		"padded title":     "Monthly report,,,\n" + clean,
		"notes":            "Exported,yesterday,by me\nRows,two\n\n" + clean,
		"comments":         "# Exported\n# by hand, from a, b, and c\n" + clean,
		"group names":      "Place,,Values,More\n" + clean,
		"Excel's hint":     "sep=;\n" + with(",", ";"),
		"JSON Lines":       lines,
		"JSON with a BOM":  "\ufeff" + strings.ReplaceAll(lines, "\n", "\r\n\r\n"),
		"JSON array":       "[\n" + strings.ReplaceAll(lines, "\n", ",\n") + "\n]\n",
	} {
		t.Run(name, func(t *testing.T) {
			path := write(t, "data", content)
			for _, table := range []*schema.Table{nil, declare("city STRING, n INT, x FLOAT")} {
				got, err := read(t, table, load.Options{}, path)
				require.NoError(t, err)
				assert.Equal(t, "city STRING, n INT, x FLOAT", got.columns)
				assert.Equal(t, []string{"2024-03-02T10:00:00Z|Köln|1200|1.5", "2024-03-14T22:30:00Z|Bonn|NULL|-2250.25"}, got.rows)
			}
		})
	}
}

type textCase struct {
	name, content, declared string
	options                 load.Options
	// Either the columns and rows, with part of a notice, or part of an error.
	columns, rows, notice, err string
}

func (c textCase) run(t *testing.T) {
	var table *schema.Table
	if c.declared != "" {
		table = declare(c.declared)
	}
	got, err := read(t, table, c.options, write(t, "f", c.content))
	if c.err != "" {
		require.ErrorIs(t, err, ql.InvalidArgument)
		assert.Regexp(t, c.err, err.Error())
		return
	}
	require.NoError(t, err)
	assert.Equal(t, cmp.Or(c.columns, c.declared), got.columns)
	assert.Equal(t, c.rows, strings.Join(got.rows, " / "))
	assert.Contains(t, got.notices, c.notice)
}

func runCases(t *testing.T, cases []textCase) {
	for _, c := range cases {
		t.Run(c.name, c.run)
	}
}

func TestInferenceLosesNothing(t *testing.T) {
	runCases(t, []textCase{
		{name: "leading zeros", content: "a\n12\n007\n", columns: "a STRING", rows: "#0|12 / #1|007", notice: `f:3: column "a" is STRING`},
		{name: "long ids", content: "a\n1\n12345678901234567890\n", columns: "a STRING", rows: "#0|1 / #1|12345678901234567890"},
		{name: "64 bits", content: "a\n-9223372036854775808\n9223372036854775807\n", columns: "a INT", rows: "#0|-9223372036854775808 / #1|9223372036854775807"},
		{name: "64 bits among fractions", content: "a\n0.5\n9007199254740993\n", columns: "a STRING", rows: "#0|0.5 / #1|9007199254740993", notice: "no FLOAT holds"},
		{name: "telephones and addresses", content: "a;b\n+4915112345678;192.168.100.200\n", columns: "a STRING, b STRING", rows: "#0|+4915112345678|192.168.100.200"},
		{name: "NA in text", content: "a,b,c\nNA,NA,NaN\nDE,NA,2\n", columns: "a STRING, b STRING, c FLOAT", rows: "#0|NA|NA|NaN / #1|DE|NA|2"},
		{name: "empty text", content: "a,b\n\"\",x\n,y\nz,\" z \"\n", columns: "a STRING, b STRING", rows: "#0||x / #1|NULL|y / #2|z| z "},
		{name: "quotes", content: "a,b\r\n\"1\r\n\"\"2\"\"\",5\" disk\r\n\"Heroes\" live,x", columns: "a STRING, b STRING", rows: "#0|1\r\n\"2\"|5\" disk / #1|\"Heroes\" live|x"},
		{name: "truth", content: "a\nTRUE\nfalse\n", columns: "a BOOL", rows: "#0|true / #1|false"},
		{name: "far dates", content: "a,b\nx,9999-12-31\n", columns: "a STRING, b STRING", rows: "#0|x|9999-12-31"},
		{name: "odd headers", content: "Request Count,,a,a,\" x\ny \"\n1,2,3,4,5\n", columns: "Request Count INT, column2 INT, a INT, a_2 INT, x y INT", rows: "#0|1|2|3|4|5", notice: `"a_2"`},
		{name: "# in the header", content: "#,a\n1,x\n2,y\n", columns: "# INT, a STRING", rows: "#0|1|x / #1|2|y"},
		{name: "years as headers", content: "land,2019,2020\nDE,1,2\n", columns: "land STRING, 2019 INT, 2020 INT", rows: "#0|DE|1|2"},
		{name: "total", content: "a,n\nx,1\nTotal,1\n", columns: "a STRING, n INT", rows: "#0|x|1 / #1|Total|1", notice: "f:3: the last row looks like a total"},
		{name: "JSON strings stay text", content: `{"a":"1","b":"NaN"} {"a":"2","b":1}`, columns: "a STRING, b FLOAT", rows: "#0|1|NaN / #1|2|1"},
		{name: "JSON arrays", content: `{"a":[],"b":["x\n"],"c":[1.5]} {"a":[1]}`, columns: "a INT_ARRAY, b STRING_ARRAY, c STRING", rows: `#0|[]|["x\n"]|[1.5] / #1|[1]|NULL|NULL`},
		{name: "JSON objects", content: `{"a":null} {"a":{"b":{"c":1}}}`, columns: "a.b.c INT", rows: "#0|NULL / #1|1"},
		{name: "chosen columns", content: `{"a":{"b":1},"c":2,"d":{"e":3}}`, options: load.Options{TextColumns: []string{"a", "c"}, SkipColumns: []string{"d"}}, columns: "a STRING, c STRING", rows: `#0|{"b":1}|2`},
	})
}

func TestTimeColumn(t *testing.T) {
	runCases(t, []textCase{
		{name: "any name", content: "n,seen\n1,2024-03-01\n", columns: "n INT", rows: "2024-03-01|1"},
		{name: "best name", content: "born,Timestamp\n2000-01-01,2024-03-01\n", columns: "born TIMESTAMP", rows: "2024-03-01|2000-01-01"},
		{name: "first of equals", content: "a,b\n2000-01-01,2024-03-01\n", columns: "b TIMESTAMP", rows: "2000-01-01|2024-03-01", notice: `the time is column "a"`},
		{name: "chosen", content: "time,b\n2000-01-01,2024-03-01\n", options: load.Options{Time: "b"}, columns: "time_column TIMESTAMP", rows: "2024-03-01|2000-01-01", notice: "time_column"},
		{name: "two letter cases", content: "Time,time\n2024-03-01,5\n", columns: "time_column INT", rows: "2024-03-01|5"},
		{name: "none", content: "a\n2000-01-01\n", options: load.Options{Time: load.None}, columns: "a TIMESTAMP", rows: "#0|2000-01-01"},
		{name: "durations", content: "time,response_time,id\n0.5,300000000,1709251200\n", columns: "time_column FLOAT, response_time INT, id INT", rows: "#0|0.5|300000000|1709251200", notice: "--epoch-unit"},
		{name: "digits", content: "date,n\n20240301,1\n", columns: "n INT", rows: "2024-03-01|1"},
		{name: "exact epoch", content: `{"ts":1709251200.123456789,"n":1}`, columns: "n INT", rows: "2024-03-01T00:00:00.123456789Z|1"},
		{name: "epoch in a string", content: `{"time":"1709251200000000","n":1}`, columns: "n INT", rows: "2024-03-01|1"},
		{name: "unit", content: "t,n\n-86400,1\n", options: load.Options{EpochUnit: "s"}, columns: "n INT", rows: "1969-12-31|1"},
		{name: "spreadsheet", content: "date,n\n45352.75,1\n", options: load.Options{EpochUnit: "excel"}, columns: "n INT", rows: "2024-03-01T18:00:00Z|1"},
		{
			name: "zone", content: "time,n\n2024-03-31 02:30,1\n2024-07-01 12:00Z,2\n2024-10-27 02:30,3\n2024-10-27 03:30,4\n", options: load.Options{Timezone: "Europe/Paris"},
			columns: "n INT", rows: "2024-03-31T01:30:00Z|1 / 2024-07-01T12:00:00Z|2 / 2024-10-27T00:30:00Z|3 / 2024-10-27T02:30:00Z|4",
		},
		{name: "bad", content: "time,b\n2024-03-01,2024-03-01\nsoon,2024-03-01\n", err: `f:3: column "time": "soon" is not a time.*--time`},
		{name: "missing", content: "time,n\n2024-03-01,1\n,2\n", err: `f:3: column "time": the time is missing`},
		{name: "unknown", content: "a,b\nx,y\n", options: load.Options{Time: "c"}, err: `--time names "c", and the columns are "a", "b"`},
	})
}

func TestAmbiguityNamesItsFlag(t *testing.T) {
	runCases(t, []textCase{
		{name: "date", content: "day,n\n01/01/2024,1\n01/02/2024,2\n", err: `f:3: column "day": "01/02/2024".*--date-order`},
		{name: "declared date", content: "time,n\n01/02/2024,2\n", declared: "n INT", err: `f:2: column "time".*--date-order`},
		{name: "date settled", content: "day,n\n01/02/2024,2\n", options: load.Options{DateOrder: "dmy"}, columns: "n INT", rows: "2024-02-01|2"},
		{name: "date settled by another", content: "time,end\n01/02/2024,01/31/2024\n", columns: "end TIMESTAMP", rows: "2024-01-02|2024-01-31"},
		{name: "point", content: "a;b\nx;1.234\n", err: `f:2: column "b".*"1.234".*--decimal`},
		{name: "comma", content: "a,b\nx,\"1,234\"\n", err: `f:2: column "b".*"1,234".*--decimal`},
		{name: "both marks", content: "a,b\n1.5,\"1,2\"\n", err: `f:2: column "b".*--decimal`},
		{name: "mark settled", content: "a;b\nx;1.234\n", options: load.Options{Decimal: ","}, columns: "a STRING, b INT", rows: "#0|x|1234"},
		{name: "delimiter", content: "a,b;c\nx,y;z\n", err: `f:1: .*--delimiter`},
		{name: "delimiter settled", content: "a,b;c\nx,y;z\n", options: load.Options{Delimiter: ";"}, columns: "a,b STRING, c STRING", rows: "#0|x,y|z"},
		{name: "no header", content: "x,1\ny,2\n", err: `f:1: .*--header-row none`},
		{name: "no header settled", content: "x,1\n", options: load.Options{HeaderRow: load.None}, columns: "column1 STRING, column2 INT", rows: "#0|x|1"},
		{name: "header settled", content: "a,b\n0,1\n2,3\n", options: load.Options{HeaderRow: "2"}, columns: "0 INT, 1 INT", rows: "#0|2|3"},
		{name: "epoch", content: "time,n\n12,1\n", declared: "n INT", err: `f:2: column "time".*--epoch-unit`},
		{name: "encoding", content: "a\nx\nK\xf6ln\n", err: `f:3: .*--encoding`},
		{name: "encoding settled", content: "a\nK\xf6ln\n", options: load.Options{Encoding: "windows-1252"}, columns: "a STRING", rows: "#0|Köln"},
	})
}

func TestDeclaredColumns(t *testing.T) {
	const at = `{"time":"2024-03-01T00:00:00Z",`
	runCases(t, []textCase{
		{
			name: "exact", declared: "i INT, f FLOAT, s STRING, b BINARY, a INT_ARRAY, w STRING_ARRAY, gone BOOL",
			content: at + `"i":9007199254740993,"f":"-Infinity","s":"","b":"aGk=","a":[-1],"w":["","\ud83d\ude00"]}`,
			rows:    `2024-03-01|9007199254740993|-Inf||hi|[-1]|["" "😀"]|NULL`,
		},
		{name: "empty file", declared: "i INT"},
		{name: "loose names", declared: "request_count INT, s STRING, ok BOOL", content: "Time,Request Count,S,OK\n2024-03-01,12.0,NA,yes\n", rows: "2024-03-01|12|NA|true"},
		{name: "object as text", declared: "s STRING", content: at + `"s":{"a":1}}`, rows: `2024-03-01|{"a":1}`},
		{name: "absent header", declared: "a INT, b INT", content: "time,a\n2024-03-01,1\n", rows: "2024-03-01|1|NULL", notice: `no column "b"`},
		{name: "NOT NULL", declared: "i INT!", content: at + "\"i\":1}\n" + at + `"i":null}`, err: `f:2: column "i": .*NOT NULL`},
		{name: "unknown key", declared: "i INT", content: at + "\"i\":1}\n" + at + `"j":1}`, err: `f:2: column "j": .*--skip-columns`},
		{name: "skipped key", declared: "i INT", content: at + `"i":1,"j":1}`, options: load.Options{SkipColumns: []string{"j"}}, rows: "2024-03-01|1"},
		{name: "two keys for one", declared: "i INT", content: at + `"i":1,"I":2}`, err: `both "i" and "I"`},
		{name: "fraction", declared: "i INT", content: at + `"i":1.5}`, err: `f:1: column "i": "1.5" is not a value of type INT`},
		{name: "overflow", declared: "i INT", content: at + `"i":9223372036854775808}`, err: `type INT`},
		{name: "null element", declared: "a INT_ARRAY", content: at + `"a":[null]}`, err: `holds a null`},
		{name: "far time", declared: "i INT", content: `{"time":"2263-01-01T00:00:00Z"}`, err: `range of TIMESTAMP`},
	})
}

func TestBrokenFiles(t *testing.T) {
	whole := gzipped(t, "a,b\n"+strings.Repeat("x,1\n", 1000))
	runCases(t, []textCase{
		{name: "empty", err: "is empty"},
		{name: "short row", content: "a,b\n\"x\ny\",1\nz\n", err: `f:4: the header has 2 cells`},
		{name: "long rows", content: "a,b\nx,y,z\nx,y,z\n", err: `f:2: the header has 2 cells`},
		{name: "open quote", content: "a,b\nx,1\n\"y,2\n", err: `f:3: a quote is never closed`},
		{name: "cut gzip", content: whole[:len(whole)-4], err: "cut short"},
		{name: "cut array", content: `[{"a":1},{"a":2}`, err: "cut short"},
		{name: "cut object", content: "{\"a\":1}\n{\"a\":2", err: `f:2: .*cut short`},
		{name: "repeated key", content: `{"a":1,"a":2}`, err: `"a" is in the object twice`},
		{name: "half a character", content: `{"a":"\ud83d"}`, err: "stands for no character"},
		{name: "spreadsheet", content: "PK\x03\x04...", err: "save it as CSV"},
		{name: "cut Parquet", content: "PAR1....", err: "cannot be read as Parquet"},
		{name: "option", options: load.Options{DateOrder: "dym"}, err: `--date-order is "dym"`},
	})
}

func FuzzText(f *testing.F) {
	f.Add("time,a\n2024-03-01,\"x\"\"\"\r\n")
	f.Add("t;a;b\n01/13/24 1:00 PM;1.234,5;NA\n")
	f.Add(`[{"ts":1709251200.5,"a":{"b":[1,"\u00e9"]}},{"a":null}]`)
	f.Fuzz(func(t *testing.T, content string) {
		if _, err := read(t, nil, load.Options{Stdin: strings.NewReader(content), Threads: 1}, "-"); err != nil {
			require.ErrorIs(t, err, ql.InvalidArgument)
			// An inferred type holds every value.
			require.NotRegexp(t, `" is not a value of type|has no such column`, err.Error())
		}
	})
}
