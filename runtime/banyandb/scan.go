package banyandb

import (
	"context"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Open looks up the live schema of each group. It requests no rows.
func (s *Source) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	tables, err := s.liveTables(ctx, request)
	if err != nil {
		return nil, err
	}
	plans, err := newPlans(request, tables)
	if err != nil {
		return nil, err
	}
	opened := &scan{source: s, request: request, plans: plans}
	for _, t := range tables {
		opened.schemas = append(opened.schemas, t.Table)
	}
	return opened, nil
}

// scan is one execution. Its first batch is the server's aggregates if they
// prove exact. Otherwise it pages through rows.
type scan struct {
	source  *Source
	request *ql.Request
	schemas []*schema.Table
	plans   []*plan

	pager *pager
	// lent is the memory of the batch that the query is reading.
	lent *lease
}

func (s *scan) Schemas() []*schema.Table { return s.schemas }

func (s *scan) Next(ctx context.Context) (ql.Batch, error) {
	s.lent.release()
	if len(s.plans) == 0 {
		return ql.Batch{Last: true}, nil
	}
	if s.pager == nil {
		s.lent = s.newLease()
		if partial, err := s.aggregate(ctx); partial != nil || err != nil {
			return ql.Batch{Partial: partial, Last: true}, err
		}
		s.lent.release()
		s.pager = newPager(ctx, s)
	}
	next, err := s.pager.next(ctx)
	if err != nil {
		return ql.Batch{}, err
	}
	s.lent = next.memory
	return ql.Batch{Segments: next.segments, Last: s.pager.finished()}, nil
}

func (s *scan) Close() {
	s.lent.release()
	if s.pager != nil {
		s.pager.close()
	}
}

// The bounds of a reply that is one of several at once.
const (
	minReplyBytes = 4 << 10
	maxReplyBytes = 8 << 20
)

// allowance is the size of all the replies in flight. Each is held twice while it
// arrives, so they take a quarter of the execution's memory.
func (s *scan) allowance() int64 { return s.request.Budget.Limit / 8 }

// replyBytes returns the size of a reply that is one of n at once.
func (s *scan) replyBytes(n int) int64 {
	return min(max(s.allowance()/int64(n), minReplyBytes), maxReplyBytes)
}

// ask sends a query, and charges its reply to memory.
func (s *scan) ask(ctx context.Context, p *plan, query wire.Message, maxBytes int64, memory *lease) (wire.Message, error) {
	if err := memory.grow(2 * maxBytes); err != nil {
		return nil, err
	}
	reply, err := s.source.call(ctx, "reading "+p.FullName(), api.Kinds[p.Kind].Service+"Query", query, maxBytes)
	memory.shrink(2*maxBytes - int64(len(reply)))
	return reply, err
}

// lease is a part of the execution's memory that is given back as one.
type lease struct {
	budget *ql.Budget
	bytes  atomic.Int64
}

func (s *scan) newLease() *lease { return &lease{budget: s.request.Budget} }

func (l *lease) grow(n int64) error {
	err := l.budget.Reserve(n)
	if err == nil {
		l.bytes.Add(n)
	}
	return err
}

func (l *lease) shrink(n int64) {
	l.bytes.Add(-n)
	l.budget.Release(n)
}

func (l *lease) release() {
	if l != nil {
		l.budget.Release(l.bytes.Swap(0))
	}
}
