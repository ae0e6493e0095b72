package table

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Open opens the database stored in dir, and unless ReadOnly creates it if need
// be. A second writer is refused with FailedPrecondition, and a reader of a
// directory without a database with NotFound. Open reads no rows: a damaged
// segment file gives Corrupt when a query needs it, or from Verify.
func Open(dir string, options ...Option) (*DB, error) {
	db := New(options...)
	var err error
	if db.store, err = openStore(dir, &db.settings); err != nil {
		return nil, err
	}
	if err = db.readStore(); err == nil && !db.readOnly {
		err = db.store.startWriting()
	}
	if err != nil {
		db.discard()
		return nil, cmp.Or(err, db.store.close())
	}
	return db, nil
}

// Refresh brings a ReadOnly database up to the writer's last flush. Any other
// database is always up to date.
func (db *DB) Refresh() error {
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	switch {
	case db.closed:
		return errClosed()
	case db.store == nil || !db.readOnly:
		return nil
	}
	return db.readStore()
}

// openedFiles counts as a user of each segment in it.
type openedFiles map[fileEntry]*segment

func (o openedFiles) add(s *segment) {
	s.users.Add(1)
	o[s.file.entry] = s
}

// readStore publishes what the manifest lists. The writer may replace the
// manifest and delete a file before we open it; then we read the new manifest.
// Files stay open from one try to the next, so a busy writer cannot outrun us.
func (db *DB) readStore() error {
	opened := openedFiles{}
	defer func() { release(slices.Collect(maps.Values(opened))) }()
	for _, t := range db.tables {
		for _, s := range t.segments {
			if s.file.damage == nil {
				opened.add(s)
			}
		}
	}
	for previous := []byte(nil); ; {
		text, err := db.store.readManifest()
		if err != nil {
			return err
		}
		m, err := parseManifest(text, db.store.path(manifestName))
		if err != nil {
			return err
		}
		states, missing, err := db.openTables(m, opened)
		if err != nil {
			return err
		}
		if missing && !bytes.Equal(text, previous) {
			previous = text
			continue
		}
		for _, s := range states {
			s.table.mu.Lock()
			defer s.table.mu.Unlock()
		}
		db.store.setListed(states)
		db.store.nextFile.Store(m.NextFile)
		db.publish(states...)
		return nil
	}
}

func (db *DB) openTables(m *manifest, opened openedFiles) (states []state, missing bool, err error) {
	for _, entry := range m.Tables {
		s := state{table: db.tableOrNew(nameOf(entry.schema)), schema: entry.schema}
		for _, listed := range entry.Files {
			if opened[listed] == nil {
				segment, err := db.openSegment(listed, entry.schema)
				if err != nil {
					return nil, false, err
				}
				opened.add(segment)
			}
			missing = missing || errors.Is(opened[listed].file.damage, fs.ErrNotExist)
			s.segments = append(s.segments, opened[listed])
		}
		states = append(states, s)
	}
	return states, missing, nil
}

// openSegment keeps a damaged file in its table, so that the rest stays usable
// and retention can drop it.
func (db *DB) openSegment(entry fileEntry, of *schema.Table) (*segment, error) {
	f, err := db.store.openFile(entry, of)
	if errors.Is(err, ql.Corrupt) {
		f, err = &file{store: db.store, entry: entry, damage: err}, nil
	}
	if err != nil {
		return nil, err
	}
	return onDisk(f), nil
}

// Verify reads every segment file from disk in full, and returns Corrupt for each damaged one.
func (db *DB) Verify() error {
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	if db.closed {
		return errClosed()
	}
	var errs []error
	for _, t := range db.sortedTables() {
		db.mu.RLock()
		v := t.view
		v.users.Add(1)
		db.mu.RUnlock()
		for _, s := range v.segments {
			if s.file != nil {
				errs = append(errs, s.file.verify(v.schema))
			}
		}
		v.release()
	}
	return errors.Join(errs...)
}
