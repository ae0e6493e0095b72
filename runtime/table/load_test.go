package table_test

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

func TestLoadIsAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	db := mustOpen(t, dir, table.WithSegmentRows(10))
	require.NoError(t, mustTable(t, db, "old", sequence(0, 10)...).Flush())
	wider := eventSchema("old")
	wider.Columns = append(wider.Columns, schema.Column{Name: "more", Role: schema.Tag, Type: schema.Bool})
	unchanged := func() {
		for _, db := range []*table.DB{db, mustOpen(t, dir, table.ReadOnly())} {
			assert.Equal(t, []*schema.Table{eventSchema("old")}, db.Schemas())
			requireEvents(t, db, "old", sequence(0, 10))
		}
	}
	var kept *table.Table
	fill := func(staging *table.DB) {
		mustTable(t, staging, "old", sequence(10, 55)...)
		kept = mustTable(t, staging, "new", sequence(0, 33)...)
		_, err := staging.Table(wider)
		require.NoError(t, err)
		require.NoError(t, staging.Flush())
		_, err = readEvents(staging, "new")
		assert.ErrorIs(t, err, ql.FailedPrecondition)
		assert.ErrorIs(t, staging.Close(), ql.FailedPrecondition)
		unchanged()
	}

	failure := errors.New("bad input")
	assert.Equal(t, failure, db.Load(func(staging *table.DB) error { fill(staging); return failure }))
	assert.Panics(t, func() { _ = db.Load(func(staging *table.DB) error { fill(staging); panic(failure) }) })
	unchanged()
	assert.Len(t, segmentFiles(t, dir), 1)

	require.NoError(t, db.Load(func(staging *table.DB) error { fill(staging); return nil }))
	assert.ErrorIs(t, kept.Append(fillEvents(event{})), ql.FailedPrecondition)
	for _, db := range []*table.DB{db, mustOpen(t, dir, table.ReadOnly())} {
		assert.Equal(t, []*schema.Table{eventSchema("new"), wider}, db.Schemas())
		requireEvents(t, db, "old", sequence(0, 55))
		requireEvents(t, db, "new", sequence(0, 33))
	}
}

func TestLoadMeetsATableCreatedMeanwhile(t *testing.T) {
	db := table.New()
	err := db.Load(func(staging *table.DB) error {
		mustTable(t, staging, "a", sequence(0, 3)...)
		mustTable(t, staging, "b", sequence(0, 3)...)
		rival := eventSchema("b")
		rival.Columns[1].Type = schema.Float
		_, err := db.Table(rival)
		return err
	})
	assert.ErrorIs(t, err, ql.FailedPrecondition)
	assert.Len(t, db.Schemas(), 1)
}

func TestStoredLoadKeepsNoRowsInMemory(t *testing.T) {
	const rows, segments = 5000, 24
	db := mustOpen(t, t.TempDir(), table.WithSegmentRows(rows))
	require.NoError(t, db.Load(func(staging *table.DB) error {
		h, base := mustTable(t, staging, "t"), heapInUse()
		for i := range segments {
			require.NoError(t, h.Append(fillEvents(sequence(i*rows, (i+1)*rows)...)))
		}
		assert.Less(t, heapInUse()-base, h.Usage().DiskBytes/8)
		return nil
	}))
	assert.Equal(t, table.Usage{Rows: rows * segments, Segments: segments, DiskBytes: db.Usage().DiskBytes}, db.Usage())
}
