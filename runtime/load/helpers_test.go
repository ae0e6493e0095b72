package load_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/schema"
)

// result is a loaded table as text. Cells are joined by |, and each batch is in time order.
type result struct {
	columns string
	rows    []string
	notices string
}

func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func gzipped(t testing.TB, content string) string {
	t.Helper()
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	_, err := w.Write([]byte(content))
	require.NoError(t, err)
	require.NoError(t, w.Close())
	return b.String()
}

// declare makes a table from text such as "host STRING!, n INT", where ! is NOT NULL.
func declare(columns string) *schema.Table {
	table := &schema.Table{Group: "g", Name: "t"}
	for c := range strings.SplitSeq(columns, ", ") {
		name, typeName, _ := strings.Cut(c, " ")
		typeName, notNull := strings.CutSuffix(typeName, "!")
		columnType, _ := schema.TypeNamed(typeName)
		table.Columns = append(table.Columns, schema.Column{Name: name, Role: schema.Tag, Type: columnType, NotNull: notNull})
	}
	return table
}

// read loads files into table, or if that is nil into what they infer.
func read(t testing.TB, table *schema.Table, options load.Options, paths ...string) (r result, err error) {
	t.Helper()
	options.Notice = func(message string) { r.notices += message + "\n" }
	files, err := load.Open(t.Context(), paths, options)
	if err != nil {
		return r, err
	}
	defer func() { require.NoError(t, files.Close()) }()
	if table == nil {
		if table, err = files.Infer(t.Context(), "", ""); err != nil {
			return r, err
		}
	}
	var described []string
	for _, c := range table.Columns {
		described = append(described, c.Name+" "+c.Type.String())
	}
	r.columns = strings.Join(described, ", ")
	count, err := files.Load(t.Context(), table, func(b *column.Batch) error {
		segments, err := b.Seal(nil)
		for _, segment := range segments {
			r.rows = append(r.rows, render(segment, table)...)
		}
		return err
	})
	require.Equal(t, int64(len(r.rows)), count)
	return r, err
}

func render(segment *column.Segment, table *schema.Table) []string {
	rows := make([]string, segment.Rows())
	for _, c := range append([]schema.Column{schema.TimeColumn()}, table.Columns...) {
		data, _ := segment.Column(&c)
		for i := range rows {
			if c.Role != schema.Time {
				rows[i] += "|"
			}
			rows[i] += renderCell(data, c.Type, i)
		}
	}
	return rows
}

func renderCell(data *column.Column, t schema.Type, row int) string {
	if data == nil || data.Nulls != nil && data.Nulls[row/64]>>(row%64)&1 != 0 {
		return "NULL"
	} else if t == schema.Float {
		return strconv.FormatFloat(data.Floats[row], 'g', -1, 64)
	}
	switch n := data.Ints.At(row); t {
	case schema.Timestamp:
		if n >= 0 && n < 1e6 {
			return "#" + strconv.FormatInt(n, 10) // a row's number
		}
		return strings.TrimSuffix(time.Unix(0, n).UTC().Format(time.RFC3339Nano), "T00:00:00Z")
	case schema.Bool:
		return strconv.FormatBool(n != 0)
	case schema.Int:
		return strconv.FormatInt(n, 10)
	case schema.IntArray:
		return fmt.Sprint(column.IntArray(data.Dict.Term(int(n))))
	case schema.StringArray:
		return fmt.Sprintf("%q", column.StringArray(data.Dict.Term(int(n))))
	default:
		return data.Dict.Term(int(n))
	}
}
