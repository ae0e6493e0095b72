package host

import (
	"context"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

func TestEachOperatorHonoursTheMemoryLimit(t *testing.T) {
	for name, operator := range operators {
		t.Run(name, func(t *testing.T) {
			var stats ql.Stats
			s := &spy{source: database(t)}
			rows, err := operator.call(t.Context(), s, ql.WithStats(&stats), ql.WithThreads(1))
			require.NoError(t, err)
			assert.Equal(t, operator.rows, rows)
			assert.Equal(t, s.peak, stats.PeakMemory)
			assert.Greater(t, stats.PeakMemory, int64(8*nameCount), "the operator's state is not charged")
			s.assertReleased(t)

			// Threads that do not fit the limit together give way to fewer.
			s = &spy{source: database(t)}
			rows, err = operator.call(t.Context(), s, ql.WithLimits(ql.Limits{Memory: stats.PeakMemory}), ql.WithThreads(3))
			require.NoError(t, err)
			assert.Equal(t, operator.rows, rows)
			s.assertReleased(t)

			for _, limit := range []int64{stats.PeakMemory / 20, stats.PeakMemory / 3} {
				s := &spy{source: database(t)}
				_, err := operator.call(t.Context(), s, ql.WithLimits(ql.Limits{Memory: limit}), ql.WithThreads(3))
				require.ErrorIs(t, err, ql.ResourceExhausted, "limit %d", limit)
				assert.ErrorContains(t, err, "Limits.Memory")
				assert.LessOrEqual(t, s.peak, limit)
				if s.opens > 0 {
					s.assertReleased(t)
				}
			}
		})
	}
}

func TestFewGroupsFitAnyLimitThatTheirHashTablesDo(t *testing.T) {
	for limit := int64(1 << 20); limit < 16<<20; limit += limit / 4 {
		s := &spy{source: database(t)}
		rows, err := ByFarApart(t.Context(), s, ql.WithLimits(ql.Limits{Memory: limit}), ql.WithThreads(1))
		require.NoError(t, err, "limit %d", limit)
		assert.Len(t, rows, 100)
		s.assertReleased(t)
	}
}

func TestPatternLimits(t *testing.T) {
	search := func(pattern string, limits ql.Limits) error {
		s := &spy{source: database(t)}
		defer s.assertReleased(t)
		_, err := Searched(t.Context(), s, SearchedParams{Pattern: pattern}, ql.WithLimits(limits))
		return err
	}
	assert.NoError(t, search("%7", ql.Limits{Terms: nameCount / 10}), "a term counts once, however many segments hold it")
	assert.ErrorIs(t, search("%7", ql.Limits{Terms: nameCount/10 - 1}), ql.ResourceExhausted)
	assert.ErrorIs(t, search("%absent%", ql.Limits{Work: 100}), ql.ResourceExhausted)
	assert.NoError(t, search("%", ql.Limits{Work: 1, Terms: 1}))
}

func TestIteratorStreamsInBoundedMemory(t *testing.T) {
	s := &spy{source: database(t)}
	next := int64(0)
	for row, err := range Streamed(t.Context(), s, ql.WithLimits(ql.Limits{Memory: 8 * rowCount})) {
		require.NoError(t, err)
		if row.ID != next {
			require.Equal(t, next, row.ID)
		}
		next++
	}
	assert.EqualValues(t, rowCount, next)
	s.assertReleased(t)
}

func TestErrorReleasesMemory(t *testing.T) {
	s := &spy{source: database(t)}
	rows, err := Quotients(t.Context(), s, QuotientsParams{Pole: rowCount - 5})
	assert.ErrorIs(t, err, ql.DivisionByZero)
	assert.ErrorContains(t, err, "1000 / (id - @pole)")
	assert.Empty(t, rows)
	s.assertReleased(t)

	s = &spy{source: database(t)}
	_, err = drain(StreamedQuotients(t.Context(), s, StreamedQuotientsParams{Pole: rowCount / 2}))
	assert.ErrorIs(t, err, ql.DivisionByZero)
	s.assertReleased(t)
}

func TestAbandonedIteratorReleasesMemory(t *testing.T) {
	s := &spy{source: database(t)}
	rows := Streamed(t.Context(), s)
	assert.Zero(t, s.opens, "an iterator that is never used holds nothing")
	for range rows {
		break
	}
	s.assertReleased(t)

	s = &spy{source: database(t)}
	for range StreamedGroups(t.Context(), s) {
		break
	}
	s.assertReleased(t)

	s = &spy{source: database(t)}
	assert.PanicsWithValue(t, "the host's own", func() {
		for range Streamed(t.Context(), s) {
			panic("the host's own")
		}
	})
	s.assertReleased(t)
}

func TestCancellationInsideAScan(t *testing.T) {
	calls := map[string]call{"search that matches nothing": func(ctx context.Context, src ql.Source, opts ...ql.Option) (int, error) {
		_, err := Searched(ctx, src, SearchedParams{Pattern: "%a_sent%"}, opts...)
		return 1, err
	}}
	for name, operator := range operators {
		calls[name] = operator.call
	}
	for name, call := range calls {
		t.Run(name, func(t *testing.T) {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			var stats ql.Stats
			s := &spy{source: database(t), onRead: cancel}
			_, err := call(ctx, s, ql.WithStats(&stats))
			assert.ErrorIs(t, err, ql.Canceled)
			assert.ErrorIs(t, err, context.Canceled)
			assert.Less(t, stats.WhereOut, int64(rowCount), "the scan ran to its end")
			s.assertReleased(t)
		})
	}
}

func TestCancellationStopsAnIterator(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := &spy{source: database(t)}
	var rows int
	var last error
	for _, last = range Streamed(ctx, s) {
		cancel()
		rows++
	}
	assert.ErrorIs(t, last, ql.Canceled)
	assert.Less(t, rows, rowCount)
	s.assertReleased(t)
}

func TestDeadline(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	_, err := ByName(ctx, database(t))
	assert.ErrorIs(t, err, ql.Canceled)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func TestRetryOnFewerThreadsSpendsNoMoreWork(t *testing.T) {
	var alone ql.Stats
	_, err := SearchedGroups(t.Context(), database(t), ql.WithThreads(1), ql.WithStats(&alone))
	require.NoError(t, err)
	limits := ql.Limits{Memory: alone.PeakMemory, Work: alone.DictionaryWork * 11 / 10}
	rows, err := SearchedGroups(t.Context(), database(t), ql.WithThreads(64), ql.WithLimits(limits))
	require.NoError(t, err)
	assert.Len(t, rows, nameCount)
}

func TestRetryBeginsTheResultAgain(t *testing.T) {
	all := RowsParams{Below: rowCount}
	first := &spy{source: database(t)}
	want, err := Rows(t.Context(), first, all, ql.WithThreads(2))
	require.NoError(t, err)

	// The ballast leaves the first attempt too little for its last rows.
	ballast, s := first.peak+1000, &spy{source: database(t)}
	var take, drop sync.Once
	s.onRead = func() {
		take.Do(func() { assert.NoError(t, s.budget.Reserve(ballast)) })
		if s.reads.Load() > first.reads.Load() {
			drop.Do(func() { s.budget.Release(ballast) })
		}
	}
	got, err := Rows(t.Context(), s, all, ql.WithThreads(2), ql.WithLimits(ql.Limits{Memory: 2 * first.peak}))
	require.NoError(t, err)
	assert.True(t, assert.ObjectsAreEqual(want, got), "%d rows differ from the %d wanted", len(got), len(want))
	s.assertReleased(t)
}

// Some of these limits are reached by the groups' states while a tally holds rows for them.
func TestEveryLimitEndsInAResultOrAnError(t *testing.T) {
	var stats ql.Stats
	_, err := Stretches(t.Context(), database(t), ql.WithThreads(1), ql.WithStats(&stats))
	require.NoError(t, err)
	for limit := stats.PeakMemory / 2; limit < stats.PeakMemory; limit += 2048 {
		s := &spy{source: database(t)}
		if _, err := Stretches(t.Context(), s, ql.WithThreads(1), ql.WithLimits(ql.Limits{Memory: limit})); err != nil {
			require.ErrorIs(t, err, ql.ResourceExhausted)
		}
		assert.Zero(t, s.usedAtClose)
	}
}

// Were a thread to skip segments by the other's progress, the work would vary from call to call.
func TestPageInTimeOrderSearchesWhatEachThreadNeedsAlone(t *testing.T) {
	work := func(rows int64) int64 {
		var stats ql.Stats
		_, err := EarliestNames(t.Context(), doubleDatabase(t), EarliestNamesParams{N: rows}, ql.WithThreads(2), ql.WithStats(&stats))
		require.NoError(t, err)
		return stats.DictionaryWork
	}
	for range 10 {
		// Each thread has 1,400 rows that match, and cuts off at twice the page.
		assert.Equal(t, work(2800), work(710))
	}
}

// A worker that is released loses its caches of terms, and may then start again in the same segment.
func TestWorkerStartsAgainInOneSegment(t *testing.T) {
	const rows, tiedRow = 240_000, 90_001
	db := table.New(table.WithoutMerging())
	events, err := OpenEvents(db)
	require.NoError(t, err)
	batch := make([]Events, rows)
	for i := range batch {
		batch[i] = Events{Time: time.Unix(int64(i), 0), Host: []string{"h0", "h1"}[i%2], ID: int64(i), X: 1}
	}
	for _, segment := range [][]Events{batch, batch[tiedRow-1 : tiedRow]} {
		require.NoError(t, events.Append(segment...))
		require.NoError(t, db.Flush())
	}

	t.Run("shares in turn", func(t *testing.T) {
		var alone ql.Stats
		want, err := WeightedLengths(t.Context(), db, ql.WithThreads(1), ql.WithStats(&alone))
		require.NoError(t, err)
		// Two workers fit, but not three.
		got, err := WeightedLengths(t.Context(), db, ql.WithThreads(3), ql.WithLimits(ql.Limits{Memory: 2 * alone.PeakMemory}))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	})
	t.Run("stream past an overlap", func(t *testing.T) {
		n, err := drain(StreamedByLength(t.Context(), db, ql.WithThreads(2)))
		require.NoError(t, err)
		assert.Equal(t, 2*rows/1000+1, n)
	})
}
