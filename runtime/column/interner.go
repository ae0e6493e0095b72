package column

import (
	"hash/maphash"
	"unsafe"
)

// Terms is an immutable list of terms on the heap. A term's id is its position.
type Terms struct {
	text []byte
	// offsets is empty, or has one entry more than there are terms.
	offsets []int
}

// Len returns the number of terms.
func (t Terms) Len() int { return max(len(t.offsets)-1, 0) }

// Term returns the term with the given id, without copying it.
func (t Terms) Term(id int) string { return view(t.text[t.offsets[id]:t.offsets[id+1]]) }

// view returns text as a string that shares its memory.
func view(text []byte) string { return unsafe.String(unsafe.SliceData(text), len(text)) }

// Interner numbers distinct strings from 0, in the order it meets them. Its
// memory holds no pointers, so the garbage collector never scans it. The zero
// Interner is ready to use, by one goroutine at a time.
type Interner struct {
	terms Terms
	// slots is an open-addressed table, at most half full. A slot is zero, or has
	// 32 bits of a term's hash above its id plus one.
	slots []uint64
}

// seed is random, so nobody can prepare terms that collide.
var seed = maphash.MakeSeed()

const (
	wordBytes = 8
	// leastRoom is the first capacity of each of an Interner's slices.
	leastRoom = 16
)

// Len returns the number of terms.
func (in *Interner) Len() int { return in.terms.Len() }

// Term returns the term with the given id. It is valid until Reset.
func (in *Interner) Term(id int) string { return in.terms.Term(id) }

// Hash returns what an Interner needs beside a term.
func Hash(term string) uint32 { return uint32(maphash.String(seed, term)) }

// Intern returns the id of term, and copies it if it is new.
func (in *Interner) Intern(term string, hash uint32) uint32 {
	if id, found := in.Find(term, hash); found {
		return id
	}
	return in.Add(term, hash)
}

// Finding a term among many takes three cache misses, each waiting for the one before.
// Those of a few dozen terms can overlap.
const (
	// cachedTerms is how many terms stay in the processor's cache without help.
	cachedTerms = 2048
	// WarmTerms is the most that Warm takes.
	WarmTerms = 64
)

// Warm reads each term's first slot, then the offset, then the text of the term in that slot.
// Its result only makes the compiler keep those loads.
//
//go:noinline
func (in *Interner) Warm(hashes []uint32) (fetched byte) {
	if in.Len() <= cachedTerms {
		return 0
	}
	var room [WarmTerms]int
	found, mask := room[:len(hashes)], uint32(len(in.slots)-1)
	for i, hash := range hashes {
		found[i] = int(uint32(in.slots[hash&mask]))
	}
	for i, idAfter := range found {
		found[i] = in.terms.offsets[idAfter]
	}
	for _, end := range found {
		fetched ^= in.terms.text[max(end-1, 0)]
	}
	return fetched
}

// Find returns the id of term, and whether it has one.
func (in *Interner) Find(term string, hash uint32) (id uint32, found bool) {
	if len(in.slots) == 0 {
		return 0, false
	}
	text, offsets, mask := in.terms.text, in.terms.offsets, uint32(len(in.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		slot := in.slots[at]
		if slot == 0 {
			return 0, false
		}
		if id := uint32(slot) - 1; uint32(slot>>32) == hash && string(text[offsets[id]:offsets[id+1]]) == term {
			return id, true
		}
	}
}

// Add copies a term that Find has not found, and returns its id.
func (in *Interner) Add(term string, hash uint32) uint32 {
	t, id := &in.terms, uint32(in.Len())
	text, offsets, slots := in.nextRoom(len(term))
	if text > 0 {
		t.text = append(make([]byte, 0, text), t.text...)
	}
	if offsets > 0 {
		t.offsets = append(make([]int, 0, offsets), t.offsets...)
	}
	if slots > 0 {
		old := in.slots
		in.slots = make([]uint64, slots)
		for _, slot := range old {
			if slot != 0 {
				in.place(slot)
			}
		}
	}
	if id == 0 {
		t.offsets = append(t.offsets, 0)
	}
	t.text = append(t.text, term...)
	t.offsets = append(t.offsets, len(t.text))
	in.place(uint64(hash)<<32 | uint64(id+1))
	return id
}

func (in *Interner) place(slot uint64) {
	mask := uint32(len(in.slots) - 1)
	at := uint32(slot>>32) & mask
	for in.slots[at] != 0 {
		at = (at + 1) & mask
	}
	in.slots[at] = slot
}

// nextRoom returns the new capacity of each slice that a new term would outgrow,
// and zero for the others.
func (in *Interner) nextRoom(termBytes int) (text, offsets, slots int) {
	t := &in.terms
	if need := len(t.text) + termBytes; need > cap(t.text) {
		text = max(need, 2*cap(t.text), leastRoom)
	}
	if len(t.offsets) == cap(t.offsets) {
		offsets = max(2*cap(t.offsets), leastRoom)
	}
	if 2*t.Len() >= len(in.slots) {
		slots = max(2*len(in.slots), leastRoom)
	}
	return text, offsets, slots
}

// Growth returns the bytes that interning a new term of this length would
// allocate. It is nearly always zero.
func (in *Interner) Growth(termBytes int) int64 {
	text, offsets, slots := in.nextRoom(termBytes)
	return int64(text) + wordBytes*int64(offsets+slots)
}

// Bytes returns the memory that the Interner holds.
func (in *Interner) Bytes() int64 {
	return int64(cap(in.terms.text)) + wordBytes*int64(cap(in.terms.offsets)+len(in.slots))
}

// Reset forgets every term. It keeps the memory, unless the terms used little of it.
func (in *Interner) Reset() {
	if oversized(len(in.slots), 2*in.Len()) || oversized(cap(in.terms.text)/wordBytes, len(in.terms.text)/wordBytes) {
		*in = Interner{}
	}
	clear(in.slots)
	in.terms = Terms{text: in.terms.text[:0], offsets: in.terms.offsets[:0]}
}

// oversized reports whether room for so many words is too much to keep, and to
// clear, for work that used so few.
func oversized(room, used int) bool { return room > 16*used+512 }
