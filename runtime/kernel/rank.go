package kernel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// interpolate returns the value that lies a weight's part of the way from low to high.
func interpolate(lowKey, highKey int64, weight float64, areKeys bool) float64 {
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

// sampledValues is the size of a group from which a sample helps to find a rank.
const sampledValues = 1 << 16

// neighboursAmong is neighbours for the total values of several pieces. A sample brackets
// the rank, so one pass leaves few values to choose from.
func (x *execution) neighboursAmong(pieces [][]int64, total, rank, threads int) (low, high int64, err error) {
	lo, hi := int64(math.MinInt64), int64(math.MaxInt64)
	if total >= sampledValues {
		lo, hi = bracket(pieces, total, rank)
	}
	fronts, belows := make([][]int64, len(pieces)), make([]int, len(pieces))
	var chosen scratch.Buffer[int64]
	defer chosen.Free(&x.budget)
	for {
		if err := crew.Run(threads, len(pieces), func(i int) error {
			fronts[i], belows[i] = moveToFront(pieces[i], lo, uint64(hi-lo))
			return x.canceled()
		}); err != nil {
			return 0, 0, err
		}
		below, within := 0, 0
		for i := range pieces {
			below, within = below+belows[i], within+len(fronts[i])
		}
		switch {
		case rank < below || min(rank+1, total-1) >= below+within:
			// The sample misled.
			lo, hi = math.MinInt64, math.MaxInt64
			continue
		case lo == hi:
			return lo, hi, nil
		}
		if err := chosen.Resize(&x.budget, within); err != nil {
			return 0, 0, err
		}
		for i, rest := 0, chosen.Data; i < len(fronts); i++ {
			rest = rest[copy(rest, fronts[i]):]
		}
		low, high = neighbours(chosen.Data, rank-below)
		return low, high, nil
	}
}

const samples = 2048

// sampledAt returns the position of sample i. Its jitter keeps a period in the data from matching the gaps.
func sampledAt(i, total int) int {
	gap := total / samples
	return i*gap + int(simd.Mix(uint64(i))>>32%uint64(gap))
}

// bracket returns two values between which the one at rank nearly always lies.
func bracket(pieces [][]int64, total, rank int) (lo, hi int64) {
	var sample [samples]int64
	piece, start := 0, 0
	for i := range sample {
		at := sampledAt(i, total)
		for ; at >= start+len(pieces[piece]); piece++ {
			start += len(pieces[piece])
		}
		sample[i] = pieces[piece][at-start]
	}
	// The rank in the sample is binomial, and this is four standard deviations of it.
	fraction := float64(rank) / float64(total)
	middle, margin := int(fraction*samples), 3+int(4*math.Sqrt(samples*fraction*(1-fraction)))
	lo, hi = math.MinInt64, math.MaxInt64
	if middle-margin >= 0 {
		lo, _ = neighbours(sample[:], middle-margin)
	}
	if middle+margin < samples {
		hi, _ = neighbours(sample[:], middle+margin)
	}
	return lo, hi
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
		values, _ = moveToFront(values, least+int64(first), span)
		if next != bucket {
			return aroundSplit(values, least+int64(next<<shift))
		}
	}
	for i := 1; i < len(values); i++ {
		v, at := values[i], i
		for ; at > 0 && values[at-1] > v; at-- {
			values[at] = values[at-1]
		}
		values[at] = v
	}
	return values[rank], values[min(rank+1, len(values)-1)]
}

// moveToFront swaps the values from lo to lo+span to the front. It returns them, and
// the count of those below.
func moveToFront(values []int64, lo int64, span uint64) (front []int64, below int) {
	var mask [blockRows / 64]uint64
	var positions [blockRows + 64]uint16
	n := 0
	for block := range slices.Chunk(values, blockRows) {
		mask := mask[:words(len(block))]
		simd.Range(mask, block, lo, math.MaxInt64-lo)
		below += len(block) - simd.Count(mask)
		simd.Range(mask, block, lo, int64(span))
		for _, i := range positions[:simd.Indexes(positions[:], mask, 0)] {
			block[i], values[n] = values[n], block[i]
			n++
		}
	}
	return values[:n], below
}

// aroundSplit returns the greatest value below split, and the least of the others.
func aroundSplit(values []int64, split int64) (low, high int64) {
	low, high = math.MinInt64, math.MaxInt64
	for _, v := range values {
		low, high = scalar.Pick(v < split, max(low, v), low), scalar.Pick(v < split, high, min(high, v))
	}
	return low, high
}
