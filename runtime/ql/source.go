package ql

import (
	"context"
	"time"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

// Source is what a generated query reads: an embedded database, a BanyanDB
// cluster, remote workers, or a host's own columns.
type Source interface {
	// Open starts one execution. The request is valid until the Scan is closed.
	Open(ctx context.Context, request *Request) (Scan, error)
}

// Scan is one execution's view of a Source. One goroutine calls its methods.
type Scan interface {
	// Schemas returns the live schema of each of the request's groups, in their
	// order. The query checks them before its first call of Next. A Source whose
	// workers make that check themselves returns nil.
	Schemas() []*schema.Table
	// Next returns the next batch. It is not called after one marked Last.
	Next(ctx context.Context) (Batch, error)
	// Close releases the scan and all that it reserved.
	Close()
}

// Batch is a piece of a Scan. It is valid until the next call of Next or Close.
type Batch struct {
	// Segments holds rows. They may include rows that the request rules out: the
	// query applies its whole WHERE clause again.
	Segments []Segment
	// Partial holds work that the Source has already done, or is nil.
	Partial *Partial
	// Stats, if not nil, is added to the execution's.
	Stats *Stats
	Last  bool
}

// Segment is an immutable run of at most column.MaxRows rows in ascending time
// order. Its methods are called concurrently.
type Segment interface {
	Rows() int
	// TimeRange returns the first and the last row's time, in Unix nanoseconds.
	TimeRange() (first, last int64)
	// Column returns the data of one of the request's columns, found by name and
	// role. It returns nil for a column that is NULL in every row, or absent.
	Column(c *schema.Column) (*column.Column, error)
}

// Request tells a Source what one execution needs.
type Request struct {
	// Query is the generated function's name, and Fingerprint identifies its recipe.
	Query, Fingerprint string

	Kind           schema.Kind
	Table          string
	Groups, Stages []string
	// Columns lists what the query reads. The first is the time.
	Columns []schema.Column
	// From and To bound the times that WHERE can accept, both inclusive, in Unix
	// nanoseconds. From is above To when no row is needed.
	From, To int64
	// InTimeOrder asks that no row of a batch be earlier than a row of the batch
	// before it, and that rows of one time share a batch.
	InTimeOrder bool
	// TimeVector is, with InTimeOrder, the position of the time in a Partial of rows.
	TimeVector int
	// Pushdown describes the work that a Source may take over.
	Pushdown Pushdown

	// Bindings holds the parameters, in the order of the query's Params struct.
	Bindings []Value
	Now      time.Time
	Limits   Limits
	// Budget is where the Source reserves memory that it allocates for this execution.
	Budget *Budget
}

// Query is a generated query as a remote worker serves it. Each generated package
// lists its own in Queries.
type Query interface {
	// Identity returns what a Request calls Query and Fingerprint.
	Identity() (name, fingerprint string)
	// Serve runs the query on src with a Request's Bindings, up to the merge. It
	// yields partial states, or at most OFFSET + LIMIT rows in order; if inTimeOrder
	// is a Request's, rows are yielded as they are found. A Partial is valid until
	// yield returns. Bindings that do not fit the query are InvalidArgument.
	Serve(ctx context.Context, src Source, bindings []Value, inTimeOrder bool, yield func(*Partial) error, opts ...Option) error
}
