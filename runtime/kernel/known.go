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
	codes, numbers, known := key.Values, key.Values, c.known.Data
	if ids != nil {
		numbers = c.w.codes.makeInts(len(codes))
		gather(numbers, ids, codes)
	}
	out := c.ids.makeInts(len(codes))
	if lookUp(out, numbers, known) >= 0 {
		return c.interned(out, key.Nulls)
	}
	// The codes and numbers of the new terms gather in two spare vectors.
	newCodes, newNumbers, n := out, stored(&c.ids.keyStore, len(out)), 0
	for i, id := range out {
		newCodes[n], newNumbers[n] = codes[i], numbers[i]
		n -= int(id >> 63)
	}
	terms := c.ids.makeTexts(n)
	readTerms(terms, data.Dict, newCodes[:n])
	c.internAll(out, terms, nil)
	for i, number := range newNumbers[:n] {
		known[number] = uint32(out[i]) + 1
	}
	lookUp(out, numbers, known)
	return c.interned(out, key.Nulls)
}

// knownNull marks a number in known whose value is NULL.
const knownNull = math.MaxUint32

// fromSources encodes a string that is computed from a few columns alone. It
// remembers the outcome under their codes, and computes only the rows with new ones.
func (c *coder) fromSources(b *Block, id VectorID, key *keyindex.Key) bool {
	spec := b.w.x.plan.vector(id)
	numbers := c.numberByIDs(b, spec.Sources)
	if numbers == nil {
		numbers = c.numberByCodes(b, id)
	}
	if numbers == nil || c.w.err != nil {
		return false
	}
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

// numberByCodes readies known for the combinations of codes in one part. It returns that of each row, or nil if they are too many.
func (c *coder) numberByCodes(b *Block, id VectorID) []int64 {
	spec := b.w.x.plan.vector(id)
	same, most := c.knownPart == b.w.part.serial, b.w.partRowsToCome
	if same {
		most = max(most, len(c.known.Data))
	}
	numbers, size := b.combineCodes(spec.Sources, &c.codes, most)
	if numbers == nil || !c.makeKnown(same, size) {
		return nil
	}
	if c.knownPart, c.knownOf = b.w.part.serial, (sharedTerms{}); !same && spec.Origin == FromTerms && b.w.residual == 0 && c.hasFewTerms() {
		c.learnTerms(id)
	}
	return numbers
}

// numberByIDs is numberByCodes for one column of terms, once hashing the outcomes has become dear.
// Under the terms' ids, what is known serves the later parts too.
func (c *coder) numberByIDs(b *Block, sources []VectorID) []int64 {
	w := b.w
	data := w.part.columns[w.x.plan.vector(sources[0]).Index]
	if len(sources) > 1 || c.hasFewTerms() || data == nil || !data.Identity.Known() {
		return nil
	}
	same, size := c.knownOf == termsOf(data), 1+data.Identity.Space().Terms().Len()
	if !same && size > min(w.rowsExpected, w.spareItems()) || !c.makeKnown(same, size) {
		return nil
	}
	c.knownPart, c.knownOf = 0, termsOf(data)
	codes := b.unpack(&data.Ints, &c.codes.intStore)
	if ids := data.Identity.IDs(); ids != nil {
		gather(c.codes.makeInts(b.n), ids, codes)
		codes = c.codes.ints
	}
	// NULL is 0, since the ids may grow.
	simd.ShiftIn(c.codes.makeInts(b.n), zeroSlots[:], codes, -1, 0)
	c.codes.nulls = b.loadNulls(sources[0])
	c.codes.blank(0)
	return c.codes.ints
}

// lookUp finds the id of each number, or -1. It returns all their bits together.
//
//go:noinline
func lookUp(ids, numbers []int64, known []uint32) (all int64) {
	at, i := numbers[:len(ids)], 0
	for ; i < len(ids)-3; i += 4 {
		a, b, c, d := int64(known[at[i]])-1, int64(known[at[i+1]])-1, int64(known[at[i+2]])-1, int64(known[at[i+3]])-1
		ids[i], ids[i+1], ids[i+2], ids[i+3], all = a, b, c, d, all|a|b|c|d
	}
	for ; i < len(ids); i++ {
		ids[i] = int64(known[at[i]]) - 1
		all |= ids[i]
	}
	return all
}

// learn computes a vector for the rows of b that have no id, and remembers it under their numbers.
func (c *coder) learn(b *Block, id VectorID, numbers, ids []int64) {
	mask := b.newMask()
	simd.Range(mask, ids, -1, 0)
	v, i := b.computeFew(id, mask), 0
	if b.w.err != nil {
		return
	}
	c.internAll(ids, v.texts, v.nulls)
	for row := range ones(mask) {
		if c.known.Data[numbers[row]] = uint32(ids[i]) + 1; v.nulls != nil && v.nulls[i] {
			c.known.Data[numbers[row]] = knownNull
		}
		i++
	}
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
			case v.nulls != nil && v.nulls[i]:
				entries[i], follows = knownNull, false
			case follows && text == v.texts[i-1]:
				entries[i] = entries[i-1]
			default:
				entries[i], follows = c.intern(text, column.Hash(text))+1, true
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
