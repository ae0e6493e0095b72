package remote

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
)

// The settings of a Config that gives none.
const (
	DefaultTimeout  = time.Minute
	DefaultParallel = 16
)

// MaxWorkers bounds a Source's addresses. A stream in time order asks them all at once.
const MaxWorkers = 256

const (
	// receiveWindow is how far a worker may send ahead of the merge: four full replies.
	receiveWindow = 1 << 20
	// maxReceived is an envelope in its wrapper.
	maxReceived = 4 << 20
)

// Config says how to reach workers. Addresses and Credentials are required.
type Config struct {
	// Addresses has one gRPC target, such as host:port, for each worker.
	Addresses []string
	// Credentials secures the connections. Plaintext takes insecure.NewCredentials().
	Credentials credentials.TransportCredentials
	// DialOptions adds the host's stream interceptors, call credentials and the like.
	DialOptions []grpc.DialOption
	// Timeout bounds each wait for a worker. A query's context bounds the whole query.
	Timeout time.Duration
	// Parallel is how many workers run one query at once.
	Parallel int
}

// Source is a ql.Source whose rows are those of all its workers together. It is
// safe for concurrent use.
type Source struct {
	// workers is sorted by address, which fixes the order in which floats are added.
	workers  []worker
	timeout  time.Duration
	parallel int
	closed   atomic.Bool
}

type worker struct {
	// name is "worker" and the address.
	name string
	conn *grpc.ClientConn
}

// Connect returns a Source for the workers, which need not be up yet: it dials
// when a query needs them, and again after a failure.
func Connect(config Config) (*Source, error) {
	addresses := slices.Sorted(slices.Values(config.Addresses))
	if err := config.check(addresses); err != nil {
		return nil, err
	}
	options := append([]grpc.DialOption{
		grpc.WithTransportCredentials(config.Credentials),
		grpc.WithStaticStreamWindowSize(receiveWindow),
		grpc.WithStaticConnWindowSize(receiveWindow),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxReceived)),
		grpc.WithDisableRetry(),
		grpc.WithDisableServiceConfig(),
	}, config.DialOptions...)
	s := &Source{timeout: cmp.Or(config.Timeout, DefaultTimeout), parallel: cmp.Or(config.Parallel, DefaultParallel)}
	for _, address := range addresses {
		conn, err := grpc.NewClient(address, options...)
		if err != nil {
			return nil, errors.Join(ql.Errorf(ql.InvalidArgument, "worker %s: %w", address, err), s.Close())
		}
		s.workers = append(s.workers, worker{"worker " + address, conn})
	}
	return s, nil
}

func (c *Config) check(sorted []string) error {
	switch {
	case len(sorted) == 0 || len(sorted) > MaxWorkers:
		return ql.Errorf(ql.InvalidArgument, "a source takes from 1 to %d workers, not %d", MaxWorkers, len(sorted))
	case c.Credentials == nil:
		return ql.Errorf(ql.InvalidArgument, "Config.Credentials is nil; give TLS credentials, or insecure.NewCredentials() for plaintext")
	case c.Timeout < 0 || c.Parallel < 0:
		return ql.Errorf(ql.InvalidArgument, "the timeout and the number of parallel workers cannot be negative")
	}
	for i, address := range sorted {
		switch {
		case strings.TrimSpace(address) == "":
			return ql.Errorf(ql.InvalidArgument, "the address of a worker is empty")
		case i > 0 && address == sorted[i-1]:
			return ql.Errorf(ql.InvalidArgument, "worker %s is listed twice, which would count its rows twice", address)
		}
	}
	return nil
}

// Close drops the connections. Queries that are waiting for a worker fail.
func (s *Source) Close() (err error) {
	if !s.closed.Swap(true) {
		for _, w := range s.workers {
			err = errors.Join(err, w.conn.Close())
		}
	}
	return err
}

// Open implements ql.Source.
func (s *Source) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	if s.closed.Load() {
		return nil, ql.Errorf(ql.FailedPrecondition, "the source of workers is closed")
	}
	data, err := (&envelope.Request{
		Query: request.Query, Fingerprint: request.Fingerprint, Groups: request.Groups, Now: request.Now,
		Limits: request.Limits, InTimeOrder: request.InTimeOrder, Bindings: request.Bindings,
	}).Encode()
	if err != nil {
		return nil, err
	}
	q := newScatter(ctx, s, request.Budget, data)
	if request.InTimeOrder {
		return &timeMerge{scatter: q, timeVector: request.TimeVector, batch: envelope.Lease{Budget: request.Budget}}, nil
	}
	return q, nil
}
