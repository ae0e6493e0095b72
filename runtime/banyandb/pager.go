package banyandb

import (
	"context"
	"math"
	"slices"
)

// The rows of a page. Pages are large, because each request costs the server a
// visit to every series. Only a query that can stop early starts with a small one.
const (
	smallPageRows = 4096
	minPageRows   = 16
	maxPageRows   = 1 << 17
)

// fill is the part of a reply that is planned for, since rows vary in size and density.
const fill = 0.75

// maxWidening is how many times wider than the one before a window may be.
const maxWidening = 16

// appetite is how much one request asks for.
type appetite struct {
	rows  int
	bytes int64
	// mostRows is what a liaison was found to pass on.
	mostRows int
}

// fitting returns how many rows of the given size to ask for.
func (a appetite) fitting(rowBytes int64) int {
	return min(max(int(fill*float64(a.bytes)/float64(rowBytes)), minPageRows), maxPageRows, a.mostRows)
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
	// usualBytes is the first appetite's size of reply.
	usualBytes int64
}

func newPager(ctx context.Context, s *scan) *pager {
	p := &pager{scan: s, windows: []window{{span: spanOf(s.request)}}, width: math.Inf(1)}
	p.usualBytes = s.replyBytes((s.source.config.Parallel + 1) * len(s.plans))
	p.appetite = appetite{bytes: p.usualBytes, mostRows: noLimit}
	if p.appetite.rows = p.appetite.fitting(s.plans[0].likelyRowBytes()); s.request.InTimeOrder {
		p.appetite.rows = min(p.appetite.rows, smallPageRows)
	}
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

// request starts the earliest window, and others up to the limit of parallel
// requests, which falls if replies have had to grow.
func (p *pager) request() {
	spare := int(int64(p.scan.source.config.Parallel) * p.usualBytes / p.appetite.bytes)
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
	switch {
	case got.rows == 0 && cutShort: // the server could not take more
		p.width = length
		return
	case got.rows == 0: // one request for all that is left finds where the rows resume
		p.width = math.Inf(1)
		return
	case cutShort:
		length = float64(got.to - got.firstRow + 1)
	}
	a := &p.appetite
	a.bytes, a.mostRows = max(a.bytes, got.allowed.bytes), min(a.mostRows, got.allowed.mostRows)
	a.rows = a.fitting(got.bytes/int64(got.rows) + 1)
	p.width = max(1, length*min(fill*float64(a.rows)/float64(got.rows), maxWidening))
	if got.crowded {
		// Nothing tells how far the next time is. A page with room for more than this one will.
		a.rows, p.width = max(a.rows, min(got.rows+got.rows/4+1, a.mostRows)), math.Inf(1)
	}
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
