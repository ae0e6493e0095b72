package envelope

import (
	"encoding/binary"

	"github.com/qlc/qlc/runtime/ql"
)

// maxRows bounds one partial of a reply, and so what is decoded at once.
const maxRows = 1024

// maxVectors is far above the columns of any query, and keeps sizes from overflowing.
const maxVectors = 1 << 16

// The kinds of vector.
const (
	intVector byte = iota
	floatVector
	textVector
)

// Reply is one envelope of a worker's answer: a header, and then partials.
type Reply struct {
	// Worker is a random number that tells one worker from another.
	Worker uint64
	// Last marks the end of the answer, and comes with its Stats.
	Last  bool
	Stats ql.Stats

	partials reader
}

func counters(s *ql.Stats) [11]*int64 {
	return [...]*int64{
		&s.Segments, &s.SegmentsPruned, &s.DictionaryWork, &s.TermsAccepted, &s.RowsRead,
		&s.WhereIn, &s.WhereOut, &s.Groups, &s.HavingIn, &s.HavingOut, &s.PeakMemory,
	}
}

// DecodeReply reserves data in lease, and reads the header.
func DecodeReply(data []byte, lease *Lease) (reply Reply, err error) {
	r := open(data, lease)
	reply.Worker, reply.Last = r.word(), r.bool()
	if reply.Last {
		for _, counter := range counters(&reply.Stats) {
			*counter = r.int()
		}
	}
	reply.partials = r
	return reply, r.err
}

// Next decodes the next partial, or returns nil if there is none. It reserves the
// vectors in lease. Their strings point into the reply.
func (reply *Reply) Next(lease *Lease) (*ql.Partial, error) {
	r := &reply.partials
	if len(r.rest) == 0 {
		return nil, r.err
	}
	r.lease = lease
	part, rows, vectors := r.uint(), r.count(), r.count()
	r.check(part < maxVectors && 0 < rows && rows <= maxRows && 0 < vectors && vectors <= maxVectors, "a partial result has an impossible size")
	partial := &ql.Partial{Part: int(part), Rows: rows, Vectors: r.allocate[ql.Vector](vectors)}
	for i := range partial.Vectors {
		partial.Vectors[i] = r.vector(rows)
	}
	if r.err != nil {
		return nil, r.err
	}
	return partial, nil
}

func (r *reader) vector(rows int) (v ql.Vector) {
	if r.bool() {
		bits := r.take((rows + 7) / 8)
		v.Nulls = r.allocate[bool](rows)
		for i := range v.Nulls {
			v.Nulls[i] = bits[i/8]>>(i%8)&1 == 1
		}
	}
	switch kind := r.byte(); kind {
	case floatVector:
		v.Floats = r.floats(rows)
	case textVector:
		v.Texts = r.texts(rows)
	default:
		r.check(kind == intVector, "a vector is of an unknown kind")
		v.Ints = r.ints(rows)
	}
	return v
}

// appendPartial appends the rows of p from one position up to another.
func appendPartial(b []byte, p *ql.Partial, from, to int) []byte {
	b = appendCount(appendCount(appendCount(b, p.Part), to-from), len(p.Vectors))
	for i := range p.Vectors {
		v := &p.Vectors[i]
		if b = appendBool(b, len(v.Nulls) > 0); len(v.Nulls) > 0 {
			b = appendBits(b, v.Nulls[from:to])
		}
		switch {
		case len(v.Floats) > 0:
			b = appendFloats(append(b, floatVector), v.Floats[from:to]...)
		case len(v.Texts) > 0:
			b = appendTexts(append(b, textVector), v.Texts[from:to]...)
		default:
			b = appendInts(append(b, intVector), v.Ints[from:to]...)
		}
	}
	return b
}

func appendBits(b []byte, bits []bool) []byte {
	for i, set := range bits {
		if i%8 == 0 {
			b = append(b, 0)
		}
		if set {
			b[len(b)-1] |= 1 << (i % 8)
		}
	}
	return b
}

func appendHeader(b []byte, worker uint64, stats *ql.Stats) []byte {
	b = binary.LittleEndian.AppendUint64(append(b, Version), worker)
	if b = appendBool(b, stats != nil); stats != nil {
		for _, counter := range counters(stats) {
			b = binary.AppendVarint(b, *counter)
		}
	}
	return b
}
