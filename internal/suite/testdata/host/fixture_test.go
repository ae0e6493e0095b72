package host

import (
	"context"
	"fmt"
	"iter"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// The table is large enough for several threads.
const (
	segmentRows = 35_000
	segments    = 4
	rowCount    = segments * segmentRows
	nameCount   = 20_000
	hostCount   = 7
)

func event(i int) Events {
	return Events{
		Time:   time.Unix(int64(i), 0),
		Name:   fmt.Sprintf("name-%05d", i%nameCount),
		Host:   fmt.Sprintf("h%d", i%hostCount),
		Labels: []string{"label"},
		ID:     int64(i),
		Sparse: int64(i) * 1_000_003,
		X:      math.Sin(float64(i)) * 1e6,
		Blob:   []byte{byte(i), 1},
	}
}

func fill(db *table.DB, rows int) error {
	events, err := OpenEvents(db)
	for start := 0; start < rows && err == nil; start += segmentRows {
		var batch []Events
		for i := start; i < min(rows, start+segmentRows); i++ {
			batch = append(batch, event(i))
		}
		if err = events.Append(batch...); err == nil {
			err = db.Flush()
		}
	}
	return err
}

var shared = sync.OnceValues(func() (*table.DB, error) {
	db := table.New(table.WithoutMerging())
	return db, fill(db, rowCount)
})

func database(t *testing.T) *table.DB {
	db, err := shared()
	require.NoError(t, err)
	return db
}

var sharedDouble = sync.OnceValues(func() (*table.DB, error) {
	db := table.New(table.WithoutMerging())
	return db, fill(db, 2*rowCount)
})

// doubleDatabase has twice the rows.
func doubleDatabase(t *testing.T) *table.DB {
	db, err := sharedDouble()
	require.NoError(t, err)
	return db
}

// call runs a query and counts its rows.
type call func(context.Context, ql.Source, ...ql.Option) (int, error)

func many[R any](query func(context.Context, ql.Source, ...ql.Option) ([]R, error)) call {
	return func(ctx context.Context, src ql.Source, opts ...ql.Option) (int, error) {
		rows, err := query(ctx, src, opts...)
		return len(rows), err
	}
}

func drain[R any](rows iter.Seq2[R, error]) (n int, err error) {
	for _, err := range rows {
		if err != nil {
			return n, err
		}
		n++
	}
	return n, nil
}

// operators holds a query for each thing that takes memory in step with its input.
var operators = map[string]struct {
	call call
	rows int
}{
	"sort":         {many(Sorted), rowCount},
	"top":          {many(Top), 50_000},
	"dense groups": {many(ByName), nameCount},
	"hash groups":  {many(BySparse), rowCount},
	"new strings":  {many(ByComputed), rowCount},
	"distinct set": {many(Distinct), 1},
	"percentile":   {many(Median), hostCount},
	"rows": {func(ctx context.Context, src ql.Source, opts ...ql.Option) (int, error) {
		rows, err := Rows(ctx, src, RowsParams{Below: rowCount}, opts...)
		return len(rows), err
	}, rowCount},
	"iterated groups": {func(ctx context.Context, src ql.Source, opts ...ql.Option) (int, error) {
		return drain(StreamedGroups(ctx, src, opts...))
	}, nameCount},
}
