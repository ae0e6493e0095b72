package kernel

import (
	"cmp"
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/schema"
)

// Where the table has numbered a column's values, all the workers' coders take those numbers.

// sharedTerms numbers a column's terms alike in every segment that an execution
// reads: by one dictionary's codes, or by one space's ids. It may have neither.
type sharedTerms struct {
	dict  *column.Dictionary
	space *column.Space
}

func termsOf(c *column.Column) sharedTerms {
	if c.Identity != nil {
		return sharedTerms{space: c.Identity.Space()}
	}
	return sharedTerms{dict: c.Dict}
}

func (s sharedTerms) len() int {
	if s.dict != nil {
		return s.dict.Len()
	}
	return s.space.Terms().Len()
}

// decode fills v, which has its NULLs, with the terms of key.
func (s sharedTerms) decode(key keyindex.Key, v *vector) {
	if s.dict != nil {
		decodeTerms(key, v, s.dict.Term)
	} else {
		decodeTerms(key, v, s.space.Terms().Term)
	}
}

// sharedInts stands for a column's sparse integers by the ids that they have in every segment that an execution reads.
type sharedInts struct {
	// values has the integer of each id. It is nil if there are no such ids.
	values []int64
	ids    valueRange
}

func (x *execution) shareCoding(rows int) error {
	first, err := &x.workers[0].groups, x.groupByTerms(rows)
	for k, id := range first.keyVectors {
		err = cmp.Or(err, first.keyCoders[k].findShared(id))
	}
	for i := range x.plan.Lanes {
		if lane := &x.plan.Lanes[i]; lane.Op == Distincts {
			err = cmp.Or(err, first.laneCoders[i].findShared(lane.Vector))
		}
	}
	for _, w := range x.workers[1:] {
		shareAlike(w.groups.keyCoders, first.keyCoders)
		shareAlike(w.groups.laneCoders, first.laneCoders)
	}
	return err
}

func shareAlike(coders, models []coder) {
	for i := range models {
		coders[i].shared, coders[i].sparse = models[i].shared, models[i].sparse
	}
}

// findShared finds how all of the execution's segments number the values of a vector.
func (c *coder) findShared(id VectorID) (err error) {
	x := c.w.x
	switch spec := x.plan.vector(id); {
	case !x.onlyBatch || spec.Origin != FromColumn:
	case spec.Type.IsTerm():
		c.shared, err = x.shareTerms(spec.Index)
	case spec.Type == schema.Int:
		c.sparse, err = x.shareInts(spec.Index)
	}
	return err
}

func (x *execution) shareTerms(index int) (shared sharedTerms, _ error) {
	first := true
	for _, p := range x.parts {
		c, err := p.column(x.plan, index)
		switch {
		case err != nil:
			return sharedTerms{}, err
		case c == nil:
		case first:
			shared, first = termsOf(c), false
			shared.dict = c.Dict
		default:
			if c.Dict != shared.dict {
				shared.dict = nil
			}
			if termsOf(c).space != shared.space {
				shared.space = nil
			}
		}
	}
	return shared, nil
}

// shareInts goes by the first part with a value, so that other columns stay unread in parts that will be pruned.
func (x *execution) shareInts(index int) (shared sharedInts, _ error) {
	var first *column.Renumbered
	for _, p := range x.parts {
		c, err := p.column(x.plan, index)
		if err = cmp.Or(err, x.canceled()); err != nil || first == nil && c != nil && !c.IsSparse() {
			return sharedInts{}, err
		}
		if c == nil {
			continue
		}
		r := c.Renumbered()
		if first == nil {
			first, shared.ids.lo = r, math.MaxInt64
		}
		if r == nil || r.Values != first.Values {
			return sharedInts{}, nil
		}
		shared = sharedInts{*r.Values.Load(), valueRange{min(shared.ids.lo, r.IDs.Min), max(shared.ids.hi, r.IDs.Max)}}
	}
	return shared, nil
}

// keyColumn returns what holds the keys of a column in the worker's part, and bounds on them.
func (c *coder) keyColumn(data *column.Column) (*column.Column, valueRange) {
	if c.sparse.values != nil {
		return &data.Renumbered().IDs, c.sparse.ids
	}
	return data, valueRange{data.Min, data.Max}
}
