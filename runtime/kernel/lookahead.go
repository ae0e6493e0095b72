package kernel

import (
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/simd"
)

// A core can wait for only a few dozen cache lines at once. If it asks for a block's worth, it
// stalls, and memory then idles while it computes. So a loop runs in strips, and before
// each asks for a little of what a later block will read.

// StripRows is the length of a strip.
const StripRows = 128

// cachedBytes is the size up to which a table is taken to be in the processor's cache.
const cachedBytes = 2 << 20

// From farBytes of states, a loop runs in short strips, and before each asks for the states of the rows statesAhead further on.
const farBytes, shortStripRows, statesAhead = 3 * cachedBytes, 16, 64

// lookahead holds the bytes that are yet to be asked for.
type lookahead struct {
	streams [8]stream
	count   int
}

type stream struct {
	left       []byte
	stripBytes int
}

// Strip returns the bounds of the strip that begins at row first of n.
func (b *Block) Strip(first, n int) (start, end int) {
	b.ahead.advance()
	// In this form, Go drops the loop's bounds checks.
	return max(first, 0), min(first+StripRows, n)
}

// useStates readies the block for an Accumulate loop over states of stride words.
func (b *Block) useStates(states []int64, stride int, slots []int64) {
	if b.slots, b.states, b.stride, b.slotStripRows = slots, states, stride, StripRows; 8*len(states) >= farBytes {
		b.slotStripRows = shortStripRows
		prefetch(states, stride, slots[:min(statesAhead, len(slots))])
	}
}

// SlotStripRows returns the length of a strip of an Accumulate loop.
func (b *Block) SlotStripRows() int { return b.slotStripRows }

// SlotStrip is Strip for an Accumulate loop.
func (b *Block) SlotStrip(first, n int) (start, end int) {
	return max(first, 0), min(b.askAhead(first), n)
}

// askAhead returns the end of the strip that begins at row first.
func (b *Block) askAhead(first int) (end int) {
	if first%StripRows == 0 {
		b.ahead.advance()
	}
	if later := first + statesAhead; b.slotStripRows == shortStripRows && later+shortStripRows <= len(b.slots) {
		prefetch(b.states, b.stride, b.slots[later:][:shortStripRows])
	}
	return first + b.slotStripRows
}

// prefetch asks for the given rows of a table with stride words in each.
func prefetch(table []int64, stride int, rows []int64) {
	const lineWords = 8
	simd.PrefetchRows(scratch.View[byte](table), rows, 8*stride)
	if stride > lineWords || stride&(stride-1) != 0 {
		simd.PrefetchRows(scratch.View[byte](table[stride-1:]), rows, 8*stride)
	}
}

func (l *lookahead) advance() {
	for i := range l.streams[:l.count] {
		if s := &l.streams[i]; len(s.left) > 0 {
			size := min(s.stripBytes, len(s.left))
			simd.Prefetch(s.left[:size])
			s.left = s.left[size:]
		}
	}
}

// readAhead notes that the block reads some rows of a column, so that the block after the next is likely to.
func (b *Block) readAhead(rows []byte, width int) {
	// The vector routines ask for a narrow column themselves. Of a sparse selection, most lines go unread.
	const lineBytes, leastLines, mostLines = 64, 6, StripRows / 2
	l := &b.ahead
	if b.n < blockRows/2 || l.count == len(l.streams) {
		return
	}
	end := b.row(b.n-1) + 1
	span := end - b.row(0)
	later := rows[min((end+span)*width, len(rows)):min((end+2*span)*width, len(rows))]
	if lines := len(later)/lineBytes*StripRows/b.n + 1; leastLines <= lines && lines <= mostLines {
		l.streams[l.count] = stream{later, lines * lineBytes}
		l.count++
	}
}
