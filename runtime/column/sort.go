package column

import (
	"encoding/binary"
	"slices"
)

// radixFrom is the length from which counting passes beat comparisons.
const radixFrom = 48

// keyed is an item with its sort key.
type keyed struct {
	key  uint64
	item uint32
}

func ascending(n int) []uint32 {
	items := make([]uint32, n)
	for i := range items {
		items[i] = uint32(i)
	}
	return items
}

// sortKeyed is a stable radix sort that skips the bytes that all keys share.
// It needs a spare slice as long as the list.
func sortKeyed(list, spare []keyed) {
	if len(list) < radixFrom {
		for i := range list {
			for j := i; j > 0 && list[j].key < list[j-1].key; j-- {
				list[j], list[j-1] = list[j-1], list[j]
			}
		}
		return
	}
	var varying uint64
	for _, k := range list {
		varying |= k.key ^ list[0].key
	}
	from, to := list, spare[:len(list)]
	for shift := uint(0); shift < 64; shift += 8 {
		if uint8(varying>>shift) == 0 {
			continue
		}
		var next [256]uint32
		for _, k := range from {
			next[uint8(k.key>>shift)]++
		}
		var start uint32
		for digit, count := range next {
			next[digit], start = start, start+count
		}
		for _, k := range from {
			digit := uint8(k.key >> shift)
			to[next[digit]] = k
			next[digit]++
		}
		from, to = to, from
	}
	if &from[0] != &list[0] {
		copy(list, from)
	}
}

// timeOrder returns the rows in stable time order, or nil if they are in it already.
func timeOrder(times []int64) []keyed {
	if slices.IsSorted(times) {
		return nil
	}
	order, first := make([]keyed, len(times)), slices.Min(times)
	for row, t := range times {
		order[row] = keyed{uint64(t - first), uint32(row)}
	}
	sortKeyed(order, make([]keyed, len(order)))
	return order
}

// keyBytes is how much of a term one sort key holds. The key's last byte is the
// length, which puts a term before its extensions by zero bytes.
const keyBytes = 7

func termKey(rest string) uint64 {
	if len(rest) > keyBytes {
		return binary.BigEndian.Uint64([]byte(rest[:8]))&^0xFF | (keyBytes + 1)
	}
	var padded [8]byte
	copy(padded[:], rest)
	return binary.BigEndian.Uint64(padded[:]) | uint64(len(rest))
}

// sortTerms sorts distinct ids by their terms, a few bytes at a time, so that a
// long shared prefix is read once and not in every comparison.
func sortTerms(ids []keyed, terms Terms) {
	type run struct {
		ids    []keyed
		shared int
	}
	var spare []keyed
	for stack := []run{{ids, 0}}; len(stack) > 0; {
		ids, shared := stack[len(stack)-1].ids, stack[len(stack)-1].shared
		stack = stack[:len(stack)-1]
		if len(ids) <= 4 {
			for i := 1; i < len(ids); i++ {
				for at := i; at > 0 && terms.Term(int(ids[at-1].item))[shared:] > terms.Term(int(ids[at].item))[shared:]; at-- {
					ids[at-1], ids[at] = ids[at], ids[at-1]
				}
			}
			continue
		}
		for i := range ids {
			ids[i].key = termKey(terms.Term(int(ids[i].item))[shared:])
		}
		if spare == nil {
			spare = make([]keyed, len(ids))
		}
		sortKeyed(ids, spare)
		for len(ids) > 0 {
			tied := 1
			for tied < len(ids) && ids[tied].key == ids[0].key {
				tied++
			}
			if tied > 1 {
				stack = append(stack, run{ids[:tied], shared + keyBytes})
			}
			ids = ids[tied:]
		}
	}
}
