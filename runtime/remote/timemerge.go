package remote

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
)

// valueBytes is a string header and a NULL flag, doubled for the growth of a slice.
const valueBytes = 2 * (16 + 1)

// timeMerge interleaves answers that are in time order. A batch holds all rows up to
// the earliest time at which a worker's partial ends: at most a partial of each, and ties.
type timeMerge struct {
	*scatter
	timeVector int
	// taken is how many rows of each answer's partial are in a batch already.
	taken []int
	rows  ql.Partial
	batch envelope.Lease
}

func (m *timeMerge) Next(context.Context) (ql.Batch, error) {
	if m.taken == nil {
		if err := m.begin(); err != nil {
			return ql.Batch{}, err
		}
	}
	m.rows = ql.Partial{}
	m.batch.Release()
	horizon := int64(math.MaxInt64)
	for i := range m.answers {
		if p := m.answers[i].partial; p != nil {
			horizon = min(horizon, m.times(p)[p.Rows-1])
		}
	}
	for i := range m.answers {
		if err := m.takeUpTo(i, horizon); err != nil {
			return ql.Batch{}, err
		}
	}
	if m.rows.Rows == 0 {
		return m.batchOf(nil), nil
	}
	return m.batchOf(&m.rows), nil
}

func (m *timeMerge) begin() error {
	m.taken = make([]int, len(m.answers))
	err := m.start(len(m.answers))
	for i := 0; i < len(m.answers) && err == nil; i++ {
		err = m.advance(i, math.MinInt64)
	}
	return err
}

func (m *timeMerge) times(p *ql.Partial) []int64 { return p.Vectors[m.timeVector].Ints }

// advance moves an answer to its next partial, in which no row may be before earliest.
func (m *timeMerge) advance(i int, earliest int64) error {
	a := &m.answers[i]
	m.taken[i] = 0
	if err := a.advance(); err != nil || a.partial == nil {
		return err
	}
	p := a.partial
	if p.Part != 0 || m.timeVector >= len(p.Vectors) || len(m.times(p)) != p.Rows || m.times(p)[0] < earliest || !slices.IsSorted(m.times(p)) {
		return a.named(ql.Errorf(ql.Corrupt, "its rows are not in time order"))
	}
	return nil
}

func (m *timeMerge) takeUpTo(i int, horizon int64) error {
	for a := &m.answers[i]; a.partial != nil; {
		times := m.times(a.partial)
		end := sort.Search(len(times), func(row int) bool { return times[row] > horizon })
		if err := m.take(a.partial, m.taken[i], end); err != nil {
			return a.named(err)
		}
		if m.taken[i] = end; end < len(times) {
			break
		}
		if err := m.advance(i, times[end-1]); err != nil {
			return err
		}
	}
	return nil
}

// take adds rows of p to the batch. Their text is charged again, as it outlives its reply.
func (m *timeMerge) take(p *ql.Partial, from, to int) error {
	if from == to {
		return nil
	}
	if m.rows.Rows == 0 {
		m.rows.Vectors = make([]ql.Vector, len(p.Vectors))
	}
	size := (to - from) * len(p.Vectors) * valueBytes
	for i := range p.Vectors {
		for _, text := range span(p.Vectors[i].Texts, from, to) {
			size += len(text)
		}
	}
	if len(p.Vectors) != len(m.rows.Vectors) {
		return ql.Errorf(ql.Corrupt, "its rows have %d columns, and others have %d", len(p.Vectors), len(m.rows.Vectors))
	}
	if err := m.batch.Reserve(size); err != nil {
		return err
	}
	m.rows.Rows += to - from
	for i := range p.Vectors {
		v, all := &p.Vectors[i], &m.rows.Vectors[i]
		all.Ints = append(all.Ints, span(v.Ints, from, to)...)
		all.Floats = append(all.Floats, span(v.Floats, from, to)...)
		all.Texts = append(all.Texts, span(v.Texts, from, to)...)
		if v.Nulls != nil || all.Nulls != nil {
			all.Nulls = append(all.Nulls, make([]bool, m.rows.Rows-len(all.Nulls))...)
			copy(all.Nulls[m.rows.Rows-(to-from):], span(v.Nulls, from, to))
		}
	}
	return nil
}

func span[T int64 | float64 | string | bool](values []T, from, to int) []T {
	if values == nil {
		return nil
	}
	return values[from:to]
}

func (m *timeMerge) Close() {
	m.batch.Release()
	m.scatter.Close()
}
