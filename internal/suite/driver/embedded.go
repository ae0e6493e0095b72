package driver

import (
	"errors"
	"os"
	"time"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

// Table is one group's table. A row holds its time and then the schema's columns.
type Table struct {
	Schema   *schema.Table
	Segments [][]cell.Row
}

// Embedded is the Opener of a database in memory that keeps the segments as given.
func Embedded(tables []Table, _ []ql.Query) (ql.Source, func(), error) {
	db := table.New(table.WithoutMerging())
	return db, func() {}, Fill(db, tables)
}

// Stored is the Opener of a database that was written to disk, merged as it saw
// fit, and mapped again.
func Stored(tables []Table, _ []ql.Query) (source ql.Source, dispose func(), err error) {
	dir, err := os.MkdirTemp("", "qlc-suite")
	if err != nil {
		return nil, nil, err
	}
	db, err := table.Open(dir, table.WithoutSync())
	if err == nil {
		err = errors.Join(Fill(db, tables), db.Close())
	}
	if err == nil {
		db, err = table.Open(dir, table.WithMmap())
	}
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(dir))
	}
	return db, func() {
		db.Close()
		_ = os.RemoveAll(dir) // nothing depends on it
	}, nil
}

// Fill creates the tables in db and appends their rows, with a flush between segments.
func Fill(db *table.DB, tables []Table) error {
	for _, t := range tables {
		handle, err := db.Table(t.Schema)
		if err != nil {
			return err
		}
		for _, rows := range t.Segments {
			if err := handle.Flush(); err != nil {
				return err
			}
			if err := handle.Append(func(b *column.Batch) { appendRows(b, rows) }); err != nil {
				return err
			}
		}
	}
	return nil
}

func appendRows(batch *column.Batch, rows []cell.Row) {
	for _, row := range rows {
		appendValue(batch.Time(), row[0])
		for i, v := range row[1:] {
			appendValue(batch.Column(i), v)
		}
	}
}

func appendValue(b *column.Builder, v cell.Value) {
	switch v := v.(type) {
	case nil:
		b.AppendNull()
	case int64:
		b.AppendInt(v)
	case float64:
		b.AppendFloat(v)
	case string:
		b.AppendString(v)
	case bool:
		b.AppendBool(v)
	case time.Time:
		b.AppendTime(v)
	case cell.Binary:
		b.AppendString(string(v))
	case []int64:
		b.AppendInts(v)
	case []string:
		b.AppendStrings(v)
	}
}
