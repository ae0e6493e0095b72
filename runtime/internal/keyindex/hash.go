package keyindex

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// seed keeps stored data from choosing its collisions. Slots follow the order of
// arrival, so results do not depend on it.
var seed = rand.Uint64()

// cachedEntries is the size up to which a table is taken to be in the processor's cache.
const cachedEntries = 1 << 17

// roomyEntries is the size up to which fewer collisions are worth twice the memory. A table
// that mostly finds its rows goes one size further.
const roomyEntries = 1 << 20

// HashTable numbers rows of width words, by linear probing.
type HashTable struct {
	width, len int
	// A row's place is the upper bits of its product with multiplier, which is odd. That is quick, and most
	// multipliers spread evenly spaced keys better than chance. A few crowd them, and are replaced.
	multiplier uint64
	shift      uint
	// detours totals how far the rows lie from their places, and misfits counts the multipliers replaced at this size.
	detours, misfits int
	// mostlyNew says that in the last call, most rows that missed their first entry were likely new.
	mostlyNew bool
	// entries holds one more than a slot, or zero.
	entries scratch.Buffer[uint32]
	// words holds a row of no meaning, for empty entries, and then that of each slot.
	words scratch.Buffer[int64]
}

// NewHashTable returns an empty table for rows of one word.
func NewHashTable() HashTable { return HashTable{width: 1} }

// Rows returns the row of each slot.
func (t *HashTable) Rows() []int64 { return t.words.Data[min(t.width, len(t.words.Data)):] }

// Free releases the table's memory.
func (t *HashTable) Free(budget *ql.Budget) {
	t.entries.Free(budget)
	t.words.Free(budget)
}

// mustGrow reports whether the table is too full for rows more, which may all be new.
func (t *HashTable) mustGrow(rows int) bool {
	size := len(t.entries.Data)
	roomy := size <= roomyEntries || size == 2*roomyEntries && !t.mostlyNew
	return t.len+rows > size/2 || roomy && t.len > size/4
}

// crowded reports whether the rows lie much further from their places than chance would put them.
func (t *HashTable) crowded() bool {
	const leeway = 32
	byChance := int64(t.len) * int64(t.len) / int64(2*max(1, len(t.entries.Data)-t.len))
	return int64(t.detours>>t.misfits) > 2*byChance+leeway
}

// makeRoom readies the table for rows more.
func (t *HashTable) makeRoom(budget *ql.Budget, rows int) error {
	if t.mustGrow(rows) {
		size := max(2*len(t.entries.Data), 4<<bits.Len(uint(t.len+rows-1)))
		if err := t.entries.Zero(budget, size); err != nil {
			return err
		}
		t.shift, t.misfits = uint(64-bits.TrailingZeros(uint(size))), 0
		t.fill()
	}
	for t.crowded() {
		t.misfits++
		clear(t.entries.Data)
		t.fill()
	}
	return nil
}

// fill enters the rows in empty entries under a new multiplier. It gives up once they are crowded.
func (t *HashTable) fill() {
	var places [MaxRows]int64
	t.multiplier, t.detours = rand.Uint64()|1, 0
	entries, slot := t.entries.Data, uint32(0)
	for words := range slices.Chunk(t.Rows()[:t.len*t.width], MaxRows*t.width) {
		for _, at := range t.approach(places[:len(words)/t.width], words) {
			for ; entries[at] != 0; t.detours++ {
				at = (at + 1) & int64(len(entries)-1)
			}
			slot++
			entries[at] = slot
		}
		if t.crowded() {
			return
		}
	}
}

// approach sets and returns the place of each row of words, and asks for those entries to be cached.
// It takes a column at a time, since short loops keep the most work in flight.
func (t *HashTable) approach(places, words []int64) []int64 {
	clear(places)
	width, multiplier, shift := t.width, t.multiplier, t.shift&63
	for k := range width - 1 {
		for i, hash := range places {
			places[i] = int64(mixIn(uint64(hash), words[i*width+k]))
		}
	}
	for i, hash := range places {
		places[i] = int64(uint64(hash^words[i*width+width-1]) * multiplier >> shift)
	}
	if len(t.entries.Data) > cachedEntries {
		simd.PrefetchRows(scratch.View[byte](t.entries.Data), places, 4)
	}
	return places
}

func mixIn(hash uint64, word int64) uint64 {
	return simd.Mix(bits.RotateLeft64(hash, 32) ^ uint64(word) ^ seed)
}

// warm sets found to the first entry of each row of words, and asks for the rows that those name.
func (t *HashTable) warm(found, words []int64) {
	entries := t.entries.Data
	for i, at := range t.approach(found, words) {
		found[i] = int64(entries[at])
	}
	if len(entries) > cachedEntries {
		simd.PrefetchRows(scratch.View[byte](t.words.Data), found, 8*t.width)
	}
}

// place returns the first entry at which row may be.
func (t *HashTable) place(row []int64) uint64 {
	last := len(row) - 1
	return (hashOf(row[:last]) ^ uint64(row[last])) * t.multiplier >> (t.shift & 63)
}

func hashOf(row []int64) (hash uint64) {
	for _, word := range row {
		hash = mixIn(hash, word)
	}
	return hash
}

// Assign sets slots[i] to the slot of row i of words, of up to MaxRows, adding the rows that are new.
// Its first pass has no branch, so cache misses overlap and collisions mispredict nothing.
func (t *HashTable) Assign(budget *ql.Budget, slots, words []int64) error {
	if err := t.makeRoom(budget, len(slots)); err != nil {
		return err
	}
	if _, err := t.words.Extend(budget, (t.len+1)*t.width-len(t.words.Data)+len(words)); err != nil {
		return err
	}
	if len(t.entries.Data) > roomyEntries || t.width > 1 {
		t.warm(slots, words)
	}
	if t.width == 1 {
		simd.FindWords(slots, words, t.entries.Data, t.words.Data, t.multiplier)
	} else {
		t.confirm(slots, words)
	}
	var mask [MaxRows / 64]uint64
	var missed [MaxRows + 64]uint16
	simd.RangeI64(mask[:], slots, -1, 0)
	left := missed[:simd.Indexes(missed[:], mask[:], 0)]
	if t.width == 1 && !t.mostlyNew {
		left = t.lookFurther(left, slots, words)
	}
	before := t.len
	for _, i := range left {
		slots[i] = t.probe(words[int(i)*t.width:][:t.width])
	}
	t.words.Data, t.mostlyNew = t.words.Data[:(t.len+1)*t.width], t.len-before > len(slots)/8
	return nil
}

// lookFurther tries the next few entries for the given rows of one word, again without
// a branch, and returns those that it did not find.
func (t *HashTable) lookFurther(rows []uint16, slots, words []int64) []uint16 {
	const tries = 2
	entries, stored, multiplier, shift := t.entries.Data, t.words.Data, t.multiplier, t.shift&63
	for step := uint64(1); step <= tries; step++ {
		left := 0
		for _, i := range rows {
			entry := int64(entries[(uint64(words[i])*multiplier>>shift+step)&uint64(len(entries)-1)])
			slots[i] = scalar.Pick(stored[entry] == words[i], entry, 0) - 1
		}
		for _, i := range rows {
			rows[left] = i
			left += int(uint64(slots[i]) >> 63)
		}
		rows = rows[:left]
	}
	return rows
}

// confirm turns each entry that warm found into its slot if that has the row, and else into -1.
func (t *HashTable) confirm(found, words []int64) {
	stored, width := t.words.Data, t.width
	for k := range width {
		last := scalar.Bit(k == width-1)
		for i, entry := range found {
			found[i] = scalar.Pick(stored[int(entry)*width+k] == words[i*width+k], entry, 0) - last
		}
	}
}

// probe returns the slot of row, and adds it if it is new.
func (t *HashTable) probe(row []int64) int64 {
	entries, stored, first := t.entries.Data, t.words.Data, t.place(row)
	at := first
	for ; entries[at] != 0; at = (at + 1) & uint64(len(entries)-1) {
		if entry := int(entries[at]); stored[entry*len(row)] == row[0] && slices.Equal(row, stored[entry*len(row):][:len(row)]) {
			return int64(entry - 1)
		}
	}
	t.len++
	t.detours += int((at - first) & uint64(len(entries)-1))
	for k, word := range row {
		stored[t.len*len(row)+k] = word
	}
	entries[at] = uint32(t.len)
	return int64(t.len - 1)
}
