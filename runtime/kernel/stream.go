package kernel

import (
	"errors"
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/ql"
)

// windowRows is how many rows a segment adds to one window of a stream, ties aside.
const windowRows = 8 * blockRows

// stream delivers a batch in time order, a window of time at once. Only rows of
// segments that overlap, and ties that must be broken, are held to be sorted.
// It reports whether more rows are wanted.
func (x *execution) stream(segments []ql.Segment, how mode) (more bool, err error) {
	w := x.workers[0]
	if _, err := x.openParts(segments); err != nil {
		return false, err
	}
	for _, p := range x.parts {
		if _, err := p.column(x.plan, 0); err != nil {
			return false, err
		}
	}
	w.firstTime, w.lastTime = x.request.From, x.request.To
	// The buffer may hold the rows of a Partial, which are in no order with the segments'.
	more, whole := true, w.rows.rows > 0
	// Rows that need no sorting and no counting go straight to the caller.
	direct := len(x.plan.Order) == 1 && !whole && x.plan.Limit == 0 && x.plan.Offset == 0
	for left := slices.Clone(x.parts); more && (len(left) > 0 || w.rows.rows > 0); {
		if !direct || how.relay == nil || !how.relay(x, left) {
			spans := x.nextWindow(left, whole, windowRows)
			if w.direct = nil; direct && len(spans) == 1 {
				w.direct = w.deliverDirectly
			}
			for _, s := range spans {
				w.scanSpan(s)
				s.part.lo = s.hi
			}
		}
		left = slices.DeleteFunc(left, func(p *part) bool { return p.lo == p.hi })
		more = x.deliverWindow()
	}
	if errors.Is(w.err, errAbandoned) {
		return false, nil
	}
	return more, w.err
}

func (w *worker) scanSpan(rest span) {
	for rest.rows() > 0 {
		var next span
		next, rest = rest.cut(w.rows.reverse)
		w.scanMorsel(next, rest.rows())
	}
}

func (w *worker) deliverDirectly(b *Block) bool {
	if !w.x.deliver(b) {
		w.fail(errAbandoned)
	}
	return w.err == nil
}

// nextWindow returns about so many next rows of each part, such that none that is left is earlier.
func (x *execution) nextWindow(parts []*part, whole bool, rows int) []span {
	end := int64(math.MaxInt64)
	for i := 0; i < len(parts) && !whole && parts[i].firstTime <= end; i++ {
		p := parts[i]
		end = min(end, p.time(min(p.lo+rows, p.hi)-1))
	}
	x.spans = x.spans[:0]
	for i := 0; i < len(parts) && parts[i].firstTime <= end; i++ {
		p := parts[i]
		hi := p.rowAfter(end)
		if len(x.plan.Order) == 1 && !whole {
			hi = min(hi, p.lo+rows)
		}
		if hi > p.lo {
			x.spans = append(x.spans, span{p, p.lo, hi})
		}
	}
	return x.spans
}

// deliverWindow delivers and drops the buffered rows, and moves the page past them.
func (x *execution) deliverWindow() (more bool) {
	r := &x.workers[0].rows
	more = r.deliverPage(x.pageStart, x.pageEnd, mode{})
	x.pageStart = max(0, x.pageStart-r.rows)
	if x.pageEnd < math.MaxInt {
		x.pageEnd = max(0, x.pageEnd-r.rows)
	}
	r.release()
	r.want(x.pageEnd)
	return more && x.pageEnd > 0
}
