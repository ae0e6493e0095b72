package banyandb_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// The positions in a request for a table made by readings.
const hostAt, zoneAt, callsAt, loadAt = 1, 2, 3, 4

// readings returns a measure with one row for each list of a host, a zone, calls and a load.
func readings(rows ...[]ql.Value) *banyantest.Table {
	table := newTable(schema.Measure, tag("host", schema.String), tag("zone", schema.Int), field("calls", schema.Int), field("load", schema.Float))
	for i, row := range rows {
		table.Rows = append(table.Rows, append([]ql.Value{at(i)}, row...))
	}
	return table
}

func aggregating(table *banyantest.Table, keys []int, lanes ...ql.Lane) *ql.Request {
	request := requestFor(table)
	request.Pushdown = pushdown{aggregation: &ql.Aggregation{Keys: keys, Lanes: lanes}}
	return request
}

// partialRows returns a Partial as rows, with one value for each vector.
func partialRows(partial *ql.Partial) [][]ql.Value {
	rows := make([][]ql.Value, partial.Rows)
	for i := range rows {
		for _, v := range partial.Vectors {
			value := null
			switch {
			case v.Nulls != nil && v.Nulls[i]:
			case v.Ints != nil:
				value = integer(v.Ints[i])
			case v.Floats != nil:
				value = float(v.Floats[i])
			default:
				value = text(v.Texts[i])
			}
			rows[i] = append(rows[i], value)
		}
	}
	return rows
}

func TestNativeTotals(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		// There are more groups than the server's default limit, and zones span shards.
		var rows, want [][]ql.Value
		for i := range int64(150) {
			host, zone := text(fmt.Sprint("host-", i)), integer(1+i%3)
			loads, count, sum, most := []ql.Value{float(0.25), float(0.5)}, int64(2), 0.75, float(0.5)
			if i%10 == 0 {
				loads, count, sum, most = []ql.Value{null, null}, 0, 0, null
			}
			rows = append(rows, []ql.Value{host, zone, integer(i), loads[0]}, []ql.Value{host, zone, integer(-100), loads[1]})
			want = append(want, []ql.Value{zone, integer(2), integer(i - 100), integer((i - 100) >> 63), integer(-100), integer(count), float(sum), float(0), most})
		}
		table := readings(rows...)
		s.load(t, table)
		request := aggregating(table, []int{zoneAt}, ql.Lane{Func: ql.CountRows}, ql.Lane{Func: ql.Sum, Column: callsAt}, ql.Lane{Func: ql.Min, Column: callsAt},
			ql.Lane{Func: ql.Count, Column: loadAt}, ql.Lane{Func: ql.Sum, Column: loadAt}, ql.Lane{Func: ql.Max, Column: loadAt})
		got := mustRead(t, s, request)
		require.NotNil(t, got.partial)
		requireSameRows(t, want, partialRows(got.partial))

		ungrouped := mustRead(t, s, aggregating(table, nil, ql.Lane{Func: ql.CountRows}, ql.Lane{Func: ql.Exists}))
		require.Equal(t, slices.Repeat([][]ql.Value{{integer(2), integer(1)}}, 150), partialRows(ungrouped.partial))

		scanned := mustRead(t, connect(t, banyandb.Config{Address: s.address, ScanOnly: true}), request)
		require.Nil(t, scanned.partial)
		requireSameRows(t, table.Rows, scanned.rows)

		request.To = epoch.UnixNano() - 1
		require.Zero(t, mustRead(t, s, request).partial.Rows)
	})
}

// In each case the server's own answer is wrong or ambiguous, so the rows must come instead.
func TestUnprovenTotalsAreScanned(t *testing.T) {
	h, one, half, most := text("h"), integer(1), float(0.5), integer(math.MaxInt64)
	cases := []struct {
		name string
		lane ql.Lane
		rows [][]ql.Value
	}{
		{"NULL key beside 0", ql.Lane{Func: ql.Exists}, [][]ql.Value{{h, integer(0), one, half}, {h, null, one, half}}},
		{"NULL in the entity", ql.Lane{Func: ql.Exists}, [][]ql.Value{{null, one, one, half}}},
		{"sum wraps upwards", ql.Lane{Func: ql.Sum, Column: callsAt}, [][]ql.Value{{h, one, most, half}, {h, one, most, half}, {h, one, integer(3), half}}},
		{"sum wraps downwards", ql.Lane{Func: ql.Sum, Column: callsAt}, [][]ql.Value{{h, one, integer(math.MinInt64), half}, {h, one, integer(-1), half}}},
		{"infinite sum", ql.Lane{Func: ql.Sum, Column: loadAt}, [][]ql.Value{{h, one, one, float(math.Inf(1))}}},
		{"NaN is the greatest", ql.Lane{Func: ql.Max, Column: loadAt}, [][]ql.Value{{h, one, one, half}, {h, one, one, float(math.NaN())}}},
		{"infinite minimum", ql.Lane{Func: ql.Min, Column: loadAt}, [][]ql.Value{{h, one, one, float(math.Inf(1))}}},
		{"rows without a value", ql.Lane{Func: ql.CountRows}, [][]ql.Value{{h, one, one, null}, {h, one, null, half}}},
	}
	onEveryServer(t, func(t *testing.T, s server) {
		var tables []*banyantest.Table
		for _, c := range cases {
			tables = append(tables, readings(c.rows...))
		}
		s.load(t, tables...)
		for i, c := range cases {
			got := mustRead(t, s, aggregating(tables[i], []int{zoneAt}, c.lane))
			require.Nil(t, got.partial, c.name)
			requireSameRows(t, tables[i].Rows, got.rows, c.name)
		}
	})
}

func TestDoubtfulClusterIsScanned(t *testing.T) {
	table := hosts(200, 3)
	for i, row := range table.Rows {
		row[0] = at(i)
	}
	for name, faults := range map[string]banyantest.Faults{
		"a shard has moved":     {Cluster: true, MovedShard: true},
		"a replica lags":        {Cluster: true, LaggingReplica: true},
		"there is no trace":     {Cluster: true, NoTrace: true},
		"the groups do not fit": {Cluster: true, NodeBytes: 4000},
	} {
		_, s := startFake(t, faults, table)
		got := mustRead(t, s, aggregating(table, nil, ql.Lane{Func: ql.Sum, Column: 2}))
		require.Nil(t, got.partial, name)
		requireSameRows(t, table.Rows, got.rows, name)
	}
}

func TestWriteBetweenBranchesIsScanned(t *testing.T) {
	before, after := hosts(2, 3), hosts(2, 4)
	after.Group = before.Group
	var fake *banyantest.Fake
	write := sync.OnceValue(func() error { return fake.Load(t.Context(), after) })
	fake, _ = startFake(t, banyantest.Faults{Edit: func(_ context.Context, method string, reply []byte) ([]byte, error) {
		if strings.HasSuffix(method, "/Query") {
			return reply, write()
		}
		return reply, nil
	}}, before)
	got := mustRead(t, connect(t, banyandb.Config{Address: fake.Address, Parallel: 1}), aggregating(before, nil, ql.Lane{Func: ql.Sum, Column: 2}))
	require.Nil(t, got.partial)
	requireSameRows(t, after.Rows, got.rows)
}

func TestNativeRouteChecksNotNull(t *testing.T) {
	table := readings([]ql.Value{text("h"), integer(1), null, float(1)})
	_, s := startFake(t, banyantest.Faults{}, table)
	request := aggregating(table, nil, ql.Lane{Func: ql.Sum, Column: callsAt})
	require.NotNil(t, mustRead(t, s, request).partial)
	request.Columns[callsAt].NotNull = true
	_, err := read(t, s, request)
	require.ErrorIs(t, err, ql.FailedPrecondition)
	require.ErrorContains(t, err, `"calls" is declared NOT NULL`)
}

func TestNativeRouteIsNotTried(t *testing.T) {
	table := readings([]ql.Value{text("h"), integer(1), integer(1), float(1)})
	fake, s := startFake(t, banyantest.Faults{}, table)
	count := &ql.Aggregation{Lanes: []ql.Lane{{Func: ql.CountRows}}}
	for name, p := range map[string]pushdown{
		"a residual":        {residual: true, aggregation: count},
		"an unindexed tag":  {criteria: []ql.Criterion{{Column: zoneAt, Values: []ql.Value{integer(1)}}}, aggregation: count},
		"a field as a key":  {aggregation: &ql.Aggregation{Keys: []int{callsAt}, Lanes: count.Lanes}},
		"the time as a key": {aggregation: &ql.Aggregation{Keys: []int{0}, Lanes: count.Lanes}},
		"the sum of a tag":  {aggregation: &ql.Aggregation{Lanes: []ql.Lane{{Func: ql.Sum, Column: zoneAt}}}},
	} {
		request := requestFor(table)
		request.Pushdown = p
		require.Len(t, mustRead(t, s, request).rows, 1, name)
		require.Equal(t, []banyantest.Query{{Group: table.Group, Rows: 1}}, fake.Queries(), name)
	}
}

func TestNativeTotalsOfGroupsThatShareSeries(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		a, b := hosts(1, 2), hosts(1, 3)
		s.load(t, a, b)
		request := aggregating(a, []int{1}, ql.Lane{Func: ql.CountRows})
		request.Groups = append(request.Groups, b.Group)
		require.Equal(t, [][]ql.Value{{text("host-0"), integer(2)}, {text("host-0"), integer(3)}}, partialRows(mustRead(t, s, request).partial))
	})
}
