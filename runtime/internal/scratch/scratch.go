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

func (b *Buffer[T]) holdsStrings() bool {
	_, is := any(b).(*Buffer[string])
	return is
}

func (b *Buffer[T]) itemSize() int { return int(unsafe.Sizeof(b.Data[0])) }

// Resize sets the length to n and keeps the contents. What it adds is undefined.
func (b *Buffer[T]) Resize(budget *ql.Budget, n int) error {
	if n > cap(b.Data) {
		return b.move(budget, n)
	}
	b.Data = b.Data[:n]
	return nil
}

// Extend adds n undefined items, at amortised constant cost, and returns them.
func (b *Buffer[T]) Extend(budget *ql.Budget, n int) ([]T, error) {
	at := len(b.Data)
	if at+n > cap(b.Data) {
		// Doubling copies least. Near the limit, a smaller step may still fit.
		if b.move(budget, max(at+n, 2*at)) != nil {
			if err := b.move(budget, at+n); err != nil {
				return nil, err
			}
		}
	}
	b.Data = b.Data[:at+n]
	return b.Data[at:], nil
}

// Expect gives a buffer that is in use room for n items, if the budget allows.
func (b *Buffer[T]) Expect(budget *ql.Budget, n int) {
	if at := len(b.Data); at > 0 && n > cap(b.Data) && b.move(budget, n) == nil {
		b.Data = b.Data[:at]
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

func (b *Buffer[T]) move(budget *ql.Budget, n int) error {
	memory, size, err := borrow(budget, n*b.itemSize(), b.holdsStrings())
	if err != nil {
		return err
	}
	data := unsafe.Slice((*T)(memory), size/b.itemSize())
	copy(data, b.Data)
	b.Free(budget)
	b.Data = data[:n]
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

func (b *Buffer[T]) free(budget *ql.Budget) {
	giveBack(budget, unsafe.Pointer(unsafe.SliceData(b.Data)), cap(b.Data)*b.itemSize(), b.holdsStrings())
	b.Data = nil
}

func giveBack(budget *ql.Budget, memory unsafe.Pointer, bytes int, hasStrings bool) {
	class, size := sizeClass(bytes)
	pool := &plainPools[class]
	if hasStrings {
		// Pooled strings would keep a dropped segment alive.
		clear(unsafe.Slice((*string)(memory), bytes/stringBytes))
		pool = &stringPools[class]
	}
	pool.Put(memory)
	budget.Release(int64(size))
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
