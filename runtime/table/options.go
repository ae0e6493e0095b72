package table

import (
	"os"

	"github.com/edsrzf/mmap-go"

	"github.com/qlc/qlc/runtime/column"
)

type settings struct {
	segmentRows               int
	noMerge, readOnly, noSync bool
	// mapFile is nil unless files are mapped. A host that maps none then links no code for it.
	mapFile func(f *os.File, size int) (data []byte, unmap func() error, err error)
}

// Option changes one setting of a database.
type Option func(*settings)

func newSettings(options []Option) settings {
	s := settings{segmentRows: column.MaxRows}
	for _, option := range options {
		option(&s)
	}
	return s
}

// WithSegmentRows caps the rows of a new segment. The default, and the most, is column.MaxRows.
func WithSegmentRows(n int) Option {
	return func(s *settings) { s.segmentRows = min(max(n, 1), column.MaxRows) }
}

// WithoutMerging leaves small segments as they are. It is for tests and
// benchmarks: each query that follows an append then adds a segment for good.
func WithoutMerging() Option { return func(s *settings) { s.noMerge = true } }

// ReadOnly opens a stored database beside its writer, as of the writer's last flush.
func ReadOnly() Option { return func(s *settings) { s.readOnly = true } }

// WithMmap lets the operating system page stored columns in and out. By default,
// a column is read into memory when a query first needs it, and stays there.
func WithMmap() Option { return func(s *settings) { s.mapFile = mapFile } }

func mapFile(f *os.File, size int) (data []byte, unmap func() error, err error) {
	mapping, err := mmap.MapRegion(f, size, mmap.RDONLY, 0, 0)
	return mapping, mapping.Unmap, err
}

// WithoutSync does not wait for the disk. What was flushed then survives the end
// of the process, but the database may not survive a power cut. It is for scratch data.
func WithoutSync() Option { return func(s *settings) { s.noSync = true } }
