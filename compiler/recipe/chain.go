package recipe

import (
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
)

// chainOperands is the most operands of one operator in a loop. Go's compiler takes
// more than linear time over a long function, and stops inlining in it.
const chainOperands = 32

// cutChain returns the first operands of a long AND, OR, CASE or COALESCE, and the
// expression that stands for the others. Of anything else it returns all the operands.
func cutChain(e *check.Expr) (first []*check.Expr, rest *check.Expr) {
	chains := e.Op == check.And || e.Op == check.Or || e.Op == check.Case || e.Op == check.Coalesce
	if !chains || len(e.Args) < chainOperands+3 {
		return e.Args, nil
	}
	tail := *e
	// The operands that make the whole never NULL may be among the first.
	tail.Args, tail.Nullable = e.Args[chainOperands:], e.Nullable || e.Op == check.Coalesce
	return e.Args[:chainOperands], &tail
}

// restOfChain computes the rest of a chain in a loop of its own, whose faults wait for
// a row that gets that far.
func (b *builder) restOfChain(rest *check.Expr, f frequency) *Node {
	id := b.addVector(vectorKey{origin: kernel.FromLoop, index: chainOperands, expr: rest}, func() (kernel.Vector, *Node) {
		n := &Node{Op: rest.Op, Type: rest.Type, Nullable: rest.Nullable}
		b.lowerOperator(n, rest, f)
		return kernel.Vector{Text: "the rest of " + rest.Text, Type: rest.Type, Nullable: rest.Nullable, Defers: true}, n
	})
	return &Node{Kind: ReadVector, Type: rest.Type, Nullable: rest.Nullable, Vector: id, Defers: true, Name: "rest"}
}
