package kernel

import (
	"math"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// A generated loop asks these whether a block may take a variant with fewer checks.

// NoNulls reports whether the vectors have a value in every row.
func (b *Block) NoNulls(ids ...VectorID) bool {
	for _, id := range ids {
		if b.loadNulls(id) != nil {
			return false
		}
	}
	return true
}

// Within reports whether the vectors' numbers are known to lie strictly between
// -2^bits and 2^bits. Those of NULL rows may not.
func (b *Block) Within(bits int, ids ...VectorID) bool {
	for _, id := range ids {
		v, isFloat := b.load(id), b.w.x.plan.vector(id).Type == schema.Float
		if !v.bounded && !isFloat {
			v.lo, v.hi = simd.Bounds(v.ints)
			v.bounded = true
		}
		if !v.bounded || !within(bits, v.lo, v.hi, isFloat) {
			return false
		}
	}
	return true
}

// ValuesWithin is Within for the execution's values.
func (b *Block) ValuesWithin(bits int, ids ...ValueID) bool {
	for _, id := range ids {
		key, isFloat := b.Value(id).Int, b.w.x.plan.Values[id-1].Type == schema.Float
		if isFloat {
			key = column.FloatKey(b.Value(id).Float)
		}
		if !within(bits, key, key, isFloat) {
			return false
		}
	}
	return true
}

func within(bits int, lo, hi int64, areFloatKeys bool) bool {
	limit := int64(1) << bits
	if areFloatKeys {
		limit = int64(math.Float64bits(float64(limit)))
	}
	return lo > -limit && hi < limit
}
