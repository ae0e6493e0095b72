package banyandb_test

import (
	"context"
	"fmt"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/banyandb/internal/queries"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

// callsTable returns the rows as the measure of the generated queries.
func callsTable(suffix string, rows ...queries.Calls) *banyantest.Table {
	t := newTable(schema.Measure, tag("host", schema.String), tag("service", schema.String), tag("zone", schema.String),
		field("total", schema.Int), field("latency", schema.Float))
	t.Group, t.Name, t.Indexes = "metrics"+suffix, "calls", []schema.Index{inverted("service")}
	for _, r := range rows {
		t.Rows = append(t.Rows, []ql.Value{ql.TimeValue(r.Time), text(r.Host), {Text: r.Service.V, Null: !r.Service.Valid},
			{Text: r.Zone.V, Null: !r.Zone.Valid}, integer(r.Total), {Float: r.Latency.V, Null: !r.Latency.Valid}})
	}
	return t
}

// someCalls has 300 hosts in 150 services at each of 10 times. Its means are below
// 1, one service has no latency, and its zones include both NULL and empty.
func someCalls() (rows []queries.Calls) {
	zones := []ql.Null[string]{{}, ql.Some(""), ql.Some("a"), ql.Some("b")}
	for i := range 3000 {
		row := queries.Calls{
			Time: epoch.Add(time.Duration(i/300) * time.Minute), Host: fmt.Sprint("host-", i%300),
			Service: ql.Some(fmt.Sprint("Service-", i%150)), Zone: zones[i%7%4], Total: int64(i%101 - 20),
		}
		if i%150 != 7 {
			row.Latency = ql.Some(float64(i%5) / 8)
		}
		rows = append(rows, row)
	}
	return rows
}

// routeWatcher notes whether the last query got the server's aggregates.
type routeWatcher struct {
	ql.Source
	ql.Scan
	native bool
}

func (w *routeWatcher) Open(ctx context.Context, request *ql.Request) (_ ql.Scan, err error) {
	w.native = false
	w.Scan, err = w.Source.Open(ctx, request)
	return w, err
}

func (w *routeWatcher) Next(ctx context.Context) (ql.Batch, error) {
	batch, err := w.Scan.Next(ctx)
	w.native = w.native || batch.Partial != nil
	return batch, err
}

func TestBothRoutesAgreeWithTheEmbeddedTable(t *testing.T) {
	rows, embedded := someCalls(), table.New()
	calls, err := queries.OpenCalls(embedded)
	require.NoError(t, err)
	require.NoError(t, calls.Append(rows...))

	ctx := t.Context()
	byService := func(p queries.ByServiceParams) func(ql.Source) (any, error) {
		p.From, p.To = epoch.Add(time.Nanosecond), epoch.Add(9*time.Minute)
		return func(s ql.Source) (any, error) { return queries.ByService(ctx, s, p) }
	}
	overall := func(hosts ...string) func(ql.Source) (any, error) {
		return func(s ql.Source) (any, error) { return queries.Overall(ctx, s, queries.OverallParams{Hosts: hosts}) }
	}
	cases := []struct {
		name   string
		native bool
		run    func(ql.Source) (any, error)
	}{
		{"over 100 groups", true, byService(queries.ByServiceParams{Above: math.MinInt64, Limit: 1000})},
		{"HAVING and a page", true, byService(queries.ByServiceParams{Above: 480, Limit: 20, Offset: 5})},
		{"a group of NULLs", true, byService(queries.ByServiceParams{Service: ql.Some("Service-7"), Limit: 10})},
		{"no GROUP BY", true, overall("host-1", "host-2", "host-3", "host-4", "host-5", "host-299")},
		{"no rows", true, overall("absent")},
		{"NULL and empty keys", false, func(s ql.Source) (any, error) { return queries.ByZone(ctx, s) }},
		{"a pattern and a field", false, func(s ql.Source) (any, error) {
			return queries.Search(ctx, s, queries.SearchParams{Pattern: "service-1%"})
		}},
		{"OR with an entity tag, and a negation", false, func(s ql.Source) (any, error) {
			seen := map[queries.UnusualRow]int{}
			for row, err := range queries.Unusual(ctx, s, queries.UnusualParams{Host: "host-1", Service: "Service-2"}) {
				if seen[row]++; err != nil {
					return nil, err
				}
			}
			return seen, nil
		}},
	}
	onEveryServer(t, func(t *testing.T, s server) {
		suffix := banyantest.NewSuffix()
		s.load(t, callsTable(suffix, rows...))
		for _, scanOnly := range []bool{false, true} {
			source := &routeWatcher{Source: banyantest.Suffixed{Source: connect(t, banyandb.Config{Address: s.address, ScanOnly: scanOnly}), Suffix: suffix}}
			for _, c := range cases {
				want, err := c.run(embedded)
				require.NoError(t, err, c.name)
				require.True(t, c.name == "no rows" || len(fmt.Sprint(want)) > 10, c.name)
				got, err := c.run(source)
				require.NoError(t, err, c.name)
				require.Equal(t, want, got, c.name)
				require.Equal(t, c.native && !scanOnly, source.native, c.name)
			}
		}
	})
}

func TestOverflowIsReportedOnlyForTheFinalTotal(t *testing.T) {
	row := func(host string, minute int, total int64) queries.Calls {
		return queries.Calls{Time: epoch.Add(time.Duration(minute) * time.Minute), Host: host, Total: total}
	}
	_, s := startFake(t, banyantest.Faults{}, callsTable("", row("a", 0, math.MaxInt64), row("a", 1, 2), row("b", 0, -5), row("c", 0, math.MaxInt64), row("d", 0, 1)))
	got, err := queries.Overall(t.Context(), s, queries.OverallParams{Hosts: []string{"a", "b"}})
	require.NoError(t, err)
	require.Equal(t, ql.Some[int64](math.MaxInt64-3), got.Total)
	for _, hosts := range [][]string{{"a"}, {"c", "d"}} {
		_, err = queries.Overall(t.Context(), s, queries.OverallParams{Hosts: hosts})
		require.ErrorIs(t, err, ql.Overflow)
	}
}

func TestChangedIndexIsNoticedBeforeAnyRowIsRequested(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		suffix := banyantest.NewSuffix()
		calls := callsTable(suffix)
		calls.Indexes = nil
		s.load(t, calls)
		search := func() error {
			_, err := queries.Search(t.Context(), banyantest.Suffixed{Source: s, Suffix: suffix}, queries.SearchParams{Pattern: "a%"})
			return err
		}
		requests := func(want int) {
			if fake, ok := s.store.(*banyantest.Fake); ok {
				require.Len(t, fake.Queries(), want)
			}
		}
		require.ErrorContains(t, search(), "it has no index")
		requests(0)

		require.NoError(t, s.AddIndex(t.Context(), calls, inverted("service")))
		require.NoError(t, search())
		requests(1)

		require.NoError(t, s.AddIndex(t.Context(), calls, schema.Index{Name: "tokens", Tags: []string{"service"}, Analyzer: "url"}))
		err := search()
		require.ErrorIs(t, err, ql.FailedPrecondition)
		require.ErrorContains(t, err, "two index rules")
		requests(0)
	})
}

// Sent to the server, the negations would stop it, the equality would find
// nothing, and the limit would end the scan before the first match.
func TestConditionsOnSkippingIndexes(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		suffix := banyantest.NewSuffix()
		logs := newTable(schema.Stream, tag("host", schema.String), tag("level", schema.String), tag("code", schema.Int))
		logs.Group, logs.Name = "events"+suffix, "logs"
		logs.Indexes = []schema.Index{{Name: "level", Tags: []string{"level"}, Type: schema.Skipping}, {Name: "code", Tags: []string{"code"}, Type: schema.Skipping}}
		for i := range 5000 {
			logs.Rows = append(logs.Rows, []ql.Value{at(i), text("usual"), text("info"), integer(500)})
		}
		logs.Rows = append(logs.Rows, []ql.Value{at(5000), text("unknown"), null, integer(500)}, []ql.Value{at(5001), text("rare"), text("error"), integer(500)})
		s.load(t, logs)
		rows, err := queries.Rare(t.Context(), banyantest.Suffixed{Source: s, Suffix: suffix})
		require.NoError(t, err)
		require.Equal(t, []queries.RareRow{{Host: ql.Some("rare")}}, rows)
	})
}
