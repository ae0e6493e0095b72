package kernel

import (
	"sync"
	"time"

	"github.com/qlc/qlc/runtime/internal/rowsort"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/simd"
)

// Block is a selection of rows: of a segment, a dictionary, the groups or the
// result. A slice that it returns has Len items and is valid until the loop returns.
type Block struct {
	// Text holds the strings that loops compute.
	Text scalar.Arena

	w       *worker
	vectors []vector
	// stamp changes with the selection, which outdates every vector.
	stamp uint64
	// The rows are base+selection[i] or, without a selection, base+i.
	n, base   int
	selection []uint16
	// dense, if not nil, is the same selection as a mask of the rows from denseFrom.
	dense     []uint64
	denseFrom int
	// sorted, if not nil, names the rows of the first worker's buffer instead, and base is their place in the page.
	sorted []rowsort.Item
	// out is the vector that the running loop fills.
	out *vector
	// slots and states, of stride words each, are what Accumulate works on.
	slots, states         []int64
	stride, slotStripRows int
	ahead                 lookahead

	kept, positions [blockRows + 64]uint16
	mask            [blockRows / 64]uint64
	denseStore      [maxDenseGap*blockRows/64 + 1]uint64
}

// Len returns the number of rows.
func (b *Block) Len() int { return b.n }

// Ints returns an INT or TIMESTAMP vector, or a BOOL one as 0 and 1.
func (b *Block) Ints(id VectorID) []int64 { return b.load(id).ints }

// Floats returns a FLOAT vector.
func (b *Block) Floats(id VectorID) []float64 { return b.load(id).floats() }

// FloatKeys returns the column.FloatKey of each row of a FLOAT vector.
func (b *Block) FloatKeys(id VectorID) []int64 {
	v := b.load(id)
	keys := stored(&v.keyStore, b.n)
	if v.keyed != b.stamp {
		simd.FloatKeys(keys, v.floats())
		v.keyed = b.stamp
	}
	return keys
}

// Texts returns a STRING, BINARY or array vector.
func (b *Block) Texts(id VectorID) []string { return b.load(id).texts }

// Bools returns a vector that is FromTest.
func (b *Block) Bools(id VectorID) []bool { return b.load(id).bools }

// Nulls says which rows of a vector are NULL.
func (b *Block) Nulls(id VectorID) []bool {
	if nulls := b.loadNulls(id); nulls != nil {
		return nulls
	}
	return noNulls[:b.n]
}

// Faults returns the fault to raise for each row that needs a deferring vector.
func (b *Block) Faults(id VectorID) []Fault {
	if faults := b.load(id).faults; faults != nil {
		return faults
	}
	return noFaults[:b.n]
}

// OutInts returns where the running loop writes an INT, TIMESTAMP or BOOL.
func (b *Block) OutInts() []int64 { return b.out.makeInts(b.n) }

// OutFloats returns where the running loop writes a FLOAT.
func (b *Block) OutFloats() []float64 { return scratch.View[float64](b.OutInts()) }

// OutTexts returns where the running loop writes a STRING, BINARY or array.
func (b *Block) OutTexts() []string { return b.out.makeTexts(b.n) }

// OutNulls returns where the running loop says which rows are NULL.
func (b *Block) OutNulls() []bool { return b.out.makeNulls(b.n) }

// OutFaults returns where a deferring loop notes faults. It is all zero.
func (b *Block) OutFaults() []Fault {
	clear(b.out.makeFaults(b.n))
	return b.out.faults
}

// Value returns a parameter or constant.
func (b *Block) Value(id ValueID) *ql.Value { return &b.w.x.values[id-1] }

// ValueFault returns the fault to raise for a row that needs a constant.
func (b *Block) ValueFault(id ValueID) Fault { return b.w.x.valueFaults[id-1] }

// Test returns a test, bound to this execution's values.
func (b *Block) Test(id TestID) *BoundTest { return &b.w.x.tests[id-1] }

// Slots returns each row's position in States.
func (b *Block) Slots() []int64 { return b.slots }

// States returns the groups' states, which have one field for each fixed-size lane.
func States[State any](b *Block) []State { return scratch.View[State](b.states) }

var zones sync.Map

// Zone returns a time zone, reading its file only once.
func (b *Block) Zone(name string) *time.Location {
	if zone, ok := zones.Load(name); ok {
		return zone.(*time.Location)
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		b.w.fail(ql.Errorf(ql.FailedPrecondition, "time zone %q: %w", name, err))
		return time.UTC
	}
	zones.Store(name, zone)
	return zone
}

func (b *Block) start(w *worker) {
	b.w, b.Text.Budget, b.sorted = w, &w.x.budget, nil
	b.vectors = resized(b.vectors, len(w.x.plan.Vectors))
}

func (b *Block) release() {
	for i := range b.vectors {
		b.vectors[i].forget()
	}
	b.Text.Release()
	b.selection, b.sorted, b.slots, b.states, b.ahead = nil, nil, nil, nil, lookahead{}
}

// selectRows makes the block n rows from base on, or those that selection names.
//
//go:noinline
func (b *Block) selectRows(base, n int, selection []uint16) {
	b.base, b.n, b.selection, b.dense, b.ahead.count = base, n, selection, nil, 0
	b.stamp++
	b.Text.Reset()
}

// row returns the position of row i in its segment or among the groups.
func (b *Block) row(i int) int {
	if b.selection != nil {
		return b.base + int(b.selection[i])
	}
	return b.base + i
}

// newMask returns a mask with a bit for each row, for keep.
func (b *Block) newMask() []uint64 { return b.mask[:words(b.n)] }

// fullMask is newMask with every row's bit set.
func (b *Block) fullMask() []uint64 {
	mask := b.newMask()
	setOnly(mask, 0, b.n)
	return mask
}

// keep narrows the selection to the rows whose bit is set.
func (b *Block) keep(mask []uint64) {
	if simd.Count(mask) == b.n {
		return
	}
	n := simd.Indexes(b.positions[:], mask, 0)
	selection := b.selection
	if b.selectRows(b.base, n, b.kept[:n]); selection != nil {
		for i, position := range b.positions[:n] {
			b.kept[i] = selection[position]
		}
	} else if copy(b.kept[:], b.positions[:n]) > 0 {
		b.noteMask(mask)
	}
}

// trueRows returns the mask of the rows in which a vector without NULLs is 1.
func (b *Block) trueRows(id VectorID) []uint64 {
	mask := b.newMask()
	simd.Range(mask, b.strict(id).ints, 1, 0)
	return mask
}

// run calls a generated loop, and records what stops it.
func (b *Block) run(loop Loop, out *vector) {
	outer := b.out
	b.out = out
	if fault := loop(b); fault != 0 {
		b.raise(fault)
	}
	b.w.fail(b.Text.Err)
	b.out = outer
}
