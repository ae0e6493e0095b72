// Package recipe decides how a checked query runs: which tests become masks, what
// is computed once, once a term or once a row, and which lanes make a group's state.
package recipe

import (
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Recipe is the immutable plan of one query.
type Recipe struct {
	Query *check.Query
	// Plan is complete but for its functions, which the fields below describe.
	Plan kernel.Plan
	// Loops has an entry for each vector that generated code fills.
	Loops []Loop
	// Updates has an entry for each fixed-size lane, if the query groups by keys.
	Updates []Update
	// UpdateVariants lists faster forms of the loop that makes the updates.
	UpdateVariants []Variant
	Matchers       map[kernel.TestID]Matcher
	// Results holds the vector of each of the query's outputs.
	Results []kernel.VectorID
	// NeedsZones says that the query names a time zone.
	NeedsZones bool
}

// Loop fills a vector with the value of Node in each row.
type Loop struct {
	Vector kernel.VectorID
	// Purpose is a word for the loop's name, such as "Where".
	Purpose string
	Node    *Node
	// OverRows says that the loop runs for each row of a segment.
	OverRows bool
	// Variants lists faster forms of the loop, the fastest first. If there are any, the last takes every block.
	Variants []Variant
	// Probe makes it the vector's TakesFirstArm: it stops at a row whose Node is not TRUE.
	Probe bool
}

// Update adds each row's Node to a lane. Node is nil for the lane that counts rows.
type Update struct {
	Lane *kernel.Lane
	Node *Node
}

// Matcher holds the settings of a MATCH.
type Matcher struct {
	IndexAnalyzer, QueryAnalyzer string
	All                          bool
}

// Kind says how a loop gets a Node's value.
type Kind uint8

// The kinds of node.
const (
	// Operator applies Op to Args. A Literal is written in place.
	Operator Kind = iota
	// ReadVector reads Vector.
	ReadVector
	// ReadValue reads the execution's value Constant.
	ReadValue
	// ReadTest reads Vector, the outcome of Test on the column Args[0].
	ReadTest
	// CallTest applies Test to Args[0].
	CallTest
	// BucketNumber and BucketStart convert Args[0] to and from the number of a time
	// bucket of Value.Int nanoseconds.
	BucketNumber
	BucketStart
)

// Node is an expression inside one loop.
type Node struct {
	Kind     Kind
	Op       check.Op
	Type     schema.Type
	Nullable bool
	Args     []*Node
	// Index and Value are as in check.Expr.
	Index int
	Value ql.Value

	Vector   kernel.VectorID
	Constant kernel.ValueID
	Test     kernel.TestID
	// Defers says that the vector or value comes with faults to raise where it is needed.
	Defers bool
	// Bound marks a time value that may lie outside int64 nanoseconds.
	Bound bool
	// MayBeUnknown and MayBeEmpty say which flags of a bound test may be set: that
	// of a NULL among its values, and that it is FALSE of NULL.
	MayBeUnknown, MayBeEmpty bool

	// Fault is raised when the operator fails, and ZeroFault before that for a zero divisor.
	Fault, ZeroFault kernel.Fault
	// Cost estimates the instructions that the node takes, without its operands.
	Cost int
	// Shared says that more than one node reads this one.
	Shared bool
	// Name suggests a name for the variable that holds what the node reads.
	Name string
}

// IsZero reports whether n is the literal INT 0.
func (n *Node) IsZero() bool {
	return n.Kind == Operator && n.Op == check.Literal && n.Type == schema.Int && !n.Value.Null && n.Value.Int == 0
}

// builder holds what is shared while one recipe is made.
type builder struct {
	*Recipe
	query *check.Query

	reads    map[*check.Expr]reading
	maskable map[*check.Expr]bool
	values   map[*check.Expr]kernel.ValueID
	tests    map[testKey]kernel.TestID
	vectors  map[vectorKey]kernel.VectorID
	nodes    map[nodeKey]*Node
	lanes    map[laneKey]int
	filtered map[[2]*check.Expr]*check.Expr
	faults   map[kernel.FaultInfo]kernel.Fault
	// laneArgs holds the argument of each lane.
	laneArgs []*check.Expr
	// namedKeys holds, for each key that is grouped by the number of its text, the
	// expression that gives the text back.
	namedKeys map[int]*check.Expr
	purpose   string
}

// Build plans a query.
func Build(q *check.Query) *Recipe {
	b := &builder{
		Recipe: &Recipe{Query: q, Matchers: map[kernel.TestID]Matcher{}}, query: q,
		reads: map[*check.Expr]reading{}, maskable: map[*check.Expr]bool{}, values: map[*check.Expr]kernel.ValueID{},
		tests: map[testKey]kernel.TestID{}, vectors: map[vectorKey]kernel.VectorID{}, nodes: map[nodeKey]*Node{},
		namedKeys: map[int]*check.Expr{}, lanes: map[laneKey]int{}, filtered: map[[2]*check.Expr]*check.Expr{}, faults: map[kernel.FaultInfo]kernel.Fault{},
	}
	b.Plan = kernel.Plan{Name: q.Name, Kind: q.Tables[0].Kind, Table: q.Tables[0].Name, Stages: q.Stages, Columns: q.Columns}
	for _, table := range q.Tables {
		b.Plan.Groups = append(b.Plan.Groups, table.Group)
	}
	for _, p := range q.Params {
		b.Plan.Values = append(b.Plan.Values, kernel.Value{Param: p.Name, Type: p.Type, Nullable: p.Nullable, List: p.List, Bound: p.Type == schema.Timestamp})
	}
	b.planWhere()
	b.planGroups()
	b.planResult()
	b.planVariants()
	b.Plan.Fingerprint = b.fingerprint()
	return b.Recipe
}

func (b *builder) fault(code ql.Code, what string, e *check.Expr) kernel.Fault {
	info := kernel.FaultInfo{Code: code, Message: what + " in " + e.Text + " (" + e.Pos + ")"}
	if b.faults[info] == 0 {
		b.Plan.Faults = append(b.Plan.Faults, info)
		b.faults[info] = kernel.Fault(len(b.Plan.Faults))
	}
	return b.faults[info]
}
