package remote

import (
	"context"
	"errors"
	"io"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/metadata"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
)

// redialTime is how long a query waits for a worker that was down at the last try.
// Without it, the first query after the worker's return would fail too.
const redialTime = 250 * time.Millisecond

// answer reads one worker's replies. It holds one of them, and one of its partials decoded.
type answer struct {
	worker
	scatter *scatter
	call    grpc.ClientStream
	// heard says that a reply has come, and id from whom.
	heard bool
	id    uint64

	reply                    envelope.Reply
	partial                  *ql.Partial
	replyLease, partialLease envelope.Lease
}

func (a *answer) ask() (err error) {
	s := a.scatter
	if a.conn.GetState() == connectivity.TransientFailure {
		redial, cancel := context.WithTimeout(s.ctx, redialTime)
		a.conn.WaitForStateChange(redial, connectivity.TransientFailure)
		cancel()
	}
	s.alarm.Reset(s.source.timeout)
	defer s.alarm.Stop()
	if a.call, err = a.conn.NewStream(s.ctx, &queryStream, Method); err == nil {
		// io.EOF means that the call has ended, and receiving will say why.
		if err = a.call.SendMsg(&s.request); err == nil || errors.Is(err, io.EOF) {
			err = a.call.CloseSend()
		}
	}
	if err != nil {
		return a.named(a.failure(err, nil))
	}
	return nil
}

// advance replaces a.partial with the next, or with nil at the end of the answer.
func (a *answer) advance() (err error) {
	for {
		a.partialLease.Release()
		if a.partial, err = a.reply.Next(&a.partialLease); err != nil {
			return a.named(err)
		}
		if a.partial != nil {
			a.partial.Sender = a.name
			return nil
		}
		last := a.reply.Last
		if a.release(); last {
			return nil
		}
		if err := a.receive(); err != nil {
			return a.named(err)
		}
	}
}

func (a *answer) release() {
	a.reply, a.partial = envelope.Reply{Last: a.reply.Last}, nil
	a.partialLease.Release()
	a.replyLease.Release()
}

func (a *answer) receive() (err error) {
	s := a.scatter
	s.alarm.Reset(s.source.timeout)
	defer s.alarm.Stop()
	var received message
	switch err := a.call.RecvMsg(&received); {
	case errors.Is(err, io.EOF):
		return ql.Errorf(ql.Unavailable, "its answer was cut off")
	case err != nil:
		return a.failure(err, a.call.Trailer())
	}
	if a.reply, err = envelope.DecodeReply(received.GetValue(), &a.replyLease); err != nil {
		return err
	}
	if err := a.identify(); err != nil || !a.reply.Last {
		return err
	}
	// Reading the status ends the call without a reset, and shows an interceptor's veto.
	switch err := a.call.RecvMsg(&received); {
	case err == nil:
		return ql.Errorf(ql.Corrupt, "it went on after the end of its answer")
	case !errors.Is(err, io.EOF):
		return a.failure(err, a.call.Trailer())
	}
	s.stats.Add(&a.reply.Stats)
	return nil
}

// identify refuses a worker that has already answered under another address.
func (a *answer) identify() error {
	if a.heard {
		return nil
	}
	for i := range a.scatter.answers {
		if other := &a.scatter.answers[i]; other.heard && other.id == a.reply.Worker {
			return ql.Errorf(ql.InvalidArgument, "is the same as %s, which would count its rows twice", other.name)
		}
	}
	a.heard, a.id = true, a.reply.Worker
	return nil
}

// failure explains an error of gRPC.
func (a *answer) failure(err error, trailer metadata.MD) error {
	ctx := a.scatter.ctx
	switch deadline, hasDeadline := ctx.Deadline(); {
	case errors.Is(context.Cause(ctx), errLate):
		return ql.Errorf(ql.Unavailable, "sent nothing for %v; raise remote.Config.Timeout if its query needs longer", a.scatter.source.timeout)
	case ctx.Err() != nil:
		return ql.CanceledBy(ctx)
	case hasDeadline && !time.Now().Before(deadline):
		// The worker has the deadline too, and may answer before our own timer fires.
		return errDeadline
	}
	return reported(err, trailer)
}

func (a *answer) named(err error) error {
	if err == nil {
		return nil
	}
	return ql.Errorf(ql.CodeOf(err), "%s: %w", a.name, err)
}
