// Package keyindex gives each distinct tuple of integer keys a small number, its slot.
//
// While the ranges seen so far are small, a slot is the keys' bits side by side
// and no table is needed. Otherwise slots count up from zero behind a hash table.
// When keys outgrow the layout, the owner moves its entries to a Successor.
package keyindex

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// MaxRows is the most rows in one call.
const MaxRows = 1024

// Key is one key's value in each row.
type Key struct {
	Values []int64
	// Nulls is nil if no row is NULL. The value of a NULL row means nothing.
	Nulls []bool
	// Bounded says that the values lie from Lo to Hi, which saves looking.
	Bounded bool
	Lo, Hi  int64
}

// Index maps keys to slots. It has one owner.
type Index struct {
	budget     *ql.Budget
	dimensions []dimension
	form       form
	// layouts counts predecessors, to tell keys that keep growing from settled ones.
	layouts    int
	denseSlots int
	table      HashTable
	// work holds the slots, a key with its NULLs filled in, and the rows' words.
	work scratch.Buffer[int64]
}

var zeros [MaxRows]int64

// Reset empties the index, for tuples of the given number of keys.
//
//go:noinline
func (x *Index) Reset(budget *ql.Budget, keys int) {
	*x = Index{budget: budget, dimensions: slices.Grow(x.dimensions[:0], keys)[:keys]}
	for i := range x.dimensions {
		x.dimensions[i] = dimension{seenLo: math.MaxInt64, seenHi: math.MinInt64}
	}
}

// Free releases the index's memory.
func (x *Index) Free() {
	x.table.Free(x.budget)
	x.Rest()
}

// Rest releases the memory that only calls with rows need, and with it their results.
func (x *Index) Rest() { x.work.Free(x.budget) }

// Yield releases the memory that the next Assign can rebuild.
func (x *Index) Yield() { x.table.Yield(x.budget) }

// Dense reports whether slots are computed from keys, so that some have no entry.
func (x *Index) Dense() bool { return x.form == dense }

// Place returns where key k is in a dense slot: it adds its distance from base, shifted. NULL adds nothing.
func (x *Index) Place(k int) (base int64, shift uint) {
	return x.dimensions[k].base, x.dimensions[k].shift
}

// Slots returns one more than the highest slot that Assign may have returned.
func (x *Index) Slots() int { return x.denseSlots + x.table.len }

// Combinations returns how many tuples lie within the ranges that a dense index has seen.
func (x *Index) Combinations() int {
	product := 1
	for i := range x.dimensions {
		last, _ := x.dimensions[i].leastLastCode()
		product *= int(last) + 1
	}
	return product
}

// Fits notes the range of keys, and reports whether Assign can take them. It
// also says no when a hash table is due to grow and maxDense slots would do.
func (x *Index) Fits(keys []Key, maxDense int) (bool, error) {
	rows := len(keys[0].Values)
	if err := x.makeWork(2 * rows); err != nil {
		return false, err
	}
	fits := x.form != unset
	for i := range keys {
		d := &x.dimensions[i]
		x.observe(d, &keys[i])
		fits = fits && (x.form == wide && d.nullable || d.holdsSeen())
	}
	if fits && x.form != dense && x.table.mustGrow(rows) {
		size, ok := x.leastDenseSlots()
		return !ok || size > uint64(maxDense), nil
	}
	return fits, nil
}

func (x *Index) observe(d *dimension, key *Key) {
	values, lo, hi := key.Values, key.Lo, key.Hi
	// Another thread's dimensions may share the cache line, so these are written only when they change.
	if key.Nulls != nil && !d.seenNull {
		d.seenNull = true
	}
	if !key.Bounded {
		if key.Nulls != nil {
			valid := slices.Index(key.Nulls, false)
			if valid < 0 {
				return
			}
			values = x.filled(key, values[valid])
		}
		lo, hi = simd.Bounds(values)
	}
	if lo < d.seenLo || hi > d.seenHi {
		d.seenLo, d.seenHi = min(d.seenLo, lo), max(d.seenHi, hi)
	}
	if x.form == unset && len(x.dimensions) > 1 && uint64(hi-lo) >= SampleRows {
		d.gappy = hasFewValues(values)
	}
}

// filled returns the key's values with fill in place of each NULL.
func (x *Index) filled(key *Key, fill int64) []int64 {
	if key.Nulls == nil {
		return key.Values
	}
	rows := len(key.Values)
	values := x.work.Data[rows : 2*rows]
	simd.Blank(values, key.Values, key.Nulls, fill)
	return values
}

// LikelySlots guesses how many slots a hashed index will come to have.
func (x *Index) LikelySlots() int { return x.table.likelyLen() }

const (
	// WorthSharding is the number of hashed keys from which shards beat one table.
	WorthSharding = 1 << 19
	// LeastSharded keys about fill the first chunks of all the piles.
	LeastSharded = 1 << 16
)

// OutgrowsCache reports whether a hashed index has LeastSharded slots and is likely to reach WorthSharding.
func (x *Index) OutgrowsCache() bool {
	// Skewed keys repeat early, and so likelyLen guesses too few of them.
	t := &x.table
	return t.len >= LeastSharded && t.likelyLen() >= WorthSharding || t.len >= WorthSharding/2 && t.growing
}

// Expect has a hashed index make room for so many slots at once, when it next grows.
func (x *Index) Expect(slots int) { x.table.Expect(slots) }

// Trade swaps the table of a hashed index for another of words that it packed.
func (x *Index) Trade(table *HashTable) { x.table, *table = *table, x.table }

// Assign returns the slot of each row of keys, which must fit. The slots are valid
// until the next call, and as long as the keys are.
func (x *Index) Assign(keys []Key) ([]int64, error) {
	rows := len(keys[0].Values)
	if err := x.makeWork((2 + x.table.width) * rows); err != nil {
		return nil, err
	}
	slots := x.work.Data[:rows]
	if x.form == dense {
		return x.pack(slots, keys), nil
	}
	return slots, x.table.Assign(x.budget, slots, x.words(keys))
}

// words returns the words that a hash table holds for each row of keys.
func (x *Index) words(keys []Key) []int64 {
	rows := len(keys[0].Values)
	words := x.work.Data[2*rows : (2+x.table.width)*rows]
	if x.form == packed {
		return x.pack(words, keys)
	}
	x.interleave(words, keys)
	return words
}

// Width returns how many words a row has in a hashed index.
func (x *Index) Width() int { return x.table.width }

// Pack returns the words of each row of keys, which must fit a hashed index, without
// giving it a slot. They are valid as the result of Assign is.
func (x *Index) Pack(keys []Key) ([]int64, error) {
	if err := x.makeWork((2 + x.table.width) * len(keys[0].Values)); err != nil {
		return nil, err
	}
	return x.words(keys), nil
}

func (x *Index) makeWork(words int) error {
	return x.work.Resize(x.budget, max(len(x.work.Data), words))
}

// pack puts each row's keys side by side in one word.
func (x *Index) pack(words []int64, keys []Key) []int64 {
	// A key whose values are already its part of the word needs no pass of its own.
	soFar, ready := zeros[:len(words)], -1
	for i := range keys {
		if d := &x.dimensions[i]; d.lastCode != 0 && d.base == 0 && d.shift == 0 && keys[i].Nulls == nil {
			soFar, ready = keys[i].Values, i
		}
	}
	for i := range keys {
		if d := &x.dimensions[i]; d.lastCode != 0 && i != ready {
			simd.ShiftIn(words, soFar, x.filled(&keys[i], d.base), d.base, d.shift)
			soFar = words
		}
	}
	return soFar
}

// interleave writes a word for each key of each row, and then a bit for each NULL.
func (x *Index) interleave(words []int64, keys []Key) {
	width := x.table.width
	if width > len(keys) {
		clear(words)
	}
	for k := range keys {
		for i, v := range x.filled(&keys[k], 0) {
			words[i*width+k] = v
		}
		for i, null := range keys[k].Nulls {
			words[i*width+len(keys)+k/64] |= scalar.Bit(null) << (k % 64)
		}
	}
}

// Decode returns key k of each of the slots, in the memory of values and nulls.
func (x *Index) Decode(k int, slots, values []int64, nulls []bool) Key {
	d := &x.dimensions[k]
	stored, width := x.table.Rows(), x.table.width
	rows := len(slots)
	values, nulls = values[:rows], nulls[:rows]
	key := Key{Values: values, Bounded: true, Lo: d.seenLo, Hi: d.seenHi}
	if d.seenNull {
		key.Nulls = nulls
	}
	if x.form == wide {
		for i, slot := range slots {
			row := stored[int(slot)*width:]
			values[i], nulls[i] = row[k], d.nullable && row[len(x.dimensions)+k/64]>>(k%64)&1 != 0
		}
		return key
	}
	words := slots
	if x.form == packed {
		for i, slot := range slots {
			values[i] = stored[slot]
		}
		words = values
	}
	base, shift, mask := d.base, d.shift&63, d.mask()
	for i, word := range words {
		values[i] = base + int64(uint64(word)>>shift&mask)
	}
	for i := range key.Nulls {
		nulls[i] = d.nullable && values[i] == base
	}
	return key
}
