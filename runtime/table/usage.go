package table

// Usage is the size of a table or a database.
type Usage struct {
	Rows     int64
	Segments int
	// MemoryBytes counts columns, postings and ids on the heap, and the
	// buffers of rows not yet sealed. It leaves out mapped files.
	MemoryBytes int64
	// DiskBytes counts segment files.
	DiskBytes int64
}

// Usage returns the size of the table.
func (h *Table) Usage() (u Usage) {
	h.table.addUsage(&u)
	return u
}

// Usage returns the size of all tables together.
func (db *DB) Usage() (u Usage) {
	for _, t := range db.sortedTables() {
		t.addUsage(&u)
	}
	return u
}

func (t *table) addUsage(u *Usage) {
	t.mu.Lock()
	defer t.mu.Unlock()
	counted := map[*partition]bool{}
	for _, s := range t.segments {
		u.Rows += int64(s.rows)
		u.Segments++
		if s.file != nil {
			u.MemoryBytes += s.file.heapBytes()
			u.DiskBytes += s.bytes
		} else {
			u.MemoryBytes += s.memory.Bytes()
		}
		for _, c := range s.claims {
			if !counted[c.partition] {
				counted[c.partition] = true
				u.MemoryBytes += c.partition.space.Bytes() + c.partition.numbering.bytes()
			}
		}
	}

	t.appendMu.Lock()
	defer t.appendMu.Unlock()
	buffers := append([]filledBuffer(nil), t.filled...)
	for _, h := range t.handles {
		if h.buffer != nil {
			buffers = append(buffers, filledBuffer{h.buffer, h})
		}
	}
	for _, b := range buffers {
		u.Rows += int64(b.Rows())
		u.MemoryBytes += b.Bytes()
	}
}
