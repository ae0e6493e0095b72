package emit

import (
	"slices"

	"github.com/dave/jennifer/jen"
)

// Go refuses a variable that is not used, and an operator does not know which of
// its operands' parts its own reader needs. So statements are first collected with
// what they read, and then printed from the last to the first, leaving out the unused.

type variable struct {
	name string
	used bool
}

func (v *variable) expr() *expr { return &expr{code: jen.Id(v.name), uses: []*variable{v}} }

func (e *expr) use() jen.Code {
	for _, v := range e.uses {
		v.used = true
	}
	return e.code
}

// statement returns its code and marks what that reads, or returns nil if it is not needed.
type statement func() jen.Code

func printAll(statements []statement) []jen.Code {
	var printed []jen.Code
	for _, s := range slices.Backward(statements) {
		if code := s(); code != nil {
			printed = append(printed, code)
		}
	}
	slices.Reverse(printed)
	return printed
}

// define is "variables := value".
func define(value *expr, variables ...*variable) statement {
	return func() jen.Code {
		names, needed := make([]jen.Code, len(variables)), false
		for i, v := range variables {
			if names[i] = jen.Id("_"); v.used {
				names[i], needed = jen.Id(v.name), true
			}
		}
		if !needed {
			return nil
		}
		return jen.List(names...).Op(":=").Add(value.use())
	}
}

func declare(v *variable, typ jen.Code) statement {
	return func() jen.Code {
		if !v.used {
			return nil
		}
		return jen.Var().Id(v.name).Add(typ)
	}
}

// assign sets a declared variable, which only later statements read.
func assign(v *variable, value *expr) statement {
	return func() jen.Code {
		if !v.used {
			return nil
		}
		return jen.Id(v.name).Op("=").Add(value.use())
	}
}

// effect is a statement that is always needed.
func effect(code jen.Code, reads ...*expr) statement {
	return func() jen.Code {
		for _, e := range reads {
			e.use()
		}
		return code
	}
}

func store(target *expr, operator string, value *expr) statement {
	return effect(jen.Add(target.code).Op(operator).Add(value.code), target, value)
}

func branch(cond *expr, then, otherwise []statement) statement {
	return func() jen.Code {
		elseCode, thenCode := printAll(otherwise), printAll(then)
		switch {
		case len(thenCode) == 0 && len(elseCode) == 0:
			return nil
		case len(thenCode) == 0:
			return jen.If(not(cond).use()).Block(elseCode...)
		case len(elseCode) == 0:
			return jen.If(cond.use()).Block(thenCode...)
		}
		return jen.If(cond.use()).Block(thenCode...).Else().Block(elseCode...)
	}
}
