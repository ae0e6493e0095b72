package banyandb

import (
	"context"
	"math"
	"slices"
)

// maxWidening is how many times wider than the one before a window may be.
const maxWidening = 16

// window is a span that is yet to be delivered.
type window struct {
	span
	// arrival is nil until the window is requested.
	arrival chan *page
}

// pager delivers rows in time order, never by OFFSET, whose pages overlap on a
// cluster. Its first request covers the whole range and shows how dense the rows
// are. From then on it cuts windows that should each fill most of a page: several
// at once for few series, and fewer and larger ones for many. What a page leaves of
// its window becomes a new window.
type pager struct {
	scan    *scan
	ctx     context.Context
	stop    context.CancelFunc
	windows []window
	// width is the length of the next windows, in milliseconds.
	width    float64
	appetite appetite
	shares   shares
	// series is the most series that a page has shown.
	series int
	// last is the page that the next ones are yet to be sized from, and cutShort
	// says that it left part of its window.
	last     *page
	cutShort bool
}

func newPager(ctx context.Context, s *scan) *pager {
	p := &pager{scan: s, windows: []window{{span: spanOf(s.request)}}, width: math.Inf(1)}
	p.shares = newShares(s)
	p.appetite = s.firstAppetite(p.shares)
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
	// Only now is it known how much memory the query took for the last page's rows.
	if p.shares.whole = p.scan.groupAllowance(); p.last != nil {
		p.adapt(p.last, p.cutShort)
		p.last = nil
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
		p.last, p.cutShort = got, got.to < first.to
		return got, nil
	}
}

// request starts the earliest window, and others up to the limit of parallel
// requests, which falls as replies grow.
func (p *pager) request() {
	spare := p.shares.atOnce(p.appetite.bytes)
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
	a, rowBytes := &p.appetite, got.bytes/int64(got.rows)+1
	p.series, p.shares.least = max(p.series, got.series), max(p.shares.least, got.neededBytes)
	a.bytes, a.mostRows = p.shares.forSeries(p.series, rowBytes), min(a.mostRows, got.mostRows)
	a.rows = a.fitting(rowBytes)
	p.width = max(1, length*min(fill*float64(a.rows)/float64(got.rows), maxWidening))
	if got.crowded {
		// Nothing tells how far the next time is. A page with room for more than this one will.
		a.rows, p.width = max(a.rows, min(got.rows+got.rows/4+1, a.mostRows)), math.Inf(1)
		a.bytes = max(a.bytes, p.shares.near(2*got.bytes))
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
	p.windows, p.last = nil, nil
}
