package keyindex

import (
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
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
	t.hash(slots, words)
	if len(t.entries.Data) > cachedEntries {
		t.preload(slots)
	}
	if t.width == 1 {
		t.probeWords(slots, words)
	} else {
		t.probeRows(slots, words)
	}
	t.words.Data = t.words.Data[:t.len*t.width]
	return nil
}

func (t *hashTable) hash(hashes, words []int64) {
	seed, width := seed, t.width
	if width == 1 {
		for i, word := range words[:len(hashes)] {
			hashes[i] = int64(mix(uint64(word) ^ seed))
		}
		return
	}
	for i := range hashes {
		hash := seed
		for _, word := range words[i*width:][:width] {
			hash = mix(bits.RotateLeft64(hash, 32) ^ uint64(word))
		}
		hashes[i] = int64(hash)
	}
}

// preload reads each row's first entry in a loop without branches, so that the
// cache misses overlap.
func (t *hashTable) preload(hashes []int64) {
	entries, shift, total := t.entries.Data, t.shift&63, int64(0)
	for _, hash := range hashes {
		total += entries[uint64(hash)>>shift].number
	}
	runtime.KeepAlive(total == 0)
}

// probeWords turns hashes of single words into slots. It is probeRows without
// the comparison, and makes no call.
func (t *hashTable) probeWords(slots, words []int64) {
	entries, shift := t.entries.Data, t.shift&63
	for i, hash := range slots {
		at := uint64(hash) >> shift
		e := entries[at]
		for e.hash != uint64(hash) || e.number == 0 {
			if e.number == 0 {
				t.words.Data[t.len] = words[i]
				t.len++
				entries[at] = entry{uint64(hash), int64(t.len)}
			} else {
				at = (at + 1) & uint64(len(entries)-1)
			}
			e = entries[at]
		}
		slots[i] = e.number - 1
	}
}

func (t *hashTable) probeRows(slots, words []int64) {
	entries, stored, width := t.entries.Data, t.words.Data, t.width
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
