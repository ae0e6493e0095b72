package kernel

import (
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/scalar"
)

// If the only key follows from a column of terms, the rows are grouped by that column, which all
// threads number alike. The key is then computed once for each of those groups, and they are merged.

// keyTerms returns the vector of that column, or zero if the query cannot go this way.
func (x *execution) keyTerms() VectorID {
	// A float total would depend on the order of the terms' ids.
	if len(x.plan.Keys) != 1 || !x.onlyBatch || x.frugal || x.sumsFloats || x.workers[0].groups.hasCollection() {
		return 0
	}
	key := x.plan.vector(x.plan.Keys[0])
	if key.Origin != FromTerms {
		return 0
	}
	return key.Of
}

// groupByTerms has the workers do so, if that suits a scan of so many rows.
func (x *execution) groupByTerms(rows int) error {
	if x.termKey[0] = x.keyTerms(); x.termKey[0] == 0 || rows < leastStagedRows {
		return nil
	}
	g, source := &x.workers[0].groups, x.plan.vector(x.termKey[0])
	shared, err := x.shareTerms(source.Index)
	if shared == (sharedTerms{}) {
		return err
	}
	// Finding the ids of a term takes as long as scanning so many rows.
	const rowsPerNewTerm = 64
	newTerms, dict := 0, shared.dict
	for _, p := range x.parts {
		if c := p.columns[source.Index]; c != nil && shared.dict == nil {
			if dict = c.Dict; !c.Identity.Known() {
				newTerms += dict.Len()
			}
		}
	}
	bytes := 8 * g.stride * int64(shared.len()+newTerms)
	if newTerms > rows/rowsPerNewTerm || bytes > g.allowance() || bytes > cachedBytes && !g.w.hasManyOutcomes(g.keyVectors[0], dict) {
		return nil
	}
	for _, w := range x.workers {
		w.groups.keyVectors, w.groups.keyCoders[0].typ = x.termKey[:], source.Type
	}
	return nil
}

// hasManyOutcomes guesses whether most terms of dict have a string of their own in a FromTerms vector.
func (w *worker) hasManyOutcomes(id VectorID, dict *column.Dictionary) (many bool) {
	w.overTerms(id, dict, func(_ int, v *vector) bool {
		changes := 0
		for i := 1; i < len(v.texts); i++ {
			changes += int(scalar.Bit(v.texts[i] != v.texts[i-1]))
		}
		many = changes > blockRows/2
		return false
	})
	return many
}

// regroup gives the groups the plan's key, if they have the terms that it follows from.
func (g *groupTable) regroup() {
	w, keys := g.w, g.w.x.plan.Keys
	if len(keys) == 0 || g.keyVectors[0] == keys[0] {
		return
	}
	c, old := &g.keyCoders[0], g.entries
	defer g.freeEntries(&old)
	terms := c.shared
	g.keyVectors, g.entries, c.shared, c.typ = keys, entries{}, sharedTerms{}, w.x.plan.vector(keys[0]).Type
	g.index.Reset(&w.x.budget, 1)
	g.makeCollections()
	old.index.Yield()
	reader, b := w.readKeys(&old.index, 1), &w.termBlock
	defer reader.free()
	b.start(w)
	g.eachSlots(&old, func(slots []int64) {
		b.selectRows(0, len(slots), nil)
		key, given := reader.read(slots)[0], b.givenTerms(keys[0])
		given.nulls = key.Nulls
		given.dropFalseNulls()
		terms.decode(key, given)
		b.computeFromTerms(keys[0])
		if v := b.strict(keys[0]); w.err == nil {
			g.keys[0] = c.fromValues(&v.values)
			g.mergeStates(g.assign(g.keys, b.n), old.states.Data, slots)
		}
	})
}
