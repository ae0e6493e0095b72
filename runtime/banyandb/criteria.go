package banyandb

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// This file is the allow-list. Many conditions make the server lose rows without
// an error, and some stop it, so one is sent only if a case here admits it.

// Longer lists stay with us. A request holds 16 MiB, and a stream searches its
// index once for each value in each series.
const (
	maxListValues       = 10_000
	maxStreamListValues = 100
	maxListBytes        = 256 << 10
)

const tooLong = "the list is too long to send"

// filter is a condition that the server enforces exactly.
type filter struct {
	criteria wire.Message
	// text describes it, without its values.
	text string
	// from is the earliest time of a window that may use it.
	from int64
}

// restriction is all that WHERE demands of one column.
type restriction struct {
	schema.Column
	bounds []ql.Criterion
	// listed says that values holds the only values allowed, and replaces bounds.
	listed bool
	values []ql.Value
}

func compareValues(a, b ql.Value) int {
	return cmp.Or(cmp.Compare(a.Int, b.Int), cmp.Compare(a.Text, b.Text))
}

// restrict gathers criteria by column. The server fails on two lists for one
// entity tag, and on an empty one, so lists are intersected here.
func restrict(columns []schema.Column, criteria []ql.Criterion) (restrictions []*restriction) {
	byColumn := map[int]*restriction{}
	for _, c := range criteria {
		r := byColumn[c.Column]
		if r == nil {
			r = &restriction{Column: columns[c.Column]}
			byColumn[c.Column], restrictions = r, append(restrictions, r)
		}
		if c.Op != ql.OneOf {
			r.bounds = append(r.bounds, c)
			continue
		}
		values := slices.SortedFunc(slices.Values(c.Values), compareValues)
		r.values, r.listed = slices.DeleteFunc(values, func(v ql.Value) bool { return !r.lists(v) }), true
	}
	for _, r := range restrictions {
		r.values = slices.CompactFunc(r.values, func(a, b ql.Value) bool { return compareValues(a, b) == 0 })
		r.values = slices.DeleteFunc(r.values, func(v ql.Value) bool { return !r.bounded(v) })
	}
	return restrictions
}

func (r *restriction) lists(v ql.Value) bool {
	_, found := slices.BinarySearchFunc(r.values, v, compareValues)
	return found || !r.listed
}

func (r *restriction) bounded(v ql.Value) bool {
	return !slices.ContainsFunc(r.bounds, func(bound ql.Criterion) bool {
		order := compareValues(v, bound.Values[0])
		return ![...]bool{ql.Less: order < 0, ql.LessOrEqual: order <= 0, ql.Greater: order > 0, ql.GreaterOrEqual: order >= 0}[bound.Op]
	})
}

// choose sorts the restrictions into the plan's filters and what stays with us.
func (p *plan) choose(restrictions []*restriction) {
	for _, r := range restrictions {
		if r.Type == schema.String {
			// No row shows such a value: the server stores only UTF-8, and reads an
			// entity tag's '' back as NULL.
			r.values = slices.DeleteFunc(r.values, func(v ql.Value) bool {
				return !utf8.ValidString(v.Text) || v.Text == "" && r.Role == schema.Tag && p.isEntity(r.Name)
			})
		}
		if r.listed && len(r.values) == 0 || p.Find(r.Name, r.Role) < 0 {
			p.empty = true
			return
		}
	}
	// Where only one can be sent, a short list is likely to rule out the most.
	breadth := func(r *restriction) int { return cmp.Or(len(r.values), math.MaxInt) }
	slices.SortStableFunc(restrictions, func(a, b *restriction) int { return cmp.Compare(breadth(a), breadth(b)) })
	for _, r := range restrictions {
		var reason string
		switch {
		case r.Role != schema.Tag:
			reason = "the server cannot filter fields"
		case r.tooLong(maxListValues):
			reason = tooLong
		case p.indexMode:
			reason = oneSearch
		case p.isEntity(r.Name):
			reason = p.sendSeries(r, restrictions)
		default:
			reason = p.sendIndexed(r)
		}
		if reason != "" {
			p.kept = append(p.kept, r.Name+": "+reason)
		}
	}
}

func (r *restriction) tooLong(maxValues int) bool {
	size := 0
	for _, v := range r.values {
		size += len(v.Text)
	}
	return len(r.values) > maxValues || size > maxListBytes
}

// sendSeries admits a list for the first entity tag, or one value for each of the
// leading ones. The server cannot combine a list with another entity tag, and it
// skips a tag with a wildcard that misses some of that tag's values.
func (p *plan) sendSeries(r *restriction, all []*restriction) (refusal string) {
	if !r.listed {
		return "an entity tag takes only = and IN"
	}
	if at := slices.Index(p.Entity, r.Name); at > 0 {
		for _, tag := range p.Entity[:at+1] {
			pinned := func(o *restriction) bool {
				return o.Role == schema.Tag && o.Name == tag && len(o.values) == 1 && !o.tooLong(1)
			}
			if !slices.ContainsFunc(all, pinned) {
				return "a later entity tag needs = on itself and on each one before it"
			}
		}
	}
	if r.Name == p.Entity[len(p.Entity)-1] {
		p.series = len(r.values)
	}
	p.filters = append(p.filters, r.list(always))
	return ""
}

// indexRefusal admits a tag whose whole values are in one inverted index.
func (p *plan) indexRefusal(r *restriction) string {
	switch rules := p.rulesOn(r.Name); {
	case len(rules) == 0:
		return "it has no index"
	case len(rules) > 1 || len(rules[0].Tags) > 1 || rules[0].Type != schema.Inverted:
		return "only an inverted index on one tag is exact"
	case rules[0].Analyzer != "" && (rules[0].Analyzer != "keyword" || p.Kind == schema.Stream):
		return "its index has an analyzer"
	case p.Kind == schema.Stream && r.tooLong(maxStreamListValues):
		return tooLong
	case p.Kind == schema.Stream && r.Type == schema.Int && !r.listed:
		return "a stream compares large integers wrongly"
	}
	return ""
}

// oneSearch is why a measure's index gets a single condition, and none in index
// mode, where the server adds its own. An AND of index searches can leave the
// index's cache of cursors in a state in which later queries, anyone's, lose rows.
const oneSearch = "the server cannot safely combine it with another index search"

func (p *plan) sendIndexed(r *restriction) (refusal string) {
	if refusal = p.indexRefusal(r); refusal != "" {
		return refusal
	}
	from := int64(always)
	if p.Kind == schema.Stream {
		// A stream shows values that its index lacks. A measure reads them from the index.
		from = cmp.Or(p.indexedFrom[p.rulesOn(r.Name)[0].Name], always)
	}
	send := func(f filter) {
		if p.Kind == schema.Measure && p.searches > 0 {
			refusal = oneSearch
			return
		}
		p.filters, p.searches = append(p.filters, f), p.searches+1
	}
	if r.listed {
		send(r.list(from))
		return refusal
	}
	for _, bound := range r.bounds {
		if f, ok := r.comparison(bound, from); ok {
			send(f)
		} else {
			refusal = "the index misses the smallest strings"
		}
	}
	return refusal
}

func (r *restriction) condition(op int64, t schema.Type, v ql.Value) wire.Message {
	condition := wire.New().Text(api.ConditionTag, r.Name).Int(api.ConditionOp, op).Sub(api.ConditionValue, api.Encode(schema.Tag, t, v))
	return wire.New().Sub(api.CriteriaCondition, condition)
}

func join(op int64, left, right wire.Message) wire.Message {
	return wire.New().Sub(api.CriteriaLogic, wire.New().Int(api.LogicOp, op).Sub(api.LogicLeft, left).Sub(api.LogicRight, right))
}

func (r *restriction) list(from int64) filter {
	if len(r.values) == 1 {
		return filter{r.condition(api.Equal, r.Type, r.values[0]), r.Name + " = ?", from}
	}
	var term []byte
	array := schema.StringArray
	for _, v := range r.values {
		if r.Type == schema.Int {
			array, term = schema.IntArray, column.AppendIntElement(term, v.Int)
		} else {
			term = column.AppendStringElement(term, v.Text)
		}
	}
	return filter{r.condition(api.In, array, ql.Value{Text: string(term)}), fmt.Sprintf("%s IN (%d values)", r.Name, len(r.values)), from}
}

var comparisons = [...]struct {
	op     int64
	symbol string
	// far is the end of INT towards which the comparison is open.
	far int64
}{
	ql.Less:           {api.Less, "<", math.MinInt64},
	ql.LessOrEqual:    {api.LessOrEqual, "<=", math.MinInt64},
	ql.Greater:        {api.Greater, ">", math.MaxInt64},
	ql.GreaterOrEqual: {api.GreaterOrEqual, ">=", math.MaxInt64},
}

// comparison allows for the index's ranges, which leave out their open end: the
// empty string, and the least or greatest INT.
func (r *restriction) comparison(bound ql.Criterion, from int64) (f filter, ok bool) {
	c, v := comparisons[bound.Op], bound.Values[0]
	f = filter{r.condition(c.op, r.Type, v), r.Name + " " + c.symbol + " ?", from}
	if r.Type == schema.String {
		return f, c.far > 0 && v.Text != "" && len(v.Text) <= maxListBytes && utf8.ValidString(v.Text)
	}
	if far := (ql.Value{Int: c.far}); r.bounded(far) {
		f.criteria = join(api.Or, f.criteria, r.condition(api.Equal, r.Type, far))
	}
	return f, true
}
