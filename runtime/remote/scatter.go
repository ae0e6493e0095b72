package remote

import (
	"context"
	"errors"
	"time"

	"google.golang.org/grpc/connectivity"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
	"github.com/qlc/qlc/runtime/schema"
)

// errLate is why a query is canceled when a worker takes longer than Config.Timeout.
var errLate = errors.New("a worker is late")

// scatter is one execution on all workers. It yields their partials one worker after
// another, so that floats add up in one order, while flow control holds back the rest.
// It starts no goroutine.
type scatter struct {
	source *Source
	ctx    context.Context
	cancel context.CancelCauseFunc
	// alarm runs while the execution waits for a worker.
	alarm   *time.Timer
	request message
	answers []answer
	// started counts the workers that were asked, and finished those that were merged.
	started, finished int
	// stats holds the counts that have arrived since the last batch.
	stats, delivered ql.Stats
}

func newScatter(ctx context.Context, source *Source, budget *ql.Budget, request []byte) *scatter {
	s := &scatter{source: source, request: message{Value: request}, answers: make([]answer, len(source.workers))}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.alarm = time.AfterFunc(source.timeout, func() { s.cancel(errLate) })
	s.alarm.Stop()
	for i, w := range source.workers {
		s.answers[i] = answer{worker: w, scatter: s, replyLease: envelope.Lease{Budget: budget}, partialLease: envelope.Lease{Budget: budget}}
		// Those that must dial do so at the same time.
		switch w.conn.GetState() {
		case connectivity.Idle:
			w.conn.Connect()
		case connectivity.TransientFailure:
			w.conn.ResetConnectBackoff()
		}
	}
	return s
}

// start asks further workers, until n have been asked.
func (s *scatter) start(n int) error {
	for ; s.started < min(n, len(s.answers)); s.started++ {
		if err := s.answers[s.started].ask(); err != nil {
			return err
		}
	}
	return nil
}

// Schemas returns nil, since each worker checks its own.
func (s *scatter) Schemas() []*schema.Table { return nil }

func (s *scatter) Next(context.Context) (ql.Batch, error) {
	for ; s.finished < len(s.answers); s.finished++ {
		if err := s.start(s.finished + min(s.source.parallel, MaxWorkers)); err != nil {
			return ql.Batch{}, err
		}
		a := &s.answers[s.finished]
		if err := a.advance(); err != nil {
			return ql.Batch{}, err
		}
		if a.partial != nil {
			return s.batchOf(a.partial), nil
		}
	}
	return s.batchOf(nil), nil
}

// batchOf returns the batch of a partial, or for nil the last batch.
func (s *scatter) batchOf(partial *ql.Partial) ql.Batch {
	s.delivered, s.stats = s.stats, ql.Stats{}
	return ql.Batch{Partial: partial, Stats: &s.delivered, Last: partial == nil}
}

// Close stops the workers that are still running.
func (s *scatter) Close() {
	s.cancel(nil)
	for i := range s.answers {
		s.answers[i].release()
	}
}
