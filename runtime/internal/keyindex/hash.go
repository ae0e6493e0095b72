package keyindex

import (
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// seed keeps stored data from choosing its collisions. Slots follow the order of
// arrival, so results do not depend on it.
var seed = rand.Uint64()

// cachedEntries is the size up to which a table is taken to be in the processor's
// cache. Such a table is kept sparse, since a collision costs more than a line.
const cachedEntries = 1 << 16

type entry struct {
	hash uint64
	// number is the slot plus one, and zero in an empty entry.
	number int64
}

// hashTable numbers rows of width words, by linear probing.
type hashTable struct {
	width, len int
	shift      uint
	entries    scratch.Buffer[entry]
	// words holds the row of each slot.
	words scratch.Buffer[int64]
}

// mix is a bijection, so single words with equal hashes are equal.
func mix(word uint64) uint64 {
	word *= 0x9E3779B97F4A7C15
	return (word ^ word>>32) * 0xD6E8FEB86659FD93
}

func (t *hashTable) free(budget *ql.Budget) {
	t.entries.Free(budget)
	t.words.Free(budget)
}

func fitsEntries(keys, entries int) bool {
	if entries <= cachedEntries {
		return keys <= entries/4
	}
	return keys <= entries/8*5
}

func (t *hashTable) mustGrow(rows int) bool {
	// The rows to come may all be new, so they must at least leave an entry empty.
	return !fitsEntries(t.len, len(t.entries.Data)) || t.len+rows >= len(t.entries.Data)/8*7
}

func (t *hashTable) grow(budget *ql.Budget, rows int) error {
	old := t.entries
	t.entries.Data = nil
	size := max(2*len(old.Data), 2<<bits.Len(uint(t.len+rows-1)), 16)
	if err := t.entries.Zero(budget, size); err != nil {
		t.entries = old
		return err
	}
	t.shift = uint(64 - bits.TrailingZeros(uint(size)))
	entries := t.entries.Data
	for _, e := range old.Data {
		if e.number != 0 {
			at := int(e.hash >> t.shift)
			for entries[at].number != 0 {
				at = (at + 1) & (size - 1)
			}
			entries[at] = e
		}
	}
	old.Free(budget)
	return nil
}

// assign sets slots[i] to the slot of row i of words, adding the rows that are new.
func (t *hashTable) assign(budget *ql.Budget, slots, words []int64) error {
	if t.mustGrow(len(slots)) {
		if err := t.grow(budget, len(slots)); err != nil {
			return err
		}
	}
	if _, err := t.words.Extend(budget, len(words)); err != nil {
		return err
	}
	if t.width == 1 {
		t.probeWords(slots, words)
	} else {
		t.probeRows(slots, words)
	}
	t.words.Data = t.words.Data[:t.len*t.width]
	return nil
}

// probeWords is probeRows for single words, which need no comparison. Its first
// pass has no branch, so cache misses overlap and collisions mispredict nothing.
func (t *hashTable) probeWords(slots, words []int64) {
	entries, shift, seed := t.entries.Data, t.shift&63, seed
	hashWords(slots, words)
	lookUpFirst(slots, entries, shift)
	var mask [MaxRows / 64]uint64
	var missed [MaxRows + 64]uint16
	simd.RangeI64(mask[:], slots, -1, 0)
	for _, i := range missed[:simd.Indexes(missed[:], mask[:], 0)] {
		hash := mix(uint64(words[i]) ^ seed)
		at := hash >> shift
		for entries[at].hash != hash && entries[at].number != 0 {
			at = (at + 1) & uint64(len(entries)-1)
		}
		if entries[at].number == 0 {
			t.words.Data[t.len] = words[i]
			t.len++
			entries[at] = entry{hash, int64(t.len)}
		}
		slots[i] = entries[at].number - 1
	}
}

// Inlined, these two loops would share too few registers with their caller.

//go:noinline
func hashWords(hashes, words []int64) {
	seed := seed
	for i, word := range words[:len(hashes)] {
		hashes[i] = int64(mix(uint64(word) ^ seed))
	}
}

// lookUpFirst turns each hash into its slot if that is in its first entry, and else into -1.
//
//go:noinline
func lookUpFirst(hashes []int64, entries []entry, shift uint) {
	for i, hash := range hashes {
		e := entries[uint64(hash)>>(shift&63)]
		hashes[i] = scalar.Pick(e.hash == uint64(hash), e.number, 0) - 1
	}
}

func (t *hashTable) probeRows(slots, words []int64) {
	entries, stored, width := t.entries.Data, t.words.Data, t.width
	occupied := int64(0)
	for i := range slots {
		hash := seed
		for _, word := range words[i*width:][:width] {
			hash = mix(bits.RotateLeft64(hash, 32) ^ uint64(word))
		}
		// Reading each first entry here lets the cache misses overlap.
		slots[i], occupied = int64(hash), occupied|entries[hash>>t.shift].number
	}
	runtime.KeepAlive(occupied != 0)
	for i, hash := range slots {
		row := words[i*width:][:width]
		for at := uint64(hash) >> t.shift; ; at = (at + 1) & uint64(len(entries)-1) {
			e := &entries[at]
			if e.number == 0 {
				copy(stored[t.len*width:], row)
				t.len++
				*e = entry{uint64(hash), int64(t.len)}
			} else if e.hash != uint64(hash) || !slices.Equal(row, stored[int(e.number-1)*width:][:width]) {
				continue
			}
			slots[i] = e.number - 1
			break
		}
	}
}
