package recipe

import (
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/schema"
)

// vectorKey identifies a vector. Those that read a column or a key have no expr.
type vectorKey struct {
	origin kernel.Origin
	index  int
	expr   *check.Expr
}

// addVector returns the vector with this key, which describe makes if it is new.
func (b *builder) addVector(key vectorKey, describe func() (kernel.Vector, *Node)) kernel.VectorID {
	if id := b.vectors[key]; id != 0 {
		return id
	}
	v, node := describe()
	v.Origin = key.origin
	b.Plan.Vectors = append(b.Plan.Vectors, v)
	id := kernel.VectorID(len(b.Plan.Vectors))
	if node != nil {
		b.Loops = append(b.Loops, Loop{Vector: id, Purpose: b.purpose, Node: node})
	}
	b.vectors[key] = id
	return id
}

func vectorOf(e *check.Expr) kernel.Vector {
	return kernel.Vector{Text: e.Text, Type: e.Type, Nullable: e.Nullable}
}

// vector returns the vector that holds e in each row or group.
func (b *builder) vector(e *check.Expr) kernel.VectorID {
	switch {
	case e.Op == check.Column:
		return b.columnVector(e.Index)
	case e.Op == check.Key && !isNumberedBucket(b.query.Keys[e.Index]) && !b.isNamedKey(e):
		return b.keyVector(e.Index)
	case e.Op == check.Aggregate:
		return b.aggregateVector(e)
	case b.isPerTerm(e):
		return b.addVector(vectorKey{origin: kernel.FromTerms, expr: e}, func() (kernel.Vector, *Node) {
			v := vectorOf(e)
			v.Of, v.Defers = b.vector(b.reading(e).column), e.CanFail
			return v, b.node(e, eachTerm)
		})
	}
	var probe *Node
	id := b.addVector(vectorKey{origin: kernel.FromLoop, expr: e}, func() (kernel.Vector, *Node) {
		v := vectorOf(e)
		if b.hasLaterArms(e) {
			v.FirstArm, probe = b.vector(e.Args[1]), b.node(isTrue(e.Args[0]), eachRow)
		}
		v.Formula = b.addSteps(b.draft(e))
		if b.isWorthRemembering(e) {
			v.Sources = b.sources(e)
		}
		return v, b.operand(e, eachRow)
	})
	if probe != nil {
		b.Loops = append(b.Loops, Loop{Vector: id, Purpose: "TakesFirstArm", Node: probe, Probe: true})
	}
	return id
}

// vectorWithoutLoop returns a vector of e that is a column or has only a formula, or else none.
func (b *builder) vectorWithoutLoop(e *check.Expr) kernel.VectorID {
	if e.Op == check.Column {
		return b.vector(e)
	}
	formula := b.draft(e)
	if formula == nil {
		return 0
	}
	return b.addVector(vectorKey{origin: kernel.FromFormula, expr: e}, func() (kernel.Vector, *Node) {
		v := vectorOf(e)
		v.Formula = b.addSteps(formula)
		return v, nil
	})
}

// hasLaterArms reports whether e is a CASE over rows that would save work if they all took its first arm.
func (b *builder) hasLaterArms(e *check.Expr) bool {
	if e.Op != check.Case || b.isConstant(e) || b.isPerTerm(e) || b.purpose == "Having" || e.Args[1].Op == check.Case {
		return false
	}
	return len(e.Args) > 3 || len(e.Args[2].Args) > 0
}

func (b *builder) columnVector(index int) kernel.VectorID {
	return b.addVector(vectorKey{origin: kernel.FromColumn, index: index}, func() (kernel.Vector, *Node) {
		c := b.query.Columns[index]
		return kernel.Vector{Text: c.Name, Type: c.Type, Nullable: !c.NotNull, Index: index}, nil
	})
}

func (b *builder) testVector(e *check.Expr) kernel.VectorID {
	return b.addVector(vectorKey{origin: kernel.FromTest, expr: e}, func() (kernel.Vector, *Node) {
		return kernel.Vector{Text: e.Text, Type: schema.Bool, Test: b.test(e, false)}, nil
	})
}

// value returns the execution's value for a constant expression.
func (b *builder) value(e *check.Expr) kernel.ValueID {
	if e.Op == check.Parameter {
		return kernel.ValueID(e.Index + 1)
	}
	if id := b.values[e]; id != 0 {
		return id
	}
	v := kernel.Value{Type: e.Type, List: e.Op == check.List, FromNow: e.Op == check.Now}
	if len(e.Args) == 0 {
		v.Literal, v.Bound = e.Value, e.Type == schema.Timestamp
	} else {
		// The index tells this vector from one that repeats the value in each row.
		v.Vector = b.addVector(vectorKey{origin: kernel.FromLoop, index: 1, expr: e}, func() (kernel.Vector, *Node) {
			vector := vectorOf(e)
			vector.Defers = e.CanFail
			return vector, b.node(e, once)
		})
	}
	b.Plan.Values = append(b.Plan.Values, v)
	b.values[e] = kernel.ValueID(len(b.Plan.Values))
	return b.values[e]
}
