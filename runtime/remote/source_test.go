package remote_test

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/stats"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
	"github.com/qlc/qlc/runtime/remote/internal/sample"
	"github.com/qlc/qlc/runtime/remote/remotetest"
)

func TestTopIsNoWorkersTop(t *testing.T) {
	var addresses []string
	for i, favorite := range []string{"a", "b", "c"} {
		addresses = append(addresses, serving(t, holding([]sample.Calls{{Time: epoch, Name: favorite, Size: int64(10 + i)}, {Time: epoch, Name: "all", Size: 5}})))
	}
	source := connectWith(t, remote.Config{Addresses: addresses, Parallel: 2})
	for params, want := range map[sample.TopParams][]sample.TopRow{
		{Limit: 1}:            {{Name: "all", Total: 15}},
		{Limit: 2, Offset: 1}: {{Name: "c", Total: 12}, {Name: "b", Total: 11}},
		{Limit: 9, Least: 3}:  {{Name: "all", Total: 15}},
	} {
		got, err := sample.Top(t.Context(), source, params)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

func TestFloatsAddInAddressOrder(t *testing.T) {
	var late atomic.Int32
	costs := map[string]float64{}
	var addresses []string
	for i, cost := range []float64{1e16, 1, -1e16} {
		db := holding([]sample.Calls{{Time: epoch, Cost: cost}})
		address := serving(t, sourceFunc(func(ctx context.Context, request *ql.Request) (ql.Scan, error) {
			if late.Load() == int32(i) {
				time.Sleep(20 * time.Millisecond)
			}
			return db.Open(ctx, request)
		}))
		addresses, costs[address] = append(addresses, address), cost
	}
	want := 0.0
	for _, address := range slices.Sorted(slices.Values(addresses)) {
		want += costs[address]
	}
	for i := range 3 {
		late.Store(int32(i))
		got, err := sample.Summary(t.Context(), connect(t, slices.Concat(addresses[i:], addresses[:i])...), everyone)
		require.NoError(t, err)
		assert.Equal(t, ql.Some(want), got.Cost)
	}
}

// meter counts the replies that a caller receives.
type meter struct{ replies, bytes atomic.Int64 }

func (*meter) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context   { return ctx }
func (*meter) TagConn(ctx context.Context, _ *stats.ConnTagInfo) context.Context { return ctx }
func (*meter) HandleConn(context.Context, stats.ConnStats)                       {}

func (m *meter) HandleRPC(_ context.Context, event stats.RPCStats) {
	if reply, ok := event.(*stats.InPayload); ok {
		m.replies.Add(1)
		m.bytes.Add(int64(reply.WireLength))
	}
}

func metered(t *testing.T, rows []sample.Calls) (ql.Source, *meter) {
	m := new(meter)
	return connectWith(t, remote.Config{Addresses: []string{serving(t, holding(rows))}, DialOptions: []grpc.DialOption{grpc.WithStatsHandler(m)}}), m
}

func TestTrafficFollowsTheAnswerNotTheRows(t *testing.T) {
	source, received := metered(t, calls(0, 20_000, 0))
	_, err := sample.Top(t.Context(), source, sample.TopParams{Limit: 1})
	require.NoError(t, err)
	assert.EqualValues(t, 1, received.replies.Swap(0))
	assert.Less(t, received.bytes.Swap(0), int64(200))

	_, err = collect(sample.Log(t.Context(), source, sample.LogParams{Limit: 5, Offset: 5}))
	require.NoError(t, err)
	assert.EqualValues(t, 1, received.replies.Swap(0))
	assert.Less(t, received.bytes.Swap(0), int64(400))

	assertCounts(t, source, 20_000)
	assert.EqualValues(t, 1, received.replies.Load(), "small partials share a reply")
}

func TestLargeTexts(t *testing.T) {
	rows := []sample.Calls{{Time: epoch, Note: ql.Some(strings.Repeat("a", 4<<20-1024))}, {Time: epoch.Add(1), Note: ql.Some(strings.Repeat("b", 3<<20))}}
	source, received := metered(t, rows)
	got, err := collect(sample.Log(t.Context(), source, wholeLog))
	require.NoError(t, err)
	assert.True(t, len(got) == 2 && sample.Calls(got[0]) == rows[0] && sample.Calls(got[1]) == rows[1])
	assert.EqualValues(t, 2, received.replies.Load())

	address := serving(t, holding([]sample.Calls{{Time: epoch, Note: ql.Some(strings.Repeat("a", 4<<20))}}))
	_, err = collect(sample.Log(t.Context(), connect(t, address), wholeLog))
	assertFails(t, err, ql.ResourceExhausted, address, "4 MiB")
}

func TestStreamHoldsLittleAndStopsEarly(t *testing.T) {
	var addresses []string
	for worker := range 2 {
		rows := make([]sample.Calls, 6000)
		for i := range rows {
			rows[i] = sample.Calls{Time: epoch.Add(time.Duration(2*i + worker)), Size: int64(2*i + worker), Note: ql.Some(strings.Repeat("x", 1000))}
		}
		addresses = append(addresses, serving(t, holding(rows)))
	}
	source, next := connect(t, addresses...), int64(0)
	var used ql.Stats
	for row, err := range sample.Log(t.Context(), source, wholeLog, ql.WithStats(&used)) {
		if err != nil || row.Size != next {
			require.Fail(t, "wrong row", "%d for %d: %v", row.Size, next, err)
		}
		next++
	}
	assert.EqualValues(t, 12_000, next)
	assert.Less(t, used.PeakMemory, int64(4<<20), "of 12 MB")

	for _, err := range sample.Log(t.Context(), source, wholeLog) {
		require.NoError(t, err)
		break
	}
	_, err := collect(sample.Log(t.Context(), source, wholeLog, ql.WithLimits(ql.Limits{Memory: 400 << 10})))
	assert.ErrorIs(t, err, ql.ResourceExhausted)
}

func TestBadReplies(t *testing.T) {
	row := func(times ...int64) ql.Partial {
		n := len(times)
		texts := ql.Vector{Texts: make([]string, n)}
		return ql.Partial{Rows: n, Vectors: []ql.Vector{{Ints: times}, texts, texts, {Ints: times}, {Floats: make([]float64, n)}}}
	}
	good := replyOf(t, row(1, 2))
	unfinished := slices.Concat(good[:9], []byte{0})
	for _, c := range []struct {
		replies [][]byte
		code    ql.Code
		cause   string
	}{
		{nil, ql.Unavailable, "cut off"},
		{[][]byte{unfinished}, ql.Unavailable, "cut off"},
		{[][]byte{good, good}, ql.Corrupt, "after the end"},
		{[][]byte{good[:len(good)-1]}, ql.Corrupt, "cut short"},
		{[][]byte{slices.Concat([]byte{0}, good[1:])}, ql.FailedPrecondition, "version 0"},
		{[][]byte{make([]byte, envelope.MaxSize+1)}, ql.ResourceExhausted, "larger than max"},
		{[][]byte{replyOf(t, row(2, 1))}, ql.Corrupt, "time order"},
		{[][]byte{replyOf(t, row(2), row(1))}, ql.Corrupt, "time order"},
		{[][]byte{replyOf(t, row(1), ql.Partial{Rows: 1, Vectors: row(1).Vectors[:2]})}, ql.Corrupt, "2 columns"},
	} {
		address := impostor(t, c.replies...)
		_, err := collect(sample.Log(t.Context(), connect(t, address), wholeLog))
		assertFails(t, err, c.code, address, c.cause)
	}
	address := impostor(t, unfinished, good)
	source := connect(t, address)
	rows, err := collect(sample.Log(t.Context(), source, wholeLog))
	require.NoError(t, err)
	assert.Len(t, rows, 2)
	_, err = sample.Top(t.Context(), source, sample.TopParams{Limit: 1})
	assert.ErrorIs(t, err, ql.Corrupt, "rows are not the states of groups")
	assert.ErrorContains(t, err, address)
}

func TestLateWorkerIsStopped(t *testing.T) {
	late, prompt := start(t, remote.ServerConfig{Source: stuck}), serving(t, holding(nil))
	source := connect(t, prompt, late.Address)
	idle := func(u remote.Usage) bool { return u == remote.Usage{} }

	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		awaitUsage(t, late, func(u remote.Usage) bool { return u.Running == 1 && u.RequestBytes > 0 })
		cancel()
	}()
	_, err := sample.Summary(ctx, source, everyone)
	assert.ErrorIs(t, err, ql.Canceled)
	assert.ErrorIs(t, err, context.Canceled)
	awaitUsage(t, late, idle)

	ctx, cancel = context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err = sample.Summary(ctx, connect(t, late.Address), everyone)
	assertFails(t, err, ql.Canceled, late.Address, "")
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	awaitUsage(t, late, idle)

	_, err = sample.Summary(t.Context(), connectWith(t, remote.Config{Addresses: []string{late.Address}, Timeout: 50 * time.Millisecond}), everyone)
	assertFails(t, err, ql.Unavailable, late.Address, "sent nothing for 50ms")
}

// slowTimer has a deadline, but never gets round to noticing it.
type slowTimer struct {
	context.Context
	deadline time.Time
}

func (c slowTimer) Deadline() (time.Time, bool) { return c.deadline, true }

func TestDeadlineThatTheWorkerNoticesFirst(t *testing.T) {
	source := connect(t, start(t, remote.ServerConfig{Source: stuck}).Address)
	for range 10 {
		_, err := sample.Summary(slowTimer{t.Context(), time.Now().Add(20 * time.Millisecond)}, source, everyone)
		assert.ErrorIs(t, err, ql.Canceled)
		assert.ErrorIs(t, err, context.DeadlineExceeded)
	}
}

func TestWorkerIsCountedOnce(t *testing.T) {
	address := serving(t, holding(calls(0, 3, 0)))
	_, err := remotetest.Connect(address, address)
	assert.ErrorContains(t, err, "listed twice")

	alias := "passthrough:///" + address
	_, err = sample.Summary(t.Context(), connect(t, address, alias), everyone)
	assertFails(t, err, ql.InvalidArgument, alias, "same as worker "+address)
}

func TestBadConfig(t *testing.T) {
	address, plain := serving(t, holding(nil)), insecure.NewCredentials()
	for cause, config := range map[string]remote.Config{
		"not 0":              {Credentials: plain},
		"not 257":            {Credentials: plain, Addresses: make([]string, remote.MaxWorkers+1)},
		"empty":              {Credentials: plain, Addresses: []string{address, " "}},
		"negative":           {Credentials: plain, Addresses: []string{address}, Parallel: -1},
		"Credentials is nil": {Addresses: []string{address}},
	} {
		_, err := remote.Connect(config)
		assert.ErrorIs(t, err, ql.InvalidArgument)
		assert.ErrorContains(t, err, cause)
	}
	source, err := remotetest.Connect(address)
	require.NoError(t, err)
	require.NoError(t, source.Close())
	require.NoError(t, source.Close())
	_, err = sample.Summary(t.Context(), source, everyone)
	assert.ErrorIs(t, err, ql.FailedPrecondition)
}

func TestConcurrentQueries(t *testing.T) {
	source := connect(t, serving(t, holding(calls(0, 100, 0))), serving(t, holding(calls(100, 130, 0))))
	var callers sync.WaitGroup
	for range 4 * remote.DefaultConcurrency {
		callers.Go(func() {
			got, err := sample.Summary(t.Context(), source, everyone)
			assert.NoError(t, err)
			assert.EqualValues(t, 130, got.Calls)
		})
	}
	callers.Wait()
}
