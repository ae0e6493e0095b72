package kernel

import (
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// A list of numbers is searched only for the values that its sieve lets through.

func (t *BoundTest) makeSieve() error {
	if len(t.ints.Data) == 0 {
		return nil
	}
	// A word for each member lets through one other value in 64. A short list can afford more.
	const leastSize, mostSize = 6, 32 - 6
	size := min(max(bits.Len(uint(len(t.ints.Data))), leastSize), mostSize)
	if err := t.sieve.Zero(&t.x.budget, 1<<size); err != nil {
		return err
	}
	t.sieveShift = uint(64 - 6 - size)
	for _, v := range t.ints.Data {
		setBit(t.sieve.Data, sieveBit(v, t.sieveShift))
	}
	return nil
}

func sieveBit(v int64, shift uint) uint { return uint(uint64(v) * 0x9E3779B97F4A7C15 >> (shift & 63)) }

// OfInt tests an INT, TIMESTAMP or BOOL against a list.
func (t *BoundTest) OfInt(v int64) bool {
	return !t.never && hasBit(t.sieve.Data, sieveBit(v, t.sieveShift)) && isAmong(t.ints.Data, v)
}

// OfFloat tests a FLOAT against a list.
func (t *BoundTest) OfFloat(f float64) bool { return t.OfInt(column.FloatKey(f)) }

// maskMembers is OfInt for a block of keys. It needs room for their hashes.
func (t *BoundTest) maskMembers(mask []uint64, keys []int64, room []uint32) {
	members, hashes, shift := t.ints.Data, room[:len(keys)], t.sieveShift
	// This pass also asks for the next block's memory.
	if simd.RangeI64(mask, keys, members[0], uint64(members[len(members)-1]-members[0])); simd.Count(mask) == 0 {
		return
	}
	for i, key := range keys {
		hashes[i] = uint32(sieveBit(key, shift))
	}
	simd.SetU32(mask, hashes, t.sieve.Data, 0)
	for i := range ones(mask) {
		mask[i/64] ^= uint64(scalar.Bit(!isAmong(members, keys[i]))) << (uint(i) % 64)
	}
}

// isAmong searches some sorted values. Unlike slices.BinarySearch, it has no branch to mispredict.
func isAmong(sorted []int64, v int64) bool {
	at := 0
	for n := len(sorted); n > 1; n -= n >> 1 {
		at += n >> 1 & -int(scalar.Bit(sorted[at+n>>1] <= v))
	}
	return sorted[at] == v
}
