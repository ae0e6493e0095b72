package column

import (
	"hash/maphash"
	"slices"
	"unsafe"

	"github.com/qlc/qlc/runtime/simd"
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

// Intern returns the id of term, and copies it if it is new.
func (in *Interner) Intern(term string) uint32 { return in.intern(term, hashOf(term)) }

func hashOf(term string) uint32 { return uint32(maphash.String(seed, term)) }

func (in *Interner) intern(term string, hash uint32) uint32 {
	if id, found := in.probe(term, hash); found {
		return id
	}
	return in.add(term, hash)
}

// Find returns the id of term, and whether it has one.
func (in *Interner) Find(term string) (id uint32, found bool) {
	return in.probe(term, hashOf(term))
}

// Warm asks for the memory that looking terms up will read, so that the waits for it overlap.
func (in *Interner) Warm(terms []string) {
	const cachedSlots, batch = 1 << 16, 256
	if len(in.slots) <= cachedSlots {
		return
	}
	var memory [batch]int64
	for some := range slices.Chunk(terms, batch) {
		at := memory[:len(some)]
		for i, term := range some {
			at[i] = int64(hashOf(term)) & int64(len(in.slots)-1)
		}
		simd.PrefetchRows(bytesOf(in.slots), at, wordBytes)
		for i, place := range at {
			at[i] = max(int64(uint32(in.slots[place]))-1, 0)
		}
		simd.PrefetchRows(bytesOf(in.terms.offsets), at, int(unsafe.Sizeof(0)))
		for i, id := range at {
			at[i] = int64(in.terms.offsets[id])
		}
		simd.PrefetchRows(in.terms.text, at, 1)
	}
}

func bytesOf[T int | uint64](s []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(s))), len(s)*int(unsafe.Sizeof(s[0])))
}

func (in *Interner) probe(term string, hash uint32) (id uint32, found bool) {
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

func (in *Interner) add(term string, hash uint32) uint32 {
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
