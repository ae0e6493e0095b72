package querygen

import (
	"fmt"
	"slices"
	"strings"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
	"github.com/qlc/qlc/runtime/schema"
)

// statement holds a query's clauses, each with its keyword or empty.
type statement struct {
	selected, time, groupBy, having, orderBy string
}

func (b *builder) query(name string) querycase.Query {
	b.reckless = b.chance(20)
	where := b.where()
	s := oneOf(b.generator, b.raw, b.raw, b.raw, b.raw, b.distinct, b.grouping, b.grouping, b.grouping, b.grouping, b.grouping, b.grouping, b.native)()
	if s.time == "" && b.chance(15) {
		s.time = b.timeClause()
	}
	page := []string{b.maybe(35, "LIMIT "+b.count()), b.maybe(15, "OFFSET "+b.count()), b.maybe(3, "WITH QUERY_TRACE")}
	if strings.HasPrefix(s.selected, "TOP ") {
		page = nil
	}
	b.Shuffle(len(page), func(i, j int) { page[i], page[j] = page[j], page[i] })
	clauses := append([]string{"SELECT " + s.selected, b.from(), s.time, where, s.groupBy, s.having, s.orderBy}, page...)
	text, bindings := b.bind(strings.Join(slices.DeleteFunc(clauses, func(c string) bool { return c == "" }), "\n"))
	returns := oneOf(b.generator, "many", "many", "many", "many", "many", "many", "iter", "iter", "iter", "one")
	return querycase.Query{Name: name, Text: fmt.Sprintf("-- name: %s :%s\n%s;\n", name, returns, text), Bindings: bindings}
}

func (b *builder) from() string {
	from := "FROM " + b.maybe(70, b.kind()+" ") + b.table
	if len(b.groups) == 1 && b.chance(30) {
		return from
	}
	return from + " IN " + fmt.Sprintf(oneOf(b.generator, "%s", "(%s)"), strings.Join(b.groups, ", "))
}

func (b *builder) timeClause() string {
	instant := func() term { return b.instant(b.likely(b.columnTerm(b.columns[0]))) }
	if b.chance(25) {
		return fmt.Sprintf("TIME BETWEEN %s AND %s", instant(), instant())
	}
	return fmt.Sprintf("TIME %s %s", oneOf(b.generator, ">", ">=", ">", ">=", "<", "<=", "="), instant())
}

func (b *builder) where() string {
	conjuncts := repeat(oneOf(b.generator, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3), func() string {
		return b.condition(oneOf(b.generator, 0, 0, 0, 1, 2)).at(andLevel)
	})
	if len(conjuncts) == 0 {
		return ""
	}
	return "WHERE " + strings.Join(conjuncts, " AND ")
}

// count returns the value of a LIMIT, OFFSET or TOP.
func (b *builder) count() string {
	draw := func() cell.Value {
		return oneOf[int64](b.generator, 0, 1, 1, 2, 3, 3, 5, 10, 10, 100, 1500, int64(b.rows/2), 1<<63-1)
	}
	if b.chance(30) {
		return b.param(param{typ: schema.Int, inferred: true, draw: draw}).text
	}
	return cell.Format(draw())
}

// varying returns an expression that reads the row, as a key must.
func (b *builder) varying() term {
	for {
		t := b.anything(b.between(1, 2))
		if t.column != nil || t.level < atomLevel && t.level != signLevel || strings.HasSuffix(t.text, ")") && t.text[0] != '(' {
			return t
		}
	}
}

// selectList spells items, and returns the ways in which a key may name each.
func (b *builder) selectList(items []term) (text string, names [][]string) {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.value()
		names = append(names, []string{fmt.Sprint(i + 1)})
		if b.chance(50) {
			alias := fmt.Sprintf("%s%d", oneOf(b.generator, "c", "c", "Type", "größe"), i)
			texts[i] += " AS " + alias
			names[i] = append(names[i], alias)
		}
	}
	return strings.Join(texts, ", "), names
}

// orderBy sorts by selected items and, if other is not nil, by what that returns.
func (b *builder) orderBy(names [][]string, other func() term) string {
	keys := repeat(oneOf(b.generator, 0, 0, 1, 1, 1, 2, 3), func() string {
		var key string
		if len(names) == 0 || other != nil && b.chance(50) {
			key = other().text
		} else {
			key = oneOf(b.generator, oneOf(b.generator, names...)...)
		}
		return key + oneOf(b.generator, "", " ASC", " DESC", " DESC") + oneOf(b.generator, "", "", "", " NULLS FIRST", " NULLS LAST")
	})
	if len(keys) == 0 {
		return ""
	}
	return "ORDER BY " + strings.Join(keys, ", ")
}

func (b *builder) field(types ...schema.Type) (term, bool) {
	return b.variable(func(t term) bool { return t.column.Role == schema.Field && slices.Contains(types, t.typ) })
}

func (b *builder) raw() (s statement) {
	var names [][]string
	if s.selected = "*"; b.chance(92) {
		s.selected, names = b.selectList(repeat(b.between(1, 4), func() term { return b.anything(b.between(1, 3)) }))
		if field, ok := b.field(schema.Int, schema.Float); ok && b.chance(6) {
			s.selected = fmt.Sprintf("TOP %s %s%s, %s", b.count(), field, oneOf(b.generator, "", " ASC", " DESC"), s.selected)
			return s
		}
	}
	if s.orderBy = b.orderBy(names, b.varying); b.chance(15) {
		s.orderBy = "ORDER BY " + oneOf(b.generator, "ASC", "DESC", "time DESC", "time")
	}
	return s
}

func (b *builder) distinct() statement {
	list, names := b.selectList(repeat(b.between(1, 3), b.varying))
	return statement{selected: "DISTINCT " + list, orderBy: b.orderBy(names, nil)}
}

func (b *builder) grouping() (s statement) {
	keys := repeat(oneOf(b.generator, 0, 0, 1, 1, 1, 1, 2, 2, 3), b.varying)
	// With a field after a tag, GROUP BY could be BanyanDB's own form.
	slices.SortStableFunc(keys, func(x, y term) int { return cell.Compare(isTag(x), isTag(y)) })
	var items []term
	itemOf := map[int]int{}
	for i, key := range keys {
		if b.chance(85) {
			itemOf[i], items = len(items), append(items, key)
		}
		key.text, key.level = key.at(atomLevel), atomLevel
		b.keys = append(b.keys, key)
	}
	b.grouped = true
	if len(keys) == 0 || b.chance(90) {
		items = append(items, repeat(b.between(1, 3), func() term { return b.aggregate(oneOf(b.generator, scalarTypes...)) })...)
	}
	if len(items) == 0 || b.chance(30) {
		items = append(items, b.expr(oneOf(b.generator, scalarTypes...), b.between(1, 2)))
	}
	var names [][]string
	s.selected, names = b.selectList(items)
	var spelled []string
	for i, key := range keys {
		if at, selected := itemOf[i]; selected && b.chance(40) {
			key.text = oneOf(b.generator, names[at]...)
		}
		spelled = append(spelled, key.text)
	}
	if len(keys) > 0 {
		s.groupBy = "GROUP BY " + strings.Join(spelled, ", ")
	}
	if b.chance(30) {
		s.having = "HAVING " + b.condition(b.IntN(2)).text
	} else if b.chance(10) {
		s.having = "HAVING " + b.extreme()
	}
	other := func() term {
		if len(keys) > 0 && b.chance(40) {
			return oneOf(b.generator, keys...)
		}
		return b.aggregate(oneOf(b.generator, scalarTypes...))
	}
	if b.chance(6) {
		s.selected, other = "DISTINCT "+s.selected, nil
	}
	s.orderBy = b.orderBy(names, other)
	return s
}

func isTag(t term) bool { return t.column != nil && t.column.Role == schema.Tag }

// native returns BanyanDB's own form of an aggregation.
func (b *builder) native() (s statement) {
	field, ok := b.field(schema.Int, schema.Float)
	if !ok {
		return b.grouping()
	}
	tags := repeat(b.between(1, 3), func() term {
		tag, _ := b.variable(isTag)
		return tag
	})
	s.selected = fmt.Sprintf("%s, %s, %s(%s)", join(tags), field, oneOf(b.generator, "SUM", "MEAN", "COUNT", "MIN", "MAX"), field)
	if b.chance(40) {
		s.selected = fmt.Sprintf("TOP %s %s%s, %s", b.count(), field, oneOf(b.generator, "", " ASC", " DESC"), s.selected)
	}
	s.time = b.timeClause()
	s.groupBy = fmt.Sprintf("GROUP BY %s, %s", join(tags[:b.between(1, len(tags))]), field)
	s.orderBy = oneOf(b.generator, "", "", "ORDER BY ASC", "ORDER BY DESC")
	return s
}
