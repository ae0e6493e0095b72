package banyandb_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// awkward holds values at which indexes and series keys tend to break.
var awkward = map[schema.Type][]ql.Value{
	schema.String: {text(""), text("a"), text("A"), text("a b"), text("a*"), text("*"), text("a|b"), text(`a\`), text("a\nb"), text("\x00"), text("é"), text("\U0010FFFF"), text("null")},
	schema.Int:    {integer(0), integer(1), integer(-1), integer(-2), integer(42), integer(124), integer(200), integer(1 << 53), integer(1<<53 + 1), integer(math.MinInt64), integer(math.MaxInt64), integer(math.MaxInt64 - 1)},
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }

// everyKindOfTag returns a table with each way to index a tag, of either type.
func everyKindOfTag(kind schema.Kind, indexMode bool) *banyantest.Table {
	table := newTable(kind, tag("first", schema.String), tag("second", schema.Int), tag("third", schema.String),
		tag("word", schema.String), tag("number", schema.Int), tag("keyword", schema.String),
		tag("analyzed", schema.String), tag("plain", schema.String), tag("plain_number", schema.Int))
	table.Entity, table.IndexMode = []string{"first", "second", "third"}, indexMode
	table.Indexes = []schema.Index{{Name: "by_word", Tags: []string{"word"}}, inverted("number"),
		{Name: "keyword", Tags: []string{"keyword"}, Analyzer: "keyword"}, {Name: "analyzed", Tags: []string{"analyzed"}, Analyzer: "standard"}}
	if kind == schema.Stream {
		table.Columns = append(table.Columns, tag("skipped", schema.String), tag("skipped_number", schema.Int))
		table.Indexes = append(table.Indexes, schema.Index{Name: "skipped", Tags: []string{"skipped"}, Type: schema.Skipping},
			schema.Index{Name: "skipped_number", Tags: []string{"skipped_number"}, Type: schema.Skipping})
	} else if !indexMode {
		table.Columns = append(table.Columns, field("value", schema.Int))
	}
	random, series := rand.New(rand.NewPCG(1, 2)), map[string]bool{}
	for i := 0; len(table.Rows) < 250; i++ {
		row := []ql.Value{at(i)}
		for j, c := range table.Columns {
			v := pick(random, awkward[c.Type])
			if c.Name == "analyzed" {
				v.Text = strings.ToLower(v.Text) // writing a lone capital to an analyzed tag stops the server
			}
			if j >= len(table.Entity) && random.IntN(8) == 0 {
				v = null
			}
			row = append(row, v)
		}
		if key := fmt.Sprint(row[1:4]); !series[key] {
			series[key], table.Rows = true, append(table.Rows, row)
		}
	}
	return table
}

func passes(row []ql.Value, criteria []ql.Criterion) bool {
	for _, c := range criteria {
		holds := func(v ql.Value) bool {
			order := compare(row[c.Column], v)
			return []bool{ql.OneOf: order == 0, ql.Less: order < 0, ql.LessOrEqual: order <= 0, ql.Greater: order > 0, ql.GreaterOrEqual: order >= 0}[c.Op]
		}
		if row[c.Column].Null || !slices.ContainsFunc(c.Values, holds) {
			return false
		}
	}
	return true
}

func passing(rows [][]ql.Value, criteria []ql.Criterion) [][]ql.Value {
	return slices.DeleteFunc(slices.Clone(rows), func(row []ql.Value) bool { return !passes(row, criteria) })
}

// trials returns each comparison of each indexed column with each awkward value, and random conjunctions.
func trials(table *banyantest.Table, all bool) (lists [][]ql.Criterion) {
	random := rand.New(rand.NewPCG(3, 4))
	for i, c := range table.Columns[:6] {
		for _, v := range awkward[c.Type] {
			for op := ql.OneOf; op <= ql.GreaterOrEqual; op++ {
				if all || random.IntN(8) == 0 {
					lists = append(lists, []ql.Criterion{{Column: i + 1, Op: op, Values: []ql.Value{v}}})
				}
			}
		}
	}
	for range lists {
		var criteria []ql.Criterion
		like := pick(random, table.Rows)
		for i := range 1 + random.IntN(3) {
			c := ql.Criterion{Column: pick(random, []int{i + 1, 1 + random.IntN(len(table.Columns))}), Op: ql.Comparison(max(0, random.IntN(10)-5))}
			pool := append([]ql.Value{text("\xff")}, awkward[schema.String]...)
			if table.Columns[c.Column-1].Type == schema.Int {
				pool = awkward[schema.Int]
			}
			if c.Values = []ql.Value{like[c.Column]}; c.Values[0].Null {
				c.Values[0] = pick(random, pool)
			}
			for c.Op == ql.OneOf && random.IntN(2) == 0 {
				c.Values = append(c.Values, pick(random, pool))
			}
			criteria = append(criteria, c)
		}
		lists = append(lists, criteria)
	}
	return lists
}

// No row that passes may be lost. Where the plan says that the server settles all
// of WHERE, which the native route relies on, no other row may come either.
func TestCriteriaLoseNoRow(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		tables := map[string]*banyantest.Table{
			"measure": everyKindOfTag(schema.Measure, false), "index mode": everyKindOfTag(schema.Measure, true), "stream": everyKindOfTag(schema.Stream, false),
		}
		s.load(t, tables["measure"], tables["index mode"], tables["stream"])
		_, fake := s.store.(*banyantest.Fake)
		for name, table := range tables {
			t.Run(name, func(t *testing.T) {
				stored, settled := mustRead(t, s, requestFor(table)).rows, 0
				require.Len(t, stored, len(table.Rows))
				for _, criteria := range trials(table, !fake) {
					request := requestFor(table)
					request.Pushdown = pushdown{criteria: criteria}
					plan, err := s.Explain(t.Context(), request)
					require.NoError(t, err)
					got := mustRead(t, s, request).rows
					if strings.Count(plan, "kept") > 1 {
						got = passing(got, criteria)
					} else {
						settled++
					}
					requireSameRows(t, passing(stored, criteria), got, "%#v\n%s", criteria, plan)
				}
				require.True(t, table.IndexMode || settled > 5, "the server settled only %d", settled)
			})
		}
	})
}

func TestWhatIsSent(t *testing.T) {
	table := everyKindOfTag(schema.Stream, false)
	fake, s := startFake(t, banyantest.Faults{}, table)
	is := func(name string, op ql.Comparison, values ...ql.Value) ql.Criterion {
		return ql.Criterion{Column: table.Find(name, schema.Tag) + 1, Op: op, Values: values}
	}
	var many []ql.Value
	for i := range 10_001 {
		many = append(many, text(fmt.Sprint(i)))
	}
	a, b, one := text("a"), text("A"), integer(1)
	for name, c := range map[string]struct {
		criteria []ql.Criterion
		sent     string
	}{
		"entity list":                    {[]ql.Criterion{is("first", ql.OneOf, a, b)}, "first"},
		"two lists of one entity tag":    {[]ql.Criterion{is("first", ql.OneOf, a, b), is("first", ql.OneOf, b, text("c"))}, "first"},
		"leading entity tags":            {[]ql.Criterion{is("second", ql.OneOf, one), is("first", ql.OneOf, a)}, "second first"},
		"entity list and another":        {[]ql.Criterion{is("first", ql.OneOf, a, b), is("second", ql.OneOf, one)}, "first"},
		"later entity tag":               {[]ql.Criterion{is("third", ql.OneOf, a)}, ""},
		"entity range":                   {[]ql.Criterion{is("first", ql.Greater, a)}, ""},
		"entity and inverted":            {[]ql.Criterion{is("first", ql.OneOf, a), is("word", ql.OneOf, a)}, "first word"},
		"strings below":                  {[]ql.Criterion{is("word", ql.Less, a)}, ""},
		"strings above":                  {[]ql.Criterion{is("word", ql.Greater, a)}, "word"},
		"integers above on a stream":     {[]ql.Criterion{is("number", ql.Greater, one)}, ""},
		"two indexes of a stream":        {[]ql.Criterion{is("number", ql.OneOf, one), is("word", ql.OneOf, a)}, "number word"},
		"analyzed":                       {[]ql.Criterion{is("analyzed", ql.OneOf, a)}, ""},
		"unindexed, cut by the limit":    {[]ql.Criterion{is("plain", ql.OneOf, a)}, ""},
		"skipping, cut by the limit":     {[]ql.Criterion{is("skipped", ql.OneOf, a)}, ""},
		"skipping INT, which finds none": {[]ql.Criterion{is("skipped_number", ql.OneOf, one)}, ""},
		"longest entity list":            {[]ql.Criterion{is("first", ql.OneOf, many[1:]...)}, "first"},
		"too long an entity list":        {[]ql.Criterion{is("first", ql.OneOf, many...)}, ""},
		"longest list on a stream":       {[]ql.Criterion{is("word", ql.OneOf, many[:100]...)}, "word"},
		"too long a list on a stream":    {[]ql.Criterion{is("word", ql.OneOf, many[:101]...)}, ""},
		"too large a value":              {[]ql.Criterion{is("first", ql.OneOf, text(strings.Repeat("x", 17<<20)))}, ""},
	} {
		request := requestFor(table)
		request.Pushdown = pushdown{criteria: c.criteria}
		mustRead(t, s, request)
		require.Equal(t, c.sent, strings.Join(fake.Queries()[0].Conditions, " "), name)
	}

	for _, criteria := range [][]ql.Criterion{{is("first", ql.OneOf)}, {is("plain", ql.OneOf, a), is("plain", ql.Less, a)}, {is("first", ql.OneOf, text(""))}} {
		request := requestFor(table)
		request.Pushdown = pushdown{criteria: criteria}
		require.Empty(t, mustRead(t, s, request).rows)
		require.Empty(t, fake.Queries(), "no row can pass, so none is asked for")
	}
}

func TestIndexYoungerThanItsStream(t *testing.T) {
	onEveryServer(t, func(t *testing.T, s server) {
		table := newTable(schema.Stream, tag("host", schema.String), tag("word", schema.String))
		table.Rows = [][]ql.Value{{at(0), text("h"), text("old")}}
		s.load(t, table)
		require.NoError(t, s.AddIndex(t.Context(), table, inverted("word")))
		request := requestFor(table)
		request.Pushdown = pushdown{criteria: []ql.Criterion{{Column: 2, Values: []ql.Value{text("old")}}}}
		plan, err := s.Explain(t.Context(), request)
		require.NoError(t, err)
		require.Contains(t, plan, "word = ? for rows after")
		requireSameRows(t, table.Rows, mustRead(t, s, request).rows)

		if fake, ok := s.store.(*banyantest.Fake); ok {
			request.From = time.Now().Add(time.Hour).UnixNano()
			mustRead(t, s, request)
			require.Equal(t, []string{"word"}, fake.Queries()[1].Conditions)
		}
	})
}

func TestExplain(t *testing.T) {
	table := everyKindOfTag(schema.Measure, false)
	table.Group = "g"
	_, s := startFake(t, banyantest.Faults{}, table)
	request := requestFor(table)
	request.From, request.Stages = 0, []string{"hot"}
	criteria := []ql.Criterion{{Column: 1, Values: []ql.Value{text("a"), text("b")}}, {Column: 10, Op: ql.Less, Values: []ql.Value{integer(1)}}}
	sum := &ql.Aggregation{Keys: []int{4}, Lanes: []ql.Lane{{Func: ql.Sum, Column: 10}}}

	request.Pushdown = pushdown{criteria: criteria, aggregation: sum}
	plan, err := s.Explain(t.Context(), request)
	require.NoError(t, err)
	require.Equal(t, `BanyanDB MEASURE g.t
  sent       the time range
  sent       first IN (2 values)
  stages     hot
  kept       value: the server cannot filter fields
  route      scan, because a part of WHERE stays with us
  columns    time, first, second, third, word, number, keyword, analyzed, plain, plain_number, value
  kept       the whole of WHERE is applied to the rows that arrive, then the rest of the query
`, plan)

	request.Pushdown = pushdown{criteria: criteria[:1], aggregation: sum}
	plan, err = s.Explain(t.Context(), request)
	require.NoError(t, err)
	require.Contains(t, plan, "  requests   COUNT(value), SUM(value), MIN(value), MAX(value)\n  group by   first, second, third, word\n")
}
