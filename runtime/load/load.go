// Package load reads CSV, TSV, JSON and Parquet files into tables.
package load

import (
	"context"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Files is the files of one table. One goroutine calls its methods.
type Files struct{}

// Open finds the files that paths name. A path may be a glob, or "-" for standard
// input, which like any pipe is copied to a temporary file until Close.
func Open(ctx context.Context, paths []string, options Options) (*Files, error) {
	return &Files{}, nil
}

// Infer reads every row and returns a measure that holds them all. An empty group
// means "default", and an empty name TableName of the first file.
func (f *Files) Infer(ctx context.Context, group, name string) (*schema.Table, error) {
	return nil, ql.Errorf(ql.InvalidArgument, "not implemented")
}

// Load passes the rows to deliver in file order, in batches with the table's
// columns, and returns how many there were. A batch is valid until deliver returns.
// The table may be inferred or declared: Infer need not be called first.
func (f *Files) Load(ctx context.Context, table *schema.Table, deliver func(*column.Batch) error) (rows int64, err error) {
	return 0, ql.Errorf(ql.InvalidArgument, "not implemented")
}

// Close removes the temporary files.
func (f *Files) Close() error { return nil }

// TableName returns a table name for a path: "edits" for "data/edits.jsonl.gz",
// and "stdin" for "-".
func TableName(path string) string { return path }
