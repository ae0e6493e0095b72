package load

import (
	"github.com/parquet-go/parquet-go"

	"github.com/qlc/qlc/runtime/load/internal/pages"
	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/schema"
)

var readingsOfType = map[schema.Type]readings{
	schema.Int: asNumber, schema.Float: asFloat, schema.Bool: asBool, schema.Timestamp: asTime, schema.Binary: asBinary,
}

// parquet takes most types from the footer. It reads only lists, whose elements
// may be NULL, and columns that may be the time although their type is another.
func (s *surveyor) parquet(part *slice) error {
	s.rows = int64(part.rows)
	// A column of another type is the time only if it is better named than any TIMESTAMP.
	rankToBeat := unrelated
	for _, leaf := range part.leaves {
		if leaf.Type == schema.Timestamp && !leaf.List && !s.settings.skips(leaf.Name) {
			rankToBeat = max(rankToBeat, suggestive, nameRank(leaf.Name))
		}
	}
	needsReading := make([]bool, len(part.leaves))
	for at, leaf := range part.leaves {
		s.begin(s.in.names[at])
		p := s.columns[at]
		if p == nil || leaf.Type == 0 {
			continue
		}
		mayBeTime := s.settings.Time == "" && leaf.Type != schema.Timestamp && leaf.Stored() && nameRank(p.name) > rankToBeat
		if needsReading[at] = leaf.List || mayBeTime && leaf.Type != schema.Binary; !needsReading[at] || part.rows == 0 {
			part.declare(p, leaf)
		}
	}
	return part.each(nil, func(at int) bool { return needsReading[at] }, func(at int, c *pages.Cursor) error {
		p := s.columns[at]
		err := part.eachText(c, &s.texts, func(cells []scan.Cell) error {
			s.observe(p, &s.texts, cells)
			return nil
		})
		// The file's type stands, though text may be times.
		switch {
		case c.List && c.Type == schema.Int:
			p.can, p.declared = p.can&asInts, true
		case c.List && c.Type == schema.String:
			p.can, p.declared = p.can&asStrings, true
		case c.List:
			p.can, p.typed, p.untyped = 0, 0, 1
		case c.Type == schema.String:
			p.can &= asTime
		default:
			p.can, p.inexact, p.declared = readingsOfType[c.Type], nil, true
		}
		return err
	})
}

// declare profiles a column by its type.
func (s *slice) declare(p *profile, leaf *pages.Leaf) {
	if p.can = readingsOfType[leaf.Type]; p.can == 0 || leaf.List {
		p.can, p.untyped = 0, 1
		return
	}
	p.typed = int64(s.rows)
	if s.from == nil && s.rows > 0 {
		if chunk, ok := s.group.ColumnChunks()[leaf.Chunk].(*parquet.FileColumnChunk); ok {
			p.nulls = chunk.NullCount()
		}
	}
	if p.declared = true; leaf.Type == schema.Timestamp {
		p.times = p.typed
	}
}
