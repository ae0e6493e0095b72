package recipe

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/qlc/qlc/runtime/kernel"
)

// fingerprint hashes all that decides the query's partial results. Comments, layout
// and positions do not count, so workers that differ only in those work together.
func (r *Recipe) fingerprint() string {
	plan := r.Plan
	plan.Faults = nil
	plan.Tests = without(plan.Tests, func(t *kernel.Test) { t.Text = "" })
	plan.Vectors = without(plan.Vectors, func(v *kernel.Vector) { v.Text = "" })
	plan.Lanes = without(plan.Lanes, func(l *kernel.Lane) { l.Text = "" })
	hash := sha256.New()
	fmt.Fprintf(hash, "%#v%#v", plan, r.Matchers)
	numbers := map[*Node]int{nil: 0}
	for _, loop := range r.Loops {
		fmt.Fprintln(hash, loop.Vector, writeNode(hash, loop.Node, numbers))
	}
	for _, update := range r.Updates {
		fmt.Fprintln(hash, writeNode(hash, update.Node, numbers))
	}
	return fmt.Sprintf("%x", hash.Sum(nil)[:12])
}

func without[T kernel.Test | kernel.Vector | kernel.Lane](items []T, erase func(*T)) []T {
	items = slices.Clone(items)
	for i := range items {
		erase(&items[i])
	}
	return items
}

// writeNode writes each node once, and returns its number.
func writeNode(w io.Writer, n *Node, numbers map[*Node]int) int {
	if number, written := numbers[n]; written {
		return number
	}
	args := make([]int, len(n.Args))
	for i, arg := range n.Args {
		args[i] = writeNode(w, arg, numbers)
	}
	fmt.Fprintf(w, "%d %d %d %v %d %#v %d %d %d\n", n.Kind, n.Op, n.Type, args, n.Index, n.Value, n.Vector, n.Constant, n.Test)
	numbers[n] = len(numbers)
	return numbers[n]
}
