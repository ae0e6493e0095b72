package remote_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"log/slog"
	"net"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/status"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/remote/internal/sample"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
)

func TestWorkersErrorsKeepTheirCode(t *testing.T) {
	healthy := serving(t, holding(calls(1, 5, 0)))

	zero := serving(t, holding(calls(0, 1, 0)))
	_, err := sample.Ratios(t.Context(), connect(t, healthy, zero), sample.RatiosParams{Numerator: 1})
	assertFails(t, err, ql.DivisionByZero, zero, "@numerator / size")

	bare := serving(t, table.New())
	_, err = collect(sample.Log(t.Context(), connect(t, healthy, bare), sample.LogParams{Limit: 0}))
	assertFails(t, err, ql.NotFound, bare, "no table")

	unindexed := *holding(nil).Schemas()[0]
	unindexed.Indexes = nil
	ineligible := serving(t, table.Fixed[ql.Segment](&unindexed))
	_, err = sample.Summary(t.Context(), connect(t, healthy, ineligible), everyone)
	assertFails(t, err, ql.FailedPrecondition, ineligible, "index")
}

func TestLimitsAreTheLowerOfBoth(t *testing.T) {
	db, params := holding(calls(0, 7, 0)), sample.SummaryParams{Pattern: "a%"}
	strict := start(t, remote.ServerConfig{Source: db, Limits: ql.Limits{Terms: 6}}).Address
	_, err := sample.Summary(t.Context(), connect(t, strict), params, ql.WithLimits(ql.Limits{Terms: ql.Unlimited}))
	assertFails(t, err, ql.ResourceExhausted, strict, "ServerConfig.Limits")

	lenient := serving(t, db)
	_, err = sample.Summary(t.Context(), connect(t, lenient), params, ql.WithLimits(ql.Limits{Terms: 6}))
	assertFails(t, err, ql.ResourceExhausted, lenient, "Terms")
	_, err = sample.Summary(t.Context(), connect(t, lenient), params, ql.WithLimits(ql.Limits{Terms: 7}))
	assert.NoError(t, err)
}

func TestBusyWorker(t *testing.T) {
	worker := start(t, remote.ServerConfig{Source: stuck, Concurrency: 1, QueueTime: 10 * time.Millisecond})
	source := connect(t, worker.Address)
	ctx, cancel := context.WithCancel(t.Context())
	first := make(chan error)
	go func() {
		_, err := sample.Summary(ctx, source, everyone)
		first <- err
	}()
	awaitUsage(t, worker, func(u remote.Usage) bool { return u.Running == 1 })
	assert.Equal(t, 2, openCalls(), "the check for leaks sees both ends of a call")
	_, err := sample.Summary(t.Context(), source, everyone)
	assertFails(t, err, ql.ResourceExhausted, worker.Address, "busy")
	cancel()
	assert.ErrorIs(t, <-first, ql.Canceled)
}

// faulty is a segment that panics, while it is armed, in each thread that reads it.
type faulty struct {
	ql.Segment
	armed *atomic.Bool
}

func (f faulty) Column(c *schema.Column) (*column.Column, error) {
	if f.armed.Load() && c.Name == "size" {
		panic("out of luck")
	}
	return f.Segment.Column(c)
}

func TestPanicSparesTheHost(t *testing.T) {
	var logged strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))

	db := holding(calls(0, 10_000, 0))
	scan, err := db.Open(t.Context(), &ql.Request{Table: "calls", Groups: []string{"app"}})
	require.NoError(t, err)
	defer scan.Close()
	batch, err := scan.Next(t.Context())
	require.NoError(t, err)
	var armed atomic.Bool
	var segments []faulty
	for range 30 {
		segments = append(segments, faulty{batch.Segments[0], &armed})
	}
	worker := start(t, remote.ServerConfig{Source: table.Fixed(db.Schemas()[0], segments...), Threads: 2})
	source, params := connect(t, worker.Address), sample.TopParams{Limit: 7}

	armed.Store(true)
	_, err = sample.Top(t.Context(), source, params)
	assertFails(t, err, ql.Unavailable, worker.Address, "panicked")
	awaitUsage(t, worker, func(u remote.Usage) bool { return u == remote.Usage{} })
	assert.Contains(t, logged.String(), "out of luck")

	armed.Store(false)
	rows, err := sample.Top(t.Context(), source, params)
	require.NoError(t, err)
	assert.Len(t, rows, 7)
}

// mount starts a host with a protobuf service of its own, and a worker with default settings.
func mount(t *testing.T, options ...grpc.ServerOption) string {
	server, err := remote.NewServer(remote.ServerConfig{Source: holding(calls(0, 4, 0)), Queries: sample.Queries()})
	require.NoError(t, err)
	listener, err := net.Listen("tcp", anyPort)
	require.NoError(t, err)
	host := grpc.NewServer(options...)
	grpc_health_v1.RegisterHealthServer(host, health.NewServer())
	server.Register(host)
	go func() { _ = host.Serve(listener) }()
	t.Cleanup(host.Stop)
	return listener.Addr().String()
}

func TestHostsCredentialsAndInterceptors(t *testing.T) {
	plain := mount(t)
	_, err := sample.Summary(t.Context(), connect(t, plain), everyone)
	assertFails(t, err, ql.FailedPrecondition, plain, "not encrypted")

	issuer := httptest.NewTLSServer(nil)
	issuer.Close()
	authorities := x509.NewCertPool()
	authorities.AddCert(issuer.Certificate())
	trusting := credentials.NewTLS(&tls.Config{RootCAs: authorities})
	var denied atomic.Bool
	address := mount(t, grpc.Creds(credentials.NewServerTLSFromCert(&issuer.TLS.Certificates[0])),
		grpc.StreamInterceptor(func(server any, call grpc.ServerStream, info *grpc.StreamServerInfo, next grpc.StreamHandler) error {
			if denied.Load() && info.FullMethod == remote.Method {
				return status.Error(codes.PermissionDenied, "not today")
			}
			return next(server, call)
		}))
	source := connectWith(t, remote.Config{Addresses: []string{address}, Credentials: trusting})
	assertCounts(t, source, 4)
	denied.Store(true)
	_, err = sample.Summary(t.Context(), source, everyone)
	assertFails(t, err, ql.FailedPrecondition, address, "not today")

	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(trusting))
	require.NoError(t, err)
	defer conn.Close()
	reply, err := grpc_health_v1.NewHealthClient(conn).Check(t.Context(), &grpc_health_v1.HealthCheckRequest{})
	require.NoError(t, err)
	assert.Equal(t, grpc_health_v1.HealthCheckResponse_SERVING, reply.GetStatus())
}

func TestBadServerConfig(t *testing.T) {
	for _, config := range []remote.ServerConfig{
		{Source: stuck},
		{Queries: sample.Queries()},
		{Source: stuck, Queries: sample.Queries(), Concurrency: -1},
		{Source: stuck, Queries: sample.Queries(), Limits: ql.Limits{Work: -1}},
	} {
		_, err := remote.NewServer(config)
		assert.ErrorIs(t, err, ql.InvalidArgument)
	}
}
