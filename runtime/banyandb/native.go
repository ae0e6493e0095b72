package banyandb

import (
	"context"
	"errors"
	"slices"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// branch is one request of the native route: the server takes one function at a time.
type branch struct {
	function api.Function
	field    string
}

// native is how the server could aggregate one group. It groups by the whole
// entity as well as by the query's keys, because a liaison miscounts any group
// that spans shards. The query merges the series.
type native struct {
	*plan
	aggregation *ql.Aggregation
	groupBy     []string
	branches    []branch
}

// planNative returns the native route, or says why the rows must be scanned.
func (p *plan) planNative() (n *native, refusal string) {
	n = &native{plan: p, groupBy: slices.Clone(p.Entity)}
	if p.request.Pushdown != nil {
		n.aggregation = p.request.Pushdown.Aggregation()
	}
	switch {
	case n.aggregation == nil:
		return nil, "the query is not an aggregate of plain columns"
	case p.Kind != schema.Measure || p.indexMode || len(p.Entity) == 0:
		return nil, "the server aggregates only the fields of measures"
	case !p.exact:
		return nil, "a part of WHERE stays with us"
	}
	for _, key := range n.aggregation.Keys {
		c := p.request.Columns[key]
		if c.Role != schema.Tag {
			return nil, "the server groups only by tags"
		}
		if !slices.Contains(n.groupBy, c.Name) {
			n.groupBy = append(n.groupBy, c.Name)
		}
	}
	for _, tag := range n.groupBy {
		at := p.Find(tag, schema.Tag)
		if at < 0 || p.Columns[at].Type != schema.Int && p.Columns[at].Type != schema.String || p.family[tag] != p.family[n.groupBy[0]] {
			return nil, "the keys and the entity are not all INT or STRING tags of one family"
		}
	}
	if refusal = n.planBranches(); refusal != "" {
		return nil, refusal
	}
	return n, ""
}

func isNumberField(c schema.Column) bool {
	return c.Role == schema.Field && (c.Type == schema.Int || c.Type == schema.Float)
}

// planBranches adds what each lane needs, and what proves it. COUNT tells a group
// of NULLs from the numbers that stand in for it, MIN and MAX show that an INT
// total did not wrap, and a finite SUM shows that no NaN was passed over.
func (n *native) planBranches() (refusal string) {
	for _, lane := range n.aggregation.Lanes {
		if lane.Func == ql.Exists || lane.Func == ql.CountRows {
			continue
		}
		c := n.request.Columns[lane.Column]
		if !isNumberField(c) || n.Find(c.Name, c.Role) < 0 {
			return "the server aggregates only INT and FLOAT fields"
		}
		n.add(c.Name, api.Count)
		switch {
		case lane.Func == ql.Sum && c.Type == schema.Int:
			n.add(c.Name, api.Sum, api.Min, api.Max)
		case lane.Func == ql.Sum:
			n.add(c.Name, api.Sum)
		case lane.Func == ql.Min:
			n.add(c.Name, api.Min)
		case lane.Func == ql.Max && c.Type == schema.Int:
			n.add(c.Name, api.Max)
		case lane.Func == ql.Max:
			n.add(c.Name, api.Max, api.Sum)
		}
	}
	if len(n.branches) == 0 {
		at := slices.IndexFunc(n.Columns, isNumberField)
		if at < 0 {
			return "the measure has no INT or FLOAT field to count"
		}
		n.add(n.Columns[at].Name, api.Count)
	}
	return ""
}

func (n *native) add(field string, functions ...api.Function) {
	for _, f := range functions {
		if b := (branch{f, field}); !slices.Contains(n.branches, b) {
			n.branches = append(n.branches, b)
		}
	}
}

// branchQuery asks for all groups, since a cluster cuts each node's totals at the
// limit, and for the trace, which tells what each node counted.
func (n *native) branchQuery(b branch) wire.Message {
	return n.query(spanOf(n.request), n.groupBy, []string{b.field}, noLimit).
		Sub(api.QueryGroupBy, wire.New().Sub(api.Only, n.projection(n.groupBy))).
		Sub(api.QueryAggregate, wire.New().Int(api.AggregateFunction, int64(b.function)).Text(api.AggregateField, b.field)).
		Int(api.QueryTrace, 1)
}

// errUnproven means that the server's aggregates may be wrong.
var errUnproven = errors.New("the aggregates are not provably exact")

// aggregate returns the server's aggregates of all groups, or nil if the rows must be scanned.
func (s *scan) aggregate(ctx context.Context) (*ql.Partial, error) {
	natives := make([]*native, len(s.plans))
	for i, p := range s.plans {
		if natives[i], _ = p.planNative(); natives[i] == nil || s.source.config.ScanOnly {
			return nil, nil
		}
	}
	partial := &ql.Partial{}
	for _, n := range natives {
		totals, err := s.fetchTotals(ctx, n)
		if err == nil {
			err = totals.appendTo(partial)
		}
		if errors.Is(err, errUnproven) || errors.Is(err, ql.ResourceExhausted) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
	}
	return partial, nil
}

func (s *scan) fetchTotals(ctx context.Context, n *native) (*totals, error) {
	replies, parallel := make([]wire.Message, len(n.branches)), s.source.config.Parallel
	var group wire.Message
	err := inParallel(ctx, len(replies)+1, parallel, func(ctx context.Context, i int) (err error) {
		if i < len(replies) {
			replies[i], err = s.ask(ctx, n.plan, n.branchQuery(n.branches[i]), s.replyBytes(parallel), s.lent)
		} else {
			group, err = s.source.call(ctx, "group "+n.Group, api.Groups+"Get", wire.New().Text(api.Only, n.Group), maxSchemaBytes)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	return n.readTotals(replies, group, s.lent)
}
