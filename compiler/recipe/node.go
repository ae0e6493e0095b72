package recipe

import (
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// frequency says how often a loop runs. A loop reads, and does not compute, the
// parts that can run less often.
type frequency uint8

const (
	once frequency = iota
	eachTerm
	eachRow
)

type nodeKey struct {
	expr      *check.Expr
	frequency frequency
}

const (
	// cheapCost is the most that is worth computing for rows that do not need it, to
	// save a branch which the processor may mispredict.
	cheapCost = 48
	// dearCost is that of a call, an integer division or an allocation.
	dearCost = cheapCost + 1
)

// node lowers e for a loop of the given frequency.
func (b *builder) node(e *check.Expr, f frequency) *Node {
	if n := b.nodes[nodeKey{e, f}]; n != nil {
		n.Shared = true
		return n
	}
	if b.isNamedKey(e) {
		return b.node(b.namedKeys[e.Index], f)
	}
	n := &Node{Op: e.Op, Type: e.Type, Nullable: e.Nullable, Index: e.Index, Value: e.Value, Name: e.Text}
	switch {
	case e.Op == check.Literal && e.Value.Era == 0:
	case b.isConstant(e) && (f != once || len(e.Args) == 0):
		n.Kind, n.Constant, n.Defers = ReadValue, b.value(e), e.CanFail
		n.Bound = b.Plan.Values[n.Constant-1].Bound
	case e.Op == check.Key && isNumberedBucket(b.query.Keys[e.Index]):
		key := b.query.Keys[e.Index]
		number := &Node{Kind: ReadVector, Type: schema.Int, Nullable: key.Nullable, Vector: b.keyVector(e.Index), Name: "bucket"}
		*n = b.bucketStart(key, number)
	case f == eachRow && b.isColumnTest(e) && (isSearch(e) || isComparison(e) && e.Args[0].Type.IsTerm()):
		b.lowerTest(n, e, f)
		n.Kind, n.Vector, n.Test, n.Cost = ReadTest, b.testVector(e), b.test(e, false), 1
	case e.Op == check.Column, e.Op == check.Key, e.Op == check.Aggregate, f == eachRow && b.isPerTerm(e):
		n.Kind, n.Vector = ReadVector, b.vector(e)
		n.Defers = b.Plan.Vectors[n.Vector-1].Defers
	case isSearch(e):
		b.lowerTest(n, e, f)
		n.Kind, n.Test, n.Cost = CallTest, b.addTest(e, false, b.describe(e, false)), dearCost
	case isNumberedBucket(e):
		*n = b.bucketStart(e, b.bucketNumber(e, f))
	default:
		b.lowerOperator(n, e, f)
	}
	b.nodes[nodeKey{e, f}] = n
	return n
}

// operand lowers an expression whose value is used, and not only compared.
func (b *builder) operand(e *check.Expr, f frequency) *Node {
	n := b.node(e, f)
	if n.Kind == ReadValue {
		b.Plan.Values[n.Constant-1].Bound = false
	}
	return n
}

func (b *builder) lowerTest(n *Node, e *check.Expr, f frequency) {
	tested, values := subject(e)
	n.Args = []*Node{b.operand(tested, f)}
	for _, v := range values {
		n.MayBeUnknown = n.MayBeUnknown || v.Nullable || v.Value.Null
		n.MayBeEmpty = n.MayBeEmpty || e.Op == check.In && len(v.Value.Ints)+len(v.Value.Floats)+len(v.Value.Texts) == 0
	}
}

func (b *builder) lowerOperator(n *Node, e *check.Expr, f frequency) {
	args, rest := cutChain(e)
	n.Cost, b.NeedsZones = operatorCost(e), b.NeedsZones || e.Op == check.TimeBucket
	for _, arg := range args {
		lower := b.operand
		if isComparison(e) || e.Op == check.IsNull {
			lower = b.node
		}
		n.Args = append(n.Args, lower(arg, f))
	}
	if rest != nil {
		n.Args = append(n.Args, b.restOfChain(rest, f))
	}
	if !e.Fails {
		return
	}
	switch e.Op {
	case check.Divide:
		n.ZeroFault, n.Fault = b.zeroFault(e), b.fault(ql.Overflow, e.Type.String()+" overflow", e)
	case check.Remainder:
		n.ZeroFault = b.zeroFault(e)
	case check.Cast:
		n.Fault = b.fault(ql.InvalidCast, "a value does not convert from "+e.Args[0].Type.String()+" to "+e.Type.String(), e)
	case check.Substring:
		n.Fault = b.fault(ql.InvalidArgument, "negative count", e)
	default:
		n.Fault = b.fault(ql.Overflow, e.Type.String()+" overflow", e)
	}
}

func (b *builder) zeroFault(e *check.Expr) kernel.Fault {
	return b.fault(ql.DivisionByZero, "division by zero", e)
}

func operatorCost(e *check.Expr) int {
	takesTerms := len(e.Args) > 0 && e.Args[0].Type.IsTerm()
	switch e.Op {
	case check.IsNull, check.Not, check.And, check.Or, check.Case, check.Coalesce:
		return len(e.Args)
	case check.Divide, check.Remainder:
		if e.Args[1].Op != check.Literal {
			return dearCost
		}
	case check.Round, check.TimeBucket, check.Tuple:
		return dearCost
	}
	if takesTerms || e.Type.IsTerm() {
		return dearCost
	}
	return 4
}

// isNumberedBucket reports whether e's values are evenly spaced, so that their numbers can index an array.
func isNumberedBucket(e *check.Expr) bool { return e.Op == check.TimeBucket && e.Value.Text == "" }

func (b *builder) bucketNumber(e *check.Expr, f frequency) *Node {
	return &Node{Kind: BucketNumber, Type: schema.Int, Nullable: e.Nullable, Value: e.Value, Args: []*Node{b.operand(e.Args[0], f)}, Cost: dearCost}
}

func (b *builder) bucketStart(e *check.Expr, number *Node) Node {
	return Node{
		Kind: BucketStart, Type: schema.Timestamp, Nullable: e.Nullable, Value: e.Value, Args: []*Node{number}, Cost: dearCost,
		Fault: b.fault(ql.Overflow, "TIMESTAMP overflow", e),
	}
}

// readVector reads e from its own vector, where node would compute it in place.
func (b *builder) readVector(e *check.Expr) *Node {
	id := b.vector(e)
	return &Node{Kind: ReadVector, Type: e.Type, Nullable: e.Nullable, Vector: id, Name: e.Text}
}
