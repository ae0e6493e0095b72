package wildcard

import (
	"cmp"
	"context"
	"iter"
	"math/bits"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Match reports whether p matches term. Here and in Search and Rows, a zero
// limits.Work or limits.Terms is no limit, and a zero limits.Memory is ql.DefaultMemory.
func (p *Pattern) Match(ctx context.Context, term string, limits ql.Limits) (bool, error) {
	return alone(ctx, p, limits, func(m *Matcher, _ *ql.Budget) (bool, error) { return m.Match(term) })
}

// Search returns the terms of dict that p matches, in order. They live as long as dict.
func (p *Pattern) Search(ctx context.Context, dict *column.Dictionary, limits ql.Limits) ([]string, error) {
	const stringBytes = 16
	return alone(ctx, p, limits, func(m *Matcher, budget *ql.Budget) ([]string, error) {
		accepted, found, err := acceptedCodes(m, dict, budget)
		if err != nil {
			return nil, err
		}
		if err := budget.Reserve(stringBytes * int64(found)); err != nil {
			return nil, err
		}
		terms := make([]string, 0, found)
		for code := range accepted.all() {
			terms = append(terms, dict.Term(code))
		}
		return terms, nil
	})
}

// Rows returns, in order, the rows of segment in which p matches tag, an indexed
// STRING tag. It reads the tag's dictionary and postings, and no row.
func (p *Pattern) Rows(ctx context.Context, segment ql.Segment, tag *schema.Column, limits ql.Limits) ([]int, error) {
	data, err := segment.Column(tag)
	if err != nil || data == nil {
		return nil, err
	}
	if data.Postings == nil {
		return nil, ql.Errorf(ql.FailedPrecondition, "%q has no postings to match a pattern through; it must be an indexed STRING tag", tag.Name)
	}
	return alone(ctx, p, limits, func(m *Matcher, budget *ql.Budget) ([]int, error) {
		accepted, found, err := acceptedCodes(m, data.Dict, budget)
		if found == 0 {
			return nil, err
		}
		total, words := data.Postings.Count(accepted), (segment.Rows()+63)/64
		if err := budget.Reserve(8 * int64(total+words)); err != nil {
			return nil, err
		}
		marked, rows := make(positions, words), make([]int, 0, total)
		if err := data.Postings.Mark(accepted, marked); err != nil {
			return nil, err
		}
		for row := range marked.all() {
			rows = append(rows, row)
		}
		return rows, nil
	})
}

// alone runs job in a session of its own.
func alone[T any](ctx context.Context, p *Pattern, limits ql.Limits, job func(*Matcher, *ql.Budget) (T, error)) (result T, err error) {
	limits.Work, limits.Terms = cmp.Or(limits.Work, ql.Unlimited), cmp.Or(limits.Terms, ql.Unlimited)
	budget := ql.Budget{Limit: limits.OrDefault().Memory}
	var session Session
	session.Reset(ctx, limits, &budget)
	defer session.Close()
	m, err := session.Matcher(p)
	if err != nil {
		return result, err
	}
	return job(m, &budget)
}

func acceptedCodes(m *Matcher, dict *column.Dictionary, budget *ql.Budget) (accepted positions, found int, err error) {
	words := (dict.Len() + 63) / 64
	if err := budget.Reserve(8 * int64(words)); err != nil {
		return nil, 0, err
	}
	accepted = make(positions, words)
	found, err = m.Search(dict, accepted)
	return accepted, found, err
}

func (s positions) all() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(64*w + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
