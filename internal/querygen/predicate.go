package querygen

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// maxPatterns keeps a statement below the language's limit, though expressions repeat.
const maxPatterns = 4

func (b *builder) condition(depth int) term {
	if depth <= 0 || b.chance(35) {
		return b.predicate(depth)
	}
	left := b.condition(depth - 1)
	if b.chance(3) {
		l, op := oneOf(b.generator, orLevel, andLevel), map[level]string{orLevel: "OR", andLevel: "AND"}
		for range b.between(4, 12) {
			left = infix(schema.Bool, l, left, op[l], b.predicate(0))
		}
		return left
	}
	switch b.IntN(5) {
	case 0:
		return term{text: "NOT " + left.at(notLevel), level: notLevel, typ: schema.Bool}
	case 1, 2:
		return infix(schema.Bool, andLevel, left, "AND", b.condition(depth-1))
	}
	return infix(schema.Bool, orLevel, left, "OR", b.condition(depth-1))
}

func (b *builder) predicate(depth int) term {
	if b.chance(35) {
		if t, ok := oneOf(b.generator, b.like, b.like, b.like, b.match, b.contains, b.contains, b.optional, b.optional, b.coerced, b.flag)(); ok {
			return t
		}
	}
	if subject, ok := b.variable(func(t term) bool { return t.typ.IsArray() || t.typ == schema.Bool }); ok && b.chance(4) {
		other, _ := b.variable(func(t term) bool { return t.typ == subject.typ })
		return test(subject, "%s %s", oneOf(b.generator, "=", "!=", "<", ">="), other.at(concatLevel))
	}
	subject, plain := b.variable(func(t term) bool { return !t.typ.IsArray() && t.typ != schema.Bool })
	if !plain || b.chance(20+20*depth) || b.grouped && b.chance(50) {
		subject = b.expr(oneOf(b.generator, schema.Int, schema.Int, schema.Int, schema.Float, schema.String, schema.Timestamp), depth)
	}
	not := b.maybe(25, "NOT ")
	switch b.IntN(12) {
	case 0:
		if t, ok := b.variable(func(term) bool { return true }); ok && b.chance(50) {
			subject = t
		}
		return test(subject, "%s", oneOf(b.generator, "IS NULL", "IS NOT NULL", "IS NOT NULL", "= NULL", "!= NULL"))
	case 1, 2:
		return test(subject, "%sIN (%s)", not, b.list(subject))
	case 3:
		return test(subject, "%sBETWEEN %s AND %s", not, b.bound(subject).at(concatLevel), b.bound(subject).at(concatLevel))
	}
	op, other := oneOf(b.generator, "=", "=", "!=", "<>", "<", "<=", ">", ">="), b.bound(subject)
	switch {
	case b.chance(20):
		other = b.operand(subject.typ, depth)
	case plain && b.chance(10):
		if t, ok := b.variable(func(t term) bool { return t.typ == subject.typ }); ok {
			other = t
		}
	case b.chance(10):
		subject, other = b.near(subject), subject
	}
	return test(subject, "%s %s", op, other.at(concatLevel))
}

// extreme compares a column's MIN or MAX with a value that the column is likely to have.
func (b *builder) extreme() string {
	c := b.columnTerm(oneOf(b.generator, b.columns...))
	if c.typ.IsArray() || c.typ == schema.Binary {
		c = b.columnTerm(b.columns[0])
	}
	return fmt.Sprintf("%s(%s) %s %s", oneOf(b.generator, "MIN", "MAX"), c, oneOf(b.generator, "=", "!=", "<", "<=", ">", ">="), b.near(c).at(concatLevel))
}

// likely returns values that subject is likely to take.
func (b *builder) likely(subject term) func() cell.Value {
	if subject.column != nil {
		return func() cell.Value { return b.sample(subject.column) }
	}
	return func() cell.Value { return b.constant(subject.typ) }
}

func (b *builder) near(subject term) term { return literal(b.likely(subject)()) }

// bound returns a literal or a parameter to compare subject with.
func (b *builder) bound(subject term) term {
	draw := b.likely(subject)
	switch v := draw(); {
	case subject.typ == schema.Timestamp && b.chance(85):
		return b.instant(draw)
	case b.chance(25):
		declared := subject.column == nil || b.chance(20)
		return b.param(param{typ: subject.typ, inferred: !declared, nullable: declared && b.chance(50), draw: draw})
	case subject.typ == schema.Int && b.chance(12):
		return literal(float64(v.(int64)) + oneOf(b.generator, 0, 0.5, -0.5))
	case subject.typ == schema.Float && b.chance(20):
		return literal(b.constant(schema.Int))
	default:
		return literal(v)
	}
}

// instant returns a time in one of the spellings that a comparison takes.
func (b *builder) instant(draw func() cell.Value) term {
	const typ = schema.Timestamp
	switch b.IntN(4) {
	case 0:
		return atom(typ, "'%s'", oneOf(b.generator, "now", "-500ms", "-30s", "-15m", "-2h", "-1d", "-3w"))
	case 1:
		return b.param(param{typ: typ, inferred: true, draw: func() cell.Value {
			if b.chance(15) {
				return oneOf(b.generator, time.Time{}, time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC))
			}
			return draw()
		}})
	}
	return atom(typ, "'%s'", draw().(time.Time).In(time.FixedZone("", oneOf(b.generator, 0, 0, 19800))).Format(time.RFC3339Nano))
}

// slice returns a parameter that holds several of draw's INT or STRING values.
func (b *builder) slice(typ schema.Type, least int, draw func() cell.Value) term {
	return b.param(param{typ: typ, inferred: true, draw: func() cell.Value {
		n := max(least, oneOf(b.generator, 0, 1, 1, 2, 2, 3, 12))
		if typ == schema.Int {
			return repeat(n, func() int64 { return draw().(int64) })
		}
		return repeat(n, func() string { return draw().(string) })
	}})
}

func (b *builder) list(subject term) string {
	if sliced := subject.typ == schema.Int || subject.typ == schema.String; sliced && subject.column != nil && b.chance(30) {
		return b.slice(subject.typ, 0, b.likely(subject)).text
	}
	items := repeat(oneOf(b.generator, 0, 1, 2, 2, 3, 3, 4, 20), func() term { return b.near(subject) })
	if len(items) > 1 && b.chance(30) {
		items[b.IntN(len(items))] = oneOf(b.generator, atom(0, "NULL"), b.operand(subject.typ, 0), b.fixed(subject.typ))
	}
	return join(items)
}

func (b *builder) tag(fits func(*column) bool) (term, bool) {
	return b.variable(func(t term) bool { return t.column != nil && t.column.Role == schema.Tag && fits(t.column) })
}

func (b *builder) flag() (term, bool) {
	return b.variable(func(t term) bool { return t.typ == schema.Bool })
}

// optional returns a filter that a NULL parameter turns off.
func (b *builder) optional() (term, bool) {
	subject, ok := b.variable(func(t term) bool { return t.column != nil && !t.typ.IsArray() })
	if !ok {
		return subject, false
	}
	p := b.param(param{typ: subject.typ, inferred: true, nullable: true, draw: b.likely(subject)})
	return atom(schema.Bool, "(%s IS NULL OR %s %s %s)", p, subject, oneOf(b.generator, "=", "=", ">=", "<"), p), true
}

// coerced compares a tag with a literal of the other of INT and STRING.
func (b *builder) coerced() (term, bool) {
	subject, ok := b.tag(func(c *column) bool { return c.Type == schema.Int || c.Type == schema.String })
	if !ok {
		return subject, false
	}
	other := func() term {
		if n, ok := b.sample(subject.column).(int64); ok {
			return literal(strconv.FormatInt(n, 10))
		}
		return literal(int64(b.IntN(3)))
	}
	if b.chance(30) {
		return test(subject, "IN (%s, %s)", other(), b.near(subject)), true
	}
	return test(subject, "%s %s", oneOf(b.generator, "=", "!="), other()), true
}

func (b *builder) contains() (term, bool) {
	subject, ok := b.tag(func(c *column) bool { return c.Type.IsArray() })
	if !ok || b.chance(15) {
		if subject, ok = b.tag(func(c *column) bool { return c.Type == schema.Int || c.Type == schema.String }); !ok {
			return subject, false
		}
	}
	draw := func() cell.Value {
		switch v := b.sample(subject.column).(type) {
		case []int64:
			return oneOf(b.generator, append(v[:len(v):len(v)], 80)...)
		case []string:
			return oneOf(b.generator, append(v[:len(v):len(v)], "red")...)
		default:
			return v
		}
	}
	typ := cell.TypeOf(draw())
	request := oneOf(b.generator,
		literal(draw()).text, literal(draw()).text, "("+join(repeat(b.between(0, 2), func() term { return literal(draw()) }))+")",
		"("+b.slice(typ, b.IntN(8)/4, draw).text+")", "("+literal(draw()).text+", "+b.param(param{typ: typ, nullable: true, draw: draw}).text+")",
	)
	return test(subject, "%sCONTAINS %s", b.maybe(30, "NOT "), request), true
}

func (b *builder) match() (term, bool) {
	subject, ok := b.tag(func(c *column) bool { return c.analyzer != "" })
	if !ok {
		return subject, false
	}
	word := func() cell.Value {
		return oneOf[cell.Value](b.generator, oneOf(b.generator, phraseWords...), b.phrase(), subject.column.draw(0))
	}
	text := oneOf(b.generator, literal(word()).text, "("+literal(word()).text+", "+literal(word()).text+")", b.param(param{typ: schema.String, inferred: true, draw: word}).text)
	if b.chance(50) {
		text += ", '" + oneOf(b.generator, "", "", "keyword", "simple", "standard", "url") + "'" + oneOf(b.generator, "", ", 'AND'", ", 'OR'")
	}
	return test(subject, "MATCH(%s)", text), true
}

func (b *builder) like() (term, bool) {
	subject, ok := b.tag(func(c *column) bool {
		return c.Type == schema.String && c.indexed && (c.analyzer == "" || c.analyzer == "keyword")
	})
	if !ok || b.patterns == maxPatterns {
		return subject, false
	}
	b.patterns++
	escape := oneOf(b.generator, `\`, `\`, `\`, "", "!", "é")
	draw := func() cell.Value { return b.pattern(subject.column.draw(b.IntN(b.rows+1)).(string), escape) }
	pattern := literal(draw())
	switch n := b.IntN(100); {
	case n < 2:
		pattern = atom(0, "NULL")
	case n < 35:
		pattern = b.param(param{typ: schema.String, inferred: n > 8, nullable: n <= 8, draw: func() cell.Value {
			return draw().(string) + b.maybe(4, escape)
		}})
	}
	if escape != `\` {
		pattern.text += " ESCAPE " + quote(escape)
	}
	return test(subject, "%s%s %s", b.maybe(25, "NOT "), oneOf(b.generator, "LIKE", "ILIKE"), pattern), true
}

// pattern returns a pattern that text has a fair chance to match.
func (b *builder) pattern(text, escape string) string {
	runes := []rune(text)
	from, to := oneOf(b.generator, 0, b.IntN(len(runes)+1)), len(runes)
	to -= oneOf(b.generator, 0, b.IntN(to-from+1))
	pattern := b.maybe(min(from, 1)*90+10, "%")
	for _, r := range runes[from:to] {
		switch s := string(r); {
		case b.chance(8):
			pattern += oneOf(b.generator, "_", "_", "%")
		case strings.ContainsRune("%_"+escape, r):
			pattern += escape + s
		case b.chance(10):
			pattern += strings.ToUpper(s)
		default:
			pattern += s
		}
	}
	return pattern + b.maybe(min(len(runes)-to, 1)*90+10, "%")
}
