package column

import (
	"sync"
	"sync/atomic"

	"github.com/RoaringBitmap/roaring/v2"
)

// frequentRows is the count from which a term gets a bitmap. Below it, a
// bitmap's sixteen containers would cost more than they save.
const frequentRows = 1024

// Postings lists the rows of each term of an indexed tag: a roaring bitmap for a
// frequent term, and a stretch of one shared list for a rare one. NULL rows
// belong to no term. It is safe for concurrent use.
type Postings struct {
	// lists[starts[code]:starts[code+1]] are a term's rows, unless it is frequent.
	starts, lists []uint32
	frequent      []frequentTerm

	// load, for stored postings, fills lists and the bitmaps when they are first needed.
	load   func() error
	mu     sync.Mutex
	loaded atomic.Bool
}

type frequentTerm struct {
	code, count uint32
	rows        *roaring.Bitmap
}

func newPostings(codes []int64, nulls []uint64, terms int) *Postings {
	next := make([]uint32, terms)
	for _, code := range codes {
		next[code]++
	}
	for row := range setBits(nulls) {
		next[codes[row]]--
	}

	// A counting sort puts the rows of rare terms first, and those of frequent ones after them.
	p := &Postings{starts: make([]uint32, terms+1)}
	var end uint32
	for code, count := range next {
		if count >= frequentRows {
			p.frequent = append(p.frequent, frequentTerm{code: uint32(code), count: count})
		} else {
			next[code], end = end, end+count
		}
		p.starts[code+1] = end
	}
	rare := end
	for _, f := range p.frequent {
		next[f.code], end = end, end+f.count
	}
	rows := make([]uint32, end)
	for row, code := range codes {
		if !isSet(nulls, row) {
			rows[next[code]] = uint32(row)
			next[code]++
		}
	}

	p.lists = rows
	if rare < end {
		p.lists = append([]uint32(nil), rows[:rare]...)
	}
	for i := range p.frequent {
		f := &p.frequent[i]
		bitmap := roaring.BitmapOf(rows[next[f.code]-f.count : next[f.code]]...)
		bitmap.RunOptimize()
		f.rows = bitmap.Clone() // without the spare capacity that it grew
	}
	p.loaded.Store(true)
	return p
}

// Count returns how many rows hold a term whose code is set in accepted.
func (p *Postings) Count(accepted []uint64) int {
	var rows uint32
	for code := range setBits(accepted) {
		if code+1 >= len(p.starts) {
			break
		}
		rows += p.starts[code+1] - p.starts[code]
	}
	for i := range p.frequent {
		if f := &p.frequent[i]; isSet(accepted, int(f.code)) {
			rows += f.count
		}
	}
	return int(rows)
}

// Mark sets, in a mask with a bit for each row of the segment, the rows that
// hold a term whose code is set in accepted. It fails if stored postings are damaged.
func (p *Postings) Mark(accepted, rows []uint64) error {
	if err := p.Load(); err != nil {
		return err
	}
	for code := range setBits(accepted) {
		if code+1 >= len(p.starts) {
			break
		}
		for _, row := range p.lists[p.starts[code]:p.starts[code+1]] {
			rows[row/64] |= 1 << (row % 64)
		}
	}
	for i := range p.frequent {
		if f := &p.frequent[i]; isSet(accepted, int(f.code)) {
			f.mark(rows)
		}
	}
	return nil
}

// arrayContainerRows is the most rows that roaring lists, and does not keep as bits.
const arrayContainerRows = 4096

type rowMask [MaxRows / 64]uint64

// emptyMasks holds masks with no bit set.
var emptyMasks = sync.Pool{New: func() any { return new(rowMask) }}

func (f *frequentTerm) mark(rows []uint64) {
	if f.count <= arrayContainerRows {
		f.rows.WriteDenseTo(rows)
		return
	}
	// WriteDenseTo copies containers of bits over what is there, so they go through a spare mask.
	spare := emptyMasks.Get().(*rowMask)
	f.rows.WriteDenseTo(spare[:])
	from, end := f.rows.Minimum()/64, f.rows.Maximum()/64+1
	rows = rows[from:end]
	for i, word := range spare[from:end] {
		rows[i] |= word
	}
	clear(spare[from:end])
	emptyMasks.Put(spare)
}

func (p *Postings) bytes() int64 {
	if p == nil {
		return 0
	}
	n := 4 * int64(len(p.starts))
	if p.loaded.Load() {
		n += 4 * int64(len(p.lists))
		for _, f := range p.frequent {
			n += int64(f.rows.GetSizeInBytes())
		}
	}
	return n
}
