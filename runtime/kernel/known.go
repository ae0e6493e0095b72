package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/simd"
)

// A coder hashes a term of a dictionary, or a term computed from some, only once.

// makeKnown readies known for so many numbers, and empties it unless they mean what they did.
func (c *coder) makeKnown(same bool, size int) bool {
	if !same {
		c.known.Data = c.known.Data[:0]
	}
	if size > len(c.known.Data) {
		added, err := c.known.Extend(&c.w.x.budget, size-len(c.known.Data))
		c.w.fail(err)
		clear(added)
	}
	return c.w.err == nil
}

// internColumn interns the term of each code, and remembers it under the code's
// shared number. ids gives those, unless they are the codes.
func (c *coder) internColumn(key keyindex.Key, data *column.Column, ids []uint32, size int) keyindex.Key {
	if !c.makeKnown(c.knownOf == termsOf(data), size) {
		return key
	}
	c.knownOf = termsOf(data)
	out, known := c.codes.makeInts(len(key.Values)), c.known.Data
	for i, code := range key.Values {
		number := uint32(code)
		if ids != nil {
			number = ids[code]
		}
		if known[number] == 0 {
			known[number] = c.intern(data.Dict.Term(int(code))) + 1
		}
		out[i] = int64(known[number] - 1)
	}
	return c.interned(out, key.Nulls)
}

// knownNull marks a number in known whose value is NULL.
const knownNull = math.MaxUint32

// fromSources encodes a string that is computed from a few columns alone. It
// remembers the outcome under their codes, and computes only the rows with new ones.
func (c *coder) fromSources(b *Block, id VectorID, key *keyindex.Key) bool {
	spec := b.w.x.plan.vector(id)
	same, most := c.knownPart == b.w.part.serial, b.w.partRowsToCome
	if same {
		most = max(most, len(c.known.Data))
	}
	numbers, size := b.combineCodes(spec.Sources, &c.codes, most)
	if numbers == nil || !c.makeKnown(same, size) {
		return false
	}
	if c.knownPart = b.w.part.serial; !same && spec.Origin == FromTerms && b.w.residual == 0 && c.hasFewTerms() {
		c.learnTerms(id)
	}
	prefetch(c.known.Data, numbers, 1)
	ids := c.ids.makeInts(b.n)
	all := lookUp(ids, numbers, c.known.Data)
	if all < 0 {
		c.learn(b, id, numbers, ids)
		all = lookUp(ids, numbers, c.known.Data)
	}
	if all < math.MaxInt32 {
		*key = c.interned(ids, nil)
		return true
	}
	nulls := c.ids.makeNulls(len(ids))
	for i, id := range ids {
		nulls[i] = id == knownNull-1
	}
	*key = c.interned(ids, nulls)
	return true
}

// lookUp finds the id of each number, or -1. It returns all their bits together.
//
//go:noinline
func lookUp(ids, numbers []int64, known []uint32) (all int64) {
	for i, number := range numbers[:len(ids)] {
		id := int64(known[number]) - 1
		ids[i], all = id, all|id
	}
	return all
}

// learn computes a vector for the rows of b that have no id, and remembers it under their numbers.
func (c *coder) learn(b *Block, id VectorID, numbers, ids []int64) {
	mask := b.newMask()
	simd.RangeI64(mask, ids, -1, 0)
	b.computeFew(id, mask, func(row int, computed *vector, i int) {
		if entry := &c.known.Data[numbers[row]]; *entry == 0 {
			*entry = c.entryOf(computed, i)
		}
	})
}

// learnTerms learns a FromTerms vector for the whole dictionary, in which neighbours often
// have one outcome. It leaves out the terms with a fault, for a row to raise.
func (c *coder) learnTerms(id VectorID) {
	plan := c.w.x.plan
	dict := c.w.part.columns[plan.vector(plan.vector(id).Of).Index].Dict
	c.w.overTerms(id, dict, func(first int, v *vector) bool {
		entries, follows := c.known.Data[first:], false
		for i, text := range v.texts {
			switch {
			case v.faults != nil && v.faults[i] != 0:
				follows = false
			case follows && text == v.texts[i-1]:
				entries[i] = entries[i-1]
			default:
				entries[i], follows = c.entryOf(v, i), v.nulls == nil
			}
		}
		return c.hasFewTerms()
	})
}

// hasFewTerms reports whether the coder can afford terms that no row may turn out to need.
func (c *coder) hasFewTerms() bool {
	const mostBytes, budgetShare = 256 << 10, 256
	return c.reserved <= min(mostBytes, c.w.x.budget.Limit/budgetShare)
}

// entryOf returns what known holds for row i of v.
func (c *coder) entryOf(v *vector, i int) uint32 {
	if v.nulls != nil && v.nulls[i] {
		return knownNull
	}
	return c.intern(v.texts[i]) + 1
}
