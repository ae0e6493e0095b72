// Package scratch lends memory to executions: charged to a budget before it is
// allocated, and pooled between executions.
package scratch

import (
	"math/bits"
	"sync"
	"unsafe"

	"github.com/qlc/qlc/runtime/ql"
)

const (
	smallest = 64
	// Sizes go up in quarters of a power of two, so at most a fifth is wasted.
	stepBits    = 2
	stringBytes = int(unsafe.Sizeof(""))
)

// OwnLines is the size from which Go gives an object whole cache lines. Threads that write to smaller
// ones may share a line, and then run slower than one alone.
const OwnLines = 512

// The garbage collector must scan strings and need not scan the rest, so the two
// never share memory.
var plainPools, stringPools [64 << stepBits]sync.Pool

// sizeClass rounds size up, and numbers the result.
func sizeClass(size int) (class, rounded int) {
	last := max(size, smallest) - 1
	shift := bits.Len(uint(last)) - stepBits - 1
	steps := last >> shift
	return shift<<stepBits + steps, (steps + 1) << shift
}

// Buffer is a slice on loan. T is string, or a type without pointers whose size
// is a power of two up to 16. The zero Buffer is empty.
type Buffer[T any] struct {
	Data []T
}

// item describes T to the code that all buffers share, which spares a host a copy for each type.
type item struct {
	size     int
	isString bool
}

func itemOf[T any]() item {
	_, isString := any((*T)(nil)).(*string)
	return item{int(unsafe.Sizeof(*new(T))), isString}
}

func (b *Buffer[T]) header() *sliceHeader { return (*sliceHeader)(unsafe.Pointer(&b.Data)) }

// Resize sets the length to n and keeps the contents. What it adds is undefined.
//
//go:noinline
func (b *Buffer[T]) Resize(budget *ql.Budget, n int) error {
	return b.header().resize(budget, n, itemOf[T]())
}

// Extend adds n undefined items, at amortised constant cost, and returns them.
func (b *Buffer[T]) Extend(budget *ql.Budget, n int) ([]T, error) {
	at := len(b.Data)
	err := b.header().extend(budget, n, itemOf[T]())
	return b.Data[at:], err
}

func (h *sliceHeader) extend(budget *ql.Budget, n int, of item) error {
	// Doubling copies least. Near the limit, a smaller step may still fit.
	if h.len+n > h.cap {
		_ = h.grow(budget, max(h.len+n, 2*h.len), of)
	}
	return h.resize(budget, h.len+n, of)
}

// Expect gives a buffer that is in use room for n items, if the budget allows.
func (b *Buffer[T]) Expect(budget *ql.Budget, n int) {
	if len(b.Data) > 0 && n > cap(b.Data) {
		_ = b.header().grow(budget, n, itemOf[T]())
	}
}

// Renew makes the buffer n undefined items. Unlike Resize, it never holds the old memory beside the new.
func (b *Buffer[T]) Renew(budget *ql.Budget, n int) error {
	if n > cap(b.Data) {
		b.Free(budget)
	}
	return b.Resize(budget, n)
}

// Zero makes the buffer n zero items.
func (b *Buffer[T]) Zero(budget *ql.Budget, n int) error {
	err := b.Renew(budget, n)
	clear(b.Data)
	return err
}

func (h *sliceHeader) resize(budget *ql.Budget, n int, of item) error {
	if n > h.cap {
		if err := h.grow(budget, n, of); err != nil {
			return err
		}
	}
	h.len = n
	return nil
}

// grow moves the items to room for at least n.
func (h *sliceHeader) grow(budget *ql.Budget, n int, of item) error {
	memory, size, err := borrow(budget, n*of.size, of.isString)
	if err != nil {
		return err
	}
	if of.isString {
		copy(unsafe.Slice((*string)(memory), h.len), unsafe.Slice((*string)(h.data), h.len))
	} else {
		copy(unsafe.Slice((*byte)(memory), h.len*of.size), unsafe.Slice((*byte)(h.data), h.len*of.size))
	}
	grown := sliceHeader{memory, h.len, size >> bits.TrailingZeros(uint(of.size))}
	h.free(budget, of)
	*h = grown
	return nil
}

// borrow returns at least so many bytes, and their number.
func borrow(budget *ql.Budget, bytes int, forStrings bool) (memory unsafe.Pointer, size int, err error) {
	class, size := sizeClass(bytes)
	if err := budget.Reserve(int64(size)); err != nil {
		return nil, 0, err
	}
	if forStrings {
		if memory, _ = stringPools[class].Get().(unsafe.Pointer); memory == nil {
			memory = unsafe.Pointer(unsafe.SliceData(make([]string, max(size, OwnLines)/stringBytes)))
		}
	} else if memory, _ = plainPools[class].Get().(unsafe.Pointer); memory == nil {
		memory = unsafe.Pointer(unsafe.SliceData(make([]uint64, max(size, OwnLines)/8)))
		preferHugePages(unsafe.Slice((*byte)(memory), size))
	}
	return memory, size, nil
}

// Free returns the memory, and leaves the buffer empty.
func (b *Buffer[T]) Free(budget *ql.Budget) {
	if b.Data != nil {
		b.free(budget)
	}
}

//go:noinline
func (b *Buffer[T]) free(budget *ql.Budget) { b.header().free(budget, itemOf[T]()) }

func (h *sliceHeader) free(budget *ql.Budget, of item) {
	if h.data == nil {
		return
	}
	class, size := sizeClass(h.cap * of.size)
	pool := &plainPools[class]
	if of.isString {
		// Pooled strings would keep a dropped segment alive.
		clear(unsafe.Slice((*string)(h.data), h.cap))
		pool = &stringPools[class]
	}
	pool.Put(h.data)
	budget.Release(int64(size))
	*h = sliceHeader{}
}

// View returns the memory of s as items of another pointer-free type. One size is a multiple of the other.
func View[To, From any](s []From) []To {
	from, to := unsafe.Sizeof(s[0]), unsafe.Sizeof(*new(To))
	n := int(uintptr(len(s)) * max(from/to, 1) / max(to/from, 1))
	// unsafe.Slice would check the length against the address at each of many calls.
	return *(*[]To)(unsafe.Pointer(&sliceHeader{unsafe.Pointer(unsafe.SliceData(s)), n, n}))
}

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}
