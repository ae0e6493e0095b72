package column

import (
	"sync"
	"sync/atomic"
)

// Space gives each term of one column a single id across many segments, so that
// a query groups them without hashing strings. Ids never change. The zero Space
// is empty, and safe for concurrent use.
type Space struct {
	mu       sync.Mutex
	interner Interner
	terms    atomic.Pointer[Terms]
	bytes    atomic.Int64
}

// Terms returns the terms so far. They include those of every Identity in the
// space whose IDs method has returned.
func (s *Space) Terms() Terms {
	if terms := s.terms.Load(); terms != nil {
		return *terms
	}
	return Terms{}
}

// Bytes returns the memory that the space holds.
func (s *Space) Bytes() int64 { return s.bytes.Load() }

// Identify returns the identity of dict's terms in s. It reads none of them yet.
func (s *Space) Identify(dict *Dictionary) *Identity { return &Identity{space: s, dict: dict} }

func (s *Space) intern(dict *Dictionary) (ids []uint32) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var next uint32
	for code := range dict.Len() {
		// Segments mostly have the same terms, which then follow one another here too.
		term, id := dict.Term(code), next
		if int(id) >= s.interner.Len() || s.interner.Term(int(id)) != term {
			id = s.interner.Intern(term, Hash(term))
		}
		next = id + 1
		if ids == nil && id != uint32(code) {
			ids = ascending(dict.Len())
		}
		if ids != nil {
			ids[code] = id
		}
	}
	if s.interner.Len() != s.Terms().Len() {
		s.terms.Store(new(s.interner.terms))
		s.bytes.Store(s.interner.Bytes())
	}
	return ids
}

// Identity names a dictionary's terms as the other segments of its Space do.
// It is safe for concurrent use.
type Identity struct {
	space *Space
	dict  *Dictionary
	mu    sync.Mutex
	known atomic.Bool
	ids   []uint32
}

// Space returns the space of the ids. Ids of different spaces are unrelated.
func (id *Identity) Space() *Space { return id.space }

// Known reports whether there is an identity, and IDs has nothing left to find.
func (id *Identity) Known() bool { return id != nil && id.known.Load() }

// IDs returns the id of each code, or nil if every id equals its code. The first
// call adds the dictionary's terms to the space.
func (id *Identity) IDs() []uint32 {
	if !id.known.Load() {
		id.resolve()
	}
	return id.ids
}

// resolve is no sync.Once, which would count a fault in a mapped dictionary as success.
func (id *Identity) resolve() {
	id.mu.Lock()
	defer id.mu.Unlock()
	if !id.known.Load() {
		id.ids = id.space.intern(id.dict)
		id.known.Store(true)
	}
}

func (id *Identity) bytes() int64 {
	if !id.Known() {
		return 0
	}
	return 4 * int64(len(id.ids))
}
