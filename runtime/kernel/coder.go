package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// keptInternerBytes is the largest interner that stays with a pooled execution.
const keptInternerBytes = 64 << 10

// coder turns the values of one key into integers that are equal when the values
// are, and back. Terms get their shared number, or else one of the worker's own.
// Sparse integers get their shared id, if they have one.
type coder struct {
	w   *worker
	typ schema.Type
	// ordered says that a FLOAT's integer must order as it does.
	ordered bool
	shared  sharedTerms
	sparse  sharedInts

	interner column.Interner
	reserved int64
	// known holds one more than the interner's id, for each number in knownOf (from 1 if the key is
	// computed) or for each combination of codes in the part whose serial is knownPart.
	known      scratch.Buffer[uint32]
	knownOf    sharedTerms
	knownPart  uint64
	codes, ids vector
	// run holds for the morsel in hand, if that is added in runs.
	run runKey
}

func (c *coder) release() {
	c.w.x.budget.Release(c.reserved)
	c.known.Free(&c.w.x.budget)
	if c.reserved > keptInternerBytes {
		c.interner = column.Interner{}
	} else if c.reserved > 0 {
		c.interner.Reset()
	}
	c.codes.forget()
	c.ids.forget()
	c.shared, c.sparse, c.knownOf, c.reserved, c.run = sharedTerms{}, sharedInts{}, sharedTerms{}, 0, runKey{}
}

// fromBlock encodes one of a block's vectors into key. Where terms come from a dictionary,
// it hashes each at most once.
func (c *coder) fromBlock(b *Block, id VectorID, key *keyindex.Key) {
	spec := b.w.x.plan.vector(id)
	switch {
	case spec.Origin == FromColumn && c.typ != schema.Float && b.w.part.columns[spec.Index] != nil:
		// Copying a Key that was just written would stall, so its fields are set one by one.
		data, bounds := c.keyColumn(b.w.part.columns[spec.Index])
		key.Nulls, key.Bounded, key.Lo, key.Hi = b.loadNulls(id), true, bounds.lo, bounds.hi
		switch {
		case c.typ.IsTerm():
			c.fromCodes(b.unpack(&data.Ints, &c.codes.intStore), data, key)
		case c.sparse.values != nil:
			key.Values = b.unpack(&data.Ints, &c.codes.intStore)
		default:
			key.Values = b.load(id).ints
		}
	case spec.Sources == nil || !c.typ.IsTerm() || !c.fromSources(b, id, key):
		*key = c.fromValues(&b.strict(id).values)
	}
}

// fromCodes completes a key of a dictionary column.
func (c *coder) fromCodes(codes []int64, data *column.Column, key *keyindex.Key) {
	if key.Values = codes; c.shared.dict != nil {
		return
	}
	size := data.Dict.Len()
	var ids []uint32
	if data.Identity != nil {
		ids = data.Identity.IDs()
		size = data.Identity.Space().Terms().Len()
	}
	if c.shared.space == nil {
		*key = c.internColumn(*key, data, ids, size)
		return
	}
	// With the same bounds in every segment, all threads choose one layout and keep it.
	if key.Lo, key.Hi = 0, int64(size-1); ids != nil {
		key.Values = c.codes.makeInts(len(codes))
		gather(key.Values, ids, codes)
	}
}

func (c *coder) interned(ids []int64, nulls []bool) keyindex.Key {
	return keyindex.Key{Values: ids, Nulls: nulls, Bounded: true, Hi: int64(max(c.interner.Len()-1, 0))}
}

// internAll sets each of ids to that of its term, unless that is NULL.
func (c *coder) internAll(ids []int64, terms []string, nulls []bool) {
	var memory [column.WarmTerms]uint32
	for first := 0; first < len(terms); first += len(memory) {
		hashes := memory[:min(len(memory), len(terms)-first)]
		for i := range hashes {
			hashes[i] = column.Hash(terms[first+i])
		}
		c.interner.Warm(hashes)
		for i, hash := range hashes {
			if nulls == nil || !nulls[first+i] {
				ids[first+i] = int64(c.intern(terms[first+i], hash))
			}
		}
	}
}

func (c *coder) intern(term string, hash uint32) uint32 {
	if id, found := c.interner.Find(term, hash); found {
		return id
	}
	need := c.interner.Bytes() + c.interner.Growth(len(term))
	if need <= c.reserved {
		return c.interner.Add(term, hash)
	}
	budget := &c.w.x.budget
	if err := budget.Reserve(need - c.reserved); err != nil {
		c.w.fail(err)
		return 0
	}
	id := c.interner.Add(term, hash)
	c.reserved = min(need, c.interner.Bytes())
	budget.Release(need - c.reserved)
	return id
}

func (c *coder) fromValues(v *values) keyindex.Key {
	switch {
	case c.typ.IsTerm():
		ids := c.codes.makeInts(len(v.texts))
		c.internAll(ids, v.texts, v.nulls)
		return c.interned(ids, v.nulls)
	case c.typ == schema.Float:
		keys := c.codes.makeInts(len(v.ints))
		if !c.ordered {
			return fromFloats(keys, v)
		}
		simd.FloatKeys(keys, v.floats())
		return keyindex.Key{Values: keys, Nulls: v.nulls}
	}
	return keyindex.Key{Values: v.ints, Nulls: v.nulls, Bounded: v.bounded, Lo: v.lo, Hi: v.hi}
}

// isPrivate reports whether another worker's coder gives other integers.
func (c *coder) isPrivate() bool { return c.typ.IsTerm() && c.shared == sharedTerms{} }

// fromCoder encodes what another worker's coder of the same key encoded.
func (c *coder) fromCoder(other *coder, key keyindex.Key) keyindex.Key {
	if other == c || !c.isPrivate() {
		return key
	}
	other.decode(key, &other.codes)
	return c.fromValues(&other.codes.values)
}

// decode fills v with the values of key. Its texts last until the coder is released.
func (c *coder) decode(key keyindex.Key, v *vector) {
	v.values = values{nulls: key.Nulls, stable: true}
	v.dropFalseNulls()
	switch {
	case c.typ == schema.Float:
		keys := key.Values
		floats := scratch.View[float64](v.makeInts(len(keys)))
		if !c.ordered {
			swapWholeKeys(v.ints, keys)
			keys = v.ints
		}
		for i, k := range keys {
			floats[i] = column.KeyFloat(k)
		}
	case c.sparse.values != nil:
		v.ints = key.Values
		v.blank(0)
		ids := v.ints
		gather(v.makeInts(len(ids)), c.sparse.values, ids)
	case !c.typ.IsTerm():
		v.ints = key.Values
	case c.shared != sharedTerms{}:
		c.shared.decode(key, v)
	default:
		decodeTerms(key, v, c.interner.Term)
	}
}

func decodeTerms(key keyindex.Key, v *vector, term func(int) string) {
	texts := v.makeTexts(len(key.Values))
	for i, id := range key.Values {
		if v.nulls != nil && v.nulls[i] {
			texts[i] = ""
		} else {
			texts[i] = term(int(id))
		}
	}
}
