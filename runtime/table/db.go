// Package table is the embedded database that generated queries read: tables
// of immutable columnar segments, in memory or stored in a directory.
package table

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// DB is a set of tables, and a ql.Source. It is safe for concurrent use.
type DB struct {
	settings
	// store is nil for a database in memory.
	store *store
	// staged marks the database that Load passes to its function.
	staged bool

	// Locks are taken in this order: catalogMu, table.mu, then one of
	// table.appendMu, store.mu and mu.

	// catalogMu serialises whatever adds a table, changes a schema or locks several tables.
	catalogMu sync.Mutex
	// mu guards tables and the view of each, which queries read. Changing tables
	// or closed takes catalogMu as well.
	mu     sync.RWMutex
	tables map[tableName]*table
	closed bool
}

type tableName struct{ group, name string }

func nameOf(s *schema.Table) tableName { return tableName{s.Group, s.Name} }

func compareNames(a, b tableName) int {
	return cmp.Or(cmp.Compare(a.group, b.group), cmp.Compare(a.name, b.name))
}

func errClosed() error { return ql.Errorf(ql.FailedPrecondition, "the database is closed") }

// New returns an empty database in memory. It runs nothing in the background, and need not be closed.
func New(options ...Option) *DB {
	return &DB{settings: newSettings(options), tables: map[tableName]*table{}}
}

// Table returns a handle that appends rows with the columns of s, in their order.
//
// It creates the table if need be. An existing table gains the nullable columns
// and the indexes that s adds, loses a NOT NULL that s leaves out, and keeps the
// nullable columns that s lacks. Any other difference is FailedPrecondition.
func (db *DB) Table(s *schema.Table) (*Table, error) {
	if err := checkSchema(s); err != nil {
		return nil, ql.Errorf(ql.InvalidArgument, "%w", err)
	}
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	if err := db.checkWritable(); err != nil {
		return nil, err
	}
	t := db.tableOrNew(nameOf(s))
	t.mu.Lock()
	defer t.mu.Unlock()
	evolved, err := evolve(t.schema, s)
	if err != nil {
		return nil, err
	}
	if evolved != t.schema {
		if db.durable() {
			if err := db.store.commit(state{t, evolved, db.store.listed(t.name)}); err != nil {
				return nil, err
			}
		}
		db.publish(state{t, evolved, t.segments})
	}
	return t.handle(s.Columns), nil
}

// tableOrNew needs catalogMu. A new table joins the database when it is first published.
func (db *DB) tableOrNew(name tableName) *table {
	if t := db.tables[name]; t != nil {
		return t
	}
	return &table{db: db, name: name, partitions: partitions{}}
}

// durable reports whether changes to db go into a manifest.
func (db *DB) durable() bool { return db.store != nil && !db.staged }

func (db *DB) checkWritable() error {
	switch {
	case db.closed:
		return errClosed()
	case db.readOnly:
		return ql.Errorf(ql.FailedPrecondition, "the database is open for reading only")
	}
	return nil
}

// sortedTables returns the tables by group and name. A closed database has none.
func (db *DB) sortedTables() []*table {
	db.mu.RLock()
	defer db.mu.RUnlock()
	return slices.SortedStableFunc(maps.Values(db.tables), func(a, b *table) int { return compareNames(a.name, b.name) })
}

// Schemas returns the schema of every table, by group and name. Do not change them.
func (db *DB) Schemas() []*schema.Table {
	var schemas []*schema.Table
	for _, t := range db.sortedTables() {
		if s := t.currentSchema(); s != nil {
			schemas = append(schemas, s)
		}
	}
	return schemas
}

// Flush flushes every table.
func (db *DB) Flush() error {
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	if db.closed {
		return errClosed()
	}
	return db.flush()
}

func (db *DB) flush() error {
	if db.readOnly {
		return nil
	}
	var errs []error
	for _, t := range db.sortedTables() {
		errs = append(errs, t.flush())
	}
	return errors.Join(errs...)
}

// Close flushes and closes the database. Queries that have started run to their
// end. It closes even if the flush fails, so call Flush first to be able to try again.
func (db *DB) Close() error {
	if db.staged {
		return ql.Errorf(ql.FailedPrecondition, "a load ends when its function returns; it cannot be closed")
	}
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	if db.closed {
		return nil
	}
	db.stopAppends()
	err := db.flush()
	if db.store != nil {
		db.store.keepFiles.Store(true)
	}
	db.discard()
	if db.store != nil {
		err = errors.Join(err, db.store.close())
	}
	return err
}

func (db *DB) stopAppends() {
	for _, t := range db.sortedTables() {
		t.appendMu.Lock()
		t.stopped = true
		t.appendMu.Unlock()
	}
}

// discard lets go of every table. It needs catalogMu, and appends to be stopped.
func (db *DB) discard() {
	tables := db.sortedTables()
	db.mu.Lock()
	db.closed, db.tables = true, nil
	db.mu.Unlock()
	for _, t := range tables {
		t.discard()
	}
}
