package kernel

import (
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// testForm is the cheapest way to apply a test to one segment's values or codes.
type testForm uint8

const (
	unprepared testForm = iota
	noValue
	everyValue
	// inRanges accepts a few ranges, each found by one vector comparison.
	inRanges
	// inSet accepts the values whose distance from origin is a set bit.
	inSet
	// inList asks the bound test about each value.
	inList
	// inRows accepts the rows whose bit is set: the union of postings.
	inRows
	// byPairs compares each row's value with that of another column.
	byPairs
)

const (
	// Comparing once for each range beats a look-up in a set up to maxRanges, but only
	// up to byteRanges where the set is a vector look-up too.
	maxRanges, byteRanges = 10, 2
	// maxSetSpan keeps the set of an integer list in the cache.
	maxSetSpan = 1 << 20
	// A row costs about as much through postings as this many do in a scan of the codes.
	rangeScanAdvantage, setScanAdvantage = 64, 8
)

type valueRange struct{ lo, hi int64 }

// segmentTest is a BoundTest prepared for one segment.
type segmentTest struct {
	form testForm
	// invert flips the outcome for values. nullPasses is the outcome for NULL.
	invert, nullPasses bool
	bound              *BoundTest
	column, other      *column.Column
	ranges             [maxRanges]valueRange
	rangeCount         int
	bits               scratch.Buffer[uint64]
	origin             int64
}

// verdict says which of a segment's rows pass.
type verdict uint8

const (
	noRow verdict = iota
	someRows
	everyRow
)

func (t *segmentTest) verdict() verdict {
	valuesPass := (t.form == everyValue) != t.invert
	switch {
	case t.form == unprepared:
		return someRows
	case t.column == nil:
		valuesPass = t.nullPasses
	case t.form > everyValue, t.column.Nulls != nil && valuesPass != t.nullPasses:
		return someRows
	}
	if valuesPass {
		return everyRow
	}
	return noRow
}

func (t *segmentTest) isOneRange() bool {
	return t.form == inRanges && t.rangeCount == 1 && !t.invert && !t.nullPasses
}

// prepareCheaply prepares the tests that need no pass over a dictionary and no
// memory. lo and hi bound the column's values in the rows that will be read.
func (t *segmentTest) prepareCheaply(bound *BoundTest, c *column.Column, lo, hi int64) {
	spec := bound.spec
	*t = segmentTest{bound: bound, column: c, invert: spec.Not, nullPasses: spec.Not && bound.NullIsFalse}
	switch {
	case spec.Not && bound.Unknown:
		t.form, t.invert = noValue, false
	case spec.Op == IsTrue:
		t.form, t.nullPasses = noValue, bound.never == spec.Not
	case spec.Op == IsNull:
		t.form, t.nullPasses = noValue, !spec.Not
	case spec.Op == TermIsTrue:
	case bound.never || c == nil:
		t.form = noValue
	case spec.Op <= GreaterOrEqual && c.Dict != nil:
		t.setRange(codeRange(c.Dict, spec.Op, bound.text), lo, hi)
	case spec.Op <= GreaterOrEqual:
		t.setRange(valueRange{bound.lo, bound.hi}, lo, hi)
	case c.Dict == nil && len(membersWithin(bound, lo, hi)) == 0:
		t.form = noValue
	}
}

func membersWithin(bound *BoundTest, lo, hi int64) []int64 {
	first, _ := slices.BinarySearch(bound.ints.Data, lo)
	end, found := slices.BinarySearch(bound.ints.Data, hi)
	if found {
		end++
	}
	return bound.ints.Data[first:end]
}

func codeRange(dict *column.Dictionary, op TestOp, term string) valueRange {
	code, found := dict.Search(term)
	below, above := int64(code-1), int64(code)
	if found {
		above++
	}
	switch op {
	case Less:
		return valueRange{0, below}
	case LessOrEqual:
		return valueRange{0, above - 1}
	case Greater:
		return valueRange{above, int64(dict.Len())}
	case GreaterOrEqual:
		return valueRange{below + 1, int64(dict.Len())}
	}
	return valueRange{below + 1, above - 1}
}

func (t *segmentTest) setRange(r valueRange, lo, hi int64) {
	r = valueRange{max(r.lo, lo), min(r.hi, hi)}
	switch {
	case r.lo > r.hi:
		t.form = noValue
	case r == valueRange{lo, hi}:
		t.form = everyValue
	default:
		t.form, t.ranges[0], t.rangeCount = inRanges, r, 1
	}
}

// addToRanges extends the ranges by v, which is above them, unless that makes too many.
func (t *segmentTest) addToRanges(v int64) bool {
	switch n := t.rangeCount; {
	case n > 0 && t.ranges[n-1].hi == v-1:
		t.ranges[n-1].hi = v
	case n == maxRanges, n == byteRanges && t.column.Ints.U8 != nil:
		return false
	default:
		t.ranges[n] = valueRange{v, v}
		t.rangeCount++
	}
	return true
}

// prepare finishes what prepareCheaply began, for a scan of so many rows.
func (t *segmentTest) prepare(w *worker, rows int) error {
	var err error
	switch {
	case t.form != unprepared:
	case t.other != nil:
		return t.rankTerms(w, rows)
	case t.column != nil && t.column.Dict == nil:
		return t.prepareList(&w.x.budget)
	default:
		err = t.prepareTerms(w)
	}
	if err != nil || t.form != inRanges && t.form != inSet || t.column.Postings == nil {
		return err
	}
	return t.preferPostings(&w.x.budget, w.part.segment.Rows(), rows)
}

func (t *segmentTest) prepareList(budget *ql.Budget) error {
	c := t.column
	members := membersWithin(t.bound, c.Min, c.Max)
	if !slices.ContainsFunc(members, func(v int64) bool { return !t.addToRanges(v) }) {
		t.form = inRanges
		return nil
	}
	span := uint64(c.Max - c.Min)
	if span >= maxSetSpan || t.bound.spec.Type == schema.Float {
		t.form = inList
		return nil
	}
	t.form, t.origin = inSet, c.Min
	if err := t.bits.Zero(budget, max(4, words(int(span)+1))); err != nil {
		return err
	}
	for _, v := range members {
		setBit(t.bits.Data, uint(v-c.Min))
	}
	return nil
}

var emptyDictionary = column.NewDictionary(nil)

// prepareTerms tests each term of the dictionary once.
func (t *segmentTest) prepareTerms(w *worker) error {
	dict := emptyDictionary
	if t.column != nil {
		dict = t.column.Dict
	}
	if err := t.bits.Zero(&w.x.budget, max(4, words(dict.Len()))); err != nil {
		return err
	}
	if err := t.acceptTerms(w, dict, t.bits.Data); err != nil {
		return err
	}
	switch simd.Count(t.bits.Data) {
	case 0:
		t.form = noValue
	case dict.Len():
		t.form = everyValue
	default:
		t.form = inRanges
		for code := range ones(t.bits.Data) {
			// A dictionary may hold terms that no row of this segment does.
			if int64(code) >= t.column.Min && int64(code) <= t.column.Max && !t.addToRanges(int64(code)) {
				t.form = inSet
				break
			}
		}
		if t.rangeCount == 0 {
			t.form = noValue
		}
	}
	return nil
}

func (t *segmentTest) acceptTerms(w *worker, dict *column.Dictionary, accepted []uint64) error {
	bound, spec := t.bound, t.bound.spec
	switch {
	case bound.pattern != nil:
		_, err := bound.pattern.Search(dict, accepted[:words(dict.Len())])
		return err
	case spec.Op == TermIsTrue:
		t.invert = false
		w.overTerms(spec.Vector, dict, func(first int, v *vector) bool {
			// Blocks begin at a word of accepted. The last ends with NULL, whose bit is then taken out.
			var memory [blockRows / 64]uint64
			passed, n := memory[:words(len(v.ints))], len(v.ints)
			v.blank(scalar.Bit(spec.Not))
			simd.Range(passed, v.ints, scalar.Bit(!spec.Not), 0)
			if first+n > dict.Len() {
				t.nullPasses = hasBit(passed, uint(n-1))
				passed[(n-1)/64] &^= 1 << ((n - 1) % 64)
			}
			copy(accepted[first/64:], passed)
			return true
		})
	case spec.Op == Contains && spec.Type.IsArray():
		w.searchArrays(bound, dict, accepted)
	case spec.Op != Match && bound.members() < dict.Len():
		for _, member := range bound.texts.Data {
			if code, found := dict.Search(member); found {
				setBit(accepted, uint(code))
			}
		}
	default:
		for code := 0; code < dict.Len() && (code%blockRows != 0 || w.proceed()); code++ {
			if bound.OfText(dict.Term(code)) {
				setBit(accepted, uint(code))
			}
		}
	}
	return w.err
}

// preferPostings replaces a scan of the codes by the accepted terms' rows if they are few.
func (t *segmentTest) preferPostings(budget *ql.Budget, segmentRows, rows int) error {
	c := t.column
	if t.invert || t.nullPasses {
		return nil
	}
	advantage := rangeScanAdvantage / t.rangeCount
	if t.form == inSet && c.Ints.U8 == nil {
		advantage = setScanAdvantage
	}
	if t.bits.Data == nil {
		if r := t.ranges[0]; int(r.hi-r.lo) >= rows/advantage {
			return nil
		}
		if err := t.bits.Zero(budget, words(c.Dict.Len())); err != nil {
			return err
		}
		setBits(t.bits.Data, int(t.ranges[0].lo), int(t.ranges[0].hi)+1)
	}
	accepted := t.bits.Data[:words(c.Dict.Len())]
	if c.Postings.Count(accepted) > rows/advantage {
		return nil
	}
	terms := t.bits
	defer terms.Free(budget)
	t.form, t.bits.Data = inRows, nil
	if err := t.bits.Zero(budget, words(segmentRows)); err != nil {
		return err
	}
	return withCode(ql.Corrupt, c.Postings.Mark(accepted, t.bits.Data))
}
