package kernel

import (
	"cmp"
	"math"
	"slices"
	"unsafe"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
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
	total  int
	// A sealed group's values are grouped[ends[slot-1]:ends[slot]]. ends is part of places.
	grouped, places scratch.Buffer[int64]
	ends            []int64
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
	l.places.Free(&l.g.w.x.budget)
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
	w.fail(appendPresent(&c.values, &w.x.budget, size, in.key.Values, in.key.Nulls))
	if len(l.g.keys) > 0 {
		w.fail(appendPresent(&c.slots, &w.x.budget, size, slots, in.key.Nulls))
	}
}

// appendPresent makes room for size more items, and appends those that are not NULL.
func appendPresent[T uint32 | int64](to *scratch.Buffer[T], budget *ql.Budget, size int, items []int64, nulls []bool) error {
	room, err := to.Extend(budget, size)
	if err != nil {
		return err
	}
	n := len(items)
	switch {
	case nulls != nil:
		n = 0
		for i, null := range nulls {
			room[n] = T(items[i])
			n += int(scalar.Bit(!null))
		}
	case unsafe.Sizeof(room[0]) == 8:
		copy(scratch.View[int64](room), items)
	default:
		for i, item := range items {
			room[i] = T(item)
		}
	}
	to.Data = to.Data[:len(to.Data)-size+n]
	return nil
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
			if len(l.g.keys) > 0 {
				simd.Widen(slots[:n], c.slots.Data[at:at+n], 0)
			}
			yield(slots[:n], input{key: keyindex.Key{Values: c.values.Data[at : at+n]}})
		}
		l.freeChunk(c)
	}
}

// seal puts each group's values together. Those of a lone group stay in their chunks.
func (l *valueLog) seal() {
	x, slots, total := l.g.w.x, l.g.slotCount(), 0
	for _, c := range l.chunks {
		total += len(c.values.Data)
	}
	if l.total = total; slots == 1 {
		return
	}
	// Each thread takes some chunks, and has its own place in each group. The last one's end at the groups' ends.
	threads := min(x.threadsFor(total), 1+total/(8*slots))
	if l.g.w.fail(cmp.Or(l.places.Zero(&x.budget, threads*slots), l.grouped.Resize(&x.budget, total))); l.g.w.err != nil {
		return
	}
	places, grouped := l.places.Data, l.grouped.Data
	eachChunk := func(visit func(c *logChunk, places []int64)) {
		l.g.w.fail(crew.Run(threads, threads, func(t int) error {
			var few [fewSlots]int64
			own, lo, hi := places[t*slots:][:slots], len(l.chunks)*t/threads, len(l.chunks)*(t+1)/threads
			if slots <= len(few) {
				// So few would share cache lines with another thread's.
				defer copy(own, few[:])
				own = few[:copy(few[:], own)]
			}
			for i := lo; i < hi && x.canceled() == nil; i++ {
				visit(&l.chunks[i], own)
			}
			return x.canceled()
		}))
	}
	eachChunk(func(c *logChunk, counts []int64) {
		for _, slot := range c.slots.Data {
			counts[slot]++
		}
	})
	next := int64(0)
	for slot := range slots {
		for at := slot; at < len(places); at += slots {
			places[at], next = next, next+places[at]
		}
	}
	eachChunk(func(c *logChunk, places []int64) {
		for at := 0; at < len(c.slots.Data); at += scatterRows {
			scatter(grouped, places, c.slots.Data[at:min(at+scatterRows, len(c.slots.Data))], c.values.Data[at:])
		}
		l.freeChunk(c)
	})
	l.ends = places[len(places)-slots:]
}

const scatterRows = 256

// scatter stores each value at the next place of its slot. It first asks for the memory a little after those places.
func scatter(grouped, places []int64, slots []uint32, values []int64) {
	const ahead = 32
	var memory [scatterRows]int64
	at, values := memory[:len(slots)], values[:len(slots)]
	for i, slot := range slots {
		at[i] = places[slot]
		places[slot]++
	}
	prefetch(grouped[min(ahead/max(len(places)/fewSlots, 1), len(grouped)):], 1, at)
	for i, place := range at {
		grouped[place] = values[i]
	}
}

// values returns those of a sealed group that is not the only one.
func (l *valueLog) values(slot int64) []int64 {
	if slot == 0 {
		return l.grouped.Data[:l.ends[0]]
	}
	return l.grouped.Data[l.ends[slot-1]:l.ends[slot]]
}

func (l *valueLog) load(b *Block, spec *Vector, v *vector) {
	x, slots, fraction := b.w.x, b.groupSlots(), b.Value(spec.Fraction).Float
	results, nulls := scratch.View[float64](v.makeInts(b.n)), v.makeNulls(b.n)
	if b.w.err != nil {
		return
	}
	// The threads take a group each if there are enough, and else a piece of one.
	threads, threadsEach := x.threadsFor(l.total/l.g.slotCount()*b.n), 1
	if b.n < 2*threads {
		threads, threadsEach = 1, threads
	}
	b.w.fail(crew.Run(threads, b.n, func(i int) (err error) {
		results[i], nulls[i], err = l.percentile(slots[i], fraction, threadsEach)
		return err
	}))
	v.dropFalseNulls()
}

// percentile interpolates between a group's two values nearest to the fraction. It reorders them.
func (l *valueLog) percentile(slot int64, fraction float64, threads int) (result float64, null bool, err error) {
	var values []int64
	total := l.total
	switch {
	case l.ends != nil:
		values = l.values(slot)
		total = len(values)
	case len(l.chunks) == 1:
		values = l.chunks[0].values.Data
	}
	if total == 0 {
		return 0, true, nil
	}
	var low, high int64
	rank, weight := math.Modf(fraction * float64(total-1))
	if values != nil && total < sampledValues {
		low, high = neighbours(values, int(rank))
	} else {
		pieces := slices.Collect(slices.Chunk(values, logChunkRows))
		for i := 0; values == nil && i < len(l.chunks); i++ {
			pieces = append(pieces, l.chunks[i].values.Data)
		}
		low, high, err = l.g.w.x.neighboursAmong(pieces, total, int(rank), threads)
	}
	if total >= blockRows && err == nil {
		err = l.g.w.x.canceled()
	}
	return interpolate(low, high, weight, l.lane.Type == schema.Float), false, err
}
