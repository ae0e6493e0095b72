package table_test

import (
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

var newFixture = flag.String("new-fixture", "", "write the stored fixture to this new directory")

// fillFixture must stay as it is: it says what the directories in testdata/stored hold.
func fillFixture(t *testing.T, db *table.DB) {
	require.NoError(t, mustTable(t, db, "events", sequence(0, 300)...).Flush())

	s := &schema.Table{
		Kind: schema.Stream, Group: "größe", Name: "every type", Entity: []string{"STRING"},
		Indexes: []schema.Index{{Name: "words", Tags: []string{"STRING"}, Analyzer: "standard"}},
	}
	for of := schema.Int; of <= schema.StringArray; of++ {
		s.Columns = append(s.Columns, schema.Column{Name: of.String(), Role: schema.Tag, Type: of})
	}
	h, err := db.Table(s)
	require.NoError(t, err)
	require.NoError(t, h.Append(func(b *column.Batch) {
		for i, n := range []int64{math.MinInt64, -1, 0, math.MaxInt64} {
			b.Time().AppendInt(n)
			b.Column(0).AppendInt(n >> 40)
			b.Column(1).AppendFloat([]float64{math.NaN(), math.Copysign(0, -1), 1.5, math.Inf(1)}[i])
			b.Column(2).AppendString(strings.Repeat("é", i))
			b.Column(3).AppendBool(n < 0)
			b.Column(4).AppendInt(7)
			b.Column(5).AppendBytes([]byte{0, 0xFF, byte(i)})
			b.Column(6).AppendInts([]int64{n, 1, 2}[:i])
			b.Column(7).AppendStrings([]string{"", "\x00\x01", "z"}[:i])
		}
		b.Time().AppendInt(1)
		for i := range s.Columns {
			b.Column(i).AppendNull()
		}
	}))
	require.NoError(t, h.Flush())

	// A later column, and a term frequent enough for a bitmap.
	s.Columns = []schema.Column{s.Columns[2], {Name: "STRING", Role: schema.Field, Type: schema.Int}}
	h, err = db.Table(s)
	require.NoError(t, err)
	require.NoError(t, h.Append(func(b *column.Batch) {
		for i := range 1100 {
			b.Time().AppendInt(5)
			b.Column(0).AppendString(fmt.Sprint(min(i%50, 1)))
			b.Column(1).AppendInt(9)
		}
	}))
	require.NoError(t, h.Flush())
}

// describe lists the schemas, values and postings of a database.
func describe(t *testing.T, db *table.DB) (lines []string) {
	for _, s := range db.Schemas() {
		lines = append(lines, fmt.Sprintf("%+v", *s))
		scan, err := openSnapshot(db, request(s.Name, s.Group))
		require.NoError(t, err)
		for _, segment := range scan.segments {
			for _, of := range append([]schema.Column{schema.TimeColumn()}, s.Columns...) {
				lines = append(lines, of.Name+describeColumn(t, segment, of))
			}
		}
		scan.Close()
	}
	return lines
}

func describeColumn(t *testing.T, segment ql.Segment, of schema.Column) string {
	c, err := segment.Column(&of)
	require.NoError(t, err)
	var text strings.Builder
	if c != nil && c.Dict != nil {
		require.NoError(t, checkTerms(c, segment.Rows()))
		fmt.Fprint(&text, " indexed:", c.Postings != nil)
	}
	for row := range segment.Rows() {
		switch {
		case isNull(c, row):
			text.WriteString(" NULL")
		case c.Floats != nil:
			fmt.Fprint(&text, " ", c.Floats[row])
		case c.Dict != nil:
			fmt.Fprintf(&text, " %q", c.Dict.Term(int(c.Ints.At(row))))
		default:
			fmt.Fprint(&text, " ", c.Ints.At(row))
		}
	}
	return text.String()
}

func TestEveryStoredFixtureOpens(t *testing.T) {
	if *newFixture != "" {
		require.NoDirExists(t, *newFixture)
		db := mustOpen(t, *newFixture, table.WithoutMerging())
		fillFixture(t, db)
		require.NoError(t, db.Close())
	}
	memory := table.New(table.WithoutMerging())
	fillFixture(t, memory)
	want := describe(t, memory)

	fixtures, err := filepath.Glob("../../testdata/stored/v*")
	require.NoError(t, err)
	require.NotEmpty(t, fixtures)
	eachReadMode(t, func(t *testing.T, mode ...table.Option) {
		for _, fixture := range fixtures {
			require.Equal(t, want, describe(t, mustOpen(t, fixture, append(mode, table.ReadOnly())...)))

			dir := t.TempDir()
			require.NoError(t, os.CopyFS(dir, os.DirFS(fixture)))
			db := mustOpen(t, dir, mode...)
			require.NoError(t, mustTable(t, db, "events", sequence(300, 500)...).Flush())
			requireEvents(t, db, "events", sequence(0, 500))
			require.NoError(t, db.Verify())
		}
	})
}
