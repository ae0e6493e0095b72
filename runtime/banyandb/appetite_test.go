package banyandb_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// requestsOf reads all of a table with so much memory, as a query that cannot stop
// early does, and returns the requests that it took.
func requestsOf(t *testing.T, table *banyantest.Table, memory int64, criteria ...ql.Criterion) []banyantest.Query {
	t.Helper()
	fake, s := startFake(t, banyantest.Faults{}, table)
	request := requestFor(table)
	request.InTimeOrder, request.Budget.Limit, request.Pushdown = false, memory, pushdown{criteria: criteria}
	request.To = table.Rows[len(table.Rows)-1][0].Int
	requireSameRows(t, table.Rows, mustRead(t, s, request).rows)
	require.Less(t, request.Budget.Peak(), memory*2/3)
	return fake.Queries()
}

func TestAScanThatFitsTheAllowanceTakesOneRequest(t *testing.T) {
	require.Len(t, requestsOf(t, hosts(200, 20), 4<<20), 1)
}

func TestALargePageIsDecodedInPieces(t *testing.T) {
	table := newTable(schema.Measure, tag("host", schema.Int))
	for i := range 1<<16 + 3 {
		table.Rows = append(table.Rows, []ql.Value{at(i / 7), integer(int64(i % 7))})
	}
	require.Len(t, requestsOf(t, table, ql.DefaultMemory), 1)
}

func TestLaterPagesGrowWithTheSeries(t *testing.T) {
	few, many := requestsOf(t, hosts(4, 2000), 2<<20), requestsOf(t, hosts(200, 40), 2<<20)
	require.Equal(t, few[0].Rows, many[0].Rows)
	require.Less(t, 2*len(many), len(few))
}

func TestTheFirstPageIsOrdinaryForNamedSeriesAndStreams(t *testing.T) {
	const memory = 2 << 20
	measure := hosts(1, 3000)
	whole := requestsOf(t, measure, memory)[0].Rows
	named := ql.Criterion{Column: 1, Op: ql.OneOf, Values: []ql.Value{text("host-0")}}
	require.Less(t, 4*requestsOf(t, measure, memory, named)[0].Rows, whole)

	stream := newTable(schema.Stream, tag("host", schema.String), tag("value", schema.Int))
	stream.Rows = measure.Rows
	require.Less(t, 4*requestsOf(t, stream, memory)[0].Rows, whole)
}

func TestRowsFarWiderThanGuessedAreRefusedOnce(t *testing.T) {
	table := newTable(schema.Measure, tag("host", schema.String), tag("note", schema.String))
	for i := range 1200 {
		table.Rows = append(table.Rows, []ql.Value{at(i), text("h"), text(strings.Repeat("wide", 500))})
	}
	sent := 0
	queries := requestsOf(t, table, 1<<20)
	for _, q := range queries[1:] {
		sent += q.Rows
	}
	require.Greater(t, queries[0].Rows, 1000)
	require.Less(t, sent, len(table.Rows)+100)
}

func TestPagesShrinkAsTheQueryFillsItsMemory(t *testing.T) {
	const memory, held = 1 << 20, 800 << 10
	table := hosts(200, 40)
	_, s := startFake(t, banyantest.Faults{}, table)
	request := requestFor(table)
	request.InTimeOrder, request.Budget.Limit = false, memory
	scan, err := s.Open(t.Context(), request)
	require.NoError(t, err)
	defer scan.Close()
	rows := 0
	for batch := (ql.Batch{}); !batch.Last; {
		batch, err = scan.Next(t.Context())
		require.NoError(t, err)
		if rows == 0 {
			require.NoError(t, request.Budget.Reserve(held))
		}
		for _, segment := range batch.Segments {
			rows += segment.Rows()
		}
	}
	require.Equal(t, len(table.Rows), rows)
}
