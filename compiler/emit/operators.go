package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/runtime/schema"
)

// routine is the function that computes an operator.
type routine struct {
	// home is the function's package, or empty for a method of scalar.Arena.
	home, name string
	// checked says that it also returns whether it succeeded.
	checked bool
}

// signature selects a routine by the type of the first operand and of the result.
type signature struct {
	op       check.Op
	from, to schema.Type
}

func plain(name string) routine   { return routine{scalarPath, name, false} }
func checked(name string) routine { return routine{scalarPath, name, true} }

var routines = map[signature]routine{
	{check.Negate, schema.Int, schema.Int}:          checked("Neg"),
	{check.Add, schema.Int, schema.Int}:             checked("Add"),
	{check.Subtract, schema.Int, schema.Int}:        checked("Sub"),
	{check.Multiply, schema.Int, schema.Int}:        checked("Mul"),
	{check.Divide, schema.Int, schema.Int}:          checked("Div"),
	{check.Remainder, schema.Int, schema.Int}:       checked("Rem"),
	{check.Abs, schema.Int, schema.Int}:             checked("Abs"),
	{check.Round, schema.Int, schema.Int}:           checked("RoundInt"),
	{check.Negate, schema.Float, schema.Float}:      plain("NegFloat"),
	{check.Add, schema.Float, schema.Float}:         checked("AddFloat"),
	{check.Subtract, schema.Float, schema.Float}:    checked("SubFloat"),
	{check.Multiply, schema.Float, schema.Float}:    checked("MulFloat"),
	{check.Divide, schema.Float, schema.Float}:      checked("DivFloat"),
	{check.Round, schema.Float, schema.Float}:       checked("RoundFloat"),
	{check.Abs, schema.Float, schema.Float}:         {home: "math", name: "Abs"},
	{check.Floor, schema.Float, schema.Float}:       {home: "math", name: "Floor"},
	{check.Ceil, schema.Float, schema.Float}:        {home: "math", name: "Ceil"},
	{check.Concat, schema.String, schema.String}:    {name: "Concat"},
	{check.Lower, schema.String, schema.String}:     {name: "Lower"},
	{check.Upper, schema.String, schema.String}:     {name: "Upper"},
	{check.Length, schema.String, schema.Int}:       plain("Length"),
	{check.Substring, schema.String, schema.String}: checked("Substring"),
	{check.Cast, schema.Int, schema.Float}:          plain("IntToFloat"),
	{check.Cast, schema.Int, schema.Bool}:           plain("IntToBool"),
	{check.Cast, schema.Int, schema.Timestamp}:      checked("MillisToTime"),
	{check.Cast, schema.Int, schema.String}:         {name: "FormatInt"},
	{check.Cast, schema.Float, schema.Int}:          checked("FloatToInt"),
	{check.Cast, schema.Float, schema.String}:       {name: "FormatFloat"},
	{check.Cast, schema.Bool, schema.Int}:           plain("Bit"),
	{check.Cast, schema.Bool, schema.String}:        plain("FormatBool"),
	{check.Cast, schema.Timestamp, schema.Int}:      plain("TimeToMillis"),
	{check.Cast, schema.Timestamp, schema.String}:   {name: "FormatTime"},
	{check.Cast, schema.String, schema.Int}:         checked("ParseInt"),
	{check.Cast, schema.String, schema.Float}:       checked("ParseFloat"),
	{check.Cast, schema.String, schema.Bool}:        checked("ParseBool"),
	{check.Cast, schema.String, schema.Timestamp}:   checked("ParseTime"),
	{check.Cast, schema.String, schema.Binary}:      plain("StringToBinary"),
	{check.Cast, schema.Binary, schema.String}:      checked("BinaryToString"),
}

// strict computes an operator that needs all its operands, and is NULL if any is.
func (l *loop) strict(n *recipe.Node) value {
	args, null := make([]*expr, len(n.Args)), no
	for i, arg := range n.Args {
		v := l.operand(arg)
		args[i], null = v.data, l.short("null", or(null, v.null))
	}
	if n.Fault != 0 && !l.variant.Proved[n] || n.ZeroFault != 0 {
		null = l.named("null", null)
	}
	if n.ZeroFault != 0 {
		args[1] = l.named("divisor", l.typed(n.Type, args[1]))
		l.raise(and(binary(args[1], "==", number(0)), not(null)), number(n.ZeroFault))
	}
	if l.variant.Proved[n] {
		return value{l.applyProved(n, args), null}
	}
	result, isChecked := l.apply(n, args)
	if !isChecked {
		return value{result, null}
	}
	outcome := l.results(result, "x", "ok")
	if n.Fault != 0 {
		l.raiseRare(not(outcome[1]), not(null), number(n.Fault))
	}
	if n.Op == check.TryCast {
		null = or(null, not(outcome[1]))
	}
	return value{outcome[0], null}
}

// apply returns the Go expression of an operator, and whether that also says if it succeeded.
func (l *loop) apply(n *recipe.Node, args []*expr) (result *expr, isChecked bool) {
	op := n.Op
	switch {
	case n.Kind == recipe.BucketNumber:
		return callScalar("BucketNumber", args[0], number(n.Value.Int)), false
	case n.Kind == recipe.BucketStart:
		return callScalar("BucketStart", args[0], number(n.Value.Int)), true
	case op == check.TimeBucket:
		zone := l.block.method("Zone", text(n.Value.Text))
		buckets := jen.Qual(scalarPath, "ZoneBuckets").Values(jen.Id("Width").Op(":").Add(number(n.Value.Int).code), jen.Id("Zone").Op(":").Add(zone.code))
		return l.hoist("buckets", combine(buckets)).method("Start", args[0]), true
	case op == check.Not:
		return not(args[0]), false
	case op >= check.Equal && op <= check.GreaterOrEqual:
		return l.compare(op, n.Args[0], n.Args[1], args[0], args[1]), false
	case op == check.Round && n.Type == schema.Float && n.Args[1].IsZero():
		return callScalar("RoundWhole", args[0]), false
	case op == check.Substring && len(args) == 2:
		return callScalar("SubstringFrom", args...), false
	case op == check.TryCast:
		op = check.Cast
	}
	r, known := routines[signature{op, n.Args[0].Type, n.Type}]
	switch {
	case !known:
		panic("emit: no routine computes " + n.Name)
	case r.home == "":
		return l.arena().method(r.name, args...), false
	}
	return call(jen.Qual(r.home, r.name), args...), r.checked
}

var comparisonOperators = map[check.Op]string{
	check.Equal: "==", check.NotEqual: "!=", check.Less: "<", check.LessOrEqual: "<=", check.Greater: ">", check.GreaterOrEqual: ">=",
}

// compare compares a and b, the data of two nodes.
func (l *loop) compare(op check.Op, left, right *recipe.Node, a, b *expr) *expr {
	operator := comparisonOperators[op]
	switch {
	case left.Bound || right.Bound:
		return binary(callScalar("CompareTimes", a, l.era(left), b, l.era(right)), operator, number(0))
	case left.Type == schema.Int && right.Type == schema.Float:
		return binary(callScalar("CompareIntFloat", a, b), operator, number(0))
	case left.Type == schema.Float && right.Type == schema.Int:
		return binary(number(0), operator, callScalar("CompareIntFloat", b, a))
	case left.Type == schema.Bool:
		return binary(asInt(left.Type, a), operator, asInt(right.Type, b))
	case left.Type != schema.Float:
		return binary(a, operator, b)
	}
	var holds *expr
	switch op {
	case check.Equal, check.NotEqual:
		holds = callScalar("EqualFloat", a, b)
	case check.Less, check.GreaterOrEqual:
		holds = callScalar("LessFloat", a, b)
	default:
		holds = callScalar("LessFloat", b, a)
	}
	if slices.Contains([]check.Op{check.NotEqual, check.GreaterOrEqual, check.LessOrEqual}, op) {
		return not(holds)
	}
	return holds
}

func (l *loop) era(n *recipe.Node) *expr {
	if n.Bound {
		return l.bound(n, "Era", "Era")
	}
	return number(0)
}
