package recipe

import (
	"maps"
	"math"
	"slices"
	"sort"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/schema"
)

const (
	// leastBits is the tightest bound that is worth assuming: real columns often exceed a lower one.
	leastBits, mostBits = 20, 62
	// anyBits makes the bound infinite.
	anyBits = 1024
	// maxAddendBits leaves a total room for half a billion addends before it needs its carry.
	maxAddendBits = 34
	// These limits leave room for the rounding of the sizes themselves.
	intLimit, exactLimit, floatLimit = 0x1.fp62, 0x1p52, 0x1p1000
)

var unbounded = math.Inf(1)

// proof holds what follows if every number that a loop reads is below some size.
type proof struct {
	// sizes bounds the absolute value of each number. It is infinite if that may be NaN.
	sizes   map[*Node]float64
	proved  map[*Node]bool
	addends map[*Node]bool
}

// unguarded returns the form of a loop that p allows without a look at the block or at the INT totals.
func (p proof) unguarded() Variant {
	floats := maps.Clone(p.addends)
	maps.DeleteFunc(floats, isIntAddend)
	return Variant{Proved: p.proved, Addends: floats}
}

func isIntAddend(n *Node, _ bool) bool { return n.Type == schema.Int }

// proveSmall finds the loosest bound on a loop's inputs that spares it all the checks
// which the tightest would. nodes is in postorder, and always is what holds for any input.
func proveSmall(nodes, summed []*Node, always proof) Variant {
	most := prove(nodes, summed, leastBits).count()
	bits := leastBits + sort.Search(mostBits-leastBits, func(i int) bool { return prove(nodes, summed, leastBits+i+1).count() < most })
	p := prove(nodes, summed, bits)
	v := Variant{Bits: bits, Proved: p.proved, Addends: p.addends}
	for n := range p.addends {
		size := p.sizes[n]
		if always.addends[n] {
			size = always.sizes[n]
		}
		if _, exponent := math.Frexp(size); n.Type == schema.Int {
			v.AddendBits = max(v.AddendBits, exponent, 1)
		}
	}
	// The runtime takes the bound to hold for every INT total, or for none.
	if slices.ContainsFunc(summed, func(n *Node) bool { return n.Type == schema.Int && !p.addends[n] }) {
		maps.DeleteFunc(p.addends, isIntAddend)
		v.AddendBits = 0
	}
	// Only the inputs that the proof rests on need to be small.
	needed := map[*Node]bool{}
	for _, n := range slices.Backward(nodes) {
		switch needed[n] = needed[n] && p.sizes[n] < always.sizes[n] || p.addends[n] && !always.addends[n]; {
		case n.Kind == ReadVector && needed[n] && isNumber(n) && !slices.Contains(v.SmallVectors, n.Vector):
			v.SmallVectors = append(v.SmallVectors, n.Vector)
		case n.Kind == ReadValue && needed[n] && isNumber(n):
			v.SmallValues = append(v.SmallValues, n.Constant)
		case p.proved[n] && !always.proved[n] || needed[n] && isNumber(n):
			for _, arg := range n.Args {
				needed[arg] = true
			}
		}
	}
	slices.Sort(v.SmallVectors)
	return v
}

func isNumber(n *Node) bool { return n.Type == schema.Int || n.Type == schema.Float }

func (p proof) count() int { return len(p.proved) + len(p.addends) }

func prove(nodes, summed []*Node, bits int) proof {
	p := proof{sizes: map[*Node]float64{}, proved: map[*Node]bool{}, addends: map[*Node]bool{}}
	for _, n := range nodes {
		size := unbounded
		switch {
		case isNumber(n) && (n.Kind == ReadVector || n.Kind == ReadValue):
			size = math.Ldexp(1, bits)
		case n.Kind == Operator:
			size = p.operator(n)
		}
		if n.Type == schema.Int {
			size = min(size, 0x1p63)
		}
		p.sizes[n] = size
	}
	for _, n := range summed {
		if size := p.sizes[n]; n.Type == schema.Float && size < unbounded || size <= 1<<maxAddendBits {
			p.addends[n] = true
		}
	}
	return p
}

// operator returns the size of n's result, and notes whether n needs no check.
func (p proof) operator(n *Node) float64 {
	if n.Op == check.Literal {
		return max(math.Abs(float64(n.Value.Int)), math.Abs(n.Value.Float))
	}
	first, last := p.sizes[n.Args[0]], p.sizes[n.Args[len(n.Args)-1]]
	size := unbounded
	switch n.Op {
	case check.Case, check.Coalesce, check.NullIf, check.Least, check.Greatest:
		size = 0
		for _, arg := range n.Args {
			if arg.Type == n.Type {
				size = max(size, p.sizes[arg])
			}
		}
		return size
	case check.Floor, check.Ceil:
		return first + 1
	case check.Negate, check.Abs:
		size = first
	case check.Add, check.Subtract:
		size = first + last
	case check.Multiply:
		if first < unbounded && last < unbounded {
			size = first * last
		}
	case check.Divide, check.Remainder:
		return p.division(n, first, last)
	case check.Cast:
		if isNumber(n.Args[0]) && (n.Type == schema.Float || first < exactLimit/2) {
			size = first + 1
		} else if n.Args[0].Type == schema.Bool {
			size = 1
		}
	case check.Equal, check.NotEqual, check.Less, check.LessOrEqual, check.Greater, check.GreaterOrEqual:
		p.note(n, (n.Args[0].Type == schema.Float || n.Args[1].Type == schema.Float) && comparesExactly(n, first, last))
	}
	return p.checked(n, size)
}

// comparesExactly reports whether a plain comparison of floats is right for operands of these sizes.
func comparesExactly(n *Node, sizes ...float64) bool {
	for i, size := range sizes {
		if size == unbounded || n.Args[i].Type == schema.Int && size > exactLimit {
			return false
		}
	}
	return true
}

// checked returns the size of a result that must fit its type, or of an unknown one if it may not.
func (p proof) checked(n *Node, size float64) float64 {
	fits := size < floatLimit && (n.Type != schema.Int || size < intLimit)
	p.note(n, fits && n.Fault != 0 && isNumber(n))
	if !fits {
		return unbounded
	}
	return size
}

func (p proof) note(n *Node, proved bool) {
	if proved {
		p.proved[n] = true
	}
}

func (p proof) division(n *Node, dividend, divisor float64) float64 {
	by := n.Args[1]
	isLiteral := by.Kind == Operator && by.Op == check.Literal && divisor > 0
	switch {
	case n.Type == schema.Int && n.ZeroFault != 0:
		p.note(n, max(dividend, divisor) <= exactLimit)
		return dividend
	case n.Op == check.Remainder:
		return min(dividend, divisor)
	case isLiteral:
		return p.checked(n, dividend/divisor)
	case by.Kind == Operator && by.Op == check.Cast && by.Args[0].Type == schema.Int:
		// A whole divisor that is not zero makes nothing larger.
		return p.checked(n, dividend)
	}
	return unbounded
}
