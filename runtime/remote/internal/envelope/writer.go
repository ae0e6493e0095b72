package envelope

import (
	"encoding/binary"

	"github.com/qlc/qlc/runtime/ql"
)

// fullSize is the most that a reply's partials take, unless one row takes more. It
// makes the cost of a message negligible, and lets the caller merge while others travel.
const fullSize = 256 << 10

// headerSize bounds a reply's header, and a partial's with it.
const headerSize = 256

// Writer packs partials into as few replies as their size allows.
type Writer struct {
	Worker uint64
	// Send delivers one envelope, which it may keep.
	Send func([]byte) error

	pending []byte
}

// Write adds p to the answer, in pieces if it is large.
func (w *Writer) Write(p *ql.Partial) error {
	for from := 0; from < p.Rows; {
		to, size := piece(p, from)
		if size > MaxSize-headerSize {
			return ql.Errorf(ql.ResourceExhausted, "a row of about %d bytes does not fit a worker's reply, which holds at most 4 MiB", size)
		}
		if len(w.pending) > 0 && len(w.pending)+size > fullSize {
			if err := w.flush(nil); err != nil {
				return err
			}
		}
		w.pending, from = appendPartial(w.pending, p, from, to), to
	}
	return nil
}

// Close sends what is left as the last reply.
func (w *Writer) Close(stats *ql.Stats) error { return w.flush(stats) }

func (w *Writer) flush(stats *ql.Stats) error {
	reply := appendHeader(make([]byte, 0, headerSize+len(w.pending)), w.Worker, stats)
	reply, w.pending = append(reply, w.pending...), w.pending[:0]
	return w.Send(reply)
}

// piece returns where the piece that starts at a row ends, and a bound on its size.
func piece(p *ql.Partial, from int) (to, size int) {
	// A value takes at most a varint, its NULL bit and its share of its vector's two flags.
	const valueSize = binary.MaxVarintLen64 + 3
	for to = from; to < min(p.Rows, from+maxRows); to++ {
		row := len(p.Vectors) * valueSize
		for i := range p.Vectors {
			if texts := p.Vectors[i].Texts; len(texts) > 0 {
				row += len(texts[to])
			}
		}
		if to > from && size+row > fullSize {
			break
		}
		size += row
	}
	return to, size
}
