package rowsort

import (
	"cmp"
	"math/bits"

	"github.com/qlc/qlc/runtime/internal/crew"
)

const (
	// radixBits keeps the counters and the ends of the buckets in the first-level cache.
	radixBits = 10
	// sharedRows is the shortest run that several threads sort.
	sharedRows = 1 << 17
)

// counters holds each bucket's count of items, and later the place of its next one.
type counters [1 << radixBits]uint32

// radix puts a rank in a bucket by the leading bits in which the ranks of a run differ.
type radix struct {
	least uint64
	shift uint
}

func (r radix) bucket(rank uint64) uint64 {
	return (rank - r.least) >> (r.shift & 63) % (1 << radixBits)
}

func (r radix) count(items []Item, counts *counters) {
	for i := range items {
		counts[r.bucket(items[i].rank)]++
	}
}

func (r radix) scatter(to, items []Item, places *counters) {
	for _, item := range items {
		at := &places[r.bucket(item.rank)]
		to[*at] = item
		*at++
	}
}

// place turns the counts of each piece of a run into places. A piece's items follow those
// of earlier ones, so the last one's places will end at the buckets' ends.
func place(pieces []counters, buckets int) {
	next := uint32(0)
	for bucket := range buckets {
		for i := range pieces {
			pieces[i][bucket], next = next, next+pieces[i][bucket]
		}
	}
}

// distribute moves a run into buckets, and sorts those.
func (s *Sorter) distribute(lo, hi, k, offset int, least, most uint64) {
	if len(s.spare.Data) < hi-lo {
		s.spare.Data = s.spare.Data[:0]
		if s.err = s.spare.Resize(s.budget, hi-lo); s.err != nil {
			return
		}
	}
	items, spare := s.items.Data[lo:hi], s.spare.Data[:hi-lo]
	r := radix{least, uint(max(0, bits.Len64(most-least)-min(radixBits, bits.Len(uint(len(items))))))}
	buckets := int(r.bucket(most)) + 1
	if s.isShared(items) {
		s.distributeShared(lo, hi, k, offset, r, buckets)
		return
	}
	var places [1]counters
	r.count(items, &places[0])
	place(places[:], buckets)
	r.scatter(spare, items, &places[0])
	copy(items, spare)
	start := lo
	for _, end := range places[0][:buckets] {
		if end := lo + int(end); end > start {
			if end-start > 1 && !s.settled(start, end) {
				s.byRank(start, end, k, offset)
			}
			start = end
		}
	}
}

func (s *Sorter) isShared(items []Item) bool { return s.Threads > 1 && len(items) >= sharedRows }

// inPieces gives each thread a piece of items.
func (s *Sorter) inPieces(items []Item, do func(i int, piece []Item)) {
	s.err = cmp.Or(s.err, crew.Run(s.Threads, s.Threads, func(i int) error {
		lo, hi := crew.Part(i, s.Threads, len(items))
		do(i, items[lo:hi])
		return nil
	}))
}

// distributeShared is the rest of distribute on several threads.
func (s *Sorter) distributeShared(lo, hi, k, offset int, r radix, buckets int) {
	items, spare, places := s.items.Data[lo:hi], s.spare.Data[:hi-lo], make([]counters, s.Threads)
	s.inPieces(items, func(i int, piece []Item) { r.count(piece, &places[i]) })
	place(places, buckets)
	s.inPieces(items, func(i int, piece []Item) { r.scatter(spare, piece, &places[i]) })
	ends := &places[len(places)-1]
	bounds := func(bucket int) (start, end int) {
		if bucket > 0 {
			start = int(ends[bucket-1])
		}
		return start, int(ends[bucket])
	}
	// A bucket that would keep one thread busy long after the others is shared in its turn.
	isLong := func(start, end int) bool { return s.isShared(items[start:end]) && end-start > len(items)/(2*s.Threads) }
	err := crew.Run(s.Threads, buckets, func(bucket int) error {
		start, end := bounds(bucket)
		copy(items[start:end], spare[start:end])
		// The bucket's stretch of spare is now free, and as long as any run inside it.
		own := Sorter{ctx: s.ctx, keys: s.keys, from: s.from, to: s.to, items: s.items}
		if own.spare.Data = spare[start:end]; !isLong(start, end) && !own.settled(lo+start, lo+end) {
			own.byRank(lo+start, lo+end, k, offset)
		}
		return own.err
	})
	s.err = cmp.Or(s.err, err)
	for bucket := range buckets {
		if start, end := bounds(bucket); isLong(start, end) && !s.settled(lo+start, lo+end) {
			s.byRank(lo+start, lo+end, k, offset)
		}
	}
}
