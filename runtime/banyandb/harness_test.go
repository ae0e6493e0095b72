package banyandb_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// realServers holds the servers that a test has needed, until all tests end.
var realServers = map[banyantest.Layout]*banyantest.Server{}

func TestMain(m *testing.M) {
	code := m.Run()
	for _, s := range realServers {
		s.Close()
	}
	os.Exit(code)
}

type store interface {
	Load(context.Context, ...*banyantest.Table) error
	AddIndex(context.Context, *banyantest.Table, schema.Index) error
}

// server is a fake or a real server, and a Source that reads it.
type server struct {
	store
	*banyandb.Source
	address string
}

func connect(t *testing.T, config banyandb.Config) *banyandb.Source {
	t.Helper()
	source, err := banyandb.Connect(config)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, source.Close()) })
	return source
}

func startFake(t *testing.T, faults banyantest.Faults, tables ...*banyantest.Table) (*banyantest.Fake, server) {
	t.Helper()
	fake, err := banyantest.NewFake(faults)
	require.NoError(t, err)
	t.Cleanup(fake.Close)
	require.NoError(t, fake.Load(t.Context(), tables...))
	return fake, server{fake, connect(t, banyandb.Config{Address: fake.Address}), fake.Address}
}

// onEveryServer runs test on the fake, and on each real layout that the environment offers.
func onEveryServer(t *testing.T, test func(*testing.T, server)) {
	t.Run("fake", func(t *testing.T) {
		_, s := startFake(t, banyantest.Faults{Cluster: true})
		test(t, s)
	})
	for _, layout := range []banyantest.Layout{banyantest.Standalone, banyantest.Cluster} {
		t.Run(strings.ToLower(string(layout)), func(t *testing.T) {
			if realServers[layout] == nil {
				started, err := banyantest.Start(t.Context(), layout)
				if errors.Is(err, banyantest.ErrNoServer) {
					t.Skip(err)
				}
				require.NoError(t, err)
				realServers[layout] = started
			}
			s := realServers[layout]
			test(t, server{s, connect(t, banyandb.Config{Address: s.Address}), s.Address})
		})
	}
}

func (s server) load(t *testing.T, tables ...*banyantest.Table) {
	t.Helper()
	require.NoError(t, s.Load(t.Context(), tables...))
}

func newGroup() string { return "qlc" + banyantest.NewSuffix() }

func tag(name string, t schema.Type) schema.Column {
	return schema.Column{Name: name, Role: schema.Tag, Type: t}
}

func field(name string, t schema.Type) schema.Column {
	return schema.Column{Name: name, Role: schema.Field, Type: t}
}

func inverted(tag string) schema.Index { return schema.Index{Name: tag, Tags: []string{tag}} }

// newTable returns a table in a group of its own, whose entity is its first column.
func newTable(kind schema.Kind, columns ...schema.Column) *banyantest.Table {
	return &banyantest.Table{Kind: kind, Group: newGroup(), Name: "t", Columns: columns, Entity: []string{columns[0].Name}}
}

var (
	epoch = time.Date(2026, 1, 15, 12, 0, 0, 0, time.UTC)
	null  = ql.Value{Null: true}
)

func at(milliseconds int) ql.Value {
	return ql.TimeValue(epoch.Add(time.Duration(milliseconds) * time.Millisecond))
}
func text(s string) ql.Value   { return ql.Value{Text: s} }
func integer(n int64) ql.Value { return ql.Value{Int: n} }
func float(f float64) ql.Value { return ql.Value{Float: f} }

// hosts returns a measure in which each of so many hosts has a row at each of so many seconds.
func hosts(count, seconds int) *banyantest.Table {
	table := newTable(schema.Measure, tag("host", schema.String), field("value", schema.Int))
	for i := range count * seconds {
		table.Rows = append(table.Rows, []ql.Value{at(i / count * 1000), text(fmt.Sprint("host-", i%count)), integer(int64(i))})
	}
	return table
}

type pushdown struct {
	criteria    []ql.Criterion
	residual    bool
	aggregation *ql.Aggregation
}

func (p pushdown) Criteria() ([]ql.Criterion, bool) { return p.criteria, !p.residual }
func (p pushdown) Aggregation() *ql.Aggregation     { return p.aggregation }

// requestFor asks for all columns and all times of tables, which differ in their groups.
func requestFor(tables ...*banyantest.Table) *ql.Request {
	first := tables[0]
	request := &ql.Request{
		Kind: first.Kind, Table: first.Name, Columns: append([]schema.Column{schema.TimeColumn()}, first.Columns...),
		From: math.MinInt64, To: math.MaxInt64, InTimeOrder: true, Pushdown: pushdown{}, Budget: &ql.Budget{Limit: ql.DefaultMemory},
	}
	for _, table := range tables {
		request.Groups = append(request.Groups, table.Group)
	}
	return request
}

// outcome is all that a scan gave.
type outcome struct {
	rows    [][]ql.Value
	partial *ql.Partial
	batches int
}

// read drains a scan, and checks that it keeps time order and gives back its memory.
func read(t *testing.T, source ql.Source, request *ql.Request) (got outcome, err error) {
	t.Helper()
	defer func() { require.Zero(t, request.Budget.Used(), "memory still reserved") }()
	scan, err := source.Open(t.Context(), request)
	if err != nil {
		return got, err
	}
	defer scan.Close()
	for latest := int64(math.MinInt64); ; {
		batch, err := scan.Next(t.Context())
		if err != nil {
			return got, err
		}
		before := latest
		for _, segment := range batch.Segments {
			first, last := segment.TimeRange()
			require.Greater(t, first, before, "a batch overlaps the one before")
			latest, got.rows = max(latest, last), append(got.rows, rowsOf(t, segment, request.Columns)...)
		}
		if got.partial, got.batches = batch.Partial, got.batches+1; batch.Last {
			return got, nil
		}
	}
}

func mustRead(t *testing.T, source ql.Source, request *ql.Request) outcome {
	t.Helper()
	got, err := read(t, source, request)
	require.NoError(t, err)
	return got
}

func rowsOf(t *testing.T, segment ql.Segment, columns []schema.Column) [][]ql.Value {
	rows := make([][]ql.Value, segment.Rows())
	for _, c := range columns {
		data, err := segment.Column(&c)
		require.NoError(t, err)
		for i := range rows {
			rows[i] = append(rows[i], valueAt(data, i))
		}
	}
	return rows
}

func valueAt(c *column.Column, i int) ql.Value {
	switch {
	case c == nil || c.Nulls != nil && c.Nulls[i/64]>>(i%64)&1 != 0:
		return null
	case c.Floats != nil:
		return float(c.Floats[i])
	case c.Dict != nil:
		return text(c.Dict.Term(int(c.Ints.At(i))))
	}
	return integer(c.Ints.At(i))
}

func compare(a, b ql.Value) int {
	if a.Null != b.Null {
		return strings.Compare(fmt.Sprint(a.Null), fmt.Sprint(b.Null))
	}
	return cmp.Or(cmp.Compare(a.Int, b.Int), cmp.Compare(a.Float, b.Float), strings.Compare(a.Text, b.Text))
}

// requireSameRows compares rows in any order, and reports the first difference.
func requireSameRows(t *testing.T, want, got [][]ql.Value, context ...any) {
	t.Helper()
	byValues := func(a, b []ql.Value) int { return slices.CompareFunc(a, b, compare) }
	want, got = slices.SortedFunc(slices.Values(want), byValues), slices.SortedFunc(slices.Values(got), byValues)
	for i := range min(len(want), len(got)) {
		if byValues(want[i], got[i]) != 0 {
			require.Fail(t, fmt.Sprintf("row %d of %d and %d\nwant %s\ngot  %s", i, len(want), len(got), show(want[i]), show(got[i])), context...)
		}
	}
	require.Equal(t, len(want), len(got), context...)
}

func show(values []ql.Value) (line string) {
	for _, v := range values {
		switch {
		case v.Null:
			line += " NULL"
		case v.Text != "":
			line += fmt.Sprintf(" %q", v.Text)
		case v.Float != 0:
			line += fmt.Sprint(" ", v.Float)
		default:
			line += fmt.Sprint(" ", v.Int)
		}
	}
	return line
}
