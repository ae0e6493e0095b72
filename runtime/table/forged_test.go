package table

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// TestMendedChecksumsCannotCrashAScan alters each byte of a file, mends the
// checksums, and then uses whatever is accepted the way a query does.
func TestMendedChecksumsCannotCrashAScan(t *testing.T) {
	s := &schema.Table{Name: "t", Indexes: []schema.Index{{Tags: []string{"a"}}}, Columns: []schema.Column{
		{Name: "a", Role: schema.Tag, Type: schema.String}, {Name: "b", Role: schema.Tag, Type: schema.IntArray},
	}}
	batch := column.NewBatch(s.Columns)
	for row := range 1030 {
		batch.Time().AppendInt(0)
		batch.Column(0).AppendString(strconv.Itoa(min(row, 3)))
		batch.Column(1).AppendInts([]int64{1})
	}
	sealed, err := batch.Seal(s.Indexes)
	require.NoError(t, err)
	entry, parts, err := encodeSegment(sealed[0])
	require.NoError(t, err)
	good, dir := slices.Concat(parts...), t.TempDir()
	st, err := openStore(dir, &settings{readOnly: true})
	require.NoError(t, err)
	defer st.close()
	disk, err := os.Create(filepath.Join(dir, fileName(entry.ID)))
	require.NoError(t, err)
	defer disk.Close()

	refused := 0
	for at := range good {
		altered := slices.Clone(good)
		altered[at] ^= 1 << (at % 7) * 3
		entry.Checksum = uint64(mend(altered, sealed[0].Columns(), parts))
		_, err := disk.WriteAt(altered, 0)
		require.NoError(t, err)
		if err := scanFile(st, entry, s); err != nil {
			require.ErrorIs(t, err, ql.Corrupt)
			refused++
		}
	}
	require.Greater(t, refused, len(good)/2)
	require.Less(t, refused, len(good), "the checksums were mended")
}

// mend rewrites the checksums of content, which is laid out as parts, and returns the header's.
func mend(content []byte, columns []schema.Column, parts [][]byte) uint32 {
	header, rest := content[:len(parts[0])], content[len(parts[0]):]
	at, parts := binary.Size(filePrefix{}), parts[1:]
	for _, c := range columns {
		at += binary.Size(columnRecord{}) - 8*sectionCount
		for range sectionCount {
			size := len(parts[0]) + len(parts[1])
			binary.LittleEndian.PutUint32(header[at+4:], checksum(rest[:size]))
			at, rest, parts = at+8, rest[size:], parts[2:]
		}
		at += len(c.Name)
	}
	return checksum(header)
}

func scanFile(st *store, entry fileEntry, s *schema.Table) error {
	f, err := st.openFile(entry, s)
	if err != nil {
		return err
	}
	defer f.closeHandle()
	for _, of := range s.Columns {
		c, err := f.Column(&of)
		if err != nil {
			return err
		}
		if c == nil {
			continue
		}
		seen := make([]bool, c.Max-c.Min+1)
		for row := range f.Rows() {
			code := c.Ints.At(row)
			if !seen[code-c.Min] && of.Type == schema.IntArray {
				column.IntArray(c.Dict.Term(int(code)))
			}
			seen[code-c.Min] = true
		}
		if c.Postings != nil {
			if err := c.Postings.Mark([]uint64{1<<64 - 1}, make([]uint64, (f.Rows()+63)/64)); err != nil {
				return err
			}
		}
	}
	return nil
}
