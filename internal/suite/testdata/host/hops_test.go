package host

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// makeHops fills a table with three segments, whose columns draw from so many terms.
func makeHops(t *testing.T, rows, callers, callees int) (*table.DB, []Hops) {
	random := rand.New(rand.NewPCG(uint64(callers), uint64(callees)))
	draw := func(terms int) ql.Null[string] {
		if random.IntN(9) == 0 {
			return ql.Null[string]{}
		}
		return ql.Some(fmt.Sprint("s-", random.IntN(terms)))
	}
	var all []Hops
	for i := range rows {
		all = append(all, Hops{Time: time.Unix(int64(i), 0), Caller: draw(callers), Callee: draw(callees), ID: int64(i)})
	}
	db := table.New(table.WithoutMerging())
	hops, err := OpenHops(db)
	require.NoError(t, err)
	for batch := range slices.Chunk(all, rows/3) {
		require.NoError(t, cmp.Or(hops.Append(batch...), db.Flush()))
	}
	return db, all
}

func TestTwoColumnsOfTextCompareAsTheirRowsDo(t *testing.T) {
	const rows = 9000
	for _, terms := range [][2]int{{1, 1}, {1, 30}, {30, 1}, {12, 2000}, {2000, 12}, {300, 300}} {
		db, all := makeHops(t, rows, terms[0], terms[1])
		// The first rows alone are fewer than the terms.
		for _, first := range []int{5, 200, rows} {
			orders := map[int]int64{}
			for _, row := range all[:first] {
				if row.Caller.Valid && row.Callee.Valid {
					orders[strings.Compare(row.Caller.V, row.Callee.V)]++
				}
			}
			got, err := HopOrders(t.Context(), db, HopOrdersParams{Until: time.Unix(int64(first), 0)})
			require.NoError(t, err)
			want := HopOrdersRow{Less: orders[-1], AtMost: orders[-1] + orders[0], Same: orders[0], Differ: orders[-1] + orders[1]}
			assert.Equal(t, want, got, "%v terms in %d rows", terms, first)
			up, err := HopsUp(t.Context(), db, HopsUpParams{Below: int64(first)})
			require.NoError(t, err)
			assert.Equal(t, orders[1], up.N, "%v terms in %d rows", terms, first)
		}
	}
}

// oneByOne is a Source that hands over each segment in a batch of its own.
type oneByOne struct {
	ql.Source
	ql.Scan
	left []ql.Segment
}

func (s *oneByOne) Open(ctx context.Context, request *ql.Request) (_ ql.Scan, err error) {
	if s.Scan, err = s.Source.Open(ctx, request); err != nil {
		return nil, err
	}
	batch, err := s.Scan.Next(ctx)
	s.left = batch.Segments
	return s, err
}

func (s *oneByOne) Next(context.Context) (ql.Batch, error) {
	next := s.left[:1]
	s.left = s.left[1:]
	return ql.Batch{Segments: next, Last: len(s.left) == 0}, nil
}

func TestManyTermsGroupAcrossSegmentsAndBatches(t *testing.T) {
	db, all := makeHops(t, 90_000, 60_000, 1)
	for _, source := range []ql.Source{db, &oneByOne{Source: db}} {
		callers, uppers := map[ql.Null[string]]int64{}, map[ql.Null[string]]int64{}
		for _, row := range all {
			upper := ql.Some(strings.ToUpper(cmp.Or(row.Caller.V, "none")))
			if upper.V == "NONE" {
				upper = ql.Null[string]{}
			}
			callers[row.Caller]++
			uppers[upper]++
		}
		byCaller, err := HopsByCaller(t.Context(), source)
		require.NoError(t, err)
		byUpper, err := HopsByUpper(t.Context(), source)
		require.NoError(t, err)
		for _, row := range byCaller {
			callers[row.K] -= row.N
		}
		for _, row := range byUpper {
			uppers[row.K] -= row.N
		}
		assert.Len(t, byCaller, len(callers))
		assert.Len(t, byUpper, len(uppers))
		assert.Equal(t, []int64{0}, slices.Compact(slices.Collect(maps.Values(callers))))
		assert.Equal(t, []int64{0}, slices.Compact(slices.Collect(maps.Values(uppers))))
	}
}

func TestTablesThatOnlySaveTimeGiveWayToASmallLimit(t *testing.T) {
	db, _ := makeHops(t, 180_000, 150_000, 150_000)
	want, err := HopsByPrefix(t.Context(), db, ql.WithThreads(1))
	require.NoError(t, err)
	got, err := HopsByPrefix(t.Context(), db, ql.WithThreads(1), ql.WithLimits(ql.Limits{Memory: 700 << 10}))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}
