package remote

import (
	"cmp"
	"context"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/peer"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
)

// The settings of a ServerConfig that gives none.
const (
	DefaultConcurrency = 8
	DefaultQueueTime   = 10 * time.Second
)

const (
	// requestMemory bounds all the requests that a Server holds, decoded. The largest
	// that a query accepts is 4 MiB of empty strings, at 17 bytes each.
	requestMemory = 128 << 20
	// requestOverhead stands for a request's goroutine and stream, and so bounds the queue.
	requestOverhead = 32 << 10
)

// ServerConfig says what a worker serves. Source and Queries are required.
type ServerConfig struct {
	// Source holds this worker's share of the rows.
	Source ql.Source
	// Queries is what callers may run: the Queries() of generated packages.
	Queries []ql.Query
	// Limits caps those of a caller. A zero field means the default of package ql.
	Limits ql.Limits
	// Threads caps the goroutines that scan for one query. The default is GOMAXPROCS.
	Threads int
	// Concurrency is how many queries run at once. Another waits at most QueueTime.
	Concurrency int
	QueueTime   time.Duration
	// AllowPlaintext also serves connections that are not encrypted.
	AllowPlaintext bool
}

// Server answers callers' requests. It listens on nothing until the host registers
// it on a gRPC server, whose credentials and stream interceptors then apply.
type Server struct {
	config ServerConfig
	id     uint64
	// queries is keyed by fingerprint.
	queries  map[string]ql.Query
	running  chan struct{}
	requests ql.Budget
}

// NewServer returns a worker, or InvalidArgument.
func NewServer(config ServerConfig) (*Server, error) {
	switch limits := config.Limits; {
	case config.Source == nil || len(config.Queries) == 0 || slices.Contains(config.Queries, nil):
		return nil, ql.Errorf(ql.InvalidArgument, "a worker needs a Source, and the Queries() of a generated package")
	case min(limits.Memory, limits.Work, limits.Terms) < 0 || min(config.Threads, config.Concurrency) < 0 || config.QueueTime < 0:
		return nil, ql.Errorf(ql.InvalidArgument, "a worker's limits, threads, concurrency and queue time cannot be negative")
	}
	config.Limits, config.QueueTime = config.Limits.OrDefault(), cmp.Or(config.QueueTime, DefaultQueueTime)
	s := &Server{
		config: config, id: rand.Uint64(), queries: map[string]ql.Query{},
		running: make(chan struct{}, cmp.Or(config.Concurrency, DefaultConcurrency)), requests: ql.Budget{Limit: requestMemory},
	}
	for _, query := range config.Queries {
		_, fingerprint := query.Identity()
		s.queries[fingerprint] = query
	}
	return s, nil
}

// Register mounts s on a gRPC server that has not started to serve.
func (s *Server) Register(on grpc.ServiceRegistrar) {
	stream := queryStream
	stream.Handler = func(_ any, call grpc.ServerStream) error { return report(call, s.serve(call)) }
	on.RegisterService(&grpc.ServiceDesc{ServiceName: serviceName, Streams: []grpc.StreamDesc{stream}}, nil)
}

// Usage is what a Server is busy with.
type Usage struct {
	// Running counts the queries that have their turn.
	Running int
	// RequestBytes is reserved for the requests that run or wait.
	RequestBytes int64
}

// Usage returns what s is busy with now.
func (s *Server) Usage() Usage {
	return Usage{Running: len(s.running), RequestBytes: s.requests.Used()}
}

func (s *Server) serve(call grpc.ServerStream) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			slog.Error("qlc worker: a query panicked", "cause", cause, "stack", string(debug.Stack()))
			err = ql.Errorf(ql.Unavailable, "the query panicked; see the worker's log")
		}
	}()
	if !s.config.AllowPlaintext && !encrypted(call.Context()) {
		return ql.Errorf(ql.FailedPrecondition, "the connection is not encrypted; give the worker's gRPC server TLS credentials, or set ServerConfig.AllowPlaintext")
	}
	lease := envelope.Lease{Budget: &s.requests}
	defer lease.Release()
	if lease.Reserve(requestOverhead) != nil {
		return errNoRoom()
	}
	var received message
	if err := call.RecvMsg(&received); err != nil {
		return err
	}
	request, err := envelope.DecodeRequest(received.GetValue(), &lease)
	switch {
	case ql.CodeOf(err) == ql.ResourceExhausted && len(received.GetValue()) <= envelope.MaxSize:
		return errNoRoom()
	case err != nil:
		return err
	}
	query := s.queries[request.Fingerprint]
	if query == nil {
		return ql.Errorf(ql.FailedPrecondition, "does not have the query %.100q with fingerprint %.100q; deploy the caller's generated code to it", request.Query, request.Fingerprint)
	}
	if err := s.awaitTurn(call.Context()); err != nil {
		return err
	}
	defer func() { <-s.running }()
	return s.run(call, query, &request)
}

func errNoRoom() error {
	return ql.Errorf(ql.ResourceExhausted, "has no room for the request among the %d MiB that it keeps for those that run or wait", requestMemory>>20)
}

func encrypted(ctx context.Context) bool {
	caller, known := peer.FromContext(ctx)
	return known && credentials.CheckSecurityLevel(caller.AuthInfo, credentials.PrivacyAndIntegrity) == nil
}

// awaitTurn does not wait for ever: two queries may each hold a turn on one worker
// and wait for it on another.
func (s *Server) awaitTurn(ctx context.Context) error {
	select {
	case s.running <- struct{}{}:
		return nil
	default:
	}
	select {
	case s.running <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ql.CanceledBy(ctx)
	case <-time.After(s.config.QueueTime):
		return ql.Errorf(ql.ResourceExhausted, "was busy with %d other queries for %v; raise ServerConfig.Concurrency or QueueTime", cap(s.running), s.config.QueueTime)
	}
}

func (s *Server) run(call grpc.ServerStream, query ql.Query, request *envelope.Request) error {
	asked, most := request.Limits.OrDefault(), s.config.Limits
	limits := ql.Limits{Memory: min(asked.Memory, most.Memory), Work: min(asked.Work, most.Work), Terms: min(asked.Terms, most.Terms)}
	var stats ql.Stats
	replies := envelope.Writer{Worker: s.id, Send: func(data []byte) error { return call.SendMsg(&message{Value: data}) }}
	err := query.Serve(call.Context(), &groupCheck{s.config.Source, request.Groups}, request.Bindings, request.InTimeOrder, replies.Write,
		ql.WithNow(request.Now), ql.WithLimits(limits), ql.WithThreads(s.config.Threads), ql.WithStats(&stats))
	switch {
	case err == nil:
		return replies.Close(&stats)
	case ql.CodeOf(err) == ql.ResourceExhausted && limits != asked:
		return ql.Errorf(ql.ResourceExhausted, "%w (the worker's ServerConfig.Limits are below the caller's)", err)
	}
	return err
}

// groupCheck opens a Source only for the groups that the caller named.
type groupCheck struct {
	source ql.Source
	groups []string
}

func (c *groupCheck) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	if !slices.Equal(c.groups, request.Groups) {
		return nil, ql.Errorf(ql.FailedPrecondition, "its %s reads the groups %q, and the caller named others", request.Query, request.Groups)
	}
	return c.source.Open(ctx, request)
}
