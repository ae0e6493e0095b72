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
const cachedEntries = 1 << 16

// roomyEntries is the size up to which fewer collisions are worth twice the memory. A table
// that mostly finds its rows goes one size further.
const roomyEntries = 1 << 19

// HashTable numbers rows of width words, by linear probing.
type HashTable struct {
	width, len int
	// A row's place is the upper bits of its product with multiplier, which is odd. That is quick, and most
	// multipliers spread evenly spaced keys better than chance. A few crowd them, and are replaced.
	multiplier uint64
	// detours totals how far the rows lie from their places, and misfits counts the multipliers replaced at this size.
	detours, misfits int
	// mostlyNew says that in the last call most rows were new, and growing that many were.
	mostlyNew, growing bool
	// assigned counts all rows so far, and expected is the slots to make room for ahead of need.
	assigned, expected int
	// An entry is zero, or a row's tag plus one more than its slot. The tag is the product's other bits, so with
	// the place it is all of a row of one word, which need not be read. An entry away from its place also adds displaced.
	entries scratch.Buffer[uint64]
	// words holds a row of no meaning, for empty entries, and then that of each slot.
	words scratch.Buffer[int64]
}

// NewHashTable returns an empty table for rows of width words.
func NewHashTable(width int) HashTable { return HashTable{width: width} }

// Len returns the number of slots.
func (t *HashTable) Len() int { return t.len }

// Expect has the table make room for so many slots at once, when it next grows.
func (t *HashTable) Expect(slots int) { t.expected = slots }

// Expected returns the slots that the table has or expects, if those are more.
func (t *HashTable) Expected() int { return max(t.len, t.expected) }

// Yield releases the memory that the next Assign can rebuild.
func (t *HashTable) Yield(budget *ql.Budget) { t.entries.Free(budget) }

// Rows returns the row of each slot.
func (t *HashTable) Rows() []int64 { return t.words.Data[min(t.width, len(t.words.Data)):] }

// Free releases the table's memory.
func (t *HashTable) Free(budget *ql.Budget) {
	t.entries.Free(budget)
	t.words.Free(budget)
	t.len = 0
}

// mustGrow reports whether the table is too full for rows more, which may all be new.
func (t *HashTable) mustGrow(rows int) bool {
	size := len(t.entries.Data)
	roomy := size <= roomyEntries || size == 2*roomyEntries && !t.mostlyNew
	return t.len+rows >= size/2 || roomy && t.len > size/4
}

// likelyLen guesses the final number of slots from the repeats so far, as for birthdays, while those are few. Keys that
// come in turn have none at first, so the guess stays within a dozen times the slots so far.
func (t *HashTable) likelyLen() int {
	const leastRows = 16 * MaxRows
	if t.assigned < leastRows || t.assigned > t.len+t.len/4 {
		return t.len
	}
	rows := float64(t.assigned)
	return int(min(rows*rows/(2*(rows-float64(t.len))+1), 12*float64(t.len)))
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
		likely := max(t.expected, t.len+rows)
		size := max(2*len(t.entries.Data), min(4<<bits.Len(uint(likely-1)), 4*roomyEntries), 2<<bits.Len(uint(likely)))
		t.words.Expect(budget, (likely+rows)*t.width)
		if err := t.entries.Zero(budget, size); err != nil {
			return err
		}
		t.misfits = 0
		t.fill()
	}
	for t.crowded() {
		t.misfits++
		clear(t.entries.Data)
		t.fill()
	}
	return nil
}

// displaced is the bit of an entry between the slot and the tag.
func (t *HashTable) displaced() uint64 { return uint64(len(t.entries.Data)) / 2 }

// locate returns the first entry at which a row may be, and its tag.
func (t *HashTable) locate(digest int64) (place, tag uint64) {
	return simd.Locate(digest, t.multiplier, len(t.entries.Data))
}

// fill enters the rows in empty entries under a new multiplier. It gives up once they are crowded.
func (t *HashTable) fill() {
	var memory, places [MaxRows]int64
	t.multiplier, t.detours = rand.Uint64()|1, 0
	entries, number := t.entries.Data, uint64(0)
	for words := range slices.Chunk(t.Rows()[:t.len*t.width], MaxRows*t.width) {
		digests := digestsOf(&memory, words, t.width)
		t.warm(places[:], digests)
		for _, digest := range digests {
			at, tag := t.locate(digest)
			for ; entries[at] != 0; t.detours++ {
				at, tag = (at+1)&uint64(len(entries)-1), tag|t.displaced()
			}
			number++
			entries[at] = tag | number
		}
		if t.crowded() {
			return
		}
	}
}

// digestsOf returns one word for each row of words: itself, or its words mixed.
// It takes a column at a time, since short loops keep the most work in flight.
func digestsOf(memory *[MaxRows]int64, words []int64, width int) []int64 {
	if width == 1 {
		return words
	}
	digests := memory[:len(words)/width]
	for i := range digests {
		digests[i] = words[i*width]
	}
	for k := 1; k < width; k++ {
		for i, digest := range digests {
			digests[i] = int64(mixIn(0, digest)) ^ words[i*width+k]
		}
	}
	return digests
}

func mixIn(hash uint64, word int64) uint64 {
	return simd.Mix(bits.RotateLeft64(hash, 32) ^ uint64(word) ^ seed)
}

// warm asks for the first entry of each row to be cached if the table is large. It needs room for their places.
func (t *HashTable) warm(room, digests []int64) {
	if len(t.entries.Data) <= cachedEntries {
		return
	}
	places := room[:len(digests)]
	for i, digest := range digests {
		place, _ := t.locate(digest)
		places[i] = int64(place)
	}
	simd.PrefetchRows(scratch.View[byte](t.entries.Data), places, 8)
}

// Assign sets slots[i] to the slot of row i of words, of up to MaxRows, adding the rows that are new.
func (t *HashTable) Assign(budget *ql.Budget, slots, words []int64) error {
	if err := t.makeRoom(budget, len(slots)); err != nil {
		return err
	}
	// A small table may be one of many shards, which must not all double.
	if t.len < cachedEntries {
		t.words.Expect(budget, (max(t.len, min(t.expected, cachedEntries))+1)*t.width+len(words))
	}
	if _, err := t.words.Extend(budget, (t.len+1)*t.width-len(t.words.Data)+len(words)); err != nil {
		return err
	}
	before := t.len
	t.lookUp(slots, words)
	t.words.Data, t.mostlyNew = t.words.Data[:(t.len+1)*t.width], t.len-before > len(slots)/2
	t.assigned, t.growing = t.assigned+len(slots), t.len-before > len(slots)/8
	return nil
}

// lookUp finds the slots of the rows of words, and adds the new ones. Unless many are,
// a first pass without a branch finds most, so that collisions mispredict nothing.
func (t *HashTable) lookUp(slots, words []int64) {
	var memory [MaxRows]int64
	digests := digestsOf(&memory, words, t.width)
	if len(t.entries.Data) > roomyEntries || t.width > 1 || t.mostlyNew {
		t.warm(slots, digests)
	}
	if t.mostlyNew {
		t.addEach(slots, digests, words)
		return
	}
	simd.FindWords(slots, digests, t.entries.Data, t.multiplier)
	if t.width > 1 {
		t.confirm(slots, words)
	}
	var mask [MaxRows / 64]uint64
	var missed [MaxRows + 64]uint16
	simd.Range(mask[:], slots, -1, 0)
	left := missed[:simd.Indexes(missed[:], mask[:], 0)]
	if t.width == 1 {
		left = t.lookFurther(left, slots, words)
	}
	for _, i := range left {
		slots[i] = t.probe(digests[i], words[int(i)*t.width:][:t.width])
	}
}

// lookFurther tries the next few entries for the given rows of one word, again without
// a branch, and returns those that it did not find.
func (t *HashTable) lookFurther(rows []uint16, slots, words []int64) []uint16 {
	const tries = 2
	entries, stored, displaced := t.entries.Data, t.words.Data, t.displaced()
	for step := uint64(1); step <= tries; step++ {
		left := 0
		for _, i := range rows {
			place, tag := t.locate(words[i])
			number := entries[(place+step)&uint64(len(entries)-1)] ^ tag ^ displaced
			number &= uint64(-scalar.Bit(number < displaced))
			slots[i] = scalar.Pick(stored[number] == words[i], int64(number), 0) - 1
		}
		for _, i := range rows {
			rows[left] = i
			left += int(uint64(slots[i]) >> 63)
		}
		rows = rows[:left]
	}
	return rows
}

// confirm turns each of slots into -1 unless it has that row of words.
func (t *HashTable) confirm(slots, words []int64) {
	stored, width := t.words.Data, t.width
	if len(stored) > cachedEntries {
		simd.PrefetchRows(scratch.View[byte](t.Rows()), slots, 8*width)
	}
	for k := range width {
		for i, slot := range slots {
			slots[i] = scalar.Pick(stored[int(slot+1)*width+k] == words[i*width+k], slot, -1)
		}
	}
}

// addEach is lookUp for rows that are mostly new.
func (t *HashTable) addEach(slots, digests, words []int64) {
	width := t.width
	for i := 0; i < len(digests); i++ {
		room := t.words.Data[(t.len+1)*width:]
		end := i + t.enterWhileEmpty(slots[i:], digests[i:])
		if copy(room, words[i*width:end*width]); end < len(digests) {
			slots[end] = t.probe(digests[end], words[end*width:][:width])
		}
		i = end
	}
}

// enterWhileEmpty gives rows new slots until one's place is taken, and returns how many it did.
// Inlined, its loop would lack registers.
//
//go:noinline
func (t *HashTable) enterWhileEmpty(slots, digests []int64) (entered int) {
	entries, multiplier, slot := t.entries.Data, t.multiplier, t.len
	for i, digest := range digests[:len(slots)] {
		at, tag := simd.Locate(digest, multiplier, len(entries))
		if entries[at] != 0 {
			break
		}
		slots[i], slot = int64(slot), slot+1
		entries[at] = tag | uint64(slot)
	}
	entered, t.len = slot-t.len, slot
	return entered
}

// probe is lookUp for one row.
func (t *HashTable) probe(digest int64, row []int64) int64 {
	at, tag := t.locate(digest)
	entries, stored, displaced := t.entries.Data, t.words.Data, t.displaced()
	detours := 0
	for ; entries[at] != 0; detours++ {
		// At its place, the tag is all of a row of one word.
		number, isAll := entries[at]^tag, detours == 0 && len(row) == 1
		if number < displaced && (isAll || slices.Equal(row, stored[int(number)*len(row):][:len(row)])) {
			return int64(number - 1)
		}
		at, tag = (at+1)&uint64(len(entries)-1), tag|displaced
	}
	t.len, t.detours = t.len+1, t.detours+detours
	for k, word := range row {
		stored[t.len*len(row)+k] = word
	}
	entries[at] = tag | uint64(t.len)
	return int64(t.len - 1)
}
