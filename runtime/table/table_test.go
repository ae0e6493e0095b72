package table_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// TestAgreesWithAList runs random operations on a table and on a plain list of rows.
func TestAgreesWithAList(t *testing.T) {
	for seed := range uint64(18) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random, dir, stored := rand.New(rand.NewPCG(seed, 1)), t.TempDir(), seed%3 != 0
			options := []table.Option{table.WithSegmentRows(4 + random.IntN(100))}
			if seed%3 == 1 {
				options = append(options, table.WithMmap())
			}
			db := table.New(options...)
			if stored {
				db = mustOpen(t, dir, options...)
			}
			h, list, now := mustTable(t, db, "t"), []event(nil), int64(0)
			for range 70 {
				events := make([]event, random.IntN(1<<random.IntN(7)))
				for i := range events {
					now += random.Int64N(3)
					events[i] = event{Time: now - random.Int64N(1<<random.IntN(8)), Value: random.Int64() >> random.IntN(64)}
					if random.IntN(4) > 0 {
						events[i].Name = fmt.Sprint("n", random.IntN(30))
					}
				}
				switch random.IntN(12) {
				case 0:
					require.NoError(t, h.Flush())
				case 1:
					cutoff := now - random.Int64N(300)
					require.NoError(t, h.DropBefore(time.Unix(0, cutoff)))
					list = slices.DeleteFunc(list, func(e event) bool { return e.Time < cutoff })
				case 2:
					if stored {
						require.NoError(t, db.Close())
						db = mustOpen(t, dir, options...)
						h = mustTable(t, db, "t")
					}
				case 3:
					var failure error
					if random.IntN(2) == 0 {
						failure = errors.New("abandoned")
					} else {
						list = append(list, events...)
					}
					require.Equal(t, failure, db.Load(func(staging *table.DB) error {
						mustTable(t, staging, "t", events...)
						return failure
					}))
				case 4:
					require.ErrorIs(t, h.Append(func(b *column.Batch) {
						fillEvents(events...)(b)
						b.Column(0).AppendNull()
					}), ql.InvalidArgument)
				case 5, 6:
					batch := h.NewBatch()
					fillEvents(events...)(batch)
					require.NoError(t, h.AppendBatch(batch))
					list = append(list, events...)
				case 7, 8:
					requireEvents(t, db, "t", list)
				default:
					require.NoError(t, h.Append(fillEvents(events...)))
					list = append(list, events...)
				}
				require.EqualValues(t, len(list), h.Usage().Rows)
			}
			requireEvents(t, db, "t", list)
			require.NoError(t, db.Flush())
			require.NoError(t, db.Verify())
			assert.Equal(t, db.Usage().DiskBytes, diskBytes(t, dir), "no file is left over")
		})
	}
}

func TestConcurrentAppendsAreWholeAndVisible(t *testing.T) {
	options := table.WithSegmentRows(100)
	for name, db := range map[string]*table.DB{"memory": table.New(options), "stored": mustOpen(t, t.TempDir(), options, table.WithMmap())} {
		t.Run(name, func(t *testing.T) {
			const writers, appends, rows = 4, 40, 3
			h := mustTable(t, db, "t")
			var group sync.WaitGroup
			for writer := range writers {
				group.Go(func() {
					for i := range appends {
						e := event{Time: int64(i), Name: fmt.Sprint(i), Value: int64(writer)}
						assert.NoError(t, h.Append(fillEvents(e, e, e)))
						if i%9 == writer {
							assert.NoError(t, h.Flush())
						}
						seen, err := readEvents(db, "t")
						assert.NoError(t, err)
						assert.True(t, slices.Contains(seen, e), "its own append")
						assert.Zero(t, len(seen)%rows, "part of an append")
					}
				})
			}
			group.Wait()
			assert.EqualValues(t, writers*appends*rows, db.Usage().Rows)
		})
	}
}

func TestSnapshotOutlivesChangesAndClose(t *testing.T) {
	eachReadMode(t, func(t *testing.T, mode ...table.Option) {
		db := mustOpen(t, t.TempDir(), mode...)
		h := mustTable(t, db, "t", sequence(0, 50)...)
		require.NoError(t, h.Flush())
		s := mustSnapshot(t, db)
		require.NoError(t, h.Append(fillEvents(sequence(50, 99)...)))
		require.NoError(t, h.DropBefore(time.Unix(0, 70)))
		require.NoError(t, db.Close())
		got, err := s.events()
		require.NoError(t, err)
		assert.Equal(t, sequence(0, 50), got)
	})
}

func TestPanicInFillAppendsNothing(t *testing.T) {
	db := table.New()
	h := mustTable(t, db, "t", sequence(0, 3)...)
	assert.Panics(t, func() {
		_ = h.Append(func(b *column.Batch) {
			fillEvents(sequence(7, 99)...)(b)
			panic("in the host")
		})
	})
	require.NoError(t, h.Append(func(b *column.Batch) {
		assert.Zero(t, b.Rows())
		b.Reset()
		fillEvents(sequence(3, 20)...)(b)
	}))
	requireEvents(t, db, "t", sequence(0, 20))
}

func TestAppendBatchOfOtherColumns(t *testing.T) {
	err := mustTable(t, table.New(), "t").AppendBatch(column.NewBatch(eventSchema("t").Columns[:1]))
	assert.ErrorIs(t, err, ql.InvalidArgument)
	assert.ErrorContains(t, err, `"value"`)
}

func segmentRows(s *snapshot) (rows []int) {
	for _, segment := range s.segments {
		rows = append(rows, segment.Rows())
	}
	return rows
}

func TestSegmentSizes(t *testing.T) {
	appendInSteps := func(step, total int, query bool, options ...table.Option) []int {
		db := table.New(append(options, table.WithSegmentRows(1000))...)
		h := mustTable(t, db, "t")
		for from := 0; from < total; from += step {
			require.NoError(t, h.Append(fillEvents(sequence(from, from+step)...)))
			if query {
				mustSnapshot(t, db).Close()
			}
		}
		s := mustSnapshot(t, db)
		assert.True(t, slices.IsSortedFunc(s.segments, func(a, b ql.Segment) int {
			first, _ := a.TimeRange()
			_, last := b.TimeRange()
			return int(first - last)
		}), "in time order")
		return segmentRows(s)
	}
	assert.Equal(t, []int{1000, 1000, 500}, appendInSteps(2500, 2500, false))
	assert.Equal(t, []int{900, 900, 300}, appendInSteps(300, 2100, false))
	assert.Equal(t, []int{970, 970, 60}, appendInSteps(1, 2000, false))
	assert.Equal(t, []int{2, 2, 2}, appendInSteps(2, 6, true, table.WithoutMerging()))
	assert.LessOrEqual(t, len(appendInSteps(1, 3000, true)), 3+7)
}

func TestBatchThatWouldOverflowStartsASegment(t *testing.T) {
	db := table.New(table.WithSegmentRows(1000), table.WithoutMerging())
	h, from := mustTable(t, db, "t"), 0
	for _, rows := range []int{400, 100, 100, 500} {
		batch := h.NewBatch()
		fillEvents(sequence(from, from+rows)...)(batch)
		require.NoError(t, h.AppendBatch(batch))
		from += rows
	}
	assert.Equal(t, []int{600, 500}, segmentRows(mustSnapshot(t, db)))
}

func TestLargeSegmentKeepsItsRows(t *testing.T) {
	db, events := table.New(), sequence(0, 70_000)
	require.NoError(t, mustTable(t, db, "t").Append(fillEvents(events...)))
	got, err := mustSnapshot(t, db).events()
	require.NoError(t, err)
	assert.True(t, slices.Equal(events, got))
}

func TestSmallSegmentsBehindALargeOneMerge(t *testing.T) {
	db := table.New(table.WithSegmentRows(1000))
	h, from := mustTable(t, db, "t"), 0
	for _, rows := range []int{100, 20, 3, 1000} {
		require.NoError(t, h.Append(fillEvents(sequence(from, from+rows)...)))
		require.NoError(t, h.Flush())
		from += rows
	}
	assert.Equal(t, []int{123, 1000}, segmentRows(mustSnapshot(t, db)))
}

func TestLargeBatchIsSealedWhole(t *testing.T) {
	db := table.New()
	s := eventSchema("t")
	s.Columns = nil
	h, err := db.Table(s)
	require.NoError(t, err)
	batch := h.NewBatch()
	for i := range column.MaxRows + 1 {
		batch.Time().AppendInt(int64(i))
	}
	require.NoError(t, h.AppendBatch(batch))
	assert.Equal(t, []int{column.MaxRows, 1}, segmentRows(mustSnapshot(t, db)))
}

func TestDropBeforeAtTheEndsOfTime(t *testing.T) {
	db := table.New()
	events := []event{{Time: math.MinInt64}, {Time: 0}, {Time: math.MaxInt64}}
	h := mustTable(t, db, "t", events...)
	for _, step := range []struct {
		cutoff time.Time
		from   int
	}{{time.Time{}, 0}, {time.Unix(0, math.MinInt64), 0}, {time.Unix(0, 0), 1}, {time.Unix(0, math.MaxInt64), 2}, {time.Unix(1<<40, 0), 3}} {
		require.NoError(t, h.DropBefore(step.cutoff))
		requireEvents(t, db, "t", events[step.from:])
	}
}

func heapInUse() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the second empties the pools
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestRetentionSoakStaysFlat(t *testing.T) {
	dir, options := t.TempDir(), table.WithSegmentRows(500)
	for name, db := range map[string]*table.DB{"memory": table.New(options), "stored": mustOpen(t, dir, options)} {
		t.Run(name, func(t *testing.T) {
			const rounds, rows, window = 28, 400, 900
			h, base := mustTable(t, db, "t"), heapInUse()
			var heap, reported, disk [2]int64 // the peaks of each half
			for round := range rounds {
				events := sequence(round*rows, (round+1)*rows)
				for i := range events {
					events[i].Name = fmt.Sprintf("%0100d", events[i].Time)
				}
				require.NoError(t, h.Append(fillEvents(events...)))
				require.NoError(t, h.DropBefore(time.Unix(0, int64((round+1)*rows-window))))
				_, err := readEvents(db, "t")
				require.NoError(t, err)
				half := round * 2 / rounds
				heap[half] = max(heap[half], heapInUse()-base)
				reported[half], disk[half] = max(reported[half], h.Usage().MemoryBytes), max(disk[half], diskBytes(t, dir))
			}
			assert.Less(t, heap[1], heap[0]*5/4)
			assert.Less(t, reported[1], reported[0]*5/4)
			assert.LessOrEqual(t, disk[1], disk[0]*5/4)
			require.NoError(t, h.DropBefore(time.Now()))
			assert.Zero(t, h.Usage())
		})
	}
	assert.Empty(t, segmentFiles(t, dir))
}

func TestSegmentsShareOneSpace(t *testing.T) {
	db := table.New(table.WithSegmentRows(20))
	mustTable(t, db, "t", sequence(0, 60)...)
	spaces := map[*column.Space]bool{}
	for _, segment := range mustSnapshot(t, db).segments {
		c, err := segment.Column(&eventSchema("t").Columns[0])
		require.NoError(t, err)
		assert.Equal(t, 5, c.Identity.Space().Terms().Len(), "tags get their ids when sealed")
		assert.Nil(t, c.Identity.IDs())
		spaces[c.Identity.Space()] = true
	}
	assert.Len(t, spaces, 1)
}

func TestSeveralGroups(t *testing.T) {
	db := table.New()
	mustTable(t, db, "t", sequence(0, 5)...)
	other := eventSchema("t")
	other.Group = "a"
	h, err := db.Table(other)
	require.NoError(t, err)
	require.NoError(t, h.Append(fillEvents(sequence(5, 9)...)))

	s, err := openSnapshot(db, request("t", "g", "a"))
	require.NoError(t, err)
	defer s.Close()
	got, err := s.events()
	require.NoError(t, err)
	assert.Equal(t, sequence(0, 9), got)
	assert.Equal(t, other, s.Schemas()[1])
	assert.Equal(t, other, db.Schemas()[0])

	for _, source := range []ql.Source{db, table.Fixed[ql.Segment](eventSchema("t"))} {
		_, err = openSnapshot(source, request("t", "g", "b"))
		assert.ErrorIs(t, err, ql.NotFound)
		assert.ErrorContains(t, err, `"b"`)
	}
}

func TestClosedDatabaseRefusesEverything(t *testing.T) {
	db := mustOpen(t, t.TempDir())
	h := mustTable(t, db, "t")
	require.NoError(t, db.Close())
	require.NoError(t, db.Close())
	_, queryErr := readEvents(db, "t")
	_, tableErr := db.Table(eventSchema("t"))
	for _, err := range []error{
		queryErr, tableErr, h.Append(fillEvents()), h.AppendBatch(h.NewBatch()), h.Flush(), h.DropBefore(time.Now()),
		db.Flush(), db.Verify(), db.Refresh(), db.Load(nil),
	} {
		assert.ErrorIs(t, err, ql.FailedPrecondition)
	}
}

func TestAllocations(t *testing.T) {
	db := table.New()
	h := mustTable(t, db, "t", sequence(0, 1000)...)
	r := request("t")
	assert.EqualValues(t, 1, testing.AllocsPerRun(100, func() {
		scan, _ := db.Open(context.Background(), r)
		_, _ = scan.Next(context.Background())
		scan.Close()
	}))
	assert.Zero(t, testing.AllocsPerRun(1000, func() { _ = h.Append(fillEvents(event{Name: "ant"})) }))
}
