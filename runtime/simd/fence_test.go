//go:build linux || darwin

package simd

import (
	"os"
	"runtime/debug"
	"testing"
	"unsafe"

	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
)

// fenced returns memory between two pages that fault when touched.
func fenced(t *testing.T) []byte {
	page := os.Getpagesize()
	all, err := unix.Mmap(-1, 0, 3*page, unix.PROT_NONE, unix.MAP_ANON|unix.MAP_PRIVATE)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, unix.Munmap(all)) })
	require.NoError(t, unix.Mprotect(all[page:2*page], unix.PROT_READ|unix.PROT_WRITE))
	return all[page : 2*page]
}

// against returns n elements that touch the fence after memory, or the one before.
func against[T any](memory []byte, n int, after bool) []T {
	if after {
		memory = memory[len(memory)-n*int(unsafe.Sizeof(*new(T))):]
	}
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}

func TestNothingIsTouchedOutsideTheSlices(t *testing.T) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	in, out := fenced(t), fenced(t)
	var eachByte [201]uint32
	for i := range eachByte {
		eachByte[i] = uint32(i)
	}
	for i := range 2 * 200 {
		n, after := 1+i/2, i%2 == 0
		mask, wide := against[uint64](out, words(n), after), against[int64](out, n, after)
		u8, u16, u32 := against[uint8](in, n, after), against[uint16](in, n, after), against[uint32](in, n, after)
		i64, f64, text := against[int64](in, n, after), against[float64](in, n, after), unsafe.String(&u8[0], n)
		require.NotPanics(t, func() {
			Range(mask, u8, 0, 0)
			Range(mask, u16, 0, 0)
			Range(mask, u32, 0, 0)
			Range(mask, i64, 0, 0)
			RangeF64(mask, f64, 0, 0)
			Less(mask, i64, i64)
			Equal(mask, i64, i64)
			SetU8(mask, u8, new([4]uint64))
			Find(mask, text, &Needle{{Offset: 1}, {Offset: 31}})
			Lengths(mask, u32, 0, 0)
			FirstHits(make([]uint64, words(n)), against[uint32](out, n, after)[1:], u32, against[uint64](in, SpareWords, after), 1, text)
			Glance(make([]uint64, words(n)), against[uint32](out, n, after), eachByte[:n+1], text, &Needle{{Offset: 1}, {Offset: 31}}, 1)
			Steps(u16, u32, text, new([256]uint8), u32, 0, text)
			Prefetch(u8)
			Indexes(against[uint16](out, 64, after), against[uint64](in, n, after), 0)
			Widen(wide, u8, 0)
			Widen(wide, u16, 0)
			Widen(wide, u32, 0)
			Expand(against[bool](out, n, after), against[uint64](in, words(n), after))
			Blank(wide, i64, against[bool](in, n, after), 0)
			ShiftIn(wide, wide, i64, 0, 0)
			narrow, ints := against[int32](out, n, after), against[int32](in, n, after)
			ShiftInNarrow(wide, i64, ints, 0)
			AddOrZero(wide, against[uint64](in, words(n), after), 0)
			Extend(narrow, u8, 0)
			Extend(narrow, u16, 0)
			Extend(narrow, u32, 0)
			NarrowToFloats(against[float64](out, n, after), ints)
			ToFloats(against[float64](out, n, after), i64)
			ToInts(wide, f64)
			ToNarrow(narrow, f64)
			DivideWide(against[float64](out, n, after), i64, 7, after)
			Plus.OfInts(narrow, ints, against[int32](in, 1, after))
			Plus.OfFloats(against[float64](out, n, after), against[float64](in, 1, after), f64)
			CompareInts(mask, n, ints, ints, true)
			CompareFloats(mask, n, f64, f64, false)
			ChooseInts(narrow, against[uint64](in, words(n), after), ints, ints)
			ChooseFloats(against[float64](out, n, after), against[uint64](in, words(n), after), f64, f64)
			AddUp(against[float64](out, 4, after), ints, [][]float64{f64, f64, f64, f64})
			Bounds(i64)
			Sum(u8, mask)
			Sum(u16, mask)
			Sum(u32, mask)
			SumI64(i64, mask)
			SumSmall(i64)
			SumFloats(f64, mask)
			Set(mask, u16, against[uint64](in, 1, after), 0)
			Set(mask, u32, against[uint64](in, 1, after), 63)
			FindWords(wide, i64, against[uint64](in, 2, after), 0)
			PrefetchRows(u8, i64, 1)
			TrimASCII(text)
		}, "%d elements", n)
	}
}
