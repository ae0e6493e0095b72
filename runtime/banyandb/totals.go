package banyandb

import (
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// totals is the server's answer to all branches, with one entry for each group.
type totals struct {
	*native
	// keys is indexed by group and then as groupBy.
	keys [][]ql.Value
	// numbers holds each branch's results: an INT, or the bits of a FLOAT. A count is always an INT.
	numbers map[branch][]int64
	// rowCounts is the count of a field that is never NULL, or nil.
	rowCounts []int64
}

// totalsGrowth bounds the decoded keys and their index, as a multiple of one reply's
// size. Each branch's numbers, and their part of the Partial, take less than its reply.
const totalsGrowth = 8

// readTotals joins the branches' replies, and checks that they count every row once.
func (n *native) readTotals(replies []wire.Message, group wire.Message, memory *lease) (*totals, error) {
	t := &totals{native: n, numbers: map[branch][]int64{}}
	var d api.Decoder
	var seen census
	positions := map[string]int{}
	if err := memory.grow(int64((totalsGrowth + len(replies)) * len(replies[0]))); err != nil {
		return nil, err
	}
	for i, reply := range replies {
		// Branches that saw different rows were parted by a write.
		c := takeCensus(&d.Parser, reply)
		agrees := t.readBranch(&d, n.branches[i], reply, positions, i == 0) && (i == 0 || c == seen)
		if d.Damaged {
			return nil, damaged(n.FullName())
		}
		if seen = c; !agrees {
			return nil, errUnproven
		}
	}
	copies := int64(1)
	if seen.clustered {
		copies += d.Int(d.Sub(group, api.Only, api.GroupOptions), api.OptionsReplicas)
	}
	if !t.accountsFor(seen, copies) {
		return nil, errUnproven
	}
	return t, nil
}

// readBranch reports whether the reply has exactly the groups of the first branch.
func (t *totals) readBranch(d *api.Decoder, b branch, reply wire.Message, positions map[string]int, first bool) bool {
	kind, fieldType := &api.Kinds[schema.Measure], t.Columns[t.Find(b.field, schema.Field)].Type
	numbers, count := make([]int64, len(t.keys)), 0
	for row := range d.Each(reply, api.ReplyRows) {
		family := d.Sub(row, kind.RowFamilies)
		at, known := positions[string(family)]
		if known == first {
			return false
		}
		if first {
			key, distinct := t.readKey(d, family)
			if !distinct {
				return false
			}
			at, positions[string(family)] = count, count
			t.keys, numbers = append(t.keys, key), append(numbers, 0)
		}
		v := d.Value(schema.Field, d.Sub(row, kind.RowFields, api.CellValue))
		if v.Type != fieldType {
			return false
		}
		if b.function == api.Count && v.Type == schema.Float {
			v.Int = int64(v.Owned().Float)
		}
		numbers[at] = v.Int
		count++
	}
	t.numbers[b] = numbers
	return count == len(t.keys)
}

// readKey refuses NULL, 0 and the empty string: the server puts them in one group.
func (t *totals) readKey(d *api.Decoder, family wire.Message) (key []ql.Value, distinct bool) {
	key = make([]ql.Value, len(t.groupBy))
	for cell := range d.Each(family, api.FamilyTags) {
		if at := slices.Index(t.groupBy, d.Text(cell, api.CellName)); at >= 0 {
			key[at] = d.Value(schema.Tag, d.Sub(cell, api.CellValue)).Owned()
		}
	}
	return key, !slices.ContainsFunc(key, func(v ql.Value) bool { return v.Int == 0 && v.Text == "" })
}

// accountsFor reports whether the nodes hold each group, and each row of it, as
// often as the group has copies. It also finds the fields without a NULL.
func (t *totals) accountsFor(seen census, copies int64) bool {
	if seen.partial || seen.groups != copies*int64(len(t.keys)) {
		return false
	}
	for _, b := range t.branches {
		if b.function != api.Count {
			continue
		}
		values := int64(0)
		for _, count := range t.numbers[b] {
			values += count
		}
		mustBeSet := func(c schema.Column) bool { return c.NotNull && c.Role == schema.Field && c.Name == b.field }
		if values*copies == seen.rows {
			t.rowCounts = t.numbers[b]
		} else if slices.ContainsFunc(t.request.Columns, mustBeSet) {
			return false
		}
	}
	// With one copy nothing was dropped. With more, only a full count shows that the replicas agree.
	return copies == 1 || t.rowCounts != nil
}

// appendTo adds the groups to partial, or returns errUnproven.
func (t *totals) appendTo(partial *ql.Partial) error {
	var vectors []ql.Vector
	for _, key := range t.aggregation.Keys {
		vectors = append(vectors, t.keyVector(t.request.Columns[key]))
	}
	for _, lane := range t.aggregation.Lanes {
		more, exact := t.laneVectors(lane)
		if !exact {
			return errUnproven
		}
		vectors = append(vectors, more...)
	}
	if partial.Vectors == nil {
		partial.Vectors = make([]ql.Vector, len(vectors))
	}
	for i, v := range vectors {
		all := &partial.Vectors[i]
		all.Ints, all.Floats = append(all.Ints, v.Ints...), append(all.Floats, v.Floats...)
		all.Texts, all.Nulls = append(all.Texts, v.Texts...), append(all.Nulls, v.Nulls...)
	}
	partial.Rows += len(t.keys)
	return nil
}

func (t *totals) keyVector(c schema.Column) (v ql.Vector) {
	at := slices.Index(t.groupBy, c.Name)
	for _, key := range t.keys {
		if c.Type == schema.Int {
			v.Ints = append(v.Ints, key[at].Int)
		} else {
			v.Texts = append(v.Texts, key[at].Text)
		}
	}
	return v
}

func (t *totals) laneVectors(lane ql.Lane) (vectors []ql.Vector, exact bool) {
	switch lane.Func {
	case ql.Exists:
		return []ql.Vector{{Ints: slices.Repeat([]int64{1}, len(t.keys))}}, true
	case ql.CountRows:
		return []ql.Vector{{Ints: t.rowCounts}}, t.rowCounts != nil
	}
	c := t.request.Columns[lane.Column]
	of := func(f api.Function) []int64 { return t.numbers[branch{f, c.Name}] }
	counts := of(api.Count)
	switch {
	case lane.Func == ql.Count:
		return []ql.Vector{{Ints: counts}}, true
	case lane.Func == ql.Sum && c.Type == schema.Int:
		return intSums(of(api.Sum), of(api.Min), of(api.Max), counts)
	case lane.Func == ql.Sum:
		sums, exact := ordinaryFloats(of(api.Sum))
		return []ql.Vector{{Floats: sums}, {Floats: make([]float64, len(sums))}}, exact
	case lane.Func == ql.Min:
		return extremes(c.Type, of(api.Min), counts)
	}
	vectors, exact = extremes(c.Type, of(api.Max), counts)
	if c.Type == schema.Float && exact {
		_, exact = ordinaryFloats(of(api.Sum))
	}
	return vectors, exact
}

// intSums is exact if no total can have wrapped, which holds when even a group
// made of its least or its greatest value alone would fit.
func intSums(sums, least, greatest, counts []int64) (vectors []ql.Vector, exact bool) {
	high := make([]int64, len(sums))
	for i, count := range counts {
		if count > 0 && (least[i] < math.MinInt64/count || greatest[i] > math.MaxInt64/count) {
			return nil, false
		}
		high[i] = sums[i] >> 63
	}
	return []ql.Vector{{Ints: sums}, {Ints: high}}, true
}

// extremes turns the server's stand-in for no value into NULL.
func extremes(t schema.Type, numbers, counts []int64) (vectors []ql.Vector, exact bool) {
	v := ql.Vector{Ints: slices.Clone(numbers), Nulls: make([]bool, len(counts))}
	for i, count := range counts {
		if count == 0 {
			v.Ints[i], v.Nulls[i] = 0, true
		}
	}
	if exact = true; t == schema.Float {
		v.Floats, exact = ordinaryFloats(v.Ints)
		v.Ints = nil
	}
	return []ql.Vector{v}, exact
}

// ordinaryFloats refuses NaN, the infinities, and the largest finite values, with
// which the server starts a MIN or MAX and which neither of the others replaces.
func ordinaryFloats(bits []int64) (floats []float64, ordinary bool) {
	floats = make([]float64, len(bits))
	for i, b := range bits {
		if floats[i] = math.Float64frombits(uint64(b)); !(math.Abs(floats[i]) < math.MaxFloat64) {
			return nil, false
		}
	}
	return floats, true
}
