package table

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

// A segment file is a filePrefix, a columnRecord and a name for each column,
// and then the sections of each column. The header and each section are padded
// to the alignment, so that a mapped file can be scanned in place.

const (
	alignment = 8
	fileMagic = "QLCSEG\r\n"
)

type filePrefix struct {
	Magic                              [len(fileMagic)]byte
	Version, HeaderSize, Rows, Columns uint32
}

// The sections of a column, in their order.
const (
	nullsSection = iota
	valuesSection
	textSection
	offsetsSection
	sharedSection
	directorySection
	listsSection
	bitmapsSection
	sectionCount
)

type columnRecord struct {
	Role           schema.Role
	Type           schema.Type
	Width          uint16
	NameSize       uint32
	Min, Max, Base int64
	Sections       [sectionCount]struct{ Size, Checksum uint32 }
}

type number interface {
	uint8 | uint16 | uint32 | uint64 | int64 | float64
}

func bytesOf[T number](values []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(T(0))))
}

// storedForm returns the memory of a part of the header, whose fields have no padding between them.
func storedForm[T filePrefix | columnRecord](part *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(part)), unsafe.Sizeof(*part))
}

// valuesOf is the inverse of bytesOf, for aligned data. It returns nil for no values.
func valuesOf[T number](data []byte) []T {
	count := len(data) / int(unsafe.Sizeof(T(0)))
	if count == 0 {
		return nil
	}
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(data))), count)
}

func padded(size int64) int64 { return (size + alignment - 1) &^ (alignment - 1) }

func padding(data []byte) []byte { return make([]byte, -len(data)&(alignment-1)) }

// encodeSegment returns the parts of a segment's file, which share its memory.
func encodeSegment(s *column.Segment) (entry fileEntry, parts [][]byte, err error) {
	prefix := filePrefix{Magic: [len(fileMagic)]byte([]byte(fileMagic)), Version: formatVersion, Rows: uint32(s.Rows())}
	header := make([]byte, len(storedForm(&prefix)))
	for _, c := range s.Columns() {
		data, _ := s.Column(&c)
		if data == nil {
			continue
		}
		record := columnRecord{Role: c.Role, Type: c.Type, NameSize: uint32(len(c.Name))}
		sections, err := record.encode(data)
		if err != nil {
			return entry, nil, err
		}
		for i, section := range sections {
			record.Sections[i].Size, record.Sections[i].Checksum = uint32(len(section)), checksum(section, padding(section))
			parts = append(parts, section, padding(section))
			entry.Size += padded(int64(len(section)))
		}
		header = append(append(header, storedForm(&record)...), c.Name...)
		prefix.Columns++
	}
	header = append(header, padding(header)...)
	prefix.HeaderSize = uint32(len(header))
	copy(header, storedForm(&prefix))

	entry.Rows, entry.Size, entry.Checksum = int64(s.Rows()), entry.Size+int64(len(header)), uint64(checksum(header))
	entry.First, entry.Last = s.TimeRange()
	return entry, append([][]byte{header}, parts...), nil
}

func (r *columnRecord) encode(c *column.Column) (sections [sectionCount][]byte, err error) {
	r.Min, r.Max, r.Base = c.Min, c.Max, c.Ints.Base
	sections[nullsSection] = bytesOf(c.Nulls)
	switch values := &sections[valuesSection]; {
	case c.Floats != nil:
		r.Width, *values = 8, bytesOf(c.Floats)
	case c.Ints.I64 != nil:
		r.Width, *values = 8, bytesOf(c.Ints.I64)
	case c.Ints.U32 != nil:
		r.Width, *values = 4, bytesOf(c.Ints.U32)
	case c.Ints.U16 != nil:
		r.Width, *values = 2, bytesOf(c.Ints.U16)
	case c.Ints.U8 != nil:
		r.Width, *values = 1, c.Ints.U8
	}
	if d := c.Dict; d != nil {
		sections[textSection] = unsafe.Slice(unsafe.StringData(d.Text), len(d.Text))
		sections[offsetsSection], sections[sharedSection] = bytesOf(d.Offsets), d.Shared
	}
	if c.Postings != nil {
		var directory, lists []uint32
		directory, lists, sections[bitmapsSection], err = c.Postings.Encode()
		sections[directorySection], sections[listsSection] = bytesOf(directory), bytesOf(lists)
	}
	return sections, err
}

// decode is the inverse of encode, postings aside. The result needs checking.
func (r *columnRecord) decode(sections [sectionCount][]byte) *column.Column {
	c := &column.Column{Min: r.Min, Max: r.Max, Ints: column.Packed{Base: r.Base}, Nulls: valuesOf[uint64](sections[nullsSection])}
	switch values := sections[valuesSection]; {
	case r.Type == schema.Float:
		c.Floats = valuesOf[float64](values)
	case r.Width == 8:
		c.Ints.I64 = valuesOf[int64](values)
	case r.Width == 4:
		c.Ints.U32 = valuesOf[uint32](values)
	case r.Width == 2:
		c.Ints.U16 = valuesOf[uint16](values)
	case r.Width == 1:
		c.Ints.U8 = valuesOf[uint8](values)
	}
	if text := sections[textSection]; r.Type.IsTerm() {
		c.Dict = &column.Dictionary{
			Text:    unsafe.String(unsafe.SliceData(text), len(text)),
			Offsets: valuesOf[uint32](sections[offsetsSection]),
			Shared:  sections[sharedSection],
		}
	}
	return c
}

var errHeader = errors.New("its header does not describe its contents")

// parseHeader fills in the columns of f, which belongs to a table with the given schema.
func (f *file) parseHeader(prefix filePrefix, header []byte, of *schema.Table) error {
	if uint64(checksum(header)) != f.entry.Checksum {
		return errChecksum
	}
	if string(prefix.Magic[:]) != fileMagic || prefix.Version != formatVersion || int64(prefix.Rows) != f.entry.Rows ||
		prefix.Columns == 0 || int64(prefix.Columns) > int64(len(of.Columns)+1) || len(header)%alignment != 0 {
		return errHeader
	}
	f.stored = make([]storedColumn, prefix.Columns)
	rest, offset := header[len(storedForm(&prefix)):], int64(len(header))
	for i := range f.stored {
		stored := &f.stored[i]
		size := len(storedForm(&stored.record))
		if copy(storedForm(&stored.record), rest); int64(stored.record.NameSize) > int64(len(rest)-size) {
			return errHeader
		}
		name := string(rest[size:][:stored.record.NameSize])
		rest = rest[size+len(name):]

		c := schema.TimeColumn()
		if at := of.Find(name, stored.record.Role); i > 0 && at >= 0 {
			c = of.Columns[at]
		}
		if c.Name != name || c.Role != stored.record.Role || c.Type != stored.record.Type {
			return fmt.Errorf("its column %q is not in the table's schema", name)
		}
		f.columns = append(f.columns, c)
		for section, s := range stored.record.Sections {
			stored.offsets[section], offset = offset, offset+padded(int64(s.Size))
		}
	}
	if times := &f.stored[0].record; offset != f.entry.Size || times.Min != f.entry.First || times.Max != f.entry.Last {
		return errHeader
	}
	for _, c := range of.Columns {
		if c.NotNull && column.Find(f.columns, &c) < 0 {
			return fmt.Errorf("it lacks column %q, which is NOT NULL", c.Name)
		}
	}
	return nil
}
