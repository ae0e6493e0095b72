package querygen

import (
	"fmt"
	"slices"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/schema"
)

// builder makes one query.
type builder struct {
	*generator
	params   []param
	patterns int
	// reckless leaves out the guards that keep most queries from failing.
	reckless bool
	// grouped is set where expressions read keys and aggregates, not columns.
	grouped    bool
	keys       []term
	aggregates []term
}

var scalarTypes = []schema.Type{
	schema.Int, schema.Int, schema.Int, schema.Int, schema.Float, schema.Float, schema.String, schema.String, schema.String,
	schema.Bool, schema.Timestamp,
}

func (b *builder) columnTerm(c *column) term {
	return term{text: b.ref(c), level: atomLevel, typ: c.Type, column: c}
}

// variable returns a column, or over groups a key, that fits.
func (b *builder) variable(fits func(term) bool) (term, bool) {
	var all []term
	if b.grouped {
		all = slices.Clone(b.keys)
	} else {
		for _, c := range b.columns {
			all = append(all, b.columnTerm(c))
		}
	}
	all = slices.DeleteFunc(all, func(t term) bool { return !fits(t) })
	if len(all) == 0 {
		return term{}, false
	}
	return oneOf(b.generator, all...), true
}

// anything returns an expression of any type, most often a plain one.
func (b *builder) anything(depth int) term {
	if t, ok := b.variable(func(term) bool { return true }); ok && b.chance(45) {
		return t
	}
	return b.expr(oneOf(b.generator, scalarTypes...), depth)
}

func (b *builder) leaf(typ schema.Type) term {
	t, ok := b.variable(func(t term) bool { return t.typ == typ })
	switch {
	case b.grouped && b.chance(55):
		return b.aggregate(typ)
	case ok && b.chance(85):
		return t
	case typ == schema.Float && b.chance(60):
		return atom(typ, "CAST(%s AS FLOAT)", b.leaf(schema.Int))
	case typ == schema.Bool && b.chance(85):
		return b.predicate(0)
	}
	return b.fixed(typ)
}

// fixed returns a literal or a parameter.
func (b *builder) fixed(typ schema.Type) term {
	switch n := b.IntN(100); {
	case n < 3:
		return atom(typ, "CAST(NULL AS %s)", typ)
	case n < 22:
		return b.param(param{typ: typ, nullable: b.chance(30), draw: func() cell.Value { return b.constant(typ) }})
	}
	return literal(b.constant(typ))
}

func (b *builder) expr(typ schema.Type, depth int) term {
	switch {
	case depth <= 0 || b.chance(15):
		return b.leaf(typ)
	case b.chance(2):
		return atom(typ, "(%s)", b.expr(typ, depth))
	case b.chance(22) || typ == schema.Binary:
		return b.choice(typ, depth-1)
	}
	switch typ {
	case schema.Int, schema.Float:
		return b.number(typ, depth-1)
	case schema.String:
		return b.text(depth - 1)
	case schema.Timestamp:
		return b.moment(depth - 1)
	}
	if b.chance(6) {
		return b.cast(b.expr(oneOf(b.generator, schema.Int, schema.String), depth-1), typ)
	}
	return b.condition(depth - 1)
}

// operand returns the second operand of an operator, which is often fixed. Beside
// a FLOAT it may be an INT.
func (b *builder) operand(typ schema.Type, depth int) term {
	if typ == schema.Float && b.chance(25) {
		typ = schema.Int
	}
	if b.chance(45) {
		return b.fixed(typ)
	}
	return b.expr(typ, depth)
}

// choice returns one of the forms that pick among values of any type.
func (b *builder) choice(typ schema.Type, depth int) term {
	arms := append([]term{b.expr(typ, depth)}, repeat(b.between(1, 2), func() term { return b.operand(typ, depth) })...)
	if b.chance(3) {
		// The emitter splits a long choice into runs.
		arms = append(arms, repeat(b.between(13, 20), func() term { return b.operand(typ, 0) })...)
		depth = 0
	}
	if b.chance(7) {
		arms[1] = atom(typ, "NULL")
	}
	kind := b.IntN(8)
	if kind == 0 {
		return atom(typ, "NULLIF(%s, %s)", arms[0], arms[1])
	}
	b.Shuffle(len(arms), func(i, j int) { arms[i], arms[j] = arms[j], arms[i] })
	if kind < 4 {
		return atom(typ, "%s(%s)", oneOf(b.generator, "COALESCE", "coalesce", "LEAST", "GREATEST"), join(arms))
	}
	text, when := "CASE", func() term { return b.condition(depth) }
	if kind == 4 {
		subject := b.expr(oneOf(b.generator, schema.Int, schema.String), depth)
		text, when = "CASE "+subject.at(atomLevel), func() term { return b.near(subject) }
	}
	for i, arm := range arms {
		if i == len(arms)-1 && b.chance(75) {
			text += " ELSE " + arm.text
		} else {
			text += fmt.Sprintf(" WHEN %s THEN %s", when(), arm)
		}
	}
	return atom(typ, "%s END", text)
}

func (b *builder) cast(from term, to schema.Type) term {
	if b.chance(15) || !b.reckless && (from.typ == schema.String || from.typ == schema.Binary) {
		return atom(to, "TRY_CAST(%s AS %s)", from, to)
	}
	return atom(to, "CAST(%s AS %s)", from, to)
}

func (b *builder) number(typ schema.Type, depth int) term {
	left := b.expr(typ, depth)
	switch b.IntN(14) {
	case 0, 1, 2:
		return infix(typ, sumLevel, left, oneOf(b.generator, "+", "-"), b.operand(typ, depth))
	case 3, 4:
		return infix(typ, productLevel, left, "*", b.operand(typ, depth))
	case 5, 6, 7:
		return b.division(left, b.operand(typ, depth))
	case 8:
		return term{text: "-" + left.at(atomLevel), level: signLevel, typ: typ}
	case 9:
		return atom(typ, "%s(%s)", oneOf(b.generator, "ABS", "abs", "FLOOR", "CEIL", "ROUND"), left)
	case 10:
		digits := b.param(param{typ: schema.Int, draw: func() cell.Value { return int64(b.between(-3, 3)) }})
		return atom(typ, "ROUND(%s, %s)", left, oneOf(b.generator, digits, literal(oneOf[int64](b.generator, -19, -2, -1, 0, 1, 1, 2, 400))))
	case 11:
		if typ == schema.Int {
			return atom(typ, "LENGTH(%s)", b.expr(schema.String, depth))
		}
	}
	from := []schema.Type{schema.Int, schema.Float, schema.String}
	if typ == schema.Int {
		from = append(from, schema.Bool, schema.Timestamp)
	}
	return b.cast(b.expr(oneOf(b.generator, from...), depth), typ)
}

func (b *builder) division(left, right term) term {
	op := "/"
	if left.typ == schema.Int && b.chance(45) {
		op = "%"
	}
	switch {
	case b.reckless:
		return infix(left.typ, productLevel, left, op, right)
	case b.chance(30):
		return infix(left.typ, productLevel, left, op, atom(right.typ, "NULLIF(%s, 0)", right))
	case b.chance(50):
		return atom(left.typ, "CASE WHEN %s THEN %s END", test(right, "!= 0"), infix(left.typ, productLevel, left, op, right))
	}
	return infix(left.typ, productLevel, left, op, literal(oneOf[int64](b.generator, 2, 4, 3, 10, 64, -1, -2, 1000)))
}

func (b *builder) text(depth int) term {
	const typ = schema.String
	subject := b.expr(typ, depth)
	switch b.IntN(6) {
	case 0:
		return infix(typ, concatLevel, subject, "||", b.operand(typ, depth))
	case 1:
		return infix(typ, concatLevel, b.fixed(typ), "||", subject)
	case 2:
		return atom(typ, "%s(%s)", oneOf(b.generator, "LOWER", "UPPER"), subject)
	case 3:
		count := literal(int64(b.between(0, 5)))
		if b.reckless {
			count = b.operand(schema.Int, 0)
		}
		return atom(typ, "SUBSTRING(%s, %s%s)", subject, b.operand(schema.Int, 0), b.maybe(70, ", "+count.text))
	}
	return b.cast(b.expr(oneOf(b.generator, schema.Int, schema.Float, schema.Bool, schema.Timestamp, schema.Binary), depth), typ)
}

func (b *builder) moment(depth int) term {
	const typ = schema.Timestamp
	if b.chance(20) {
		return b.cast(b.expr(oneOf(b.generator, schema.Int, schema.String), depth), typ)
	}
	if b.chance(35) {
		// With other widths, what a change of the clock does to a bucket is left open.
		width := oneOf(b.generator, "15m", "30m", "1h", "6h", "1d", "1w")
		zone := oneOf(b.generator, "Europe/Berlin", "America/Los_Angeles", "Asia/Kathmandu", "UTC")
		return atom(typ, "TIME_BUCKET('%s', %s, '%s')", width, b.expr(typ, depth), zone)
	}
	width := oneOf(b.generator, "1ms", "10s", "1m", "5m", "7m", "1h", "1d", "3d", "1w", "14d")
	if !b.grouped && b.chance(60) {
		return atom(typ, "TIME_BUCKET('%s')", width)
	}
	return atom(typ, "TIME_BUCKET('%s', %s)", width, b.expr(typ, depth))
}

// aggregate returns a call of the given type, at times one that the query already has.
func (b *builder) aggregate(typ schema.Type) term {
	if at := slices.IndexFunc(b.aggregates, func(t term) bool { return t.typ == typ }); at >= 0 && b.chance(20) {
		return b.aggregates[at]
	}
	b.grouped = false
	defer func() { b.grouped = true }()
	depth := oneOf(b.generator, 0, 0, 0, 1, 2)
	number := func() term { return b.expr(oneOf(b.generator, schema.Int, schema.Float), depth) }
	var call string
	switch n := b.IntN(10); {
	case typ == schema.Int && n < 2:
		call = "COUNT(*)"
	case typ == schema.Int && n < 5:
		call = fmt.Sprintf("COUNT(%s%s)", b.maybe(66, "DISTINCT "), b.anything(depth).value())
	case typ == schema.Float && n < 3:
		call = fmt.Sprintf("%s(%s)", oneOf(b.generator, "AVG", "avg", "MEAN"), number())
	case typ == schema.Float && n < 5:
		draw := func() cell.Value { return oneOf(b.generator, 0, 0.25, 0.5, 0.5, 0.75, 0.99, 1) }
		call = fmt.Sprintf("PERCENTILE(%s, %s)", number(), oneOf(b.generator, literal(draw()), literal(draw()), b.param(param{typ: typ, inferred: true, draw: draw})))
	case (typ == schema.Int || typ == schema.Float) && n < 8:
		call = fmt.Sprintf("SUM(%s)", b.expr(typ, depth))
	default:
		call = fmt.Sprintf("%s(%s)", oneOf(b.generator, "MIN", "MAX"), b.expr(typ, depth).value())
	}
	if b.chance(20) {
		call += fmt.Sprintf(" FILTER (WHERE %s)", b.condition(b.IntN(2)))
	}
	b.aggregates = append(b.aggregates, atom(typ, "%s", call))
	return b.aggregates[len(b.aggregates)-1]
}
