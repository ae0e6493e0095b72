package host

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
)

// relayedRow is far enough into a stream for threads to have made it.
const relayedRow = 3*segmentRows + 20_000

func TestThreadsStreamTheRowsOfOne(t *testing.T) {
	collect := func(threads int, memory int64) (rows []StreamedNamesRow, stats ql.Stats) {
		s := &spy{source: doubleDatabase(t)}
		for row, err := range StreamedNames(t.Context(), s, ql.WithThreads(threads), ql.WithLimits(ql.Limits{Memory: memory}), ql.WithStats(&stats)) {
			if err != nil {
				require.NoError(t, err)
			}
			rows = append(rows, row)
		}
		s.assertReleased(t)
		return rows, stats
	}
	want, alone := collect(1, 0)
	got, together := collect(4, 0)
	assert.Equal(t, want, got)
	require.Greater(t, together.PeakMemory, alone.PeakMemory, "no thread joined in")
	for _, memory := range []int64{alone.PeakMemory, (alone.PeakMemory + together.PeakMemory) / 2, together.PeakMemory - 1} {
		got, stats := collect(4, memory)
		assert.Equal(t, want, got, "memory limit %d", memory)
		assert.EqualValues(t, len(want), stats.WhereOut, "memory limit %d", memory)
	}
}

func TestThreadsStreamTheRowsBeforeAnError(t *testing.T) {
	for _, pole := range []int{relayedRow - 9000, relayedRow, relayedRow + 9000} {
		s := &spy{source: doubleDatabase(t)}
		rows, err := drain(StreamedQuotients(t.Context(), s, StreamedQuotientsParams{Pole: int64(pole)}, ql.WithThreads(3)))
		require.ErrorIs(t, err, ql.DivisionByZero)
		assert.InDelta(t, pole-512, rows, 512, "all but the rows of the last block")
		s.assertReleased(t)
	}
}

func TestThreadsStopStreamingWhenAsked(t *testing.T) {
	for _, cancels := range []bool{false, true} {
		ctx, cancel := context.WithCancel(t.Context())
		s, rows := &spy{source: doubleDatabase(t)}, 0
		var last error
		for _, last = range Streamed(ctx, s, ql.WithThreads(3)) {
			if rows++; rows == relayedRow && !cancels {
				break
			} else if rows == relayedRow {
				cancel()
			}
		}
		cancel()
		assert.Equal(t, cancels, ql.CodeOf(last) == ql.Canceled)
		assert.InDelta(t, relayedRow+513, rows, 513)
		s.assertReleased(t)
	}
}

// Where a block begins decides the order of ties, which of two errors comes first, and the need of memory.
func TestThreadsLeaveTheBlocksOfAStreamWhereOneThreadHasThem(t *testing.T) {
	rowsBeforeError := func(threads int) int {
		params := FilteredQuotientsParams{Pole: relayedRow + 4}
		rows, err := drain(FilteredQuotients(t.Context(), doubleDatabase(t), params, ql.WithThreads(threads)))
		require.ErrorIs(t, err, ql.DivisionByZero)
		return rows
	}
	assert.Equal(t, rowsBeforeError(1), rowsBeforeError(2))
}
