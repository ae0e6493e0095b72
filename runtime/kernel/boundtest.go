package kernel

import (
	"cmp"
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/rowsort"
	"github.com/qlc/qlc/runtime/internal/scratch"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/wildcard"
)

// BoundTest is a Test with its values. Its methods say whether the test, without
// its Not, is TRUE of a value that is not NULL.
type BoundTest struct {
	// Unknown says that a NULL among the values makes UNKNOWN of what would be FALSE.
	Unknown bool
	// NullIsFalse says that the test is FALSE, not UNKNOWN, of NULL.
	NullIsFalse bool

	spec *Test
	x    *execution
	// never says that the test is TRUE of nothing.
	never bool
	// lo and hi are the inclusive range of a comparison of numbers, as keys for
	// FLOAT. text is the operand of a comparison of terms.
	lo, hi int64
	text   string
	// ints and texts are a list's members, sorted and distinct.
	ints  scratch.Buffer[int64]
	texts scratch.Buffer[string]
	// tables has ints again, to look values up in.
	tables  []memberTable
	pattern *wildcard.Matcher
	match   func(term string) bool
}

func (t *BoundTest) free() {
	budget := &t.x.budget
	t.ints.Free(budget)
	t.texts.Free(budget)
	for i := range t.tables {
		t.tables[i].entries.Free(budget)
	}
	*t = BoundTest{}
}

func (t *BoundTest) bind() error {
	x, spec := t.x, t.spec
	for _, id := range spec.Values {
		t.Unknown = t.Unknown || x.values[id-1].Null
	}
	t.never = t.Unknown && spec.Op != In
	var err error
	switch spec.Op {
	case IsNull, TermIsTrue, EqualsOther, LessThanOther:
	case IsTrue:
		t.never = t.never || x.values[spec.Values[0]-1].Int == 0
	case In, Contains, Match:
		err = t.bindList()
	case Like, ILike:
		if !t.never {
			t.pattern, err = x.patterns.Like(x.values[spec.Values[0]-1].Text, spec.Escape, spec.Op == ILike)
		}
	default:
		t.bindComparison(&x.values[spec.Values[0]-1], x.plan.Values[spec.Values[0]-1].Type)
	}
	return err
}

// nearestKey returns a value of type t next to v, with none between, and how it compares with v.
func nearestKey(t schema.Type, v *ql.Value, valueType schema.Type) (key int64, order int) {
	switch {
	case v.Era < 0:
		return math.MinInt64, 1
	case v.Era > 0:
		return math.MaxInt64, -1
	case t == schema.Float && valueType == schema.Float:
		return column.FloatKey(v.Float), 0
	case t == schema.Float:
		return column.FloatKey(float64(v.Int)), -scalar.CompareIntFloat(v.Int, float64(v.Int))
	case valueType != schema.Float:
		return v.Int, 0
	case v.Float < -(1 << 63):
		return math.MinInt64, 1
	case v.Float < 1<<63:
		return int64(v.Float), scalar.CompareIntFloat(int64(v.Float), v.Float)
	}
	return math.MaxInt64, -1
}

func (t *BoundTest) bindComparison(v *ql.Value, valueType schema.Type) {
	t.text, t.lo, t.hi = v.Text, math.MinInt64, math.MaxInt64
	if t.spec.Type.IsTerm() {
		return
	}
	key, order := nearestKey(t.spec.Type, v, valueType)
	var ok bool
	switch op := t.spec.Op; op {
	case Equal:
		t.lo, t.hi, ok = key, key, order == 0
	case Less, LessOrEqual:
		t.hi, ok = scalar.Sub(key, scalar.Bit(order > 0 || order == 0 && op == Less))
	default:
		t.lo, ok = scalar.Add(key, scalar.Bit(order < 0 || order == 0 && op == Greater))
	}
	t.never = t.never || !ok
}

func (t *BoundTest) bindList() error {
	for _, id := range t.spec.Values {
		spec, v := &t.x.plan.Values[id-1], &t.x.values[id-1]
		before := t.members()
		if err := t.addMembers(spec, v); err != nil {
			return err
		}
		if t.spec.Op == Contains && spec.Param != "" && !v.Null && v.Era == 0 && t.members() == before {
			return ql.Errorf(ql.InvalidArgument, "parameter %s is an empty list, and CONTAINS needs at least one value", spec.Param)
		}
		// A time outside the range of TIMESTAMP is in no row.
		t.never = t.never || v.Era != 0 && t.spec.Op == Contains
	}
	if err := t.sortMembers(); err != nil {
		return err
	}
	t.ints.Data, t.texts.Data = slices.Compact(t.ints.Data), slices.Compact(t.texts.Data)
	t.never = t.never || t.members() == 0
	switch t.spec.Op {
	case Match:
		t.match = t.spec.Matcher(t.texts.Data)
		return nil
	case Contains:
		t.Unknown, t.NullIsFalse = false, true
		t.never = t.never || !t.spec.Type.IsArray() && t.members() > 1
	default:
		t.NullIsFalse = t.members() == 0 && !t.Unknown && t.x.values[t.spec.Values[0]-1].Era == 0
	}
	if t.spec.Type.IsArray() && t.spec.Op == Contains {
		return t.encodeElements()
	}
	return t.hashMembers()
}

// sortMembers takes the sort of rows, which spares a host two more.
func (t *BoundTest) sortMembers() error {
	ints, texts, budget := t.ints.Data, t.texts.Data, &t.x.budget
	if slices.IsSorted(ints) && slices.IsSorted(texts) {
		return nil
	}
	var sorter rowsort.Sorter
	var unsorted valueBuffer
	defer sorter.Free()
	defer unsorted.free(budget)
	items, err := sorter.Sort(t.x.ctx, budget, []rowsort.Key{{Ints: ints, Texts: texts}}, t.members(), 0, t.members())
	if err = cmp.Or(err, unsorted.append(budget, &values{ints: ints, texts: texts, stable: true}, nil)); err != nil {
		return err
	}
	for i, item := range items {
		if texts != nil {
			texts[i] = unsorted.texts.Data[item.Row]
		} else {
			ints[i] = unsorted.ints.Data[item.Row]
		}
	}
	return nil
}

func (t *BoundTest) members() int { return len(t.ints.Data) + len(t.texts.Data) }

func (t *BoundTest) addMembers(spec *Value, v *ql.Value) error {
	ints, floats, texts := v.Ints, v.Floats, v.Texts
	switch {
	case spec.List, v.Null, v.Era != 0:
	case spec.Type.IsTerm():
		texts = []string{v.Text}
	case spec.Type == schema.Float:
		floats = []float64{v.Float}
	default:
		ints = []int64{v.Int}
	}
	room, err := t.ints.Extend(&t.x.budget, len(ints)+len(floats))
	if err != nil {
		return err
	}
	copy(room, ints)
	for i, f := range floats {
		room[i] = column.FloatKey(f)
	}
	textRoom, err := t.texts.Extend(&t.x.budget, len(texts))
	copy(textRoom, texts)
	return err
}

// OfText tests a STRING, BINARY or array against a list, a pattern or tokens.
func (t *BoundTest) OfText(s string) bool {
	switch {
	case t.never:
		return false
	case t.pattern != nil:
		// Only the keys of finished groups come here, and one worker reads those.
		matches, err := t.pattern.Match(s)
		t.x.workers[0].fail(err)
		return matches
	case t.match != nil:
		return t.match(s)
	case t.spec.Op == Contains && t.spec.Type.IsArray():
		return t.containsAll(s)
	}
	_, found := slices.BinarySearch(t.texts.Data, s)
	return found
}
