package table_test

import (
	"bytes"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// storeEvents returns a closed database with a segment for each list of events.
func storeEvents(t *testing.T, segments ...[]event) (dir string) {
	t.Helper()
	dir = t.TempDir()
	db := mustOpen(t, dir, table.WithoutMerging())
	for _, events := range segments {
		require.NoError(t, mustTable(t, db, "t", events...).Flush())
	}
	require.NoError(t, db.Close())
	return dir
}

func openAndRead(dir string, options ...table.Option) ([]event, error) {
	db, err := table.Open(dir, append(options, table.ReadOnly())...)
	if err != nil {
		return nil, err
	}
	defer db.Close()
	return readEvents(db, "t")
}

func requireCorrupt(t *testing.T, err error, path string) {
	t.Helper()
	require.ErrorIs(t, err, ql.Corrupt)
	require.ErrorContains(t, err, path)
}

func TestEveryAlteredByteIsCorrupt(t *testing.T) {
	eachReadMode(t, func(t *testing.T, mode ...table.Option) {
		dir := storeEvents(t, sequence(0, 21))
		for _, path := range append(segmentFiles(t, dir), filepath.Join(dir, "manifest.qlc")) {
			good, err := os.ReadFile(path)
			require.NoError(t, err)
			f, err := os.OpenFile(path, os.O_WRONLY, 0)
			require.NoError(t, err)
			check := func(content []byte) {
				_, err := f.WriteAt(content, 0)
				require.NoError(t, err)
				require.NoError(t, f.Truncate(int64(len(content))))
				_, err = openAndRead(dir, mode...)
				if bytes.Equal(content, good) {
					require.NoError(t, err)
				} else {
					requireCorrupt(t, err, path)
				}
			}
			for at := range good {
				altered := slices.Clone(good)
				altered[at] ^= 1 << (at % 8)
				check(altered)
			}
			for _, size := range []int{0, 1, 30, len(good) / 2, len(good) - 1} {
				check(good[:size])
			}
			check(append(slices.Clone(good), 0))
			check(good)
			require.NoError(t, f.Close())
		}
	})
}

func TestFileCutShortWhileOpen(t *testing.T) {
	eachReadMode(t, func(t *testing.T, mode ...table.Option) {
		dir := storeEvents(t, sequence(0, 5000))
		db, path := mustOpen(t, dir, mode...), segmentFiles(t, dir)[0]
		if err := os.Truncate(path, 0); err != nil {
			t.Skip("this system does not let a mapped file shrink:", err)
		}
		_, err := readEvents(db, "t")
		requireCorrupt(t, err, path)
		assert.Equal(t, path, fmt.Sprint(mustSnapshot(t, db).segments[0]))
	})
}

func TestSwappedFilesAreCorrupt(t *testing.T) {
	dir, other := storeEvents(t, []event{{1, "a", 1}}), storeEvents(t, []event{{1, "b", 1}})
	require.NoError(t, os.Rename(segmentFiles(t, other)[0], segmentFiles(t, dir)[0]))
	_, err := openAndRead(dir)
	requireCorrupt(t, err, segmentFiles(t, dir)[0])
}

func TestOneLostFileLeavesTheRestUsable(t *testing.T) {
	dir := storeEvents(t, sequence(0, 10), sequence(10, 20))
	lost := segmentFiles(t, dir)[0]
	require.NoError(t, os.Remove(lost))
	db := mustOpen(t, dir)
	h := mustTable(t, db, "t", sequence(20, 30)...)
	_, err := readEvents(db, "t")
	requireCorrupt(t, err, lost)
	requireCorrupt(t, db.Verify(), lost)

	later := request("t")
	later.From = 10
	s, err := openSnapshot(db, later)
	require.NoError(t, err)
	s.Close()

	requireCorrupt(t, h.DropBefore(time.Unix(0, 5)), lost)
	require.NoError(t, h.DropBefore(time.Unix(0, 10)))
	requireEvents(t, db, "t", sequence(10, 30))
	assert.NoError(t, db.Verify())
}

func TestLostManifestDeletesNothing(t *testing.T) {
	dir := storeEvents(t, sequence(0, 10))
	manifest := filepath.Join(dir, "manifest.qlc")
	require.NoError(t, os.Remove(manifest))
	_, err := table.Open(dir)
	requireCorrupt(t, err, manifest)
	assert.Len(t, segmentFiles(t, dir), 1)
}

func TestLaterFormatIsRefused(t *testing.T) {
	dir, body := t.TempDir(), `{"format":2,"tables":"elsewhere"}`
	text := fmt.Sprintf("qlc manifest %08x\n%s", crc32.Checksum([]byte(body), crc32.MakeTable(crc32.Castagnoli)), body)
	require.NoError(t, os.WriteFile(filepath.Join(dir, "manifest.qlc"), []byte(text), 0o600))
	_, err := table.Open(dir)
	assert.ErrorIs(t, err, ql.FailedPrecondition)
	assert.ErrorContains(t, err, "upgrade qlc")
}

func TestOpenWithoutADatabase(t *testing.T) {
	dir := t.TempDir()
	for _, path := range []string{dir, filepath.Join(dir, "absent")} {
		_, err := table.Open(path, table.ReadOnly())
		assert.ErrorIs(t, err, ql.NotFound)
	}
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, entries, "a reader writes nothing")

	notes := filepath.Join(dir, "notes.seg")
	require.NoError(t, os.WriteFile(notes, nil, 0o600))
	_, err = table.Open(notes)
	assert.ErrorIs(t, err, ql.InvalidArgument)
	mustOpen(t, dir)
	assert.FileExists(t, notes)
}

func TestReaderRefreshesAndCannotWrite(t *testing.T) {
	eachReadMode(t, func(t *testing.T, mode ...table.Option) {
		dir := storeEvents(t, sequence(0, 10))
		writer, reader := mustOpen(t, dir), mustOpen(t, dir, append(mode, table.ReadOnly())...)
		h := mustTable(t, writer, "t", sequence(10, 20)...)
		require.NoError(t, h.DropBefore(time.Unix(0, 5)))
		require.NoError(t, reader.Verify())
		requireEvents(t, reader, "t", sequence(0, 10))
		for range 2 {
			require.NoError(t, reader.Refresh())
			requireEvents(t, reader, "t", sequence(5, 20))
		}
		_, err := reader.Table(eventSchema("t"))
		assert.ErrorIs(t, err, ql.FailedPrecondition)
		require.NoError(t, reader.Close())
		assert.NoError(t, writer.Verify())
	})
}

func TestOpenReadsNoRows(t *testing.T) {
	db := mustOpen(t, storeEvents(t, sequence(0, 1000)))
	assert.Zero(t, db.Usage().MemoryBytes)
	requireEvents(t, db, "t", sequence(0, 1000))
	assert.Positive(t, db.Usage().MemoryBytes)
}

func TestRowsThatQueriesSealReachTheDisk(t *testing.T) {
	db := mustOpen(t, t.TempDir(), table.WithSegmentRows(100))
	h := mustTable(t, db, "t")
	for from := 0; from < 1000; from += 10 {
		require.NoError(t, h.Append(fillEvents(sequence(from, from+10)...)))
		mustSnapshot(t, db).Close()
	}
	inFiles := 0
	for _, segment := range mustSnapshot(t, db).segments {
		if _, stored := segment.(fmt.Stringer); stored {
			inFiles += segment.Rows()
		}
	}
	assert.GreaterOrEqual(t, inFiles, 850)
}

func TestOneWriterHoweverThePathIsSpelled(t *testing.T) {
	dir, elsewhere := t.TempDir(), t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(dir, "beside"), 0o755))
	require.NoError(t, os.Mkdir(filepath.Join(elsewhere, "db"), 0o755))
	require.NoError(t, os.Symlink(filepath.Join(dir, "beside"), filepath.Join(elsewhere, "link")))
	mustOpen(t, filepath.Join(dir, "db"))
	_, err := table.Open(elsewhere + "/link/../db")
	require.ErrorContains(t, err, "already has a writer")
}
