package recipe

import (
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/runtime/kernel"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

type laneKey struct {
	op  kernel.LaneOp
	arg *check.Expr
}

// planGroups plans the keys, the lanes that the aggregates share, and HAVING.
func (b *builder) planGroups() {
	q, plan := b.query, &b.Plan
	if plan.Grouped = q.Grouped; !q.Grouped {
		return
	}
	b.purpose = "Key"
	for k, key := range q.Keys {
		plan.Keys = append(plan.Keys, b.groupingVector(b.numberNames(k, key)))
	}
	b.purpose = "Argument"
	b.lane(kernel.Counts, nil)
	for _, call := range q.Aggregates {
		b.aggregateVector(call.Result)
	}
	for i, arg := range b.laneArgs {
		lane := &plan.Lanes[i]
		if arg != nil && lane.Words() > 0 && plan.GroupsInRuns() {
			lane.Chosen = b.chosen(lane, arg)
		}
		fused := len(q.Keys) > 0 && lane.Words() > 0
		switch {
		case fused && arg == nil:
			b.Updates = append(b.Updates, Update{Lane: lane})
		case fused && (b.hasLaterArms(arg) || b.isWorthRemembering(arg)):
			lane.Vector = b.vector(arg)
			b.Updates = append(b.Updates, Update{Lane: lane, Node: b.readVector(arg)})
		case fused:
			lane.Vector = b.vectorWithoutLoop(arg)
			b.Updates = append(b.Updates, Update{Lane: lane, Node: b.operand(arg, eachRow)})
		case arg != nil:
			lane.Vector = b.codedVector(arg)
		}
	}
	if b.purpose = "Having"; q.Having != nil {
		plan.Having = b.vector(isTrue(q.Having))
		b.planDemands()
	}
}

// groupingVector returns what rows are grouped by: the key, or the number of its time bucket.
func (b *builder) groupingVector(key *check.Expr) kernel.VectorID {
	if !isNumberedBucket(key) {
		return b.codedVector(key)
	}
	v := kernel.Vector{Text: "number of " + key.Text, Type: schema.Int, Nullable: key.Nullable, Width: key.Value.Int}
	v.Overflow = b.fault(ql.Overflow, "TIMESTAMP overflow", key)
	if t := key.Args[0]; t.Op == check.Column && t.Index == 0 {
		v.Of = b.columnVector(0)
		return b.addVector(vectorKey{origin: kernel.FromBuckets, expr: key}, func() (kernel.Vector, *Node) { return v, nil })
	}
	return b.addVector(vectorKey{origin: kernel.FromLoop, index: 2, expr: key}, func() (kernel.Vector, *Node) { return v, b.bucketNumber(key, eachRow) })
}

// keyVector returns a grouping vector's value in each finished group.
func (b *builder) keyVector(index int) kernel.VectorID {
	return b.addVector(vectorKey{origin: kernel.FromKey, index: index}, func() (kernel.Vector, *Node) {
		from := b.Plan.Vectors[b.Plan.Keys[index]-1]
		return kernel.Vector{Text: from.Text, Type: from.Type, Nullable: from.Nullable, Index: index}, nil
	})
}

var laneWords = map[kernel.LaneOp]string{
	kernel.Counts: "count", kernel.Sums: "sum", kernel.Min: "min", kernel.Max: "max", kernel.Distincts: "distinct", kernel.Collects: "every",
}

// lane returns the lane that keeps op of arg. Without arg, it counts rows.
func (b *builder) lane(op kernel.LaneOp, arg *check.Expr) int {
	// A search stays, since binding it checks its parameters and its index.
	if op == kernel.Counts && arg != nil && !arg.Nullable && !arg.CanFail && !holdsSearch(arg, map[*check.Expr]bool{}) {
		arg = nil
	}
	if i, known := b.lanes[laneKey{op, arg}]; known {
		return i
	}
	lane := kernel.Lane{Text: "rows", Op: op, Type: schema.Int, Column: -1}
	if arg != nil {
		lane.Text = laneWords[op] + " " + arg.Text
		if op != kernel.Counts {
			lane.Type = arg.Type
		}
		if arg.Op == check.Column {
			lane.Column = arg.Index
		}
	}
	b.lanes[laneKey{op, arg}] = len(b.Plan.Lanes)
	b.Plan.Lanes, b.laneArgs = append(b.Plan.Lanes, lane), append(b.laneArgs, arg)
	return len(b.Plan.Lanes) - 1
}

// argument returns a call's argument, made NULL in the rows that its FILTER rejects.
func (b *builder) argument(call *check.Call) *check.Expr {
	if call.Filter == nil {
		return call.Arg
	}
	key := [2]*check.Expr{call.Filter, call.Arg}
	if b.filtered[key] == nil {
		arg, text := trueLiteral, "rows"
		if call.Arg != nil {
			arg, text = call.Arg, call.Arg.Text
		}
		null := literalOf(arg.Type, ql.Value{Null: true})
		b.filtered[key] = &check.Expr{
			Op: check.Case, Type: arg.Type, Nullable: true, CanFail: arg.CanFail || call.Filter.CanFail,
			Args: []*check.Expr{call.Filter, arg, null}, Text: text + " where " + call.Filter.Text,
		}
	}
	return b.filtered[key]
}

var functionLanes = map[check.Func]kernel.LaneOp{
	check.Count: kernel.Counts, check.CountDistinct: kernel.Distincts, check.Sum: kernel.Sums, check.Avg: kernel.Sums,
	check.TruncatedAvg: kernel.Sums, check.Min: kernel.Min, check.Max: kernel.Max, check.Percentile: kernel.Collects,
}

// aggregateVector returns the result of an aggregate call in each finished group.
func (b *builder) aggregateVector(e *check.Expr) kernel.VectorID {
	call, origin := &b.query.Aggregates[e.Index], kernel.FromLane
	switch call.Func {
	case check.Avg, check.TruncatedAvg:
		origin = kernel.FromMean
	case check.Percentile:
		origin = kernel.FromPercentile
	}
	return b.addVector(vectorKey{origin: origin, index: e.Index}, func() (kernel.Vector, *Node) {
		v, arg, op := vectorOf(e), b.argument(call), functionLanes[call.Func]
		v.Index = b.lane(op, arg)
		if origin == kernel.FromMean || e.Nullable && b.Plan.Lanes[v.Index].Words() > 0 {
			v.Count = b.countLane(arg)
		}
		b.Plan.CountsRows = b.Plan.CountsRows || v.Index == 0 || origin == kernel.FromMean && v.Count == 0
		if op == kernel.Sums && (call.Func == check.Sum || arg.Type == schema.Float) {
			v.Overflow, v.Defers = b.fault(ql.Overflow, arg.Type.String()+" overflow", e), true
		}
		if call.Fraction != nil {
			v.Fraction = b.value(call.Fraction)
		}
		return v, nil
	})
}

// countLane returns the lane that counts the values of arg, which another lane evaluates.
func (b *builder) countLane(arg *check.Expr) int {
	if !arg.Nullable {
		return 0
	}
	return b.lane(kernel.Counts, arg)
}
