package table

import (
	"maps"
	"slices"
)

// write returns st with its segments in files, as far as it got.
func (s *store) write(st state) (state, error) {
	st.segments = slices.Clone(st.segments)
	for i, segment := range st.segments {
		if segment.file != nil {
			continue
		}
		entry, parts, err := encodeSegment(segment.memory)
		if err != nil {
			return st, s.unavailable("write", err)
		}
		entry.ID = s.nextFile.Add(1) - 1
		if err := s.writeFile(fileName(entry.ID), parts...); err != nil {
			return st, err
		}
		f, err := s.openFile(entry, st.schema)
		if err != nil {
			s.remove(entry.ID)
			return st, err
		}
		st.segments[i] = onDisk(f)
	}
	return st, nil
}

// remove deletes a file that no manifest lists. If it cannot, the next writer does.
func (s *store) remove(id uint64) {
	if !s.keepFiles.Load() {
		_ = s.root.Remove(fileName(id))
	}
}

// writeAndCommit stores all the states, which it updates, or leaves no new file.
func (s *store) writeAndCommit(states []state) (err error) {
	for i := 0; i < len(states) && err == nil; i++ {
		states[i], err = s.write(states[i])
	}
	if err == nil {
		err = s.commit(states...)
	}
	if err != nil {
		for _, st := range states {
			// This frees the segments that have no other user.
			retain(st.segments)
			release(st.segments)
		}
	}
	return err
}

// listed returns the segments of a table that the manifest lists.
func (s *store) listed(name tableName) []*segment {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.tables[name].segments
}

// commit replaces these tables in the manifest. All their segments are in files.
func (s *store) commit(states ...state) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.replaceTables(states)
}

// shrink is a commit that only takes files away, and so may use the reserve.
func (s *store) shrink(st state) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err := s.replaceTables([]state{st})
	if err != nil && s.root.Remove(reserveName) == nil {
		s.reserved = 0
		err = s.replaceTables([]state{st})
	}
	return err
}

func (s *store) replaceTables(states []state) error {
	if !slices.ContainsFunc(states, func(st state) bool {
		old := s.tables[st.table.name]
		return old.schema != st.schema || !slices.Equal(old.segments, st.segments)
	}) {
		return nil
	}
	if s.tables == nil {
		return errClosed()
	}
	// maps.Clone would add 2 KB to a host.
	tables := map[tableName]state{}
	maps.Copy(tables, s.tables)
	for _, st := range states {
		tables[st.table.name] = st
	}
	if err := s.replaceManifest(tables); err != nil {
		return err
	}
	s.setListed(states)
	return nil
}

func (s *store) setListed(states []state) {
	for _, st := range states {
		retain(st.segments)
		release(s.tables[st.table.name].segments)
		s.tables[st.table.name] = st
	}
}

// replaceManifest is the one step that changes what is stored.
func (s *store) replaceManifest(tables map[tableName]state) error {
	m := manifest{Format: formatVersion, NextFile: s.nextFile.Load()}
	// All sorts of pointers share one piece of code, where a sort of names would add its own to each host.
	names := make([]*tableName, 0, len(tables))
	for name := range tables {
		names = append(names, &name)
	}
	slices.SortStableFunc(names, func(a, b *tableName) int { return compareNames(*a, *b) })
	for _, name := range names {
		m.Tables = append(m.Tables, newTableEntry(tables[*name]))
	}
	text := m.encode()
	if err := s.writeFile(draftName, text); err != nil {
		return err
	}
	// The names of new segments must reach the disk before the manifest that lists them.
	if err := s.syncDirectory(s.root.Open(".")); err != nil {
		return s.unavailable("write", err)
	}
	if err := s.root.Rename(draftName, manifestName); err != nil {
		return s.unavailable("write", err)
	}
	if err := s.syncDirectory(s.root.Open(".")); err != nil {
		// Either manifest may be the one that lasts.
		s.keepFiles.Store(true)
		return s.unavailable("write", err)
	}
	s.reserve(len(text))
	return nil
}

// reserve sets room for one more manifest aside, so that DropBefore can free a full disk.
func (s *store) reserve(size int) {
	const blockBytes = 4096
	if blocks := (size + blockBytes - 1) / blockBytes; blocks > s.reserved && s.root.WriteFile(reserveName, make([]byte, size), 0o644) == nil {
		s.reserved = blocks
	}
}
