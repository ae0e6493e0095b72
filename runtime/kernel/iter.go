package kernel

import (
	"context"
	"iter"
	"slices"
	"unsafe"

	"github.com/qlc/qlc/runtime/ql"
)

// Iter runs a query each time it is ranged over. An error is the last thing that it yields.
func Iter[Row any](ctx context.Context, src ql.Source, plan *Plan, fill func(*Block, []Row), bindings []ql.Value, opts []ql.Option) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		s := &stagedRows[Row]{ctx: ctx, fill: fill, yield: yield, wanted: true}
		r := &relay{rows: s}
		err := newExecution(ctx, plan, bindings, opts).run(src, mode{streams: true, relay: r.advance}, func(b *Block) bool {
			defer b.w.x.releaseResult()
			if s.reset(1); !s.add(0, b) {
				return false
			}
			_, more := s.flush(0)
			return more
		})
		if err != nil && s.wanted {
			var none Row
			yield(none, err)
		}
	}
}

// stagedRows is the staging of Iter.
type stagedRows[Row any] struct {
	ctx    context.Context
	fill   func(*Block, []Row)
	yield  func(Row, error) bool
	wanted bool
	pieces [][]Row
}

func (s *stagedRows[Row]) reset(pieces int) {
	if pieces == 0 || pieces > len(s.pieces) {
		s.pieces = make([][]Row, pieces)
	}
	for i := range s.pieces {
		s.pieces[i] = s.pieces[i][:0]
	}
}

func (s *stagedRows[Row]) add(piece int, b *Block) bool {
	rows := s.pieces[piece]
	if b.reserveResult(int64(b.n)*int64(unsafe.Sizeof(rows[0]))) && b.loadOutputs() {
		s.pieces[piece] = slices.Grow(rows, b.n)[:len(rows)+b.n]
		s.fill(b, s.pieces[piece][len(rows):])
	}
	return b.w.err == nil
}

// flush stops short if the context ends, which the caller must then report.
func (s *stagedRows[Row]) flush(piece int) (int, bool) {
	rows := s.pieces[piece]
	for i := 0; i < len(rows) && s.wanted && (i%blockRows != 0 || i == 0 || s.ctx.Err() == nil); i++ {
		s.wanted = s.yield(rows[i], nil)
	}
	return len(rows), s.wanted
}
