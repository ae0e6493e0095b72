package main

import (
	"bytes"
	"context"
	"database/sql/driver"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/blevesearch/vellum"
	fstregexp "github.com/blevesearch/vellum/regexp"
	"github.com/duckdb/duckdb-go/v2"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/wildcard"
)

func init() {
	register(section{name: "patterns", title: "Patterns beside vellum and DuckDB", order: 30, run: runPatterns})
}

// pattern is the right side of a LIKE or an ILIKE, without escapes.
type pattern struct{ operator, text string }

func like(text string) pattern  { return pattern{"LIKE", text} }
func ilike(text string) pattern { return pattern{"ILIKE", text} }

func (p pattern) String() string { return fmt.Sprintf("%s '%s'", p.operator, p.text) }

func (p pattern) folds() bool { return p.operator == "ILIKE" }

// Each list has literals that few, no and many terms hold, suffixes, letters beyond ASCII,
// patterns without a usable literal, prefixes and an exact term.
func namePatterns(terms []string) []pattern {
	return []pattern{
		like("%clau%"), ilike("%CLAU%"), like("%nosuch%"), ilike("%nosuchk%"), like("%service%"), like("%77%"), like("%e%"),
		like("%7%"), like("%-%"), like("%00%"), like("%123%"), like("%api%"), ilike("%k%"), ilike("%s%"), ilike("%ss%"),
		like("%42"), ilike("%PROD-%7"), ilike("%größe%"),
		like("%a_e%"), like("%a%e%i%"), like("%1%2%3%"), like("_a%"), like("%a_"), like("_"), like("___"), like(strings.Repeat("_", 24)),
		like("auth-ca%"), ilike("AUTH-ca%"), like(terms[0]),
	}
}

var titlePatterns = []pattern{
	like("%clau%"), ilike("%univers%"), ilike("%nosuchk%"), ilike("%talk%"),
	like("%a%"), like("% %"), like("%the%"), ilike("%the%"),
	like("%ing"), like("%)"), ilike("%москва%"), ilike("%É%"),
	like("%a_e%"), like("%a%e%i%"), like("_a%"), like("__a%"), like("___e%"), like("__r_%"), ilike("_O%N"), like("%a_"), like("_"), like("__"), like("___"), like("_____"),
	like("List of%"), ilike("list of%"), like("Berlin"),
}

func runPatterns(ctx context.Context, c *config) error {
	c.printf("\nEach search compiles its pattern and counts the matching terms, on one thread.\n")
	for _, n := range []int{1000, 10_000, 1_000_000} {
		if n > c.largest() {
			continue
		}
		terms := serviceNames(n)
		if err := searchTerms(ctx, c, "service names", terms, namePatterns(terms)); err != nil {
			return err
		}
	}
	if c.wikipedia == "" {
		c.logf(noWikipedia)
		return patternQuery(ctx, c)
	}
	edits, err := readEdits(c.wikipedia)
	if err != nil {
		return err
	}
	var titles []string
	for _, edit := range edits {
		titles = append(titles, edit.Page)
	}
	return errors.Join(searchTerms(ctx, c, "Wikipedia titles", titles, titlePatterns), patternQuery(ctx, c))
}

func searchTerms(ctx context.Context, c *config, title string, terms []string, patterns []pattern) error {
	terms = slices.Compact(slices.Sorted(slices.Values(terms)))
	dict := column.NewDictionary(terms)
	fst, err := buildFST(terms)
	if err != nil {
		return err
	}
	e := &engines{}
	if e.duck, err = openDuck(ctx, c.scratch, uniform); err != nil {
		return err
	}
	defer e.close()
	err = errors.Join(
		e.duck.exec(ctx, "CREATE TABLE staged (term VARCHAR)"),
		appendAll(e.duck, "staged", terms, func(a *duckdb.Appender, term *string) error { return a.AppendRow(*term) }),
		e.duck.create(ctx, "terms", "FROM staged", "term"))
	if err != nil {
		return err
	}

	c.printf("\n### %s %s\n", count(len(terms)), title)
	// vellum takes so long over many terms that the usual budget would leave a median of three.
	timing := c.forAtLeast(time.Duration(len(terms)) * 2 * time.Microsecond)
	c.header("Pattern", "Matches", "qlc", "vellum", "vellum over qlc", "DuckDB", "DuckDB over qlc")
	for _, p := range patterns {
		if !c.filter.MatchString(p.String()) {
			continue
		}
		var matches int64
		r, err := e.compare(ctx, timing, dictionaryQuery(dict, p, &matches), 1, searchFST(fst, p, &matches))
		if err != nil {
			return fmt.Errorf("%s on %s: %w", p, title, err)
		}
		c.row("`"+p.String()+"`", count(matches), duration(r.qlc), duration(r.others[0]), ratio(r.others[0], r.qlc), duration(r.duck), ratio(r.duck, r.qlc))
	}
	return nil
}

// dictionaryQuery searches dict as an execution does, and leaves the count in matches.
func dictionaryQuery(dict *column.Dictionary, p pattern, matches *int64) query {
	type total struct{ N int64 }
	var session wildcard.Session
	budget := &ql.Budget{Limit: ql.DefaultMemory}
	accepted := make([]uint64, dict.Len()/64+1)
	return query{
		table: "terms",
		sql:   "SELECT COUNT(*) FROM terms WHERE term " + p.operator + " $1",
		args:  []driver.NamedValue{{Ordinal: 1, Value: p.text}},
		read:  readAll[total],
		run: func(ctx context.Context, _ ql.Source, _ []ql.Option, keep *answer) error {
			// A broad pattern accepts more of a million terms than the default allows.
			session.Reset(ctx, ql.Limits{Work: ql.DefaultWork, Terms: ql.Unlimited}, budget)
			defer session.Close()
			matcher, err := session.Like(p.text, `\`, p.folds())
			if err != nil {
				return err
			}
			clear(accepted)
			n, err := matcher.Search(dict, accepted)
			*matches = int64(n)
			keepRow(keep, &total{*matches})
			return err
		},
	}
}

func buildFST(sorted []string) (*vellum.FST, error) {
	var encoded bytes.Buffer
	builder, err := vellum.New(&encoded, nil)
	for i := 0; i < len(sorted) && err == nil; i++ {
		err = builder.Insert([]byte(sorted[i]), uint64(i))
	}
	if err != nil {
		return nil, err
	}
	if err := builder.Close(); err != nil {
		return nil, err
	}
	return vellum.Load(encoded.Bytes())
}

// searchFST returns vellum's search for p, which fails unless it finds want terms.
func searchFST(fst *vellum.FST, p pattern, want *int64) call {
	expression := "(?s)" + strings.NewReplacer("%", ".*", "_", ".").Replace(regexp.QuoteMeta(p.text))
	if p.folds() {
		expression = "(?i)" + expression
	}
	return func() error {
		automaton, err := fstregexp.New(expression)
		if err != nil {
			return err
		}
		var found int64
		terms, err := fst.Search(automaton, nil, nil)
		for ; err == nil; err = terms.Next() {
			found++
		}
		if !errors.Is(err, vellum.ErrIteratorDone) {
			return err
		}
		if found != *want {
			return fmt.Errorf("qlc found %d terms and vellum %d", *want, found)
		}
		return nil
	}
}

// patternQuery times a whole query with a pattern, beside controls that search nothing.
func patternQuery(ctx context.Context, c *config) error {
	matching := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(name, "clau") })
	list := []query{
		manyWith(queries.MembersLike, queries.MembersLikeParams{Pattern: clauPattern}),
		manyWith(queries.MembersIn, queries.MembersInParams{Names: matching}),
		manyWith(queries.MembersOf, queries.MembersOfParams{Name: matching[0]}),
	}
	if !c.filter.MatchString(list[0].name) {
		return nil
	}
	// Twenty rows a name leave none of them out.
	d := dataset{shape: uniform, rows: min(20*len(names), c.largest())}
	e, err := loadEngines(ctx, c, d, list, true)
	if err != nil {
		return err
	}
	defer e.close()
	fst, err := buildFST(slices.Sorted(slices.Values(names)))
	if err != nil {
		return err
	}

	c.printf("\n### A whole query\n\n%s rows of %s names, %d of which match `%s`.\n", count(d.rows), count(len(names)), len(matching), clauPattern)
	c.header("Query", "qlc", "DuckDB", "Rows read", "Rows that match", "Allocations")
	for _, q := range list {
		r, err := e.compare(ctx, c, q, 1)
		if err != nil {
			return fmt.Errorf("%s: %w", q.name, err)
		}
		c.row(q.about, duration(r.qlc), duration(r.duck), count(r.stats.RowsRead), count(r.stats.WhereOut), count(r.allocs))
	}
	oneThread := []ql.Option{ql.WithThreads(1)}
	times, err := c.medians(
		func() error { return list[0].run(ctx, e.qlc, oneThread, nil) },
		func() error { return list[1].run(ctx, e.qlc, oneThread, nil) },
		searchFST(fst, ilike(clauPattern), new(int64(len(matching)))))
	if err != nil {
		return err
	}
	c.printf("\nTimed in turn, the ILIKE query takes %s. The IN list and a fiftieth of vellum's search (%s) come to %s.\n",
		duration(times[0]), duration(times[2]), duration(times[1]+times[2]/50))
	return nil
}
