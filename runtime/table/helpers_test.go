package table_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

// event is a row of the table that most tests use. An empty Name is NULL.
type event struct {
	Time  int64
	Name  string
	Value int64
}

func eventSchema(name string) *schema.Table {
	return &schema.Table{
		Group: "g", Name: name,
		Columns: []schema.Column{
			{Name: "name", Role: schema.Tag, Type: schema.String},
			{Name: "value", Role: schema.Field, Type: schema.Int, NotNull: true},
		},
		Indexes: []schema.Index{{Name: "name", Tags: []string{"name"}}},
	}
}

func fillEvents(events ...event) func(*column.Batch) {
	return func(b *column.Batch) {
		for _, e := range events {
			b.Time().AppendInt(e.Time)
			if e.Name == "" {
				b.Column(0).AppendNull()
			} else {
				b.Column(0).AppendString(e.Name)
			}
			b.Column(1).AppendInt(e.Value)
		}
	}
}

// sequence returns the events from..end-1 of one endless series in time order.
func sequence(from, end int) []event {
	events := make([]event, 0, end-from)
	for i := from; i < end; i++ {
		e := event{Time: int64(i), Value: int64(i) * 3}
		if i%7 != 0 {
			e.Name = [...]string{"ant", "bee", "cat", "dog", "eel"}[i%5]
		}
		events = append(events, e)
	}
	return events
}

func sorted(events []event) []event {
	return append([]event{}, slices.SortedFunc(slices.Values(events), func(a, b event) int {
		return cmp.Or(cmp.Compare(a.Time, b.Time), cmp.Compare(a.Value, b.Value), cmp.Compare(a.Name, b.Name))
	})...)
}

func request(name string, groups ...string) *ql.Request {
	if groups == nil {
		groups = []string{"g"}
	}
	return &ql.Request{Table: name, Groups: groups, From: math.MinInt64, To: math.MaxInt64}
}

// snapshot is an open scan.
type snapshot struct {
	ql.Scan
	segments []ql.Segment
}

func openSnapshot(source ql.Source, r *ql.Request) (*snapshot, error) {
	scan, err := source.Open(context.Background(), r)
	if err != nil {
		return nil, err
	}
	batch, err := scan.Next(context.Background())
	return &snapshot{scan, batch.Segments}, err
}

func mustSnapshot(t testing.TB, source ql.Source) *snapshot {
	t.Helper()
	s, err := openSnapshot(source, request("t"))
	require.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

// events reads every row, and holds each column to its rules, postings and ids.
func (s *snapshot) events() ([]event, error) {
	var events []event
	columns := append([]schema.Column{schema.TimeColumn()}, eventSchema("").Columns...)
	for _, segment := range s.segments {
		var data [3]*column.Column
		for i := range data {
			var err error
			if data[i], err = segment.Column(&columns[i]); err != nil {
				return nil, err
			}
			if err := data[i].Check(columns[i], segment.Rows()); err != nil {
				return nil, err
			}
		}
		if err := checkTerms(data[1], segment.Rows()); err != nil {
			return nil, err
		}
		for row := range segment.Rows() {
			e := event{Time: data[0].Ints.At(row), Value: data[2].Ints.At(row)}
			if !isNull(data[1], row) {
				e.Name = string([]byte(data[1].Dict.Term(int(data[1].Ints.At(row)))))
			}
			events = append(events, e)
		}
	}
	return sorted(events), nil
}

func isNull(c *column.Column, row int) bool {
	return c == nil || c.Nulls != nil && c.Nulls[row/64]>>(row%64)&1 != 0
}

func checkTerms(c *column.Column, rows int) error {
	if c == nil {
		return nil
	}
	ids := c.Identity.IDs()
	for code := range c.Dict.Len() {
		id := code
		if ids != nil {
			id = int(ids[code])
		}
		if c.Identity.Space().Terms().Term(id) != c.Dict.Term(code) {
			return fmt.Errorf("code %d has the id of another term", code)
		}
	}
	if c.Postings == nil {
		return nil
	}
	evenCodes := slices.Repeat([]uint64{0x5555555555555555}, c.Dict.Len()/64+1)
	got, want, count := make([]uint64, (rows+63)/64), make([]uint64, (rows+63)/64), 0
	for row := range rows {
		if !isNull(c, row) && c.Ints.At(row)%2 == 0 {
			want[row/64] |= 1 << (row % 64)
		}
	}
	if err := c.Postings.Mark(evenCodes, got); err != nil {
		return err
	}
	for _, word := range want {
		count += bits.OnesCount64(word)
	}
	if !slices.Equal(got, want) || c.Postings.Count(evenCodes) != count {
		return fmt.Errorf("postings mark %x, and codes %x", got, want)
	}
	return nil
}

func readEvents(source ql.Source, name string) ([]event, error) {
	s, err := openSnapshot(source, request(name))
	if err != nil {
		return nil, err
	}
	defer s.Close()
	return s.events()
}

func requireEvents(t testing.TB, source ql.Source, name string, want []event) {
	t.Helper()
	got, err := readEvents(source, name)
	require.NoError(t, err)
	require.Len(t, got, len(want))
	if want = sorted(want); !slices.Equal(want, got) {
		require.Equal(t, want, got)
	}
}

func mustOpen(t testing.TB, dir string, options ...table.Option) *table.DB {
	t.Helper()
	db, err := table.Open(dir, append(options, table.WithoutSync())...)
	require.NoError(t, err)
	t.Cleanup(func() { db.Close() })
	return db
}

func mustTable(t testing.TB, db *table.DB, name string, events ...event) *table.Table {
	t.Helper()
	h, err := db.Table(eventSchema(name))
	require.NoError(t, err)
	require.NoError(t, h.Append(fillEvents(events...)))
	return h
}

func segmentFiles(t testing.TB, dir string) []string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(dir, "*.seg"))
	require.NoError(t, err)
	return files
}

func diskBytes(t testing.TB, dir string) (total int64) {
	t.Helper()
	for _, path := range segmentFiles(t, dir) {
		info, err := os.Stat(path)
		require.NoError(t, err)
		total += info.Size()
	}
	return total
}

// eachReadMode runs a test with columns read into memory, and with them mapped.
func eachReadMode(t *testing.T, test func(t *testing.T, mode ...table.Option)) {
	t.Run("read", func(t *testing.T) { test(t) })
	t.Run("mapped", func(t *testing.T) { test(t, table.WithMmap()) })
}
