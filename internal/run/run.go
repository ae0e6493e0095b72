// Package run compiles queries, builds them and runs them against their data.
package run

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/internal/render"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
)

// ErrReported says that a run failed, and that its Printer has said why.
var ErrReported = errors.New("a query failed")

// UnlessInterrupted returns err, or if ctx has ended says so in its place.
func UnlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil && !errors.Is(err, ErrReported) {
		return ql.Errorf(ql.Canceled, "interrupted")
	}
	return err
}

// Options holds the settings of a run.
type Options struct {
	// Limits has a zero for each limit that is left to qlc.
	Limits ql.Limits
	Repeat int
	Stats  bool
}

// Run prints the result of each query. One that fails does not stop the next.
// An error other than ErrReported is one of writing.
func Run(ctx context.Context, in Input, options Options, out render.Printer, status *terminal.Status) error {
	s, err := open(ctx, in, status)
	if err != nil {
		return report(ctx, out, err)
	}
	defer s.tables.Close()
	runner, err := s.prepare(ctx, status)
	if err != nil {
		return report(ctx, out, err)
	}
	defer runner.stop()
	runner.job.Limits, runner.job.Repeat = limits(options.Limits), max(options.Repeat, 1)

	results := make([]render.Result, len(s.queries))
	for i, query := range s.queries {
		results[i] = describe(query, len(s.queries) > 1)
		next := call{Func: i, Stats: options.Stats || query.Trace, refusal: out.Check(results[i])}
		if next.refusal == nil {
			next.Args, next.refusal = s.params.Args(query, runner.job.Now)
		}
		runner.left = append(runner.left, next)
	}
	for _, result := range results {
		switch failed := printNext(ctx, runner, result, out); {
		case failed == nil:
		case !errors.Is(failed, ErrReported) || ctx.Err() != nil:
			return failed
		default:
			err = failed
		}
	}
	return err
}

func printNext(ctx context.Context, runner *calls, result render.Result, out render.Printer) (writeErr error) {
	withStats := runner.left[0].Stats
	out.Begin(result)
	end, err := runner.next(ctx, func(rows *wire.Rows) error {
		writeErr = out.Rows(rows)
		return writeErr
	})
	switch {
	case writeErr != nil:
		return writeErr
	case err != nil:
		return report(ctx, out, err)
	case withStats:
		return out.End(&end.Stats)
	}
	return out.End(nil)
}

func report(ctx context.Context, out render.Printer, failure error) error {
	return cmp.Or(out.Fail(UnlessInterrupted(ctx, failure)), ErrReported)
}

// prepare builds the queries and makes their data ready.
func (s *session) prepare(ctx context.Context, status *terminal.Status) (*calls, error) {
	binary, err := s.binary(ctx, status)
	if err != nil {
		return nil, err
	}
	source, err := s.tables.Source(ctx, s.queries)
	if err != nil {
		return nil, err
	}
	now := s.in.Now
	if now.IsZero() {
		now = time.Now()
	}
	return &calls{binary: binary, job: wire.Job{Source: source, Threads: s.in.Data.Load.Threads, Repeat: 1, Now: now.UTC()}}, nil
}

// limits suits one person on their own data: only memory is bounded.
func limits(asked ql.Limits) ql.Limits {
	if asked.Memory == 0 {
		total, _ := memlimit.FromSystem()
		if container, err := memlimit.FromCgroup(); err == nil {
			total = min(total, container)
		}
		asked.Memory = int64(total / 2)
	}
	asked.Work, asked.Terms = cmp.Or(asked.Work, ql.Unlimited), cmp.Or(asked.Terms, ql.Unlimited)
	return asked
}

func describe(query *check.Query, titled bool) render.Result {
	result := render.Result{Query: query.Name, Streamed: query.Returns == check.Iter, Titled: titled}
	for _, output := range query.Outputs {
		result.Columns = append(result.Columns, render.Column{Name: output.Name, Type: output.Expr.Type, Key: output.Expr.Op == check.Key})
	}
	return result
}
