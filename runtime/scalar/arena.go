package scalar

import (
	"unsafe"

	"github.com/qlc/qlc/runtime/ql"
)

const (
	// firstChunk is small enough to keep between executions.
	firstChunk = 4 << 10
	// largestChunk bounds the room that an arena reserves ahead of need.
	largestChunk = 1 << 20
)

// Arena holds the strings that an execution computes, so that rows do not
// allocate. Its strings are valid until Reset. It has one owner.
type Arena struct {
	// Budget is charged for the arena's chunks.
	Budget *ql.Budget
	// Err is set when the budget refuses. The strings made after that are empty.
	Err error

	chunk    []byte
	reserved int64
}

// room returns an empty slice of the current chunk that can take n bytes.
func (a *Arena) room(n int) []byte {
	if n > cap(a.chunk)-len(a.chunk) || a.reserved == 0 {
		a.grow(n)
	}
	return a.chunk[len(a.chunk):]
}

func (a *Arena) grow(n int) {
	size := max(n, firstChunk, min(2*int(a.reserved), largestChunk))
	if a.Err == nil {
		a.Err = a.Budget.Reserve(int64(size))
	}
	if a.Err != nil {
		return
	}
	if a.reserved != 0 || cap(a.chunk) != size {
		a.chunk = make([]byte, 0, size)
	}
	a.reserved += int64(size)
}

// keep makes a string of text, which was appended to the last room.
func (a *Arena) keep(text []byte) string {
	if a.Err != nil || len(text) == 0 {
		return ""
	}
	a.chunk = a.chunk[:len(a.chunk)+len(text)]
	return unsafe.String(&text[0], len(text))
}

// Concat joins parts.
func (a *Arena) Concat(parts ...string) string {
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	text := a.room(size)
	if a.Err != nil {
		return ""
	}
	for _, part := range parts {
		text = append(text, part...)
	}
	return a.keep(text)
}

// Reset ends the life of the arena's strings, and keeps its last chunk.
func (a *Arena) Reset() {
	if a.reserved != 0 {
		a.Budget.Release(a.reserved - int64(cap(a.chunk)))
		a.chunk, a.reserved = a.chunk[:0], int64(cap(a.chunk))
	}
}

// Release resets the arena and gives back all that it reserved.
func (a *Arena) Release() {
	if a.reserved != 0 {
		a.Budget.Release(a.reserved)
	}
	if cap(a.chunk) > firstChunk {
		a.chunk = nil
	}
	a.chunk, a.reserved, a.Err = a.chunk[:0], 0, nil
}
