package kernel

import (
	"context"
	"unsafe"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// Many runs a query and returns all its rows. fill writes a block of them.
func Many[Row any](ctx context.Context, src ql.Source, plan *Plan, fill func(*Block, []Row), bindings []ql.Value, opts []ql.Option) ([]Row, error) {
	rows := []Row{}
	err := newExecution(ctx, plan, bindings, opts).run(src, mode{collects: true}, func(b *Block) bool {
		if !b.w.x.delivered {
			rows = []Row{}
		}
		// Threads join in only once rows has its full length, so they never change it.
		at := len(rows)
		if b.sorted != nil {
			at = b.base
		}
		if at+b.n > cap(rows) {
			size := b.growResult(cap(rows), at+b.n, unsafe.Sizeof(rows[0]))
			rows = append(make([]Row, 0, size), rows...)
		}
		if !b.loadOutputs() {
			return false
		}
		if at+b.n > len(rows) {
			rows = rows[:at+b.n]
		}
		fill(b, rows[at:at+b.n])
		return b.w.err == nil
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}

// One runs a query and returns its first row, or NotFound.
func One[Row any](ctx context.Context, src ql.Source, plan *Plan, fill func(*Block, []Row), bindings []ql.Value, opts []ql.Option) (row Row, err error) {
	rows, err := Many(ctx, src, plan, fill, bindings, opts)
	switch {
	case err != nil:
		return row, err
	case len(rows) == 0:
		return row, ql.Errorf(ql.NotFound, "%s found no row", plan.Name)
	}
	return rows[0], nil
}

// loadOutputs raises the faults of the block's outputs, and reports whether there were none.
func (b *Block) loadOutputs() bool {
	for _, id := range b.w.x.plan.Outputs {
		if b.sorted == nil && b.w.x.plan.vector(id).Defers {
			b.strict(id)
		}
	}
	return b.w.err == nil
}

// growResult reserves a result of at least need rows in place of one of had, and returns its size.
func (b *Block) growResult(had, need int, rowBytes uintptr) int {
	x := b.w.x
	size := max(need, x.resultRows)
	if x.resultRows == 0 {
		size = max(need, 2*had)
	}
	if !b.reserveResult(int64(size) * int64(rowBytes)) {
		return 0
	}
	x.budget.Release(int64(had) * int64(rowBytes))
	x.resultBytes.Add(-int64(had) * int64(rowBytes))
	return size
}

func (b *Block) reserveResult(bytes int64) bool {
	if b.w.err == nil {
		if b.w.fail(b.w.x.budget.Reserve(bytes)); b.w.err == nil {
			b.w.x.resultBytes.Add(bytes)
		}
	}
	return b.w.err == nil
}

func (x *execution) releaseResult() {
	x.budget.Release(x.resultBytes.Swap(0))
}

// ResultTexts is Texts with strings that belong to the caller. They share one allocation.
func (b *Block) ResultTexts(id VectorID) []string {
	v, typ := b.load(id), b.w.x.plan.vector(id).Type
	texts, size := v.exportClean(typ).Texts, 0
	for _, s := range texts {
		size += len(s)
	}
	// The row will hold a decoded copy of an array, with a number or a string's header for each element.
	charge := int64(size)
	for i := 0; i < len(texts) && typ.IsArray(); i++ {
		charge += scalar.Pick[int64](typ == schema.IntArray, 8, 16) * int64(column.ArrayLen(typ, texts[i]))
	}
	if !b.reserveResult(charge) {
		clear(texts)
		return texts
	}
	if typ == schema.Binary || typ == schema.IntArray {
		return texts
	}
	owned := make([]byte, size)
	for i, s := range texts {
		if texts[i] = ""; s != "" {
			texts[i], owned = unsafe.String(&owned[0], len(s)), owned[copy(owned, s):]
		}
	}
	return texts
}
