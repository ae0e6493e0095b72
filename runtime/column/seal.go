package column

import (
	"math"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/schema"
)

// sealer holds the scratch memory for turning builders into columns.
type sealer struct {
	// values and nulls are the rows of the column at hand, in time order.
	values []int64
	nulls  []uint64
	// codes is indexed by a builder's term ids. It is zero between columns.
	codes []uint32
	used  []keyed
}

var sealers = sync.Pool{New: func() any { return new(sealer) }}

const (
	// parallelRows is the size from which a segment's columns are sealed at the same time.
	parallelRows = 1 << 16
	// maxSealers bounds the scratch memory, of which each sealer has a column's worth.
	maxSealers = 4
)

func (b *Batch) seal(indexes []schema.Index, segmentRows int) []*Segment {
	for i := range b.builders {
		b.builders[i].settle()
	}
	times := b.Time().values
	order := timeOrder(times)
	var segments []*Segment
	for from := 0; from < len(times); from += segmentRows {
		segment := &Segment{rows: min(segmentRows, len(times)-from), columns: b.columns, data: make([]*Column, len(b.columns))}
		threads := 1
		if segment.rows >= parallelRows {
			threads = min(runtime.GOMAXPROCS(0), maxSealers)
		}
		_ = crew.Run(threads, len(b.builders), func(i int) error {
			s := sealers.Get().(*sealer)
			if builder := &b.builders[i]; s.gather(builder, order, from, segment.rows) {
				segment.data[i] = s.column(builder, hasPostings(builder.column, indexes))
			}
			if !oversized(cap(s.values), len(times)) {
				sealers.Put(s)
			}
			return nil
		})
		segments = append(segments, segment)
	}
	return segments
}

func hasPostings(c schema.Column, indexes []schema.Index) bool {
	return c.Role == schema.Tag && c.Type == schema.String && slices.ContainsFunc(indexes, func(rule schema.Index) bool {
		return rule.Type == schema.Inverted && slices.Contains(rule.Tags, c.Name)
	})
}

// gather copies one segment's rows of b, and reports whether any is not NULL.
// A NULL row gets the value of one that is not, so later passes need no case for it.
func (s *sealer) gather(b *Builder, order []keyed, from, rows int) bool {
	s.values, s.nulls = slices.Grow(s.values[:0], rows)[:rows], nil
	if order == nil {
		copy(s.values, b.values[from:])
	} else {
		for i, row := range order[from : from+rows] {
			s.values[i] = b.values[row.item]
		}
	}
	if len(b.nulls) == 0 {
		return true
	}
	nulls, present, count := make([]uint64, (rows+63)/64), 0, 0
	for i := range rows {
		row := from + i
		if order != nil {
			row = int(order[row].item)
		}
		if isSet(b.nulls, row) {
			nulls[i/64] |= 1 << (i % 64)
			count++
		} else {
			present = i
		}
	}
	if count > 0 {
		s.nulls = nulls
		s.fillNulls(s.values[present])
	}
	return count < rows
}

func (s *sealer) fillNulls(v int64) {
	for row := range setBits(s.nulls) {
		s.values[row] = v
	}
}

func (s *sealer) column(b *Builder, indexed bool) *Column {
	c := &Column{Nulls: s.nulls}
	switch {
	case b.column.Type == schema.Float:
		s.floats(c)
		return c
	case b.column.Type.IsTerm():
		c.Dict = s.encode(b.terms.terms)
		c.Max = int64(c.Dict.Len() - 1)
	default:
		c.Min, c.Max = c.surveyInts(&Packed{I64: s.values}, len(s.values))
	}
	s.fillNulls(c.Min)
	c.Ints = Pack(s.values, c.Min, c.Max)
	if indexed {
		c.Postings = newPostings(s.values, s.nulls, c.Dict.Len())
	}
	return c
}

func (s *sealer) floats(c *Column) {
	c.Floats = make([]float64, len(s.values))
	for i, bits := range s.values {
		c.Floats[i] = math.Float64frombits(uint64(bits))
	}
	for row := range setBits(s.nulls) {
		c.Floats[row] = 0
	}
	c.Min, c.Max = c.surveyFloats()
}

// encode returns the dictionary of the terms that the values name, and turns the values into its codes.
func (s *sealer) encode(terms Terms) *Dictionary {
	if len(s.codes) < terms.Len() {
		s.codes = make([]uint32, terms.Len())
	}
	codes, used := s.codes, slices.Grow(s.used[:0], min(terms.Len(), len(s.values)))
	for _, id := range s.values {
		if codes[id] == 0 {
			codes[id] = 1
			used = append(used, keyed{item: uint32(id)})
		}
	}
	sortTerms(used, terms)
	sorted := make([]string, len(used))
	for code, id := range used {
		codes[id.item], sorted[code] = uint32(code), terms.Term(int(id.item))
	}
	for i, id := range s.values {
		s.values[i] = int64(codes[id])
	}
	for _, id := range used {
		codes[id.item] = 0
	}
	s.used = used
	if len(sorted) == 1 {
		// NewDictionary would share a lone term's memory, which the builder reuses.
		sorted[0] = strings.Clone(sorted[0])
	}
	return NewDictionary(sorted)
}
