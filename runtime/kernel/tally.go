package kernel

import (
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
)

const (
	// tallyCopies is how many words a slot has where rows would otherwise wait for one another.
	tallyCopies = 4
	// fewSlots is the most whose copies all stay in the first-level cache.
	fewSlots = 512
	// copyGap keeps the copies of one slot out of one cache set.
	copyGap = 24
)

// tally stands in for the generated loop where groups only count rows and total one INT
// column. A group's count and total then share a word, which halves the stores, and
// the columns are read at their stored width.
type tally struct {
	// words has the copies of slot 0 at multiples of step.
	words       scratch.Buffer[int64]
	slots, step int
	// A word is count<<totalBits + total. It holds capacity rows of values below 2^valueBits in size.
	totalBits, valueBits int
	rows, capacity       int

	// These hold for the part with this serial. summed is nil if nothing is totalled.
	serial uint64
	suits  bool
	summed *column.Column
}

func (t *tally) free(budget *ql.Budget) {
	t.words.Free(budget)
	t.slots, t.rows = 0, 0
}

// tallySuits reports whether a tally can keep all the fixed-size lanes for the current part.
func (g *groupTable) tallySuits() bool {
	t, p, lanes := &g.tally, g.w.part, g.w.x.plan.Lanes
	if t.serial == p.serial {
		return t.suits
	}
	t.serial, t.suits, t.summed = p.serial, false, nil
	for _, lane := range lanes[1:] {
		switch {
		case lane.Words() == 0:
		case lane.Column < 0 || p.columns[lane.Column] == nil || p.columns[lane.Column].Nulls != nil:
			return false
		case lane.sumsInts() && t.summed == nil:
			t.summed = p.columns[lane.Column]
		case lane.Op != Counts:
			return false
		}
	}
	t.suits = !g.onlyMarks()
	return t.suits
}

// makeTallyRoom readies the tally for so many more rows of the current part, if it is
// worth having. It gets copies if the rows crowd into a few slots.
func (g *groupTable) makeTallyRoom(rows int, crowded bool) bool {
	t, valueBits := &g.tally, 0
	if c := t.summed; c != nil {
		valueBits = bits.Len64(uint64(c.Min^c.Min>>63)|uint64(c.Max^c.Max>>63)) + 1
	}
	if g.slotCount() > t.slots || valueBits > t.valueBits || t.rows+rows > t.capacity {
		g.settleTally()
		countBits, slots := min(max(62-valueBits, 0)/2, 30), g.slotsToCome()
		words, step := slots, 0
		if size := tallyCopies * (slots + copyGap); crowded && g.mayStage(size, 1<<countBits) {
			words, step = size, slots+copyGap
		}
		if rows > 1<<countBits || !g.mayStage(words, 1<<countBits) || t.words.Zero(&g.w.x.budget, words) != nil {
			return false
		}
		t.slots, t.step, t.capacity, t.valueBits, t.totalBits = slots, step, 1<<countBits, valueBits, valueBits+countBits+1
	}
	t.rows += rows
	return true
}

// tallyBlock adds the rows of b to their slots, and reports whether it could.
func (g *groupTable) tallyBlock(b *Block, slots []int64) bool {
	t := &g.tally
	if !g.tallySuits() || !g.makeTallyRoom(b.n, g.spread.repeats || g.slotCount() <= fewSlots) {
		return false
	}
	prefetch(t.words.Data, slots, 1)
	switch {
	case t.summed == nil:
		t.addKeys(0, slots, &column.Packed{}, 0)
	case b.selection == nil:
		t.addKeys(0, slots, &t.summed.Ints, b.base)
	default:
		t.addKeys(0, slots, &column.Packed{I64: b.unpack(&t.summed.Ints, &g.w.codes.intStore)}, 0)
	}
	return true
}

// addKeys adds a row for each of keys, which count from slot origin. Their values begin at row from.
func (t *tally) addKeys[K uint8 | uint16 | int64](origin int, keys []K, values *column.Packed, from int) {
	var copies [tallyCopies][]int64
	for i := range copies {
		copies[i] = t.words.Data[i*t.step:][origin:t.slots]
	}
	switch one := int64(1) << t.totalBits; {
	case values.I64 != nil:
		addValues(&copies, keys, values.I64[from:], one)
	case values.U8 != nil:
		addValues(&copies, keys, values.U8[from:], one+values.Base)
	case values.U16 != nil:
		addValues(&copies, keys, values.U16[from:], one+values.Base)
	case values.U32 != nil:
		addValues(&copies, keys, values.U32[from:], one+values.Base)
	default:
		addConstant(&copies, keys, one+values.Base)
	}
}

func addValues[K uint8 | uint16 | int64, V uint8 | uint16 | uint32 | int64](copies *[tallyCopies][]int64, keys []K, values []V, more int64) {
	a := copies[0]
	b, c, d, values := copies[1][:len(a)], copies[2][:len(a)], copies[3][:len(a)], values[:len(keys)]
	i := 0
	for ; i < len(keys)-3; i += tallyCopies {
		a[keys[i]] += int64(values[i]) + more
		b[keys[i+1]] += int64(values[i+1]) + more
		c[keys[i+2]] += int64(values[i+2]) + more
		d[keys[i+3]] += int64(values[i+3]) + more
	}
	for ; i < len(keys); i++ {
		a[keys[i]] += int64(values[i]) + more
	}
}

func addConstant[K uint8 | uint16 | int64](copies *[tallyCopies][]int64, keys []K, constant int64) {
	a := copies[0]
	b, c, d := copies[1][:len(a)], copies[2][:len(a)], copies[3][:len(a)]
	i := 0
	for ; i < len(keys)-3; i += tallyCopies {
		a[keys[i]] += constant
		b[keys[i+1]] += constant
		c[keys[i+2]] += constant
		d[keys[i+3]] += constant
	}
	for ; i < len(keys); i++ {
		a[keys[i]] += constant
	}
}

func (g *groupTable) settleTally() {
	t := &g.tally
	if t.rows == 0 {
		return
	}
	words := t.words.Data[:min(t.slots, g.slotCount())]
	for other := 1; other < tallyCopies && t.step > 0; other++ {
		for slot, word := range t.words.Data[other*t.step:][:len(words)] {
			words[slot] += word
		}
	}
	// Adding half of the total's range keeps a negative one from borrowing from the count.
	shift, stride := uint(t.totalBits)&63, g.stride
	half := uint64(1) << shift >> 1
	for i, lane := range g.w.x.plan.Lanes {
		switch states := g.states.Data[g.offsets[i]:]; {
		case lane.Op == Counts:
			for slot, word := range words {
				states[int64(slot)*stride] += int64((uint64(word) + half) >> shift)
			}
		case lane.sumsInts():
			for slot, word := range words {
				intSumAt(states, int64(slot)*stride).Add(int64((uint64(word)+half)&(2*half-1) - half))
			}
		}
	}
	g.sumRoom = max(0, g.sumRoom-int64(t.rows)<<t.valueBits)
	t.free(&g.w.x.budget)
}
