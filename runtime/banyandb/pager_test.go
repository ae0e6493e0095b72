package banyandb_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// smallMemory makes pages of about a hundred rows.
const smallMemory = 400 << 10

// bursts returns rows that come steadily, in bursts, after gaps of weeks, and many at one time.
func bursts(kind schema.Kind, seed uint64) *banyantest.Table {
	table := newTable(kind, tag("host", schema.String), tag("n", schema.Int))
	random, now := rand.New(rand.NewPCG(seed, 0)), 0
	for range 8 {
		step, series := pick(random, []int{1, 7, 60_000}), pick(random, []int{1, 5, 500})
		for i := range 500 {
			table.Rows = append(table.Rows, []ql.Value{at(now + i/series*step), text(fmt.Sprint("host-", i%series)), integer(int64(len(table.Rows)))})
		}
		now += 500*step + random.IntN(2)*20*24*3600_000
	}
	return table
}

func TestPagesHoldEachRowOnce(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		measure, stream := bursts(schema.Measure, 1), bursts(schema.Stream, 2)
		twin := &banyantest.Table{Table: measure.Table, Rows: measure.Rows[1000:3000]}
		twin.Group = newGroup()
		s.load(t, measure, stream, twin)
		for _, tables := range [][]*banyantest.Table{{measure}, {stream}, {measure, twin}} {
			var want [][]ql.Value
			for _, table := range tables {
				want = append(want, table.Rows...)
			}
			for _, memory := range []int64{smallMemory * int64(len(tables)), ql.DefaultMemory} {
				request := requestFor(tables...)
				request.Budget.Limit = memory
				got := mustRead(t, s, request)
				requireSameRows(t, want, got.rows)
				require.True(t, memory == ql.DefaultMemory || got.batches > 10)
			}
		}
	})
}

func TestTimeBoundsBetweenMilliseconds(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		table := hosts(1, 4)
		s.load(t, table)
		second, third := at(1000).Int, at(2000).Int
		for _, c := range []struct {
			from, to   int64
			first, end int
		}{{second, third, 1, 3}, {second - 1, third + 1, 1, 3}, {second + 1, third, 2, 3}, {second, third - 1, 1, 2}, {second + 1, second + 2, 0, 0}, {third, second, 0, 0}, {-1, second, 0, 2}} {
			request := requestFor(table)
			request.From, request.To = c.from, c.to
			requireSameRows(t, table.Rows[c.first:c.end], mustRead(t, s, request).rows, c)
		}
	})
}

func TestEveryTypeComesBack(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		tags := []schema.Column{tag("host", schema.String), tag("s", schema.String), tag("i", schema.Int), tag("b", schema.Binary), tag("is", schema.IntArray), tag("ss", schema.StringArray)}
		values := []ql.Value{text("h"), text("é\x00"), integer(math.MinInt64), text("\xff\x00"), text(column.IntArrayTerm([]int64{5, -6})), text(column.StringArrayTerm([]string{"a", "\x01|b"}))}
		stream := newTable(schema.Stream, tags...)
		stream.Rows = [][]ql.Value{slices.Concat([]ql.Value{at(0)}, values)}
		if _, fake := s.store.(*banyantest.Fake); fake { // the real server lets a stream declare this type, but not be given it
			stream.Columns, stream.Rows[0] = append(stream.Columns, tag("when", schema.Timestamp)), append(stream.Rows[0], at(7))
		}
		measure := newTable(schema.Measure, slices.Concat(tags, []schema.Column{field("i", schema.Int), field("f", schema.Float), field("fs", schema.String), field("fb", schema.Binary)})...)
		measure.Rows = [][]ql.Value{slices.Concat([]ql.Value{at(0)}, values, []ql.Value{integer(3), float(-0.375), text(strings.Repeat("long", 100)), text("\x80")})}
		for _, table := range []*banyantest.Table{stream, measure} {
			table.Rows = append(table.Rows, append([]ql.Value{at(1), text("h")}, slices.Repeat([]ql.Value{null}, len(table.Columns)-1)...))
		}
		copy(measure.Rows[1][9:], []ql.Value{text(""), text("")}) // the server would store NULL in these fields as empty
		s.load(t, stream, measure)
		for _, table := range []*banyantest.Table{stream, measure} {
			request := requestFor(table)
			requireSameRows(t, table.Rows, mustRead(t, s, request).rows)

			request.Columns = []schema.Column{schema.TimeColumn(), tag("absent", schema.Int)}
			requireSameRows(t, [][]ql.Value{{at(0), null}, {at(1), null}}, mustRead(t, s, request).rows)
		}
	})
}

func TestIndexModeShowsEachEntityOnce(t *testing.T) {
	table := newTable(schema.Measure, tag("host", schema.String))
	table.IndexMode = true
	for i := range 1000 {
		table.Rows = append(table.Rows, []ql.Value{at(i * 3600_000), text(fmt.Sprint(i % 500))})
	}
	_, s := startFake(t, banyantest.Faults{}, table)
	request := requestFor(table)
	request.Budget.Limit = smallMemory
	requireSameRows(t, table.Rows[500:], mustRead(t, s, request).rows)
}

func TestPagesAdaptToTheServersLimits(t *testing.T) {
	table := hosts(10, 300)
	for name, faults := range map[string]banyantest.Faults{"node's reply": {NodeBytes: 8000}, "scan quota": {ScanRows: 400}} {
		fake, s := startFake(t, faults, table)
		requireSameRows(t, table.Rows, mustRead(t, s, requestFor(table)).rows, name)
		require.Less(t, len(fake.Queries()), 200, name)
	}
}

func TestOneTimeThatCannotFit(t *testing.T) {
	table := hosts(2000, 1)
	for words, faults := range map[string]banyantest.Faults{"liaison": {NodeBytes: 8000}, "quota exceeded": {ScanRows: 1000}, "memory limit": {}} {
		_, s := startFake(t, faults, table)
		request := requestFor(table)
		if words == "memory limit" {
			request.Budget.Limit = 100 << 10
		}
		_, err := read(t, s, request)
		require.ErrorIs(t, err, ql.ResourceExhausted)
		require.ErrorContains(t, err, words)
	}
}

func TestSteadyRowsAreRequestedAboutOnce(t *testing.T) {
	for _, table := range []*banyantest.Table{hosts(4, 1000), hosts(400, 10)} {
		fake, s := startFake(t, banyantest.Faults{}, table)
		request := requestFor(table)
		request.Budget.Limit = 2 * smallMemory
		require.Len(t, mustRead(t, s, request).rows, len(table.Rows))
		sent := 0
		for _, q := range fake.Queries() {
			sent += q.Rows
		}
		require.Less(t, sent, len(table.Rows)*3/2)
	}
}

func TestWindowsAreRequestedInParallelAndAbandoned(t *testing.T) {
	var hold atomic.Bool
	waiting := make(chan bool, 8)
	table := hosts(4, 1000)
	_, s := startFake(t, banyantest.Faults{Edit: func(ctx context.Context, _ string, reply []byte) ([]byte, error) {
		if hold.Load() {
			waiting <- true
			<-ctx.Done()
		}
		return reply, nil
	}}, table)
	request := requestFor(table)
	request.Budget.Limit = smallMemory
	scan, err := s.Open(t.Context(), request)
	require.NoError(t, err)
	_, err = scan.Next(t.Context())
	require.NoError(t, err)

	hold.Store(true)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		for range 4 {
			<-waiting
		}
		cancel()
	}()
	_, err = scan.Next(ctx)
	require.ErrorIs(t, err, ql.Canceled)
	require.ErrorIs(t, err, context.Canceled)
	scan.Close()
	require.Zero(t, request.Budget.Used())
}
