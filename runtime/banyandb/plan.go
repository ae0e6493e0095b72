package banyandb

import (
	"math"
	"slices"
	"time"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// noLimit stands for no limit on rows. Leaving it out would mean 100, or 20.
const noLimit = math.MaxInt32

const millisecond = int64(time.Millisecond)

// span is a range of Unix milliseconds, the server's unit, with both ends included.
type span struct{ from, to int64 }

// spanOf rounds the request's range inwards, which loses no row.
func spanOf(request *ql.Request) span {
	s := span{request.From / millisecond, request.To / millisecond}
	if request.From%millisecond > 0 {
		s.from++
	}
	if request.To%millisecond < 0 {
		s.to--
	}
	return s
}

// plan is how one execution reads one group. Groups never share a request: the
// server would collapse their rows, and undercount their aggregates.
type plan struct {
	*table
	request *ql.Request
	filters []filter
	// searches counts the filters that use an inverted index.
	searches int
	// series is how many series the filters name, or zero if they leave an entity tag open.
	series int
	// kept says, for each restricted column that the filters do not settle, why.
	kept []string
	// exact says that the filters and the time range are all of WHERE.
	exact bool
	// empty says that no row of the group can pass WHERE.
	empty bool
	// tags and fields are the request's columns that the table has.
	tags, fields []string
}

// newPlans returns the plans of the groups that can have rows.
func newPlans(request *ql.Request, tables []*table) (plans []*plan, err error) {
	var criteria []ql.Criterion
	whole := false
	if request.Pushdown != nil {
		criteria, whole = request.Pushdown.Criteria()
	}
	within := spanOf(request)
	for _, t := range tables {
		p := &plan{table: t, request: request}
		if err := p.project(); err != nil {
			return nil, err
		}
		p.choose(restrict(request.Columns, criteria))
		p.exact = whole && len(p.kept) == 0
		if !p.empty && within.from <= within.to {
			plans = append(plans, p)
		}
	}
	return plans, nil
}

func (p *plan) project() error {
	for _, c := range p.request.Columns {
		switch at := p.Find(c.Name, c.Role); {
		case at < 0:
		case p.Columns[at].Type != c.Type:
			return ql.Errorf(ql.FailedPrecondition, "column %q of %s is %s, but the query was compiled for %s", c.Name, p.FullName(), p.Columns[at].Type, c.Type)
		case c.Role == schema.Field:
			p.fields = append(p.fields, c.Name)
		case c.Type.IsArray() && p.Kind == schema.Measure && (p.indexMode || len(p.rulesOn(c.Name)) > 0):
			return ql.Errorf(ql.FailedPrecondition, "tag %q of %s cannot be read: BanyanDB returns only part of an array "+
				"that a measure keeps in an index", c.Name, p.FullName())
		default:
			p.tags = append(p.tags, c.Name)
		}
	}
	if len(p.tags) == 0 && len(p.Entity) > 0 {
		// The server wants a column, and an entity tag costs it nothing to read.
		p.tags = p.Entity[:1]
	}
	return nil
}

// projection lists tags by family.
func (p *plan) projection(tags []string) (m wire.Message) {
	var families []string
	for _, tag := range tags {
		if !slices.Contains(families, p.family[tag]) {
			families = append(families, p.family[tag])
		}
	}
	for _, family := range families {
		members := slices.DeleteFunc(slices.Clone(tags), func(tag string) bool { return p.family[tag] != family })
		m = m.Sub(api.Only, wire.New().Text(api.FamilyName, family).Text(api.FamilyTags, members...))
	}
	return m
}

// query returns what all requests have in common.
func (p *plan) query(within span, tags, fields []string, limit int) wire.Message {
	kind := &api.Kinds[p.Kind]
	times := wire.New().Time(api.RangeBegin, within.from*millisecond).Time(api.RangeEnd, within.to*millisecond)
	m := wire.New().Text(api.QueryGroups, p.Group).Text(api.QueryName, p.Name).Sub(api.QueryRange, times).
		Text(kind.QueryStages, p.request.Stages...).Sub(kind.QueryTags, p.projection(tags)).Int(kind.QueryLimit, int64(limit))
	if len(fields) > 0 {
		m = m.Sub(api.QueryFields, wire.New().Text(api.Only, fields...))
	}
	var usable []wire.Message
	for _, f := range p.filters {
		if f.from <= within.from*millisecond {
			usable = append(usable, f.criteria)
		}
	}
	if len(usable) > 0 {
		m = m.Sub(kind.QueryCriteria, allOf(usable))
	}
	return m
}

// allOf joins criteria in a balanced tree, since protobuf limits nesting.
func allOf(criteria []wire.Message) wire.Message {
	if len(criteria) == 1 {
		return criteria[0]
	}
	return join(api.And, allOf(criteria[:len(criteria)/2]), allOf(criteria[len(criteria)/2:]))
}

// rowsQuery asks for the earliest rows of a span.
func (p *plan) rowsQuery(within span, limit int) wire.Message {
	m := p.query(within, p.tags, p.fields, limit)
	if limit == noLimit {
		return m
	}
	return m.Sub(api.Kinds[p.Kind].QueryOrder, wire.New().Int(api.OrderDirection, api.Ascending))
}
