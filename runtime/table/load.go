package table

import "slices"

// Load runs one all-or-nothing load. fill gets a staging database with db's
// schemas and none of its rows, in which it creates, evolves and appends to
// tables as usual, from any number of goroutines; it cannot query them.
//
// If fill returns nil, all of that joins db at one instant, and is on disk when
// Load returns. If it fails or panics, or the process dies, db stays as it was.
// A stored load writes segments as they fill, so its memory does not grow with its size.
func (db *DB) Load(fill func(staging *DB) error) error {
	staging, err := db.stage()
	if err != nil {
		return err
	}
	defer func() {
		staging.catalogMu.Lock()
		defer staging.catalogMu.Unlock()
		staging.stopAppends()
		staging.discard()
	}()
	if err := fill(staging); err != nil {
		return err
	}
	staging.stopAppends()
	var loaded []state
	for _, t := range staging.sortedTables() {
		// A table without a handle is only the copy of a schema.
		if s, used := t.staged(); used {
			loaded = append(loaded, s)
		}
	}
	return db.adopt(loaded)
}

func (db *DB) stage() (*DB, error) {
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	if err := db.checkWritable(); err != nil {
		return nil, err
	}
	staging := &DB{settings: db.settings, store: db.store, staged: true, tables: map[tableName]*table{}}
	for _, s := range db.Schemas() {
		staging.publish(state{table: staging.tableOrNew(nameOf(s)), schema: s})
	}
	return staging, nil
}

func (t *table) staged() (s state, used bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sealAll()
	return state{t, t.schema, t.segments}, len(t.handles) > 0
}

// adopt adds staged schemas and segments to db, all or none.
func (db *DB) adopt(loaded []state) error {
	db.catalogMu.Lock()
	defer db.catalogMu.Unlock()
	if err := db.checkWritable(); err != nil {
		return err
	}
	states := make([]state, len(loaded))
	for i, staged := range loaded {
		t := db.tableOrNew(staged.table.name)
		t.mu.Lock()
		defer t.mu.Unlock()
		evolved, err := evolve(t.schema, staged.schema)
		if err != nil {
			return err
		}
		states[i] = db.merged(state{t, evolved, slices.Concat(t.segments, staged.segments)})
	}
	if db.durable() {
		if err := db.store.writeAndCommit(states); err != nil {
			return err
		}
	}
	db.publish(states...)
	return nil
}
