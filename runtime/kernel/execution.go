package kernel

import (
	"context"
	"errors"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/wildcard"
)

// execution is one call of a query. Between calls it keeps only scratch memory.
type execution struct {
	ctx  context.Context
	plan *Plan
	// where is the plan's WHERE, in the form that suits the values.
	where Where
	// sumsFloats says that the order in which rows are added can change a total.
	sumsFloats bool
	// leadingColumn is that of the plan.
	leadingColumn int
	options       ql.Options
	budget        ql.Budget
	request       ql.Request
	scan          ql.Scan
	stats         ql.Stats

	values      []ql.Value
	valueFaults []Fault
	valueText   scalar.Arena
	tests       []BoundTest
	patterns    wildcard.Session
	// The page is the rows from position pageStart up to pageEnd.
	pageStart, pageEnd int

	// lastBatch says that the batch in hand stays valid to the end, and onlyBatch
	// that there was none before it either.
	lastBatch, onlyBatch bool
	parts                []*part
	partsOpened          uint64
	spans                []span
	// threads is the most that may run at once, or zero for one a core.
	threads int
	// shares is how many the rows were last split into. inTurn has one thread scan them one by one.
	shares int
	inTurn bool
	// frugal cuts the allowance of tables that may stay mostly empty.
	frugal bool
	// termKey is the key of groupByTerms.
	termKey [1]VectorID
	// workers has those in use. Its spare capacity keeps others for later.
	workers   []*worker
	abandoned atomic.Bool

	// receiver takes a block of the result, and reports whether it wants more.
	receiver func(*Block) bool
	// delivered says that it has had a block of this attempt.
	delivered bool
	// resultRows is how many rows will be delivered, if that is known.
	resultRows int
	// resultBytes is reserved for what has been delivered.
	resultBytes atomic.Int64
}

var executions = sync.Pool{New: func() any { return new(execution) }}

// mode is how an execution ends.
type mode struct {
	// collects keeps the result from the caller until it is whole, so it can be begun again.
	// The receiver then takes the blocks of a page in any order, and on several threads after the last.
	collects bool
	// streams delivers a raw query in time order as it goes, if the query allows.
	streams bool
	// relay, if set, may deliver the next rows of a stream from several threads, and reports whether it tried.
	relay func(*execution, []*part) bool
	// export, if set, hands groups over unfinished.
	export func(*groupTable)
}

func newExecution(ctx context.Context, plan *Plan, bindings []ql.Value, opts []ql.Option) *execution {
	x := executions.Get().(*execution)
	x.ctx, x.plan, x.options, x.stats, x.resultRows = ctx, plan, ql.Options{}, ql.Stats{}, 0
	for _, opt := range opts {
		opt(&x.options)
	}
	if x.options.Now.IsZero() {
		x.options.Now = time.Now()
	}
	x.options.Limits, x.threads, x.inTurn, x.frugal = x.options.Limits.OrDefault(), x.options.Threads, false, false
	x.budget = ql.Budget{Limit: x.options.Limits.Memory}
	x.valueText.Budget = &x.budget
	x.patterns.Reset(ctx, x.options.Limits, &x.budget)
	x.sumsFloats = slices.ContainsFunc(plan.Lanes, func(l Lane) bool { return l.sumsFloats() })
	x.leadingColumn = plan.leadingColumn()
	x.abandoned.Store(false)
	x.values = append(x.values[:0], bindings...)
	return x
}

// run executes the query and releases x, whatever happens.
func (x *execution) run(src ql.Source, how mode, receiver func(*Block) bool) (err error) {
	defer x.release()
	defer x.catchFault(nil, &err, debug.SetPanicOnFault(true))
	x.receiver, x.delivered = receiver, false
	if src == nil {
		return ql.Errorf(ql.InvalidArgument, "the source of %s is nil", x.plan.Name)
	}
	if err := x.bind(how); err != nil {
		return err
	}
	if x.scan, err = src.Open(x.ctx, &x.request); err != nil {
		x.scan = nil
		return x.sourceError(err)
	}
	if err := x.plan.checkSchemas(x.scan.Schemas()); err != nil {
		return err
	}
	for first := true; first || !x.lastBatch; first = false {
		batch, err := x.scan.Next(x.ctx)
		if err != nil {
			return x.sourceError(err)
		}
		x.lastBatch, x.onlyBatch = batch.Last, batch.Last && first && batch.Partial == nil
		if batch.Stats != nil {
			x.stats.Add(batch.Stats)
		}
		if more, err := x.consume(&batch, how); err != nil || !more {
			return err
		}
		if !x.lastBatch {
			// The next batch ends the life of this one's dictionaries.
			if err := x.patterns.Detach(); err != nil {
				return err
			}
		}
	}
	return nil
}

// consume processes a batch, and after the last finishes the query. It reports whether that needs more.
func (x *execution) consume(batch *ql.Batch, how mode) (more bool, err error) {
	if batch.Partial != nil {
		x.workers[0].importPartial(batch.Partial)
	}
	if err := x.workers[0].err; err != nil {
		return false, err
	}
	if x.request.InTimeOrder {
		return x.stream(batch.Segments, how)
	}
	stats := x.stats
	for {
		x.shares = 1
		err = x.scanSegments(batch.Segments, how)
		if err == nil && x.lastBatch {
			err = x.finish(how)
		}
		if !errors.Is(err, ql.ResourceExhausted) || !x.canRestart(how) || !x.economise() {
			return true, err
		}
		x.retireWorkers(0)
		x.releaseResult()
		x.patterns.Rewind()
		x.stats, x.resultRows, x.delivered = stats, 0, false
		x.abandoned.Store(false)
		x.addWorker()
	}
}

// economise makes the next attempt need less memory, and reports whether there is a way.
func (x *execution) economise() bool {
	switch {
	case x.shares > 1 && !x.sumsFloats:
		// Each thread holds groups or rows of its own. A query's success must not depend on the machine's cores.
		x.threads = (x.shares + 3) / 4
	case x.shares > 1 && !x.inTurn:
		// Fewer shares would give other bits.
		x.inTurn = true
	case x.plan.Grouped && !x.frugal:
		// Most slots of a table may have been empty.
		x.frugal = true
	default:
		return false
	}
	return true
}

// canRestart reports whether all the input is still at hand, the caller has seen no
// output, and it was not the work limit that ran out.
func (x *execution) canRestart(how mode) bool {
	return x.onlyBatch && (how.collects || !x.delivered) && x.patterns.Work() <= x.options.Limits.Work
}

// deliver hands over a block of the result, and reports whether more are wanted.
func (x *execution) deliver(b *Block) bool {
	more := x.receiver(b)
	x.delivered = true
	return more
}

func (x *execution) finish(how mode) error {
	if err := x.mergeWorkers(); err != nil {
		return err
	}
	w := x.workers[0]
	switch w.groups.regroup(); {
	case w.err != nil:
	case x.plan.Grouped && how.export != nil:
		x.delivered = true
		how.export(&w.groups)
	case x.plan.Grouped:
		w.groups.finish()
		fallthrough
	default:
		w.rows.deliverPage(x.pageStart, x.pageEnd, how)
	}
	return w.err
}

func (x *execution) addWorker() *worker {
	x.workers = resized(x.workers, len(x.workers)+1)
	w := &x.workers[len(x.workers)-1]
	if *w == nil {
		*w = new(worker)
	}
	(*w).start(x)
	return *w
}

// retireWorkers releases all but the first keep workers, and counts their work.
func (x *execution) retireWorkers(keep int) {
	for _, w := range x.workers[keep:] {
		x.stats.Add(&w.stats)
		w.release()
	}
	x.workers = x.workers[:keep]
}

func (x *execution) release() {
	x.retireWorkers(0)
	x.closeParts()
	for i := range x.tests {
		x.tests[i].free()
	}
	if x.options.Stats != nil {
		x.stats.Add(&ql.Stats{DictionaryWork: x.patterns.Work(), TermsAccepted: x.patterns.Terms(), PeakMemory: x.budget.Peak()})
		*x.options.Stats = x.stats
	}
	x.patterns.Close()
	x.valueText.Release()
	x.releaseResult()
	if x.scan != nil {
		x.scan.Close()
	}
	clear(x.values)
	x.tests = x.tests[:0]
	x.ctx, x.scan, x.receiver, x.options.Stats = nil, nil, nil, nil
	executions.Put(x)
}

func (x *execution) canceled() error { return ql.CanceledBy(x.ctx) }

// sourceError gives a code to the error of a Source that used none.
func (x *execution) sourceError(err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return withCode(ql.Canceled, err)
	}
	return withCode(ql.Unavailable, err)
}

func withCode(code ql.Code, err error) error {
	if err == nil || ql.CodeOf(err) != "" {
		return err
	}
	return &ql.Error{Code: code, Err: err}
}
