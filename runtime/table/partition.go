package table

import (
	"maps"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/schema"
)

// A partition takes no more segments once it reaches one of these sizes.
const (
	maxSpaceTerms = 4 << 20
	maxSpaceBytes = 512 << 20
	// maxCoveredTerms bounds a space that queries have yet to fill.
	maxCoveredTerms = 16 << 20
	// spareTerms is how many dropped terms are too few to start a new space for.
	spareTerms = 1024
)

// partition is a run of segments in which one column's terms share their ids.
// It is freed with the last of them.
type partition struct {
	space column.Space
	// covered sums the dictionary sizes of its live segments.
	covered atomic.Int64
}

// claim is a segment's share in a partition's covered.
type claim struct {
	partition *partition
	terms     int64
}

// spent reports whether the partition is large, or holds many terms of dropped rows.
func (p *partition) spent() bool {
	terms, covered := int64(p.space.Terms().Len()), p.covered.Load()
	return terms > maxSpaceTerms || p.space.Bytes() > maxSpaceBytes || covered > maxCoveredTerms || terms > covered+covered/4+spareTerms
}

// partitions holds, for each column, the partition that new segments join.
type partitions map[columnName]*partition

func (ps partitions) dropSpent() {
	maps.DeleteFunc(ps, func(_ columnName, p *partition) bool { return p.spent() })
}

// identify gives the terms of new segments their spaces. If eager, STRING tags,
// which queries mostly group by, get their ids at once.
func (ps partitions) identify(segments []*segment, eager bool) {
	for _, s := range segments {
		if s.identified {
			continue
		}
		s.identified = true
		if s.file != nil {
			for i, c := range s.file.columns {
				if stored := &s.file.stored[i]; c.Type.IsTerm() {
					stored.space = ps.join(s, c, stored.terms())
				}
			}
			continue
		}
		for _, c := range s.memory.Columns() {
			if data, _ := s.memory.Column(&c); data != nil && data.Dict != nil {
				data.Identity = ps.join(s, c, data.Dict.Len()).Identify(data.Dict)
				if eager && c.Role == schema.Tag && c.Type == schema.String {
					data.Identity.IDs()
				}
			}
		}
	}
}

func (ps partitions) join(s *segment, c schema.Column, terms int) *column.Space {
	name := columnName{c.Name, c.Role}
	p := ps[name]
	if p == nil || p.spent() {
		p = new(partition)
		ps[name] = p
	}
	p.covered.Add(int64(terms))
	s.claims = append(s.claims, claim{p, int64(terms)})
	return &p.space
}
