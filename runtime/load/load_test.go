package load_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func TestInferredTable(t *testing.T) {
	files, err := load.Open(t.Context(), []string{write(t, "Hits.CSV", "time,host,ok,n\n2024-03-01,a,true,1\n")}, load.Options{})
	require.NoError(t, err)
	table, err := files.Infer(t.Context(), "", "")
	require.NoError(t, err)
	assert.Equal(t, &schema.Table{
		Kind: schema.Measure, Group: "default", Name: "Hits",
		Columns: []schema.Column{
			{Name: "host", Role: schema.Tag, Type: schema.String},
			{Name: "ok", Role: schema.Tag, Type: schema.Bool},
			{Name: "n", Role: schema.Field, Type: schema.Int},
		},
		Indexes: []schema.Index{{Name: "host", Tags: []string{"host"}}},
	}, table)
}

func TestSeveralFiles(t *testing.T) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"1.csv":   "time,Host,n\n01/02/2024,a,1\n",
		"2.csv":   "n;host;time\n2,5;b;13/02/2024\n",
		"3.jsonl": "",
		"4.jsonl": `{"ts":1709251200,"extra":true}`,
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
	}
	got, err := read(t, nil, load.Options{}, filepath.Join(dir, "*"))
	require.NoError(t, err)
	assert.Equal(t, "Host STRING, n FLOAT, extra BOOL", got.columns)
	assert.Equal(t, []string{"2024-02-01|a|1|NULL", "2024-02-13|b|2.5|NULL", "2024-03-01|NULL|NULL|true"}, got.rows)

	_, err = read(t, nil, load.Options{}, filepath.Join(dir, "4.jsonl"), write(t, "timeless.csv", "n\n1\n"))
	assert.ErrorContains(t, err, "timeless.csv has no time column")
	_, err = read(t, nil, load.Options{}, filepath.Join(dir, "*.tsv"))
	assert.ErrorContains(t, err, "no file matches")
}

func TestStandardInputLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	got, err := read(t, nil, load.Options{Stdin: strings.NewReader(gzipped(t, "a\nx\n"))}, "-")
	require.NoError(t, err)
	assert.Equal(t, []string{"#0|x"}, got.rows)
	_, err = read(t, nil, load.Options{Stdin: strings.NewReader("PAR1")}, "-")
	require.ErrorContains(t, err, "stdin: ")
	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

const manyRows = 6000

// many returns a file of several chunks, in which every row spans two lines.
func many(header, row string) string {
	var b strings.Builder
	b.WriteString(header)
	for i := range manyRows {
		fmt.Fprintf(&b, row, i, strings.Repeat("x", 400))
	}
	return b.String()
}

func TestChunksKeepOrderAndLines(t *testing.T) {
	csv := many("n,s\r\n", "%d,\"%s\r\n\"\"\"\r\n")
	for name, c := range map[string]struct {
		content, late, broken string
		line                  int
	}{
		"CSV":   {csv, "1.5,y\r\n", "1\r\n", 2*manyRows + 2},
		"JSON":  {many("", "{\"n\":%d,\n\"s\":\"%s\\r\\n\\\"\"}\n"), `{"n":1.5,"s":"y"}`, `{"n"}`, 2*manyRows + 1},
		"array": {many("[", "{\"n\":%d,\n\"s\":\"%s\\r\\n\\\"\"},\n"), `{"n":1.5,"s":"y"}]`, `{"n"}]`, 2*manyRows + 1},
	} {
		t.Run(name, func(t *testing.T) {
			var last load.Progress
			got, err := read(t, nil, load.Options{Threads: 4, Progress: func(p load.Progress) { last = p }}, write(t, "f", c.content+c.late))
			require.NoError(t, err)
			assert.Equal(t, "n FLOAT, s STRING", got.columns)
			require.Len(t, got.rows, manyRows+1)
			for i, row := range got.rows[:manyRows] {
				require.Equal(t, fmt.Sprintf("#%d|%[1]d|%s\r\n\"", i, strings.Repeat("x", 400)), row)
			}
			size := int64(len(c.content + c.late))
			assert.Equal(t, load.Progress{Loading: true, Done: size, Total: size}, last)

			_, err = read(t, nil, load.Options{Threads: 4}, write(t, "f", c.content+c.broken))
			assert.ErrorContains(t, err, fmt.Sprintf("f:%d: ", c.line))
		})
	}
}

func TestLoadStops(t *testing.T) {
	files, err := load.Open(t.Context(), []string{write(t, "f", many("n,s\n", "%d,%s\n"))}, load.Options{Threads: 2, Time: load.None})
	require.NoError(t, err)
	table, full, calls := declare("n INT, s STRING"), errors.New("full"), 0
	_, err = files.Load(t.Context(), table, func(*column.Batch) error { calls++; return full })
	assert.Same(t, full, err)
	assert.Equal(t, 1, calls)

	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err = files.Load(ctx, table, func(*column.Batch) error { cancel(); return nil })
	assert.ErrorIs(t, err, ql.Canceled)
}

func TestTableName(t *testing.T) {
	for path, want := range map[string]string{"-": "stdin", "data/edits.jsonl.gz": "edits", "logs/cpu_*.csv": "cpu", "logs/*.csv": "logs", "*.csv": "data"} {
		assert.Equal(t, want, load.TableName(path), path)
	}
}
