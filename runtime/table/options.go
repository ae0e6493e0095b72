package table

import "github.com/qlc/qlc/runtime/column"

type settings struct {
	segmentRows                       int
	noMerge, readOnly, mapped, noSync bool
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
func WithMmap() Option { return func(s *settings) { s.mapped = true } }

// WithoutSync does not wait for the disk. What was flushed then survives the end
// of the process, but the database may not survive a power cut. It is for scratch data.
func WithoutSync() Option { return func(s *settings) { s.noSync = true } }
