package host

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

func TestConcurrentCallsKeepTheirBindings(t *testing.T) {
	db := database(t)
	var callers sync.WaitGroup
	for digit := range int64(8) {
		callers.Go(func() {
			// The ids that end in the digit are an arithmetic series.
			const n = rowCount / 10
			want := SearchedRow{N: n, Total: ql.Some(n*digit + 10*n*(n-1)/2)}
			for range 3 {
				got, err := Searched(t.Context(), db, SearchedParams{Pattern: fmt.Sprint("NAME-%", digit)})
				assert.NoError(t, err)
				assert.Equal(t, want, got)

				rows, err := Rows(t.Context(), db, RowsParams{Below: digit})
				assert.NoError(t, err)
				assert.Len(t, rows, int(digit))

				_, err = Quotients(t.Context(), db, QuotientsParams{Pole: digit})
				assert.ErrorIs(t, err, ql.DivisionByZero)
			}
		})
	}
	callers.Wait()
}

func TestStats(t *testing.T) {
	const from = 2*segmentRows + 100
	var matched, passed int64
	for i := from; i < rowCount; i++ {
		if i%10 == 7 {
			matched++
			if i%3 == 0 {
				passed++
			}
		}
	}
	got := ql.Stats{Groups: 99} // what was there does not count
	rows, err := Counted(t.Context(), database(t), CountedParams{From: time.Unix(from, 0)}, ql.WithStats(&got))
	require.NoError(t, err)
	assert.Len(t, rows, hostCount-1)

	assert.Positive(t, got.DictionaryWork)
	assert.Positive(t, got.PeakMemory)
	// Postings may or may not have narrowed the rows that were read.
	assert.GreaterOrEqual(t, got.RowsRead, matched)
	assert.LessOrEqual(t, got.RowsRead, int64(rowCount-from))
	assert.Equal(t, ql.Stats{
		Segments: segments, SegmentsPruned: 2, TermsAccepted: nameCount / 10,
		WhereIn: got.RowsRead, WhereOut: passed, Groups: hostCount, HavingIn: hostCount, HavingOut: hostCount - 1,
		RowsRead: got.RowsRead, DictionaryWork: got.DictionaryWork, PeakMemory: got.PeakMemory,
	}, got)
}

func TestAHavingThatNoRowCanMeetReadsNone(t *testing.T) {
	for least, want := range map[int64]struct{ groups, read int64 }{rowCount - 1: {1, rowCount}, rowCount: {0, 0}} {
		var stats ql.Stats
		s := &spy{source: database(t)}
		rows, err := Alarmed(t.Context(), s, AlarmedParams{Least: least}, ql.WithStats(&stats))
		assert.Equal(t, want.read == 0, s.reads.Load() == segments, "only the column of HAVING is read, if no row is")
		require.NoError(t, err)
		assert.Len(t, rows, int(want.groups))
		assert.Equal(t, want.read, stats.RowsRead)
	}
}

func TestSlowSegmentsAreOpenedTogether(t *testing.T) {
	db := doubleDatabase(t)
	want, err := Totals(t.Context(), db, ql.WithThreads(2))
	require.NoError(t, err)
	// The first read is slow. The second then waits for the third, which another thread must begin.
	s, third := &spy{source: db}, make(chan struct{})
	var reads atomic.Int64
	s.onRead = func() {
		switch reads.Add(1) {
		case 1:
			time.Sleep(time.Millisecond)
		case 2:
			select {
			case <-third:
			case <-time.After(time.Minute):
				t.Error("one thread opens all segments")
			}
		case 3:
			close(third)
		}
	}
	got, err := Totals(t.Context(), s, ql.WithThreads(2))
	require.NoError(t, err)
	assert.Equal(t, want, got)
	s.assertReleased(t)
}

func TestLiveSchemaIsCheckedBeforeAnyData(t *testing.T) {
	id := func(t *schema.Table) *schema.Column { return &t.Columns[t.Find("id", schema.Field)] }
	for name, change := range map[string]func(*schema.Table){
		"index dropped": func(t *schema.Table) { t.Indexes = nil },
		"analyzer":      func(t *schema.Table) { t.Indexes[0].Analyzer = "standard" },
		"index type":    func(t *schema.Table) { t.Indexes[0].Type = schema.Skipping },
		"several tags":  func(t *schema.Table) { t.Indexes[0].Tags = []string{"name", "host"} },
		"second rule": func(t *schema.Table) {
			t.Indexes = append(t.Indexes, schema.Index{Name: "other", Tags: []string{"name"}})
		},
		"column type": func(t *schema.Table) { id(t).Type = schema.Float },
		"column gone": func(t *schema.Table) { id(t).Name = "other" },
	} {
		t.Run(name, func(t *testing.T) {
			empty := table.New()
			require.NoError(t, fill(empty, 0))
			for _, db := range []*table.DB{database(t), empty} {
				_, err := NoRows(t.Context(), db)
				require.NoError(t, err)

				s := &spy{source: db, live: change}
				_, err = NoRows(t.Context(), s)
				assert.ErrorIs(t, err, ql.FailedPrecondition)
				assert.Zero(t, s.batches)
				s.assertReleased(t)
			}
		})
	}
}

func TestMissingTable(t *testing.T) {
	_, err := NoRows(t.Context(), table.New())
	assert.ErrorIs(t, err, ql.NotFound)
}

func TestResultsOutliveTheTable(t *testing.T) {
	dir := t.TempDir()
	db, err := table.Open(dir, table.WithoutSync())
	require.NoError(t, err)
	require.NoError(t, fill(db, 300))
	require.NoError(t, db.Close())

	db, err = table.Open(dir, table.WithMmap())
	require.NoError(t, err)
	scribbled, err := Rows(t.Context(), db, RowsParams{Below: 300})
	require.NoError(t, err)
	scribbled[0].Blob[0], scribbled[0].Labels[0] = 99, "changed"
	assert.Equal(t, event(256).Blob, scribbled[256].Blob, "rows share memory")
	assert.Equal(t, event(1).Labels, scribbled[1].Labels, "rows share memory")

	rows, err := Rows(t.Context(), db, RowsParams{Below: 300})
	require.NoError(t, err)
	groups, err := ByName(t.Context(), db)
	require.NoError(t, err)
	var streamed []string
	for row, err := range Streamed(t.Context(), db) {
		require.NoError(t, err)
		streamed = append(streamed, row.Name)
	}
	require.NoError(t, db.Close())
	runtime.GC()

	require.Len(t, rows, 300)
	for i, row := range rows {
		e := event(i)
		require.Equal(t, RowsRow{ID: e.ID, Name: e.Name, Labels: e.Labels, Blob: e.Blob}, row)
		require.Equal(t, e.Name, streamed[i])
		require.Regexp(t, `^name-\d{5}$`, groups[i].Name)
	}
}

func TestFloatBitsRepeat(t *testing.T) {
	for _, threads := range []int{1, 2, 5} {
		first, err := Totals(t.Context(), database(t), ql.WithThreads(threads))
		require.NoError(t, err)
		require.Len(t, first, hostCount)
		for range 5 {
			again, err := Totals(t.Context(), database(t), ql.WithThreads(threads))
			require.NoError(t, err)
			require.Equal(t, first, again, "%d threads", threads)
		}
	}
}

func TestFloatBitsRepeatWhenThreadsDoNotFitTogether(t *testing.T) {
	db := doubleDatabase(t)
	var stats ql.Stats
	want, err := NameTotals(t.Context(), db, ql.WithThreads(4), ql.WithStats(&stats))
	require.NoError(t, err)
	alone, err := NameTotals(t.Context(), db, ql.WithThreads(1))
	require.NoError(t, err)
	require.NotEqual(t, want, alone, "the order of these sums must matter")
	got, err := NameTotals(t.Context(), db, ql.WithThreads(4), ql.WithLimits(ql.Limits{Memory: stats.PeakMemory * 3 / 4}))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestFloatBitsAreTheSameUnderEveryLimitThatOneThreadFits(t *testing.T) {
	requireSameUnderLimits(t, HashedTotals)
	requireSameUnderLimits(t, DailyTotals)
}

func requireSameUnderLimits[R comparable](t *testing.T, query func(context.Context, ql.Source, ...ql.Option) ([]R, error)) {
	db := doubleDatabase(t)
	var stats ql.Stats
	_, err := query(t.Context(), db, ql.WithThreads(1), ql.WithStats(&stats))
	require.NoError(t, err)
	for _, threads := range []int{2, 4} {
		want, err := query(t.Context(), db, ql.WithThreads(threads))
		require.NoError(t, err)
		for limit := stats.PeakMemory; limit < 4*stats.PeakMemory; limit += limit / 3 {
			got, err := query(t.Context(), db, ql.WithThreads(threads), ql.WithLimits(ql.Limits{Memory: limit}))
			require.NoError(t, err, "%d threads, limit %d", threads, limit)
			require.True(t, slices.Equal(want, got), "%d threads, limit %d", threads, limit)
		}
	}
}

// A stored table numbers its terms as queries meet them, so the first query lays its groups out otherwise than the next.
func TestFloatSumsDoNotDependOnEarlierQueries(t *testing.T) {
	const rows = 4000
	dir := t.TempDir()
	db, err := table.Open(dir, table.WithoutSync(), table.WithoutMerging())
	require.NoError(t, err)
	events, err := OpenEvents(db)
	require.NoError(t, err)
	for segment := range 4 {
		batch := make([]Events, rows)
		for i := range batch {
			batch[i] = event(segment*rows + i)
			if batch[i].Host = "usual"; i < 10<<segment {
				batch[i].Host = fmt.Sprint("new", segment, i/10)
			}
		}
		require.NoError(t, events.Append(batch...))
		require.NoError(t, db.Flush())
	}
	require.NoError(t, db.Close())
	db, err = table.Open(dir, table.WithoutMerging())
	require.NoError(t, err)
	defer db.Close()

	first, err := Totals(t.Context(), db, ql.WithThreads(1))
	require.NoError(t, err)
	for _, memory := range []int64{0, 400_000} {
		again, err := Totals(t.Context(), db, ql.WithThreads(1), ql.WithLimits(ql.Limits{Memory: memory}))
		require.NoError(t, err)
		assert.Equal(t, first, again, "memory limit %d", memory)
	}
}

func TestStreamOfTimesKeepsItsPage(t *testing.T) {
	var seconds []int64
	for row, err := range PagedTimes(t.Context(), database(t), PagedTimesParams{N: 3, Skip: 10_000}) {
		require.NoError(t, err)
		seconds = append(seconds, row.Time.Unix())
	}
	require.Equal(t, 3, len(seconds))
	assert.Equal(t, []int64{10_000, 10_001, 10_002}, seconds)
}

func TestStreamOfDistinctTimes(t *testing.T) {
	db := table.New()
	events, err := OpenEvents(db)
	require.NoError(t, err)
	rows := make([]Events, 30_000)
	for i := range rows {
		rows[i] = event(i / 10_000)
	}
	require.NoError(t, events.Append(rows...))
	n, err := drain(DistinctTimes(t.Context(), db))
	require.NoError(t, err)
	assert.Equal(t, 3, n)
}

func TestSlicesOfEachType(t *testing.T) {
	times := []time.Time{time.Unix(7, 0), {}, time.Unix(3, 0), time.Unix(7, 0), time.Unix(4, 1), time.Unix(1<<40, 0)}
	floats := []float64{event(7).X, math.NaN(), math.Copysign(0, -1), math.Inf(1)}
	got, err := InSlices(t.Context(), database(t), InSlicesParams{
		Floats: floats, Bools: []bool{true, true}, Times: times, Blobs: [][]byte{{5, 1}, nil, {5}, {0, 1}},
	})
	require.NoError(t, err)
	assert.Equal(t, InSlicesRow{Floats: 2, Bools: 10, Times: 2, Blobs: 4}, got)

	got, err = InSlices(t.Context(), database(t), InSlicesParams{})
	require.NoError(t, err)
	assert.Zero(t, got)

	rows, err := AtTimes(t.Context(), database(t), AtTimesParams{Times: times, Floats: floats})
	require.NoError(t, err)
	assert.Equal(t, []AtTimesRow{{ID: 3}}, rows)
}
