package kernel

import (
	"bytes"
	"unsafe"

	"github.com/qlc/qlc/runtime/internal/keyindex"
	"github.com/qlc/qlc/runtime/internal/rowsort"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// blockRows keeps a query's vectors in the first-level cache.
const blockRows = keyindex.MaxRows

var (
	noNulls  [blockRows]bool
	noFaults [blockRows]Fault
)

// values is one value for each row of a block. Its slices may be borrowed from a
// column, so only the vector that stores them writes to them.
type values struct {
	// ints also holds BOOL as 0 or 1, and the bits of FLOAT.
	ints  []int64
	texts []string
	// nulls is nil if no row is NULL. The value of a NULL row means nothing.
	nulls []bool
	// bounded says that ints, or the keys of floats, lie from lo to hi.
	bounded bool
	lo, hi  int64
	// stable says that texts outlive the block, up to the end of the execution.
	stable bool
}

func (v *values) floats() []float64 { return scratch.View[float64](v.ints) }

func (v *values) len() int { return max(len(v.ints), len(v.texts)) }

// export returns v as part of a ql.Partial.
func (v *values) export(t schema.Type) ql.Vector {
	switch {
	case t.IsTerm():
		return ql.Vector{Texts: v.texts, Nulls: v.nulls}
	case t == schema.Float:
		return ql.Vector{Floats: v.floats(), Nulls: v.nulls}
	}
	return ql.Vector{Ints: v.ints, Nulls: v.nulls}
}

func (v *values) sortKey(t schema.Type, order Order) rowsort.Key {
	typed := v.export(t)
	return rowsort.Key{Ints: typed.Ints, Floats: typed.Floats, Texts: typed.Texts, Nulls: v.nulls, Desc: order.Desc, NullsFirst: order.NullsFirst}
}

// vector is values with the memory to hold them, which stays with a pooled execution.
type vector struct {
	values
	// bools is the outcome of a test.
	bools []bool
	// faults is nil if no row has one.
	faults []Fault
	// These are the block's stamp when the vector, its NULLs and its keys were made.
	loaded, nullsLoaded, keyed uint64

	intStore, keyStore *store[int64]
	textStore          *store[string]
	nullStore          *store[bool]
	faultStore         *store[Fault]
	textsUsed          int
}

// vectorBytes is what a vector is charged: its largest values, NULLs and faults.
const vectorBytes = blockRows * (16 + 1 + 4)

type store[T int64 | string | bool | Fault] [blockRows + simd.CompressSlack]T

// stored returns n items of a store, which it makes on first use. Inlined at its many calls, it would swell each host.
//
//go:noinline
func stored[T int64 | string | bool | Fault](s **store[T], n int) []T {
	if *s == nil {
		*s = new(store[T])
	}
	return (*s)[:n]
}

//go:noinline
func (v *vector) makeInts(n int) []int64 {
	v.ints = stored(&v.intStore, n)
	return v.ints
}

//go:noinline
func (v *vector) makeTexts(n int) []string {
	v.texts, v.textsUsed = stored(&v.textStore, n), max(v.textsUsed, n)
	return v.texts
}

//go:noinline
func (v *vector) makeNulls(n int) []bool {
	v.nulls = stored(&v.nullStore, n)
	return v.nulls
}

func (v *vector) makeFaults(n int) []Fault {
	v.faults = stored(&v.faultStore, n)
	return v.faults
}

// dropFalseNulls lets readers take their path without NULLs.
func (v *values) dropFalseNulls() {
	if bytes.IndexByte(scratch.View[byte](v.nulls), 1) < 0 {
		v.nulls = nil
	}
}

// blank puts fill in each NULL row.
func (v *vector) blank(fill int64) {
	if before := v.ints; v.nulls != nil {
		simd.Blank(v.makeInts(len(before)), before, v.nulls, fill)
	}
}

// forget drops all that refers to an execution's data.
//
//go:noinline
func (v *vector) forget() {
	if v.textsUsed > 0 {
		clear(v.textStore[:v.textsUsed])
	}
	v.values, v.textsUsed = values{}, 0
}

// resized returns s with length n, keeping the memory that its items hold.
//
//go:noinline
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		grown := make([]T, max(n, 2*cap(s), scratch.OwnLines/int(unsafe.Sizeof(s[0]))+1))
		copy(grown, s[:cap(s)])
		s = grown
	}
	return s[:n]
}
