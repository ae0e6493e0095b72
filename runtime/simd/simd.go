// Package simd holds the few loops that qlc runs with vector instructions, which
// the Go compiler does not emit. Each function hands whole blocks to generated
// AVX2 code and the rest to a portable loop. Other processors, and builds with
// the purego tag, run the portable loop alone and get the same results.
//
// Slices may have any length and alignment; one that is too short for the job
// panics. Bit i of a mask is bit i%64 of word i/64. A function that writes a mask
// overwrites one word for each 64 values or part of them, with zeros past the end.
package simd

import "unsafe"

// The elements that one round of a vector loop handles.
const (
	maskRound   = 64
	narrowRound = 32
	wideRound   = 16
	stepRound   = 4
	asciiRound  = 128
)

// vectored returns how many of n elements go to the vector loop.
func vectored(n, round int) int {
	if !useAVX2 {
		return 0
	}
	return n &^ (round - 1)
}

// exactly returns s[:n], but panics where that would reach into spare capacity.
func exactly[T any](s []T, n int) []T { return s[:len(s):len(s)][:n] }

// Narrow is an integer that a column stores as an offset.
type Narrow interface{ uint8 | uint16 | uint32 }

// Stored is any integer that a column stores.
type Stored interface{ Narrow | int64 }

func widthOf[T Stored]() uint64 { return uint64(unsafe.Sizeof(T(0))) }

// untyped returns v for a routine that takes any width. Its length is still the number of elements.
func untyped[T Stored](v []T) []byte { return *(*[]byte)(unsafe.Pointer(&v)) }

func words(bits int) int { return (bits + 63) / 64 }

func bit(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// Vectored reports whether the vector code is in use.
func Vectored() bool { return useAVX2 }
