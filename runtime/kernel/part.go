package kernel

import (
	"cmp"
	"math"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
)

// part is the rows of one segment that lie in the query's time range. The workers
// that scan it share its prepared tests.
type part struct {
	segment ql.Segment
	// serial differs for all the parts that a pooled execution ever opens.
	serial uint64
	// The rows are those from lo up to hi, and their times lie from firstTime to lastTime.
	lo, hi              int
	firstTime, lastTime int64
	// columns holds unread in place of a column that nothing has asked for.
	columns []*column.Column
	tests   []segmentTest
	extents extents

	// start counts the rows of the execution's earlier parts.
	start int

	once sync.Once
	err  error
	// pruned says that no row passes WHERE, and whole that all the segment's do.
	pruned, whole bool
	unscanned     atomic.Int64
}

var unread = new(column.Column)

func (p *part) column(plan *Plan, i int) (*column.Column, error) {
	if p.columns[i] == unread {
		c, err := p.segment.Column(&plan.Columns[i])
		if err != nil {
			return nil, withCode(ql.Corrupt, err)
		}
		if plan.Columns[i].NotNull && (c == nil || c.Nulls != nil) {
			return nil, ql.Errorf(ql.FailedPrecondition, "column %q of %s was compiled as NOT NULL, but a row has no value for it", plan.Columns[i].Name, plan.Table)
		}
		p.columns[i] = c
	}
	return p.columns[i], nil
}

// open points p at a segment, if that has rows in the query's time range.
func (p *part) open(x *execution, segment ql.Segment) bool {
	first, last := segment.TimeRange()
	first, last = max(first, x.request.From), min(last, x.request.To)
	if first > last || segment.Rows() == 0 {
		return false
	}
	x.partsOpened++
	*p = part{
		serial: x.partsOpened, segment: segment, hi: segment.Rows(), firstTime: first, lastTime: last,
		columns: resized(p.columns, len(x.plan.Columns)), tests: resized(p.tests, len(x.plan.Tests)), extents: resized(p.extents, len(x.plan.Steps)),
	}
	for i := range p.columns {
		p.columns[i] = unread
	}
	return true
}

// narrow leaves p the rows in its time range, or none if its minima and maxima let no row pass.
func (p *part) narrow(x *execution) error {
	if first, last := p.segment.TimeRange(); p.firstTime > first || p.lastTime < last {
		if _, err := p.column(x.plan, 0); err != nil {
			return err
		}
		p.lo = p.rowFrom(p.firstTime, 0, p.hi)
		p.hi = p.rowAfter(p.lastTime)
	}
	verdict, err := p.judge(x.where.Filter, func(id TestID) error { return p.prepareCheaply(x, id) })
	if verdict == noRow {
		p.hi = p.lo
	}
	p.unscanned.Store(int64(p.hi - p.lo))
	if err != nil || p.lo == p.hi || !x.onlyBatch || len(x.plan.Demands) > 0 {
		return err
	}
	// shareTerms is then sure to read these, and would on one thread.
	for _, id := range x.plan.Keys {
		if spec := x.plan.vector(cmp.Or(x.keyTerms(), id)); spec.Origin == FromColumn && spec.Type.IsTerm() && err == nil {
			_, err = p.column(x.plan, spec.Index)
		}
	}
	return err
}

//go:noinline
func (p *part) time(row int) int64 { return p.columns[0].Ints.At(row) }

// bucket returns the number of a row's time bucket.
func (p *part) bucket(row int, width int64) int64 { return scalar.BucketNumber(p.time(row), width) }

// rowAfter returns the first row that is later than t.
func (p *part) rowAfter(t int64) int {
	if t == math.MaxInt64 || p.lo == p.hi {
		return p.hi
	}
	return p.rowFrom(t+1, p.lo, p.hi)
}

// rowFrom returns the first row from lo up to hi that is not earlier than t, or hi. Rows
// mostly come at a steady rate, so it looks around a guess and touches little memory.
func (p *part) rowFrom(t int64, lo, hi int) int {
	first, last := float64(p.time(lo)), float64(p.time(hi-1))
	guess := lo + int(float64(hi-lo)*min(max((float64(t)-first)/max(last-first, 1), 0), 1))
	for step := 8; hi-lo > step; step *= 2 {
		if guess = min(max(guess, lo), hi-1); p.time(guess) < t {
			lo, guess = guess+1, guess+step
		} else {
			hi, guess = guess, guess-step
		}
	}
	return lo + sort.Search(hi-lo, func(i int) bool { return p.time(lo+i) >= t })
}

// wholeColumn stands for the time column where its range decides a test unread.
var wholeColumn = new(column.Column)

func (p *part) prepareCheaply(x *execution, id TestID) (err error) {
	t, bound := &p.tests[id-1], &x.tests[id-1]
	if t.bound != nil {
		return nil
	}
	if bound.spec.Op >= EqualsOther {
		return p.preparePairs(x.plan, t, bound)
	}
	switch index := bound.spec.Column; index {
	case -1:
		t.prepareCheaply(bound, nil, 0, 0)
	case 0:
		if t.prepareCheaply(bound, wholeColumn, p.firstTime, p.lastTime); t.verdict() == someRows {
			t.column, err = p.column(x.plan, 0)
		}
	default:
		var c *column.Column
		if c, err = p.column(x.plan, index); c == nil {
			t.prepareCheaply(bound, nil, 0, 0)
		} else {
			t.prepareCheaply(bound, c, c.Min, c.Max)
		}
	}
	return err
}

// judge prepares the tests of filters, stopping at one that decides the outcome.
func (p *part) judge(filters []Filter, prepare func(TestID) error) (verdict, error) {
	all := everyRow
	for i := 0; i < len(filters) && all != noRow; i++ {
		f, best := &filters[i], noRow
		if f.Test != 0 {
			if err := prepare(f.Test); err != nil {
				return noRow, err
			}
			best = p.tests[f.Test-1].verdict()
		}
		for j := 0; j < len(f.Any) && best != everyRow; j++ {
			choice, err := p.judge(f.Any[j], prepare)
			if err != nil {
				return noRow, err
			}
			best = max(best, choice)
		}
		all = min(all, best)
	}
	return all, nil
}

// enter makes p the worker's part, and reports whether it has rows to scan.
func (w *worker) enter(p *part) bool {
	if w.part = p; w.extentsOf != p.serial {
		w.useExtents(p.extents)
		w.extentsOf, w.stepsMeasured = p.serial, 0
	}
	p.once.Do(func() {
		// If preparing panics, the part's other workers must not read it.
		p.err = errAbandoned
		if p.err = p.prepare(w); p.pruned {
			w.stats.SegmentsPruned++
		}
	})
	if w.fail(p.err); w.err != nil || p.pruned {
		w.pruned = p.serial
		return false
	}
	w.entered = p.serial
	return true
}

func (p *part) prepare(w *worker) error {
	plan := w.x.plan
	prepare := func(id TestID) error {
		if err := p.prepareCheaply(w.x, id); err != nil {
			return err
		}
		return p.tests[id-1].prepare(w, p.hi-p.lo)
	}
	verdict, err := p.judge(w.x.where.Filter, prepare)
	if p.pruned = verdict == noRow && err == nil; verdict == noRow {
		return err
	}
	for i := 0; i < len(plan.Vectors) && err == nil; i++ {
		switch spec := &plan.Vectors[i]; spec.Origin {
		case FromColumn:
			_, err = p.column(plan, spec.Index)
		case FromTest:
			err = prepare(spec.Test)
		}
	}
	for i := 0; i < len(plan.Lanes) && err == nil; i++ {
		_, err = p.judge(plan.Lanes[i].Chosen.Filter, prepare)
	}
	if err == nil {
		err = p.measureSteps(w.x, prepare)
	}
	if err == nil {
		verdict = min(verdict, w.residualVerdict())
		p.pruned, p.whole = verdict == noRow, verdict == everyRow && p.hi-p.lo == p.segment.Rows()
	}
	return err
}

// leave counts rows as scanned, and frees the part's tests after the last.
func (p *part) leave(budget *ql.Budget, rows int) {
	if p.unscanned.Add(-int64(rows)) == 0 {
		for i := range p.tests {
			p.tests[i].bits.Free(budget)
		}
	}
}

// close drops all that refers to the segment.
func (p *part) close(budget *ql.Budget) {
	for i := range p.tests {
		p.tests[i].bits.Free(budget)
	}
	clear(p.tests)
	clear(p.columns)
	p.segment = nil
}
