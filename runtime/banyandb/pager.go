package banyandb

import (
	"context"
	"math"
	"slices"
)

// The rows of a page. The first is small, so that a query with a LIMIT ends early.
// The others are large, because each request costs the server a visit to every series.
const (
	firstPageRows = 4096
	minPageRows   = 16
	maxPageRows   = 1 << 16
)

// maxWidening is how many times wider than the one before a window may be.
const maxWidening = 16

// appetite is how much one request asks for.
type appetite struct {
	rows  int
	bytes int64
	// mostRows is what a liaison was found to pass on.
	mostRows int
}

// window is a span that is yet to be delivered.
type window struct {
	span
	// arrival is nil until the window is requested.
	arrival chan *page
}

// pager delivers rows in time order, never by OFFSET, whose pages overlap on a
// cluster. Its first request covers the whole range and shows how dense the rows
// are. From then on it cuts windows that should each fill most of a page, and
// requests several at once. What a page leaves of its window becomes a new window.
type pager struct {
	scan    *scan
	ctx     context.Context
	stop    context.CancelFunc
	windows []window
	// width is the length of the next windows, in milliseconds.
	width    float64
	appetite appetite
}

func newPager(ctx context.Context, s *scan) *pager {
	p := &pager{scan: s, windows: []window{{span: spanOf(s.request)}}, width: math.Inf(1)}
	p.appetite = appetite{rows: firstPageRows, bytes: s.replyBytes((s.source.config.Parallel + 1) * len(s.plans)), mostRows: noLimit}
	// Requests run on between calls of Next, so they cannot end with one call's context.
	p.ctx, p.stop = context.WithCancel(context.WithoutCancel(ctx))
	return p
}

func (p *pager) finished() bool { return len(p.windows) == 0 }

// next returns the earliest page. The caller releases its memory.
func (p *pager) next(ctx context.Context) (*page, error) {
	if ctx.Err() != nil {
		return nil, canceled(ctx)
	}
	p.request()
	first := p.windows[0]
	select {
	case <-ctx.Done():
		return nil, canceled(ctx)
	case got := <-first.arrival:
		p.windows = p.windows[1:]
		if got.err != nil {
			got.memory.release()
			return nil, got.err
		}
		if got.to < first.to {
			p.windows = slices.Insert(p.windows, 0, window{span: span{got.to + 1, first.to}})
		}
		p.adapt(got, got.to < first.to)
		return got, nil
	}
}

// request starts the earliest window, and others up to the limit of parallel requests.
func (p *pager) request() {
	spare := p.scan.source.config.Parallel
	for _, w := range p.windows {
		if w.arrival != nil {
			spare--
		}
	}
	for i := 0; i < len(p.windows) && (i == 0 || spare > 0); i++ {
		w := p.windows[i]
		if w.arrival != nil {
			continue
		}
		if float64(w.to-w.from) >= p.width {
			rest := span{w.from + int64(p.width), w.to}
			p.windows, w.to = slices.Insert(p.windows, i+1, window{span: rest}), rest.from-1
		}
		w.arrival = make(chan *page, 1)
		p.windows[i], spare = w, spare-1
		go func(want appetite) { w.arrival <- p.scan.fetch(p.ctx, w.span, want) }(p.appetite)
	}
}

// adapt sizes the next windows and pages from the last page.
func (p *pager) adapt(got *page, cutShort bool) {
	length := float64(got.to - got.from + 1)
	if got.rows == 0 {
		if cutShort {
			p.width = length
		} else {
			p.width *= maxWidening
		}
		return
	}
	// Rows vary in size and density, so a page is planned three quarters full.
	const fill = 0.75
	p.appetite.bytes, p.appetite.mostRows = max(p.appetite.bytes, got.allowed.bytes), min(p.appetite.mostRows, got.allowed.mostRows)
	fitting := int(fill * float64(p.appetite.bytes) * float64(got.rows) / float64(got.bytes))
	p.appetite.rows = min(max(fitting, minPageRows), max(maxPageRows, 2*got.rows), p.appetite.mostRows)
	if cutShort {
		length = float64(got.to - got.firstRow + 1)
	}
	p.width = max(1, length*min(fill*float64(p.appetite.rows)/float64(got.rows), maxWidening))
}

// close ends the requests that are under way, and releases their memory.
func (p *pager) close() {
	p.stop()
	for _, w := range p.windows {
		if w.arrival != nil {
			(<-w.arrival).memory.release()
		}
	}
	p.windows = nil
}
