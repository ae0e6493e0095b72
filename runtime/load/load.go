// Package load reads CSV, TSV, JSON and Parquet files into tables.
//
// Open the files of one table, Infer its schema unless you have one, and Load
// them. Both read in parallel, in memory that does not grow with the files.
// No value is dropped or changed in silence: what cannot be read one way only is
// an error that names the file, line and column, and the option that settles it.
package load

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Files is the files of one table. One goroutine calls its methods.
type Files struct {
	settings    *settings
	files       []*file
	temporaries []string
	// table is the one being loaded.
	table *schema.Table

	surveying sync.Mutex
	surveyed  bool

	reporting sync.Mutex
	noticed   map[string]bool
}

// Open finds the files that paths name. A path may be a glob, or "-" for standard
// input, which like any pipe is copied to a temporary file until Close.
func Open(ctx context.Context, paths []string, options Options) (*Files, error) {
	settings, err := options.settings()
	if err != nil {
		return nil, err
	}
	if paths, err = expand(paths); err != nil {
		return nil, err
	}
	f := &Files{settings: settings, noticed: map[string]bool{}}
	for _, path := range paths {
		file, err := f.open(ctx, path)
		if err != nil {
			_ = f.Close() // the first failure is the one to report
			return nil, file.wrap(err)
		}
		f.files = append(f.files, file)
	}
	return f, nil
}

// Load passes the rows to deliver in file order, in batches with the table's
// columns, and returns how many there were. A batch is valid until deliver returns.
// The table may be inferred or declared: Infer need not be called first.
// Batches may have been delivered before a mistake is found further on.
func (f *Files) Load(ctx context.Context, table *schema.Table, deliver func(*column.Batch) error) (rows int64, err error) {
	f.table = table
	defer func() { f.table = nil }()
	times, err := f.timesFor(ctx, table)
	if err != nil {
		return 0, err
	}
	run := &loading{Files: f, ctx: ctx, times: times, deliver: deliver}
	err = f.pass(ctx, true, func() worker { return &loader{loading: run, batch: column.NewBatch(table.Columns)} })
	return run.rows, err
}

// Close removes the temporary files.
func (f *Files) Close() (err error) {
	for _, path := range f.temporaries {
		err = errors.Join(err, os.Remove(path))
	}
	f.temporaries = nil
	if err != nil {
		return ql.Errorf(ql.Unavailable, "%w", err)
	}
	return nil
}

// TableName returns a table name for a path: "edits" for "data/edits.jsonl.gz",
// and "stdin" for "-". A glob gives its literal start, or else its folder's name.
func TableName(path string) string {
	if path == "-" {
		return stdinName
	}
	name, _ := splitExtension(filepath.Base(path))
	if at := strings.IndexAny(name, globMarks); at >= 0 && !exists(path) {
		name = strings.TrimRight(name[:at], "-_. ")
		if folder := filepath.Base(filepath.Dir(path)); name == "" && !strings.ContainsAny(folder, globMarks+`./\`) {
			name = folder
		}
	}
	if name == "" {
		return "data"
	}
	return name
}

func (f *Files) notice(format string, args ...any) {
	f.reporting.Lock()
	defer f.reporting.Unlock()
	if message := fmt.Sprintf(format, args...); f.settings.Notice != nil && !f.noticed[message] {
		f.noticed[message] = true
		f.settings.Notice(message)
	}
}

func (f *Files) report(progress Progress) {
	f.reporting.Lock()
	defer f.reporting.Unlock()
	if f.settings.Progress != nil {
		f.settings.Progress(progress)
	}
}
