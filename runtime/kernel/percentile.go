package kernel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// logChunkRows bounds what a growing log copies, and holds beyond its need.
const logChunkRows = 1 << 16

// valueLog is the lane of PERCENTILE: every value with its slot, in order of
// arrival until seal puts each group's together. A FLOAT is kept as its key.
type valueLog struct {
	g      *groupTable
	lane   *Lane
	chunks []logChunk
	// A sealed group's values are grouped[ends[slot-1]:ends[slot]].
	grouped, ends scratch.Buffer[int64]
}

type logChunk struct {
	slots  scratch.Buffer[uint32]
	values scratch.Buffer[int64]
}

func (l *valueLog) freeChunk(c *logChunk) {
	c.slots.Free(&l.g.w.x.budget)
	c.values.Free(&l.g.w.x.budget)
}

func (l *valueLog) free() {
	for i := range l.chunks {
		l.freeChunk(&l.chunks[i])
	}
	l.grouped.Free(&l.g.w.x.budget)
	l.ends.Free(&l.g.w.x.budget)
}

func (l *valueLog) add(slots []int64, in input) {
	w := l.g.w
	if n := len(l.chunks); n == 0 || len(l.chunks[n-1].values.Data)+len(slots) > logChunkRows {
		l.chunks = append(l.chunks, logChunk{})
	}
	c := &l.chunks[len(l.chunks)-1]
	at, size := len(c.values.Data), len(slots)
	if len(l.chunks) > 1 {
		size = logChunkRows - at
	}
	slotRoom, err := c.slots.Extend(&w.x.budget, size)
	w.fail(err)
	valueRoom, err := c.values.Extend(&w.x.budget, size)
	if w.fail(err); w.err != nil {
		return
	}
	n := copy(valueRoom, in.key.Values)
	for i, slot := range slots {
		slotRoom[i] = uint32(slot)
	}
	if in.key.Nulls != nil {
		n = 0
		for i, null := range in.key.Nulls {
			slotRoom[n], valueRoom[n] = slotRoom[i], valueRoom[i]
			n += int(scalar.Bit(!null))
		}
	}
	c.slots.Data, c.values.Data = c.slots.Data[:at+n], c.values.Data[:at+n]
}

func (l *valueLog) take(other collection) bool {
	from := other.(*valueLog)
	l.chunks, from.chunks = append(l.chunks, from.chunks...), nil
	return true
}

func (l *valueLog) drain(yield func(slots []int64, in input)) {
	var slots [blockRows]int64
	for i := range l.chunks {
		c := &l.chunks[i]
		for at := 0; at < len(c.values.Data) && l.g.w.proceed(); at += blockRows {
			n := min(blockRows, len(c.values.Data)-at)
			simd.WidenU32(slots[:n], c.slots.Data[at:at+n], 0)
			yield(slots[:n], input{key: keyindex.Key{Values: c.values.Data[at : at+n]}})
		}
		l.freeChunk(c)
	}
}

func (l *valueLog) seal() {
	w := l.g.w
	if w.fail(l.ends.Zero(&w.x.budget, l.g.slotCount())); w.err != nil {
		return
	}
	ends, total := l.ends.Data, int64(0)
	if len(ends) == 1 {
		l.sealOneGroup()
		return
	}
	for _, c := range l.chunks {
		for _, slot := range c.slots.Data {
			ends[slot]++
		}
	}
	for slot, count := range ends {
		ends[slot], total = total, total+count
	}
	w.fail(l.grouped.Resize(&w.x.budget, int(total)))
	for i := 0; i < len(l.chunks) && w.proceed(); i++ {
		c, grouped := &l.chunks[i], l.grouped.Data
		for j, slot := range c.slots.Data {
			grouped[ends[slot]] = c.values.Data[j]
			ends[slot]++
		}
		l.freeChunk(c)
	}
}

func (l *valueLog) sealOneGroup() {
	for _, c := range l.chunks {
		l.ends.Data[0] += int64(len(c.values.Data))
	}
	l.g.w.fail(l.grouped.Resize(&l.g.w.x.budget, int(l.ends.Data[0])))
	for i, rest := 0, l.grouped.Data; i < len(l.chunks) && l.g.w.proceed(); i++ {
		rest = rest[copy(rest, l.chunks[i].values.Data):]
		l.freeChunk(&l.chunks[i])
	}
}

func (l *valueLog) load(b *Block, spec *Vector, v *vector) {
	results, nulls := scratch.View[float64](v.makeInts(b.n)), v.makeNulls(b.n)
	for i, slot := range b.groupSlots() {
		values := l.grouped.Data[:l.ends.Data[slot]]
		if slot > 0 {
			values = values[l.ends.Data[slot-1]:]
		}
		if nulls[i] = len(values) == 0; !nulls[i] && (len(values) < blockRows || b.w.proceed()) {
			results[i] = percentile(values, b.Value(spec.Fraction).Float, l.lane.Type == schema.Float)
		}
	}
	v.dropFalseNulls()
}

// percentile interpolates between the two values nearest to the fraction. It reorders values.
func percentile(values []int64, fraction float64, areKeys bool) float64 {
	rank, weight := math.Modf(fraction * float64(len(values)-1))
	lowKey, highKey := neighbours(values, int(rank))
	low, high := float64(lowKey), float64(highKey)
	if areKeys {
		low, high = column.KeyFloat(lowKey), column.KeyFloat(highKey)
	}
	if weight == 0 || lowKey == highKey {
		return low
	}
	if gap, fits := scalar.SubFloat(high, low); fits {
		return low + float64(weight*gap)
	}
	return float64(low*(1-weight)) + float64(high*weight)
}

// neighbours returns the values that a sort would put at rank and just after it,
// or the last value twice. It narrows them down by counting their leading bits.
func neighbours(values []int64, rank int) (low, high int64) {
	const radixBits, sortLimit = 11, 24
	for len(values) > sortLimit {
		least, most := simd.Bounds(values)
		if least == most || rank == len(values)-1 {
			return most, most
		}
		shift := uint(max(0, bits.Len64(uint64(most-least))-min(radixBits, bits.Len(uint(len(values)))))) & 63
		var counts [1 << radixBits]uint32
		for _, v := range values {
			counts[uint64(v-least)>>shift%(1<<radixBits)]++
		}
		bucket := uint64(0)
		for ; rank >= int(counts[bucket]); bucket++ {
			rank -= int(counts[bucket])
		}
		next := bucket
		if rank == int(counts[bucket])-1 {
			next += 1 + uint64(slices.IndexFunc(counts[next+1:], func(count uint32) bool { return count > 0 }))
		}
		if shift == 0 {
			return least + int64(bucket), least + int64(next)
		}
		// The last bucket may reach past the greatest integer.
		first, span := bucket<<shift, min((next+1)<<shift-1, uint64(most-least))-bucket<<shift
		values = moveToFront(values, least+int64(first), span)
		if next != bucket {
			return aroundSplit(values, least+int64(next<<shift))
		}
	}
	slices.Sort(values)
	return values[rank], values[min(rank+1, len(values)-1)]
}

// moveToFront swaps the values from lo to lo+span to the front, and returns them.
func moveToFront(values []int64, lo int64, span uint64) []int64 {
	var mask [blockRows / 64]uint64
	n := 0
	for at := 0; at < len(values); at += blockRows {
		block := values[at:min(at+blockRows, len(values))]
		simd.RangeI64(mask[:], block, lo, span)
		for i := range ones(mask[:words(len(block))]) {
			block[i], values[n] = values[n], block[i]
			n++
		}
	}
	return values[:n]
}

// aroundSplit returns the greatest value below split, and the least of the others.
func aroundSplit(values []int64, split int64) (low, high int64) {
	low, high = math.MinInt64, math.MaxInt64
	for _, v := range values {
		low, high = scalar.Pick(v < split, max(low, v), low), scalar.Pick(v < split, high, min(high, v))
	}
	return low, high
}
