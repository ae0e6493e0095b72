package check

import (
	"slices"
	"time"
	// Zones must be known on a machine without zone files.
	_ "time/tzdata"
	"unicode"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// signature describes a scalar function. Unless it has a build, a call is the
// operator op over the arguments, and NULL if one of them is.
type signature struct {
	op   Op
	args []argument
	// optional counts the last arguments that may be left out. If variadic, the last may repeat.
	optional int
	variadic bool
	// result is the zero Type for that of the first argument.
	result schema.Type
	// fails says whether a call can raise an error. Without it, none can.
	fails func(args []*Expr) bool
	// build makes the call, for a function with rules of its own.
	build func(c *checker, call invocation, e Expr) *Expr
}

// argument is a name for messages and for a ?, and the accepted types: any if there are none.
type argument struct {
	name  string
	types []schema.Type
}

var (
	anyValue = argument{name: "value"}
	number   = argument{"number", []schema.Type{schema.Float, schema.Int}}
	someText = stringArgument("text")
)

func intArgument(name string) argument    { return argument{name, []schema.Type{schema.Int}} }
func stringArgument(name string) argument { return argument{name, []schema.Type{schema.String}} }

// functions holds every scalar function.
var functions = map[string]signature{
	"ABS":       {op: Abs, args: []argument{number}, fails: func(args []*Expr) bool { return args[0].Type == schema.Int }},
	"FLOOR":     {op: Floor, args: []argument{number}, build: wholeNumber},
	"CEIL":      {op: Ceil, args: []argument{number}, build: wholeNumber},
	"ROUND":     {op: Round, args: []argument{number, intArgument("digits")}, optional: 1, fails: mayBeNegative(1), build: round},
	"LOWER":     {op: Lower, args: []argument{someText}},
	"UPPER":     {op: Upper, args: []argument{someText}},
	"LENGTH":    {op: Length, args: []argument{someText}, result: schema.Int},
	"SUBSTRING": {op: Substring, args: []argument{someText, intArgument("from"), intArgument("count")}, optional: 1, fails: mayBeNegative(2)},
	"COALESCE":  {op: Coalesce, args: []argument{anyValue}, variadic: true, build: skippingNulls},
	"LEAST":     {op: Least, args: []argument{anyValue}, variadic: true, build: skippingNulls},
	"GREATEST":  {op: Greatest, args: []argument{anyValue}, variadic: true, build: skippingNulls},
	"NULLIF":    {op: NullIf, args: []argument{anyValue, {name: "other"}}, build: nullIf},
	"TIME_BUCKET": {
		op: TimeBucket, args: []argument{stringArgument("width"), {"timestamp", []schema.Type{schema.Timestamp}}, stringArgument("zone")},
		optional: 2, result: schema.Timestamp, fails: func([]*Expr) bool { return true }, build: timeBucket,
	},
}

// mayBeNegative is true of a call whose argument at this position is not a literal of 0 or more.
func mayBeNegative(at int) func(args []*Expr) bool {
	return func(args []*Expr) bool {
		return at < len(args) && (!args[at].isConstant(schema.Int) || args[at].Value.Int < 0)
	}
}

func wholeNumber(c *checker, call invocation, e Expr) *Expr {
	if e.Type == schema.Int {
		return e.Args[0]
	}
	return c.strict(call.Span, e)
}

func round(c *checker, call invocation, e Expr) *Expr {
	if len(e.Args) == 1 {
		e.Args = append(e.Args, c.integer(call.Span, 0))
	}
	if e.Fails {
		return c.strict(call.Span, e)
	}
	return wholeNumber(c, call, e)
}

// skippingNulls builds a function that gives one of its arguments, and NULL only if all are.
func skippingNulls(c *checker, call invocation, e Expr) *Expr {
	return c.unify(call.Span, call.name, e.Args, func(args []*Expr) *Expr {
		if len(args) == 1 {
			return args[0]
		}
		certain := slices.ContainsFunc(args, func(arg *Expr) bool { return !arg.Nullable })
		return c.node(call.Span, Expr{Op: e.Op, Type: args[0].Type, Nullable: !certain, Args: args})
	})
}

func nullIf(c *checker, call invocation, e Expr) *Expr {
	value, other := e.Args[0], e.Args[1]
	if value.isUntyped() && other.isUntyped() {
		return c.postpone(call.Span, schema.Int, func(w want) *Expr {
			return nullIf(c, call, Expr{Args: []*Expr{c.settle(value, w), other}})
		})
	}
	value = c.settleBy(value, other)
	other = c.adapt(call.Span, Equal, c.settleBy(other, value), value, value.Type)
	switch {
	case anyInvalid(value, other):
		return invalid
	case !comparableTypes(value.Type, other.Type):
		return c.incomparable(call.Span, value, other)
	case other.Value.Era != 0:
		return value
	}
	return c.node(call.Span, Expr{Op: NullIf, Type: value.Type, Nullable: true, Args: []*Expr{value, other}})
}

func timeBucket(c *checker, call invocation, e Expr) *Expr {
	width, ok := scalar.ParseDuration(e.Args[0].Value.Text)
	source := invalid
	switch span := call.Args[0].Range(); {
	case !ok || width <= 0 || !e.Args[0].isLiteral():
		c.fail(span, "write a positive length in ms, s, m, h, d or w, such as '5m'", "the width of TIME_BUCKET must be a literal length of time, not %s", c.text(span))
	case len(e.Args) == 1:
		source = c.columnAt(call.Span, timeIndex)
	default:
		source = e.Args[1]
	}
	e.Value = ql.Value{Int: int64(width)}
	if len(e.Args) == 3 {
		zone, span := e.Args[2], call.Args[2].Range()
		if !zone.isLiteral() || !isZone(zone.Value.Text) {
			return c.fail(span, "write an IANA name such as 'Europe/Berlin'", "the zone of TIME_BUCKET must be a literal name of a time zone, not %s", c.text(span))
		}
		if zone.Value.Text != "UTC" {
			e.Value.Text = zone.Value.Text
		}
	}
	e.Args = []*Expr{source}
	return c.strict(call.Span, e)
}

// isZone refuses names that depend on the machine. Its own files, such as
// "localtime" and "posix/...", are those that start in lower case.
func isZone(name string) bool {
	if name == "" || name == "Local" || !unicode.IsUpper(rune(name[0])) {
		return false
	}
	_, err := time.LoadLocation(name)
	return err == nil
}
