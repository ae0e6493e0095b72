package table_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

// sparseEvents returns the events from..end-1, whose values lie far apart and change every so many rows.
func sparseEvents(from, end, rowsPerValue int) []event {
	events := sequence(from, end)
	for i := range events {
		events[i].Value = (7 - events[i].Time/int64(rowsPerValue)) << 30
	}
	return events
}

func valueColumns(t *testing.T, db *table.DB) (columns []*column.Column) {
	s, err := openSnapshot(db, request("t"))
	require.NoError(t, err)
	defer s.Close()
	for _, segment := range s.segments {
		c, err := segment.Column(&eventSchema("t").Columns[1])
		require.NoError(t, err)
		columns = append(columns, c)
	}
	return columns
}

func TestSparseIntegersShareTheirIDs(t *testing.T) {
	const segmentRows = 2500
	for name, db := range map[string]*table.DB{
		"memory": table.New(table.WithSegmentRows(segmentRows)), "stored": mustOpen(t, t.TempDir(), table.WithSegmentRows(segmentRows)),
	} {
		h := mustTable(t, db, "t", sparseEvents(0, 3*segmentRows, 7)...)
		require.NoError(t, h.Flush())
		columns, before := valueColumns(t, db), h.Usage().MemoryBytes
		require.Len(t, columns, 3)
		idOf := map[int64]int64{}
		for _, c := range columns {
			r := c.Renumbered()
			require.Same(t, columns[0].Renumbered().Values, r.Values, name)
			for row := range segmentRows {
				value, id := c.Ints.At(row), r.IDs.Ints.At(row)
				require.Equal(t, value, (*r.Values.Load())[id])
				if first, seen := idOf[value]; seen {
					require.Equal(t, first, id)
				}
				idOf[value] = id
			}
		}
		assert.Greater(t, h.Usage().MemoryBytes-before, int64(2*3*segmentRows+16*len(idOf)), "ids are counted")
		assert.Nil(t, new(*columns[0]).Renumbered(), "a copy may have other values")
	}
}

func TestMappedIntegersGetNoIDs(t *testing.T) {
	db := mustOpen(t, t.TempDir(), table.WithMmap())
	require.NoError(t, mustTable(t, db, "t", sparseEvents(0, 100, 7)...).Flush())
	assert.Nil(t, valueColumns(t, db)[0].Renumbered())
}

func TestIntegersThatSeldomRepeatGetNoIDs(t *testing.T) {
	const rows = 80_000
	db := table.New(table.WithoutMerging())
	h := mustTable(t, db, "t", sparseEvents(0, rows, 1)...)
	require.NoError(t, h.Flush())
	before := h.Usage().MemoryBytes
	assert.Nil(t, valueColumns(t, db)[0].Renumbered())
	assert.Equal(t, before, h.Usage().MemoryBytes)

	require.NoError(t, h.Append(fillEvents(sparseEvents(rows, rows+100, 7)...)))
	assert.NotNil(t, valueColumns(t, db)[1].Renumbered(), "later rows get a new chance")
}

func TestMergedRowsAreNoRepeats(t *testing.T) {
	const rounds, rows = 30, 5000
	db := table.New()
	h := mustTable(t, db, "t")
	var columns []*column.Column
	for round := range rounds {
		require.NoError(t, h.Append(fillEvents(sparseEvents(round*rows, (round+1)*rows, 1)...)))
		columns = valueColumns(t, db)
		for _, c := range columns {
			c.Renumbered()
		}
	}
	assert.Nil(t, columns[0].Renumbered())
}

func TestReaderSurvivesAColumnThatBecomesINT(t *testing.T) {
	dir, ofStrings := t.TempDir(), eventSchema("t")
	ofStrings.Columns[1].Type = schema.String
	writer := mustOpen(t, dir)
	h, err := writer.Table(ofStrings)
	require.NoError(t, err)
	require.NoError(t, h.Append(func(b *column.Batch) {
		b.Time().AppendInt(1)
		b.Column(0).AppendNull()
		b.Column(1).AppendString("x")
	}))
	require.NoError(t, writer.Close())
	reader := mustOpen(t, dir, table.ReadOnly())

	require.NoError(t, os.Remove(filepath.Join(dir, "manifest.qlc")))
	require.NoError(t, os.Remove(segmentFiles(t, dir)[0]))
	require.NoError(t, mustTable(t, mustOpen(t, dir), "t", sparseEvents(0, 100, 7)...).Flush())
	require.NoError(t, reader.Refresh())
	assert.NotNil(t, valueColumns(t, reader)[0].Renumbered())
}

func TestManyIntegersGetIDsIfSomeRepeat(t *testing.T) {
	db := table.New()
	mustTable(t, db, "t", sparseEvents(0, 200_000, 2)...)
	assert.Len(t, *valueColumns(t, db)[0].Renumbered().Values.Load(), 100_000)
}

func TestIDsOfDroppedRowsAreForgotten(t *testing.T) {
	const rounds, rows, rowsPerValue = 40, 1000, 2
	db := table.New(table.WithoutMerging())
	h, most := mustTable(t, db, "t"), 0
	for round := range rounds {
		require.NoError(t, h.Append(fillEvents(sparseEvents(round*rows, (round+1)*rows, rowsPerValue)...)))
		require.NoError(t, h.DropBefore(time.Unix(0, int64(round*rows))))
		most = max(most, len(*valueColumns(t, db)[0].Renumbered().Values.Load()))
	}
	assert.Less(t, most, 4*rows)
}
