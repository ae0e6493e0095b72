package kernel

import (
	"math"
	"math/bits"

	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// These are the fields of a generated state. Each is zero before its first value.

// Count counts rows.
type Count = int64

// IntSum is the total low + high * 2^64, so that only the final one can overflow.
type IntSum struct{ low, high int64 }

// Add adds v.
func (s *IntSum) Add(v int64) {
	low, fits := scalar.Add(s.low, v)
	s.low, s.high = low, s.high+scalar.Pick(fits, 0, v>>63|1)
}

// AddSmall adds a v for which Block.SumsHold has vouched.
func (s *IntSum) AddSmall(v int64) { s.low += v }

// SumsHold reports whether every row may add up to 2^bits to any IntSum without a
// carry. If so, the loop must add no more than that.
func (b *Block) SumsHold(bits int) bool {
	g := &b.w.groups
	g.vouched = g.sumRoom>>bits >= int64(b.n)
	if g.vouched {
		g.sumRoom -= int64(b.n) << bits
	}
	return g.vouched
}

func (s *IntSum) merge(other IntSum) {
	s.Add(other.low)
	s.high += other.high
}

// fromHalves returns the total with these two's-complement halves.
func fromHalves(low, high int64) IntSum { return IntSum{low, high - low>>63} }

func (s IntSum) highHalf() int64 { return s.high + s.low>>63 }

func (s IntSum) fits() bool { return s.high == 0 }

func (s IntSum) float() float64 { return float64(s.high)*0x1p64 + float64(s.low) }

// truncatedMean divides the total of count values by count.
func (s IntSum) truncatedMean(count int64) int64 {
	negative := s.highHalf() < 0
	if negative {
		s = fromHalves(^s.low, ^s.highHalf())
		s.Add(1)
	}
	quotient, _ := bits.Div64(uint64(s.highHalf())%uint64(count), uint64(s.low), uint64(count))
	return scalar.Pick(negative, -int64(quotient), int64(quotient))
}

// FloatSum totals finite values apart from the others, to tell an overflow from
// an infinite operand.
type FloatSum struct{ finite, other float64 }

// Add adds v.
func (s *FloatSum) Add(v float64) {
	if scalar.Finite(v) {
		s.finite += v
	} else {
		s.other += v
	}
}

// AddSmall adds a v that is known to be finite.
func (s *FloatSum) AddSmall(v float64) { s.finite += v }

// endShare adds the total of a share to that of the earlier ones. Until the last, that waits in other,
// where any value that is not finite still replaces it.
func (s *FloatSum) endShare(last bool) {
	switch total := s.other + s.finite; {
	case !scalar.Finite(s.other):
	case last || !scalar.Finite(total):
		*s = FloatSum{finite: total}
	default:
		*s = FloatSum{other: total}
	}
}

func (s FloatSum) total() (total float64, fits bool) {
	if math.IsNaN(s.other) {
		// Its bits follow from the order of the additions.
		return math.NaN(), true
	}
	if s.other != 0 {
		return s.other, true
	}
	return s.finite, scalar.Finite(s.finite)
}

// Greatest is the greatest of some integers or float keys, with the sign flipped.
type Greatest uint64

// Add takes v into account, unless null is set. Few values beat all before them, so
// a branch costs less than a store.
func (g *Greatest) Add(v int64, null bool) {
	if key := scalar.Pick(null, 0, Greatest(v)^1<<63); key > *g {
		*g = key
	}
}

// Least is the Greatest of the complements.
type Least Greatest

// Add takes v into account, unless null is set.
func (l *Least) Add(v int64, null bool) { (*Greatest)(l).Add(^v, null) }

// extremeFlip is what turns the word of a Min or Max lane into its value, and back.
func extremeFlip(op LaneOp) int64 { return scalar.Pick[int64](op == Min, math.MaxInt64, math.MinInt64) }

func intSumAt(states []int64, at int64) *IntSum { return &scratch.View[IntSum](states[at : at+2])[0] }

func floatSumAt(states []int64, at int64) *FloatSum {
	return &scratch.View[FloatSum](states[at : at+2])[0]
}

// mergeLane merges one lane of the given states into those of slots. Both slices
// of states begin at the lane's first word.
func mergeLane(lane *Lane, to, slots []int64, stride int64, from, fromSlots []int64, fromStride int64) {
	fromSlots = fromSlots[:len(slots)]
	switch {
	case lane.Op == Counts:
		for i, slot := range slots {
			to[slot*stride] += from[fromSlots[i]*fromStride]
		}
	case lane.Op != Sums:
		for i, slot := range slots {
			to[slot*stride] = int64(max(uint64(to[slot*stride]), uint64(from[fromSlots[i]*fromStride])))
		}
	case lane.Type == schema.Float:
		for i, slot := range slots {
			sum, other := floatSumAt(to, slot*stride), floatSumAt(from, fromSlots[i]*fromStride)
			sum.finite += other.finite
			sum.other += other.other
		}
	default:
		for i, slot := range slots {
			intSumAt(to, slot*stride).merge(*intSumAt(from, fromSlots[i]*fromStride))
		}
	}
}

// extremeKeys returns the integers that a Min or Max lane compares for v. That
// of a NULL beats no other.
func (c *coder) extremeKeys(op LaneOp, v *values) []int64 {
	c.codes.ints, c.codes.nulls = c.fromValues(v).Values, v.nulls
	c.codes.blank(extremeFlip(op))
	return c.codes.ints
}
