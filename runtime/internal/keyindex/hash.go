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

// cachedEntries is the size up to which a table is taken to be in the processor's
// cache. Such a table is kept sparser, since a collision costs more than a line.
const cachedEntries = 1 << 17

// roomyEntries is the size up to which fewer collisions are worth twice the memory. A table
// that mostly finds its rows goes one size further.
const roomyEntries = 1 << 20

// hashTable numbers rows of width words, by linear probing.
type hashTable struct {
	width, len int
	shift      uint
	// mostlyNew says that in the last call, most rows that missed their first entry were likely new.
	mostlyNew bool
	// entries holds one more than a slot, or zero.
	entries scratch.Buffer[uint32]
	// words holds a row of no meaning, for empty entries, and then that of each slot.
	words scratch.Buffer[int64]
}

// rows returns the row of each slot.
func (t *hashTable) rows() []int64 { return t.words.Data[min(t.width, len(t.words.Data)):] }

func (t *hashTable) free(budget *ql.Budget) {
	t.entries.Free(budget)
	t.words.Free(budget)
}

// mustGrow reports whether the table is too full for rows more, which may all be new.
func (t *hashTable) mustGrow(rows int) bool {
	size := len(t.entries.Data)
	roomy := size <= roomyEntries || size == 2*roomyEntries && !t.mostlyNew
	return t.len+rows > size/2 || size <= cachedEntries && t.len > size/16 || roomy && t.len > size/4
}

func (t *hashTable) grow(budget *ql.Budget, rows int) error {
	size := max(2*len(t.entries.Data), 4<<bits.Len(uint(t.len+rows-1)))
	if err := t.entries.Zero(budget, size); err != nil {
		return err
	}
	t.shift = uint(64 - bits.TrailingZeros(uint(size)))
	var places [MaxRows]int64
	entries, slot := t.entries.Data, uint32(0)
	for words := range slices.Chunk(t.rows()[:t.len*t.width], MaxRows*t.width) {
		for _, at := range t.approach(places[:len(words)/t.width], words) {
			for entries[at] != 0 {
				at = (at + 1) & int64(size-1)
			}
			slot++
			entries[at] = slot
		}
	}
	return nil
}

// approach sets and returns the place of each row of words, and asks for those entries to be cached.
// It takes a column at a time, since short loops keep the most work in flight.
func (t *hashTable) approach(places, words []int64) []int64 {
	clear(places)
	for k, width := 0, t.width; k < width; k++ {
		shift := scalar.Pick(k == width-1, uint64(t.shift), 0) & 63
		for i, hash := range places {
			places[i] = int64(mixIn(uint64(hash), words[i*width+k]) >> shift)
		}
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
func (t *hashTable) warm(found, words []int64) {
	entries := t.entries.Data
	for i, at := range t.approach(found, words) {
		found[i] = int64(entries[at])
	}
	if len(entries) > cachedEntries {
		simd.PrefetchRows(scratch.View[byte](t.words.Data), found, 8*t.width)
	}
}

// place returns the first entry at which row may be.
func (t *hashTable) place(row []int64) uint64 { return hashOf(row) >> (t.shift & 63) }

func hashOf(row []int64) (hash uint64) {
	for _, word := range row {
		hash = mixIn(hash, word)
	}
	return hash
}

// assign sets slots[i] to the slot of row i of words, adding the rows that are new.
// Its first pass has no branch, so cache misses overlap and collisions mispredict nothing.
func (t *hashTable) assign(budget *ql.Budget, slots, words []int64) error {
	if t.mustGrow(len(slots)) {
		if err := t.grow(budget, len(slots)); err != nil {
			return err
		}
	}
	if _, err := t.words.Extend(budget, (t.len+1)*t.width-len(t.words.Data)+len(words)); err != nil {
		return err
	}
	if len(t.entries.Data) > roomyEntries || t.width > 1 {
		t.warm(slots, words)
	}
	if t.width == 1 {
		simd.FindWords(slots, words, t.entries.Data, t.words.Data, seed)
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
func (t *hashTable) lookFurther(rows []uint16, slots, words []int64) []uint16 {
	const tries = 2
	entries, stored, shift := t.entries.Data, t.words.Data, t.shift&63
	for step := uint64(1); step <= tries; step++ {
		left := 0
		for _, i := range rows {
			entry := int64(entries[(simd.Mix(uint64(words[i])^seed)>>shift+step)&uint64(len(entries)-1)])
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
func (t *hashTable) confirm(found, words []int64) {
	stored, width := t.words.Data, t.width
	for k := range width {
		last := scalar.Bit(k == width-1)
		for i, entry := range found {
			found[i] = scalar.Pick(stored[int(entry)*width+k] == words[i*width+k], entry, 0) - last
		}
	}
}

// probe returns the slot of row, and adds it if it is new.
func (t *hashTable) probe(row []int64) int64 {
	entries, stored, at := t.entries.Data, t.words.Data, t.place(row)
	for ; entries[at] != 0; at = (at + 1) & uint64(len(entries)-1) {
		if entry := int(entries[at]); stored[entry*len(row)] == row[0] && slices.Equal(row, stored[entry*len(row):][:len(row)]) {
			return int64(entry - 1)
		}
	}
	t.len++
	for k, word := range row {
		stored[t.len*len(row)+k] = word
	}
	entries[at] = uint32(t.len)
	return int64(t.len - 1)
}
