package emit

import (
	"fmt"
	"strings"

	"github.com/dave/jennifer/jen"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

// loopFunctions prints a kernel.Loop and its variants, to which it hands the blocks
// that they can take. fill adds the statements of each.
func (q *query) loopFunctions(name, does string, variants []recipe.Variant, fill func(*loop)) jen.Code {
	function := func(name, doc string, variant *recipe.Variant, first ...jen.Code) jen.Code {
		l := q.newLoop(variant)
		fill(l)
		body := append(append(first, l.statements()...), jen.Return(jen.Lit(0)))
		return comment(name+" "+doc).Line().Func().Id(name).Params(blockParam()).Qual(kernelPath, "Fault").Block(body...)
	}
	general := &recipe.Variant{}
	if last := len(variants) - 1; last >= 0 {
		general, variants = &variants[last], variants[:last]
	}
	var handOvers []jen.Code
	others := jen.Null()
	for i := range variants {
		v := &variants[i]
		guard, suffix, assumes := guardOf(v)
		other := q.pkg.names.take(name + suffix)
		handOvers = append(handOvers, jen.If(guard).Block(jen.Return(jen.Id(other).Call(jen.Id("b")))))
		others.Line().Line().Add(function(other, "is for blocks "+assumes+".", v))
	}
	return jen.Add(function(name, does, general, handOvers...)).Add(others)
}

// guardOf returns the test that a block suits a variant, the end of its name, and the test in words.
func guardOf(v *recipe.Variant) (guard *jen.Statement, suffix, assumes string) {
	var tests []jen.Code
	var words []string
	if len(v.NotNull) > 0 {
		tests, suffix, words = append(tests, jen.Id("b").Dot("NoNulls").Call(numbers(v.NotNull)...)), "NoNulls", append(words, "without NULLs")
	}
	if len(v.SmallVectors) > 0 {
		tests = append(tests, jen.Id("b").Dot("Within").Call(append([]jen.Code{jen.Lit(v.Bits)}, numbers(v.SmallVectors)...)...))
	}
	if len(v.SmallValues) > 0 {
		tests = append(tests, jen.Id("b").Dot("ValuesWithin").Call(append([]jen.Code{jen.Lit(v.Bits)}, numbers(v.SmallValues)...)...))
	}
	if v.AddendBits > 0 {
		tests = append(tests, jen.Id("b").Dot("SumsHold").Call(jen.Lit(v.AddendBits)))
	}
	if v.AssumesSmall() {
		suffix, words = suffix+"Small", append(words, fmt.Sprintf("whose numbers are below 2^%d, so that they need fewer checks", v.Bits))
	} else if v.AddendBits > 0 {
		suffix, words = suffix+"Small", append(words, "that cannot make a total carry")
	}
	guard = jen.True()
	for i, test := range tests {
		if i == 0 {
			guard = jen.Add(test)
		} else {
			guard.Op("&&").Add(test)
		}
	}
	return guard, suffix, strings.Join(words, " ")
}

func numbers[T kernel.VectorID | kernel.ValueID](ids []T) []jen.Code {
	all := make([]jen.Code, len(ids))
	for i, id := range ids {
		all[i] = jen.Lit(int(id))
	}
	return all
}

var (
	plainOperators = map[check.Op]string{check.Add: "+", check.Subtract: "-", check.Multiply: "*", check.Divide: "/"}
	smallRoutines  = map[check.Op]string{check.Divide: "DivSmall", check.Remainder: "RemSmall", check.Abs: "AbsSmall", check.Cast: "SmallFloatToInt"}
)

// applyProved returns the Go expression of an operator that needs no check.
func (l *loop) applyProved(n *recipe.Node, args []*expr) *expr {
	switch {
	case n.Type == schema.Bool:
		for i, arg := range n.Args {
			if arg.Type == schema.Int {
				args[i] = callScalar("IntToFloat", args[i])
			}
		}
		return binary(args[0], comparisonOperators[n.Op], args[1])
	case n.Type == schema.Int && smallRoutines[n.Op] != "":
		return callScalar(smallRoutines[n.Op], args...)
	case n.Op == check.Negate:
		return binary(number(0), "-", l.typed(n.Type, args[0]))
	case args[1].literal:
		args[0] = l.typed(n.Type, args[0])
	}
	result := binary(args[0], plainOperators[n.Op], args[1])
	if n.Type == schema.Float {
		// The conversion forbids Go to fuse this operation with the next.
		return call(jen.Float64(), result)
	}
	return result
}
