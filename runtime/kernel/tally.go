package kernel

import (
	"math"
	"math/bits"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
)

const (
	// tallyCopies is how many words a slot has where rows would otherwise wait for one another.
	tallyCopies = 4
	// fewSlots is the most whose copies all stay in the first-level cache.
	fewSlots = 512
	// copyGap keeps the copies of one slot out of one cache set.
	copyGap = 24
)

// tally keeps the counts and INT totals of groups side by side in a word or a few, so that a row takes one
// store for each word and not for each lane. It is settled into their states before it can overflow.
type tally struct {
	// words has a plane for each word of a slot. There the slot's copies lie step apart.
	words                           scratch.Buffer[int64]
	slots, step, planes, planeWords int
	// fields has an item for each lane.
	fields []field
	// It holds up to 2^rowBits rows.
	rows, rowBits int
	// packed holds what the rows of a block add to one plane.
	packed   vector
	crowding crowding
}

// crowding notes whether neighbouring rows have often had one group of late.
type crowding struct {
	repeats bool
	blocks  int
}

// watch samples some of the blocks or strips, whose slots begin at row from, and reports what the last sample showed.
func (c *crowding) watch(slots *column.Packed, from, rows int) bool {
	const everyBlocks, sampleRows, rowsPerRepeat = 32, 256, 10
	if c.blocks++; c.blocks%everyBlocks == 1 {
		var memory [sampleRows]int64
		sample, repeats := slots.Widen(memory[:min(rows, sampleRows)], from), int64(0)
		for i := 1; i < len(sample); i++ {
			repeats += scalar.Bit(sample[i] == sample[i-1])
		}
		c.repeats = rowsPerRepeat*repeats > int64(len(sample))
	}
	return c.repeats
}

// field is a lane's part of a word: a signed total of its rows, values or NULLs.
type field struct {
	// A row of the current part adds a number of up to needs bits with its sign, and the word has room for
	// valueBits. Without those, there is no field.
	needs, valueBits int
	plane            int
	shift            uint
}

func (f field) misfits() bool { return f.needs > f.valueBits || f.needs == 0 && f.valueBits > 0 }

// countBits is what a field needs to add 1.
const countBits = 2

func (t *tally) free(budget *ql.Budget) {
	t.words.Free(budget)
	t.slots, t.rows = 0, 0
}

// arrange places the fields for 2^rowBits rows, and returns how many planes they take. The count of rows
// comes last, so that the first total needs no shift.
func (t *tally) arrange(rowBits int) (planes int) {
	used := 0
	for i := range t.fields {
		f := &t.fields[(i+1)%len(t.fields)]
		if f.valueBits = max(f.valueBits, f.needs) * min(f.needs, 1); f.valueBits == 0 {
			continue
		}
		switch width := f.valueBits + rowBits; {
		case width > 64:
			return math.MaxInt32
		case used+width > 64:
			planes, used = planes+1, 0
		}
		f.plane, f.shift, used = planes, uint(used), used+f.valueBits+rowBits
	}
	return planes + 1
}

// readyTally lays the tally out for the current part and slots, if it is worth
// having. It gets copies if the rows crowd into a few slots.
func (g *groupTable) readyTally(crowded bool) bool {
	const rowsPerWord, mostRowBits = 4, 30
	t, slots := &g.tally, g.slotsToCome()
	words, step := slots, 0
	if size := tallyCopies * (slots + copyGap); crowded && g.mayStage(size) {
		words, step = size, slots+copyGap
	}
	if g.slotCount() > t.slots || step > 0 && t.step == 0 || t.planes > 1 && g.apart.onlySummed != nil || slices.ContainsFunc(t.fields, field.misfits) {
		g.settleTally()
		if !g.mayStage(words) {
			return false
		}
		// As few planes as leave the rows to repay settling, and then as many rows as those hold.
		rowBits := bits.Len(uint(max(2*blockRows, rowsPerWord*words) - 1))
		planes := t.arrange(rowBits)
		for rowBits < mostRowBits && t.arrange(rowBits+1) == planes {
			rowBits++
		}
		if planes > 1 && (g.apart.onlySummed != nil || planes > cachedBytes/8/words) || t.words.Zero(&g.w.x.budget, t.arrange(rowBits)*words) != nil {
			g.apart.suitsBlocks, g.apart.suitsRuns = false, false
			return false
		}
		t.slots, t.step, t.planes, t.planeWords, t.rowBits = slots, step, planes, words, rowBits
	}
	return true
}

// makeTallyRoom makes room for so many more rows, which an empty tally holds.
func (g *groupTable) makeTallyRoom(rows int) {
	if g.tally.rows+rows > 1<<g.tally.rowBits {
		g.emptyTally()
	}
	g.tally.rows += rows
}

func (g *groupTable) emptyTally() {
	g.settleTotals()
	if g.tally.rows > 0 {
		g.flushTally()
		clear(g.tally.words.Data)
	}
}

func (g *groupTable) settleTally() {
	g.settleTotals()
	g.totals.free(&g.w.x.budget)
	g.flushTally()
	g.tally.free(&g.w.x.budget)
}

// flushTally adds the tally to the states. Its words then mean nothing.
func (g *groupTable) flushTally() {
	t := &g.tally
	if t.rows == 0 {
		return
	}
	slots, mostBits := min(t.slots, g.slotCount()), 0
	for plane := 0; plane < t.planes && t.step > 0; plane++ {
		words := t.words.Data[plane*t.planeWords:]
		for other := 1; other < tallyCopies; other++ {
			for slot, word := range words[other*t.step:][:slots] {
				words[slot] += word
			}
		}
	}
	for i, lane := range g.w.x.plan.Lanes {
		f, states := &t.fields[i], g.states.Data[g.offsets[i]:]
		if lane.Op == Counts {
			words, rows := t.reader(&t.fields[0], slots)
			for slot, word := range words {
				states[int64(slot)*g.stride] += rows.of(word)
			}
		}
		if i == 0 || f.valueBits == 0 {
			continue
		}
		words, total := t.reader(f, slots)
		for slot, word := range words {
			if at := int64(slot) * g.stride; lane.Op == Counts {
				states[at] -= total.of(word)
			} else {
				intSumAt(states, at).Add(total.of(word))
			}
		}
		mostBits = max(mostBits, f.valueBits)
	}
	g.sumRoom = max(0, g.sumRoom-int64(t.rows)<<max(mostBits-1, 0))
	t.rows = 0
}

// fieldReader takes a field out of its word.
type fieldReader struct {
	// bias lifts each field below out of the negatives, so that none borrows from this one.
	bias        int64
	left, right uint
}

func (r fieldReader) of(word int64) int64 { return (word + r.bias) << (r.left & 63) >> (r.right & 63) }

func (t *tally) reader(f *field, slots int) (words []int64, r fieldReader) {
	width := uint(f.valueBits + t.rowBits)
	r = fieldReader{left: 64 - width - f.shift, right: 64 - width}
	for _, below := range t.fields {
		if below.valueBits > 0 && below.plane == f.plane && below.shift < f.shift {
			r.bias += 1 << (below.shift + uint(below.valueBits+t.rowBits) - 1)
		}
	}
	return t.words.Data[f.plane*t.planeWords:][:slots], r
}
