package remote_test

import (
	"context"
	"fmt"
	"iter"
	"math"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/types/known/wrapperspb"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
	"github.com/qlc/qlc/runtime/remote/internal/sample"
	"github.com/qlc/qlc/runtime/remote/remotetest"
	"github.com/qlc/qlc/runtime/table"
)

const patience = 30 * time.Second

var (
	epoch    = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	everyone = sample.SummaryParams{Pattern: "%"}
	wholeLog = sample.LogParams{Limit: math.MaxInt64}
)

// calls returns rows from..to-1, three to a second, whose notes have about noteSize bytes.
func calls(from, to, noteSize int) (rows []sample.Calls) {
	for i := from; i < to; i++ {
		row := sample.Calls{Time: epoch.Add(time.Duration(i%2500/3) * time.Second), Name: fmt.Sprint("api-", i%7), Size: int64(i), Cost: float64(i) / 4}
		if i%5 > 0 {
			row.Note = ql.Some(fmt.Sprint(i%3000, strings.Repeat("é", noteSize/2)))
		}
		rows = append(rows, row)
	}
	return rows
}

func holding(rows []sample.Calls) *table.DB {
	db := table.New()
	handle, err := sample.OpenCalls(db)
	if err == nil {
		err = handle.Append(rows...)
	}
	if err != nil {
		panic(err)
	}
	return db
}

// start starts a worker in this process, which must be idle when the test ends.
func start(t testing.TB, config remote.ServerConfig, options ...grpc.ServerOption) *remotetest.Worker {
	t.Helper()
	if config.Queries == nil {
		config.Queries = sample.Queries()
	}
	worker, err := remotetest.Start(config, options...)
	require.NoError(t, err)
	t.Cleanup(func() {
		awaitUsage(t, worker, func(u remote.Usage) bool { return u == remote.Usage{} })
		worker.Stop()
	})
	return worker
}

func awaitUsage(t testing.TB, worker *remotetest.Worker, wanted func(remote.Usage) bool) {
	t.Helper()
	assert.Eventually(t, func() bool { return wanted(worker.Usage()) }, patience, time.Millisecond)
}

func serving(t testing.TB, source ql.Source) string {
	t.Helper()
	return start(t, remote.ServerConfig{Source: source}).Address
}

// connect returns a Source whose every query must give back all that it reserved.
func connect(t testing.TB, addresses ...string) ql.Source {
	t.Helper()
	return connectWith(t, remote.Config{Addresses: addresses})
}

func connectWith(t testing.TB, config remote.Config) ql.Source {
	t.Helper()
	if config.Credentials == nil {
		config.Credentials = insecure.NewCredentials()
	}
	config.DialOptions = append(config.DialOptions, grpc.WithChainStreamInterceptor(countStream))
	source, err := remote.Connect(config)
	require.NoError(t, err)
	t.Cleanup(func() {
		assert.Eventually(t, func() bool { return openCalls() == 0 }, patience, time.Millisecond, "a call was left open")
		assert.NoError(t, source.Close())
	})
	return sourceFunc(func(ctx context.Context, request *ql.Request) (ql.Scan, error) {
		scan, err := source.Open(ctx, request)
		return audited{scan, t, request.Budget}, err
	})
}

var openStreams atomic.Int64

func countStream(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
	openStreams.Add(1)
	return open(ctx, desc, conn, method, append(options, grpc.OnFinish(func(error) { openStreams.Add(-1) }))...)
}

// openCalls counts the callers' unfinished streams and the workers' goroutines that serve one.
func openCalls() int {
	stacks := make([]byte, 1<<20)
	text := string(stacks[:runtime.Stack(stacks, true)])
	return int(openStreams.Load()) + strings.Count(text, "remote.(*Server).serve(")
}

type sourceFunc func(context.Context, *ql.Request) (ql.Scan, error)

func (f sourceFunc) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	return f(ctx, request)
}

type audited struct {
	ql.Scan
	t      testing.TB
	budget *ql.Budget
}

func (a audited) Close() {
	a.Scan.Close()
	assert.Zero(a.t, a.budget.Used(), "bytes left reserved")
}

// stuck is a Source that works until its query is canceled.
var stuck = sourceFunc(func(ctx context.Context, _ *ql.Request) (ql.Scan, error) {
	<-ctx.Done()
	return nil, ctx.Err()
})

func collect[Row any](rows iter.Seq2[Row, error]) (all []Row, err error) {
	for row, err := range rows {
		if err != nil {
			return all, err
		}
		all = append(all, row)
	}
	return all, nil
}

func assertFails(t testing.TB, err error, code ql.Code, address, cause string) {
	t.Helper()
	require.ErrorIs(t, err, code, "its code is %s", ql.CodeOf(err))
	assert.ErrorContains(t, err, "worker "+address+": ")
	assert.ErrorContains(t, err, cause)
}

func assertCounts(t testing.TB, source ql.Source, want int64) {
	t.Helper()
	got, err := sample.Summary(t.Context(), source, everyone)
	require.NoError(t, err)
	assert.Equal(t, want, got.Calls)
}

// impostor starts a worker that answers every request with these envelopes.
func impostor(t testing.TB, replies ...[]byte) string {
	t.Helper()
	answer := func(_ any, call grpc.ServerStream, _ *grpc.StreamServerInfo, _ grpc.StreamHandler) (err error) {
		for i := 0; i < len(replies) && err == nil; i++ {
			err = call.SendMsg(wrapperspb.Bytes(replies[i]))
		}
		return err
	}
	return start(t, remote.ServerConfig{Source: stuck}, grpc.StreamInterceptor(answer)).Address
}

// replyOf returns a whole answer that holds the partials.
func replyOf(t testing.TB, partials ...ql.Partial) (reply []byte) {
	t.Helper()
	writer := envelope.Writer{Send: func(data []byte) error { reply = data; return nil }}
	for i := range partials {
		require.NoError(t, writer.Write(&partials[i]))
	}
	require.NoError(t, writer.Close(&ql.Stats{}))
	return reply
}

// summaryRequest returns the request of a caller of Summary.
func summaryRequest() envelope.Request {
	request := envelope.Request{Groups: []string{"app"}, Now: epoch.Add(time.Hour), Bindings: []ql.Value{{Text: "%"}}}
	for _, query := range sample.Queries() {
		if name, fingerprint := query.Identity(); name == "Summary" {
			request.Query, request.Fingerprint = name, fingerprint
		}
	}
	return request
}

// replacing returns a dial option that sends data in place of each request.
func replacing(data []byte) grpc.DialOption {
	return grpc.WithStreamInterceptor(func(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, next grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
		call, err := next(ctx, desc, conn, method, options...)
		return replaced{call, data}, err
	})
}

type replaced struct {
	grpc.ClientStream
	data []byte
}

func (r replaced) SendMsg(any) error { return r.ClientStream.SendMsg(wrapperspb.Bytes(r.data)) }
