package table

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// file is a stored ql.Segment. It stays open or mapped, so it outlives its name
// in the directory, and reads and checks each column when that is first needed.
type file struct {
	store *store
	entry fileEntry
	// damage, if not nil, is why the file could not be opened. The rest is then unset.
	damage error

	handle  *os.File
	mapping []byte
	unmap   func() error
	// columns and stored begin with the time, and leave out columns of only NULLs.
	columns []schema.Column
	stored  []storedColumn
}

type storedColumn struct {
	data    atomic.Pointer[column.Column]
	loading sync.Mutex
	record  columnRecord
	offsets [sectionCount]int64
	// partition is nil if the column gets no ids.
	partition *partition
}

func (c *storedColumn) terms() int { return int(c.record.Sections[sharedSection].Size) }

func (s *store) openFile(entry fileEntry, of *schema.Table) (*file, error) {
	f := &file{store: s, entry: entry}
	var err error
	if f.handle, err = s.root.Open(fileName(entry.ID)); errors.Is(err, fs.ErrNotExist) {
		return nil, ql.Errorf(ql.Corrupt, "%s is missing: %w", f, fs.ErrNotExist)
	} else if err != nil {
		return nil, s.unavailable("read", err)
	}
	if err = f.readHeader(of); err == nil && s.mapFile != nil {
		if f.mapping, f.unmap, err = s.mapFile(f.handle, int(entry.Size)); err != nil {
			err = s.unavailable("map", err)
		}
	}
	if err != nil || s.mapFile != nil {
		f.handle.Close()
		f.handle = nil
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

func (f *file) readHeader(of *schema.Table) error {
	info, err := f.handle.Stat()
	if err != nil {
		return f.store.unavailable("read", err)
	}
	if info.Size() != f.entry.Size {
		return f.corrupt(fmt.Errorf("it has %d bytes, and was written with %d", info.Size(), f.entry.Size))
	}
	var prefix filePrefix
	header, err := f.read(0, int64(len(storedForm(&prefix))))
	if err != nil {
		return err
	}
	size := copy(storedForm(&prefix), header)
	if headerSize := int64(prefix.HeaderSize); headerSize < int64(size) || headerSize > f.entry.Size {
		return f.corrupt(errHeader)
	}
	if header, err = f.read(0, int64(prefix.HeaderSize)); err != nil {
		return err
	}
	return f.corrupt(f.parseHeader(prefix, header, of))
}

var errTruncated = errors.New("it is shorter than it was written")

// read returns aligned bytes of the file.
func (f *file) read(offset, size int64) ([]byte, error) {
	if f.mapping != nil {
		return f.mapping[offset : offset+size], nil
	}
	data := bytesOf(make([]uint64, padded(size)/alignment))[:size]
	if _, err := f.handle.ReadAt(data, offset); errors.Is(err, io.EOF) {
		return nil, f.corrupt(errTruncated)
	} else if err != nil {
		return nil, f.store.unavailable("read", err)
	}
	return data, nil
}

// readSections returns the sections first to last of a column, once their checksums match.
func (f *file) readSections(i, first, last int) (sections [sectionCount][]byte, err error) {
	stored := &f.stored[i]
	for at := first; at <= last; at++ {
		section := stored.record.Sections[at]
		data, err := f.read(stored.offsets[at], padded(int64(section.Size)))
		if err != nil {
			return sections, err
		}
		if checksum(data) != section.Checksum {
			return sections, f.corruptColumn(i, errChecksum)
		}
		sections[at] = data[:section.Size:section.Size]
	}
	return sections, nil
}

// String returns the file's path.
func (f *file) String() string { return f.store.path(fileName(f.entry.ID)) }

func (f *file) Rows() int { return int(f.entry.Rows) }

func (f *file) TimeRange() (first, last int64) { return f.entry.First, f.entry.Last }

func (f *file) Column(c *schema.Column) (*column.Column, error) {
	i := column.Find(f.columns, c)
	if i < 0 || f.damage != nil {
		return nil, f.damage
	}
	if data := f.stored[i].data.Load(); data != nil {
		return data, nil
	}
	return f.loadOnce(i)
}

func (f *file) loadOnce(i int) (*column.Column, error) {
	stored := &f.stored[i]
	stored.loading.Lock()
	defer stored.loading.Unlock()
	var err error
	if stored.data.Load() == nil {
		err = f.guard(func() error { return f.load(i) })
	}
	return stored.data.Load(), err
}

func (f *file) load(i int) error {
	sections, err := f.readSections(i, nullsSection, directorySection)
	if err != nil {
		return err
	}
	stored := &f.stored[i]
	c, err := stored.record.decode(sections).Checked(f.columns[i], f.Rows())
	if err != nil {
		return f.corrupt(err)
	}
	if directory := valuesOf[uint32](sections[directorySection]); directory != nil && c.Dict != nil {
		c.Postings, err = column.DecodePostings(f.Rows(), c.Dict.Len(), directory, func(decode func([]uint32, []byte) error) error {
			return f.guard(func() error {
				sections, err := f.readSections(i, listsSection, bitmapsSection)
				if err != nil {
					return err
				}
				return f.corruptColumn(i, decode(valuesOf[uint32](sections[listsSection]), sections[bitmapsSection]))
			})
		})
		if err != nil {
			return f.corruptColumn(i, err)
		}
	}
	if p := stored.partition; p != nil && c.Dict != nil {
		c.Identity = p.space.Identify(c.Dict)
	} else if p != nil {
		p.numbering.offerIDs(c, f.Rows())
	}
	stored.data.Store(c)
	return nil
}

// guard runs code that reads the file's bytes. If the file shrinks or changes
// under its mapping, that code faults or indexes out of range.
func (f *file) guard(read func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case runtime.Error:
			err = f.corrupt(fmt.Errorf("reading it failed: %w", cause))
		default:
			panic(cause)
		}
	}()
	return read()
}

func (f *file) corrupt(cause error) error {
	if cause == nil {
		return nil
	}
	return corrupt(f.String(), cause)
}

func (f *file) corruptColumn(i int, cause error) error {
	if cause == nil {
		return nil
	}
	return f.corrupt(fmt.Errorf("column %q: %w", f.columns[i].Name, cause))
}

// verify checks a second copy of the file, so that it reads the disk and keeps nothing.
func (f *file) verify(of *schema.Table) error {
	fresh, err := f.store.openFile(f.entry, of)
	if f.store.readOnly && f.damage == nil && errors.Is(err, fs.ErrNotExist) {
		fresh, err = f, nil // the writer has since deleted it
	} else if err == nil {
		defer fresh.closeHandle()
	}
	for i := 0; err == nil && i < len(fresh.columns); i++ {
		var c *column.Column
		if c, err = fresh.loadOnce(i); err == nil && c.Postings != nil {
			err = c.Postings.Load()
		}
	}
	return err
}

func (f *file) heapBytes() (n int64) {
	for i := 0; f.mapping == nil && i < len(f.stored); i++ {
		n += f.stored[i].data.Load().Bytes()
	}
	return n
}

// close is called when neither a view nor the manifest lists the file.
func (f *file) close() {
	f.closeHandle()
	f.store.remove(f.entry.ID)
}

// closeHandle has no error to report, since the file was only read.
func (f *file) closeHandle() {
	if f.mapping != nil {
		_, f.mapping = f.unmap(), nil
	}
	if f.handle != nil {
		f.handle.Close()
	}
}
