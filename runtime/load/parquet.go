package load

import (
	"errors"
	"fmt"
	"os"

	"github.com/parquet-go/parquet-go"

	"github.com/qlc/qlc/runtime/load/internal/pages"
	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/ql"
)

const (
	// sliceCells bounds a batch, whatever the size of a row group.
	sliceCells = 1 << 20
	// sliceBytes bounds it too, by the row group's own account of its size.
	sliceBytes = 8 << 20
)

// parquetReader cuts row groups into slices.
type parquetReader struct {
	source *os.File
	in     *file
	file   *parquet.File
	leaves []*pages.Leaf
	// group is the row group being cut, and first the number of the next row in the file.
	group       int
	first, left int64
	previous    *slice
}

// slice is some rows of a row group. A column's pages can be read only in order,
// so its cursor is handed from one slice to the next, and workers overlap by
// being at different columns.
type slice struct {
	leaves []*pages.Leaf
	group  parquet.RowGroup
	first  int64
	rows   int
	// from is nil for a row group's first slice, and to for its last.
	from, to []chan *pages.Cursor
}

func readParquet(in *file) (_ *parquetReader, err error) {
	r := &parquetReader{in: in, group: -1, first: 1}
	if r.source, err = os.Open(in.path); err != nil {
		return nil, err
	}
	if err := r.readFooter(); err != nil {
		_ = r.Close() // it was only read
		return nil, fmt.Errorf("cannot be read as Parquet: %w", err)
	}
	return r, nil
}

func (r *parquetReader) readFooter() (err error) {
	defer pages.Guard(&err)
	if r.file, err = parquet.OpenFile(r.source, r.in.size, parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true)); err != nil {
		return err
	}
	if r.leaves = pages.Leaves(r.file); len(r.leaves) > scan.MaxColumns {
		return fmt.Errorf("there are more than the limit of %d columns", scan.MaxColumns)
	}
	var rows int64
	for _, group := range r.file.RowGroups() {
		if rows += group.NumRows(); group.NumRows() < 0 || len(r.leaves) == 0 && rows > 0 {
			return errors.New("its count of rows is damaged")
		}
	}
	return nil
}

func (r *parquetReader) Close() error { return r.source.Close() }

// openParquet reads the names of the columns, and refuses those that cannot be loaded.
func (f *Files) openParquet(in *file) error {
	r, err := readParquet(in)
	if err != nil {
		return err
	}
	defer r.Close()
	var refused []string
	var reason string
	for _, leaf := range r.leaves {
		if in.names = append(in.names, leaf.Name); leaf.Refusal != "" && !f.settings.skips(leaf.Name) {
			refused, reason = append(refused, leaf.Name), leaf.Refusal
		}
	}
	if in.names = columnNames(in.names); refused != nil {
		return fmt.Errorf("no column type holds %s, which is %s; load the rest with --skip-columns", listNames(refused), reason)
	}
	return nil
}

func (r *parquetReader) next(p *piece) error {
	groups := r.file.RowGroups()
	for r.left == 0 && r.group+1 < len(groups) {
		r.group++
		r.left, r.previous = groups[r.group].NumRows(), &slice{}
	}
	s := &slice{leaves: r.leaves, first: r.first}
	if r.left > 0 {
		s.group, s.from = groups[r.group], r.previous.to
		rowBytes := max(1, r.file.Metadata().RowGroups[r.group].TotalByteSize/s.group.NumRows())
		s.rows = int(min(r.left, sliceCells/int64(len(r.leaves)+1), 1+sliceBytes/rowBytes))
	}
	if r.first, r.left, r.previous = r.first+int64(s.rows), r.left-int64(s.rows), s; r.left > 0 {
		for range r.leaves {
			s.to = append(s.to, make(chan *pages.Cursor, 1))
		}
	}
	p.slice, p.last = s, r.left == 0 && r.group+1 >= len(groups)
	p.done = int64(float64(r.in.size) * min(1, float64(r.first-1)/float64(max(1, r.file.NumRows()))))
	return nil
}

// errEarlier stands for the failure of an earlier slice, which is the one reported.
var errEarlier = errors.New("an earlier part of the file failed")

// each calls read for the columns that are wanted, which must be the same in every slice.
// After an error it still passes on each column's turn.
func (s *slice) each(err error, wanted func(at int) bool, read func(at int, c *pages.Cursor) error) error {
	for at := range s.leaves {
		var cursor *pages.Cursor
		if err == nil && s.rows > 0 && wanted(at) {
			cursor, err = s.read(at, read)
		}
		if cursor != nil && (err != nil || s.to == nil) {
			cursor.Close()
			cursor = nil
		}
		if s.to != nil {
			s.to[at] <- cursor
		}
	}
	return err
}

func (s *slice) read(at int, read func(int, *pages.Cursor) error) (cursor *pages.Cursor, err error) {
	defer func() {
		if err != nil && ql.CodeOf(err) == "" {
			err = fmt.Errorf("column %q: %w", s.leaves[at].Name, err)
		}
	}()
	defer pages.Guard(&err)
	if s.from == nil {
		cursor = pages.NewCursor(s.leaves[at], s.group)
	} else if cursor = <-s.from[at]; cursor == nil {
		return nil, errEarlier
	}
	return cursor, read(at, cursor)
}

// eachText passes the slice's rows of one column to use, as a text file would have them.
func (s *slice) eachText(c *pages.Cursor, b *scan.Block, use func([]scan.Cell) error) error {
	for done := 0; done < s.rows; {
		cells, err := c.Text(b, min(s.rows-done, scan.BlockRows))
		if err != nil {
			return err
		}
		b.FirstLine = s.first + int64(done)
		if err := use(cells); err != nil {
			return err
		}
		done += len(cells)
	}
	return nil
}
