package remote_test

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/grpc"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/remote/internal/envelope"
	"github.com/qlc/qlc/runtime/remote/internal/sample"
)

// workerVariable makes the test binary a worker: "ADDRESS KIND FROM TO".
const workerVariable = "QLC_TEST_WORKER"

func TestMain(m *testing.M) {
	if description := os.Getenv(workerVariable); description == "" {
		m.Run()
	} else if err := beWorker(description); err != nil {
		log.Fatal(err)
	}
}

// older is a query as an earlier release compiled it.
type older struct{ ql.Query }

func (o older) Identity() (name, fingerprint string) {
	name, fingerprint = o.Query.Identity()
	return name, "old" + fingerprint
}

// beWorker prints its address, and then what it holds for each line of input.
func beWorker(description string) error {
	var address, kind string
	var from, to int
	if _, err := fmt.Sscan(description, &address, &kind, &from, &to); err != nil {
		return err
	}
	queries := sample.Queries()
	for i := 0; i < len(queries) && kind == "older"; i++ {
		queries[i] = older{queries[i]}
	}
	server, serverErr := remote.NewServer(remote.ServerConfig{Source: holding(calls(from, to, 1000)), Queries: queries, AllowPlaintext: true})
	listener, listenErr := net.Listen("tcp", address)
	if err := errors.Join(serverErr, listenErr); err != nil {
		return err
	}
	host := grpc.NewServer()
	if kind != "oldest" {
		server.Register(host)
	}
	go func() { log.Fatal(host.Serve(listener)) }()
	fmt.Println(listener.Addr())
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		fmt.Println(server.Usage(), openCalls())
	}
	return nil
}

type process struct {
	address string
	command *exec.Cmd
	input   io.Writer
	output  *bufio.Scanner
}

func spawn(t *testing.T, address, kind string, from, to int) *process {
	t.Helper()
	command := exec.Command(os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), fmt.Sprintf("%s=%s %s %d %d", workerVariable, address, kind, from, to)), os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	require.NoError(t, errors.Join(inputErr, outputErr, command.Start()))
	p := &process{command: command, input: input, output: bufio.NewScanner(output)}
	t.Cleanup(p.kill)
	require.True(t, p.output.Scan())
	p.address = p.output.Text()
	return p
}

func (p *process) kill() {
	_ = p.command.Process.Kill()
	_ = p.command.Wait()
}

func (p *process) assertIdle(t *testing.T) {
	t.Helper()
	assert.Eventually(t, func() bool {
		fmt.Fprintln(p.input)
		return p.output.Scan() && p.output.Text() == "{0 0} 0"
	}, patience, time.Millisecond, "the worker kept a turn, a reservation or a goroutine")
}

const anyPort = "127.0.0.1:0"

func TestKilledWorker(t *testing.T) {
	// Each has far more to send than flow control lets through.
	victim, other := spawn(t, anyPort, "current", 0, 6000), spawn(t, anyPort, "current", 6000, 12000)
	source := connect(t, victim.address, other.address)
	rows, failure := 0, error(nil)
	for _, failure = range sample.Log(t.Context(), source, wholeLog) {
		if rows++; rows == 1 {
			victim.kill()
		}
	}
	assertFails(t, failure, ql.Unavailable, victim.address, "")
	assert.Greater(t, rows, 1)
	other.assertIdle(t)

	for range 2 {
		_, err := sample.Summary(t.Context(), source, everyone)
		assertFails(t, err, ql.Unavailable, victim.address, "")
	}
	spawn(t, victim.address, "current", 0, 10)
	assertCounts(t, source, 6010)
}

func TestOlderWorker(t *testing.T) {
	current := spawn(t, anyPort, "current", 0, 10)
	for kind, cause := range map[string]string{"older": `does not have the query "Summary"`, "oldest": "does not serve " + remote.Method} {
		old := spawn(t, anyPort, kind, 10, 15)
		source := connect(t, current.address, old.address)
		_, err := sample.Summary(t.Context(), source, everyone)
		assertFails(t, err, ql.FailedPrecondition, old.address, cause)
		old.assertIdle(t)
		current.assertIdle(t)

		old.kill()
		spawn(t, old.address, "current", 10, 15)
		assertCounts(t, source, 15)
	}
}

func TestBadRequests(t *testing.T) {
	encoded := func(change func(*envelope.Request)) []byte {
		request := summaryRequest()
		change(&request)
		data, err := request.Encode()
		require.NoError(t, err)
		return data
	}
	good := encoded(func(*envelope.Request) {})
	worker := spawn(t, anyPort, "current", 0, 10)
	for _, c := range []struct {
		data  []byte
		code  ql.Code
		cause string
	}{
		{nil, ql.Corrupt, "cut short"},
		{good[:len(good)-1], ql.Corrupt, "cut short"},
		{slices.Concat(good, []byte{0}), ql.Corrupt, "follow its end"},
		{slices.Concat([]byte{envelope.Version + 1}, good[1:]), ql.FailedPrecondition, "version 2"},
		{[]byte{envelope.Version, 0, 0, 0xff, 0xff, 0xff, 0xff, 0x0f}, ql.Corrupt, "count is greater"},
		{make([]byte, envelope.MaxSize+1), ql.ResourceExhausted, "larger than max"},
		{slices.Concat([]byte{envelope.Version, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x80, 0x80, 0x80, 1}, make([]byte, 1<<21)), ql.ResourceExhausted, "no room"},
		{encoded(func(r *envelope.Request) { r.Groups = []string{"secret"} }), ql.FailedPrecondition, "the caller named others"},
		{encoded(func(r *envelope.Request) { r.Bindings = nil }), ql.InvalidArgument, "takes 1 parameters"},
		{encoded(func(r *envelope.Request) { r.Bindings[0].Ints = []int64{1} }), ql.InvalidArgument, "not of type"},
		{encoded(func(r *envelope.Request) { r.Bindings[0].Text = "\xff" }), ql.InvalidArgument, "UTF-8"},
		{encoded(func(r *envelope.Request) { r.Query, r.Fingerprint = strings.Repeat("x", 1<<20), "" }), ql.FailedPrecondition, "does not have"},
	} {
		source := connectWith(t, remote.Config{Addresses: []string{worker.address}, DialOptions: []grpc.DialOption{replacing(c.data)}})
		_, err := sample.Summary(t.Context(), source, everyone)
		assertFails(t, err, c.code, worker.address, c.cause)
		worker.assertIdle(t)
	}
	assertCounts(t, connectWith(t, remote.Config{Addresses: []string{worker.address}, DialOptions: []grpc.DialOption{replacing(good)}}), 10)
}

func TestThreeProcessesAnswerAsOneTable(t *testing.T) {
	whole := holding(calls(0, 4000, 1000))
	source := connect(t, spawn(t, anyPort, "current", 0, 3400).address, spawn(t, anyPort, "current", 0, 0).address, spawn(t, anyPort, "current", 3400, 4000).address)
	ctx := t.Context()

	var local, scattered ql.Stats
	params := sample.SummaryParams{Pattern: "API-_"}
	want, err := sample.Summary(ctx, whole, params, ql.WithStats(&local))
	require.NoError(t, err)
	got, err := sample.Summary(ctx, source, params, ql.WithStats(&scattered))
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.Equal(t, local.RowsRead, scattered.RowsRead)

	early, err := sample.Summary(ctx, source, params, ql.WithNow(epoch))
	require.NoError(t, err)
	assert.EqualValues(t, 6, early.Calls, "the workers use the caller's now")

	for _, page := range []sample.LogParams{wholeLog, {Limit: 5, Offset: 3333}, {Limit: 1500, Offset: 1}, {Limit: 0}, {Limit: 9, Offset: 4000}} {
		want, err := collect(sample.Log(ctx, whole, page))
		require.NoError(t, err)
		got, err := collect(sample.Log(ctx, source, page))
		require.NoError(t, err)
		assert.True(t, slices.Equal(want, got), "%+v gives %d rows, and %d on one table", page, len(got), len(want))
	}
}
