package recipe

import (
	"maps"
	"slices"

	"github.com/qlc/qlc/runtime/kernel"
)

// Variant is a form of a loop that leaves out checks, for the blocks that need none.
// The zero Variant has all the checks.
type Variant struct {
	// NotNull lists the vectors that must have no NULL.
	NotNull []kernel.VectorID
	// The numbers of SmallVectors and SmallValues must be below 2^Bits in size.
	Bits         int
	SmallVectors []kernel.VectorID
	SmallValues  []kernel.ValueID
	// Proved holds the operators that then cannot overflow or meet a NaN. Addends holds
	// the arguments of sums that are then finite or, for INT, at most 2^AddendBits.
	Proved, Addends map[*Node]bool
	AddendBits      int
}

// AssumesSmall reports whether the variant needs a bound on some input.
func (v *Variant) AssumesSmall() bool { return len(v.SmallVectors)+len(v.SmallValues) > 0 }

// IsCheap reports whether computing nodes costs less than a branch that the processor may mispredict.
func (v *Variant) IsCheap(nodes []*Node) bool { return v.spend(cheapCost, nodes) >= 0 }

func (v *Variant) spend(budget int, nodes []*Node) int {
	// provedCost is what an operator costs without its checks.
	const provedCost = 3
	for i := 0; i < len(nodes) && budget >= 0; i++ {
		cost := nodes[i].Cost
		if v.Proved[nodes[i]] {
			cost = provedCost
		}
		budget = v.spend(budget-cost-1, nodes[i].Args)
	}
	return budget
}

// planVariants gives variants to the loops that run for each row of a segment.
func (b *builder) planVariants() {
	for i := range b.Loops {
		if loop := &b.Loops[i]; !b.Plan.Vectors[loop.Vector-1].Defers && b.Plan.Vectors[loop.Vector-1].Origin == kernel.FromLoop {
			if nodes := postorder(nil, []*Node{loop.Node}, map[*Node]bool{}); b.readsRows(nodes) {
				loop.OverRows, loop.Variants = true, variants(nodes, nil)
			}
		}
	}
	var arguments, summed []*Node
	for _, update := range b.Updates {
		if update.Node != nil {
			arguments = append(arguments, update.Node)
		}
		if update.Lane.Op == kernel.Sums {
			summed = append(summed, update.Node)
		}
	}
	if nodes := postorder(nil, arguments, map[*Node]bool{}); b.readsRows(nodes) {
		b.UpdateVariants = variants(nodes, summed)
	}
}

// readsRows reports whether nodes read a segment's rows, and not groups or only constants.
func (b *builder) readsRows(nodes []*Node) bool {
	readsGroups := func(n *Node) bool { return n.Kind == ReadVector && b.Plan.Vectors[n.Vector-1].Origin >= kernel.FromKey }
	return slices.ContainsFunc(nodes, func(n *Node) bool { return n.Kind == ReadVector }) && !slices.ContainsFunc(nodes, readsGroups)
}

// maxVariantNodes keeps a long loop from being printed several times.
const maxVariantNodes = 200

// variants returns the forms of a loop, the fastest first. The last takes any block.
func variants(nodes, summed []*Node) []Variant {
	if len(nodes) > maxVariantNodes {
		return nil
	}
	notNull := map[kernel.VectorID]bool{}
	for _, n := range nodes {
		if n.Kind == ReadVector && n.Nullable {
			notNull[n.Vector] = true
		}
	}
	var variants []Variant
	always := prove(nodes, summed, anyBits)
	small := proveSmall(nodes, summed, always)
	if len(notNull) > 0 {
		both := small
		both.NotNull = slices.Sorted(maps.Keys(notNull))
		variants = append(variants, both)
	}
	if small.AssumesSmall() || small.AddendBits > 0 {
		variants = append(variants, small)
	}
	return append(variants, always.unguarded())
}

// postorder appends each node that is not yet seen, after its operands.
func postorder(all, nodes []*Node, seen map[*Node]bool) []*Node {
	for _, n := range nodes {
		if !seen[n] {
			seen[n] = true
			all = append(postorder(all, n.Args, seen), n)
		}
	}
	return all
}
