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

// partition is a run of segments in which one column's terms, or its integers, share their ids.
// It is freed with the last of them.
type partition struct {
	space column.Space
	// numbering is nil for terms.
	numbering *numbering
	// covered sums the dictionary sizes of its live segments or, for integers, their rows.
	covered atomic.Int64
}

// claim is a segment's share in a partition's covered.
type claim struct {
	partition *partition
	size      int64
}

// spent reports whether the partition is large, or holds many terms of dropped rows.
func (p *partition) spent() bool {
	terms, covered := int64(p.space.Terms().Len()), p.covered.Load()
	if p.numbering != nil {
		return p.numbering.spent(covered)
	}
	return terms > maxSpaceTerms || p.space.Bytes() > maxSpaceBytes || covered > maxCoveredTerms || terms > covered+covered/4+spareTerms
}

// partitions holds, for each column, the partition that new segments join.
type partitions map[columnName]*partition

func (ps partitions) dropSpent() {
	maps.DeleteFunc(ps, func(_ columnName, p *partition) bool { return p.spent() })
}

// identify gives the columns of new segments their partitions. If eager, the tags of strings and
// of sparse integers, which queries mostly group by, get their ids at once.
func (ps partitions) identify(segments []*segment, eager bool) {
	rows := 0
	for _, s := range segments {
		rows += s.rows
	}
	for _, s := range segments {
		if s.identified {
			continue
		}
		s.identified = true
		if s.file != nil {
			ps.identifyFile(s, rows)
			continue
		}
		for _, c := range s.memory.Columns() {
			data, _ := s.memory.Column(&c)
			if eager && data != nil && c.Type != schema.Timestamp {
				data.SketchNow()
			}
			switch atOnce := eager && c.Role == schema.Tag; {
			case data == nil:
			case data.Dict != nil:
				data.Identity = ps.join(s, c, data.Dict.Len()).space.Identify(data.Dict)
				if atOnce && c.Type == schema.String {
					data.Identity.IDs()
				}
			case c.Type == schema.Int:
				ps.joinInts(s, c, rows).numbering.offerIDs(data, s.rows)
				if atOnce && data.IsSparse() {
					data.Renumbered()
				}
			}
		}
	}
}

func (ps partitions) identifyFile(s *segment, tableRows int) {
	for i, c := range s.file.columns {
		switch stored := &s.file.stored[i]; {
		case c.Type.IsTerm():
			stored.partition = ps.join(s, c, stored.terms())
		// An id for each row would fill the heap that a mapping is meant to spare.
		case c.Type == schema.Int && s.file.mapping == nil:
			stored.partition = ps.joinInts(s, c, tableRows)
		}
	}
}

func (ps partitions) joinInts(s *segment, c schema.Column, tableRows int) *partition {
	p := ps.join(s, c, s.rows)
	p.numbering.tableRows.Store(int64(tableRows))
	return p
}

// join adds size to what the column's partition covers. A reader may find that the column has a new type.
func (ps partitions) join(s *segment, c schema.Column, size int) *partition {
	name, ofInts := columnName{c.Name, c.Role}, c.Type == schema.Int
	p := ps[name]
	if p == nil || p.spent() || ofInts != (p.numbering != nil) {
		if p = new(partition); ofInts {
			p.numbering = newNumbering()
		}
		ps[name] = p
	}
	p.covered.Add(int64(size))
	s.claims = append(s.claims, claim{p, int64(size)})
	return p
}
