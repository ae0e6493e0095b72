package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/qlc/qlc/bench/queries"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/table"
)

func init() {
	register(section{name: "workers", title: "Workers", order: 70, run: runWorkers})
}

const (
	// smallTable makes a query's own work negligible.
	smallTable = 64
	// trafficRows caps the tables whose traffic is counted, which is exact at any size.
	trafficRows = 1_000_000
)

func runWorkers(ctx context.Context, c *config) error {
	c.printf("\nOne worker in this process, over loopback without TLS.\n")
	if err := withWorker(smallTable, func(w *worker) error { return w.fixedCost(ctx, c) }); err != nil {
		return err
	}
	c.printf("\nBytes that cross the connection for one query, in both directions.\n")
	c.header("Rows", "AvgByHost: 16 groups", "ThreeByName: up to 10,000 groups")
	most := min(c.largest(), trafficRows)
	for _, rows := range []int{most / 100, most / 10, most} {
		if err := withWorker(rows, func(w *worker) error { return w.traffic(ctx, c, rows) }); err != nil {
			return err
		}
	}
	return nil
}

// worker serves a table, and a bare gRPC method beside it.
type worker struct {
	db      *table.DB
	source  ql.Source
	address string
	bytes   atomic.Int64
}

func withWorker(rows int, use func(*worker) error) error {
	w := &worker{db: table.New()}
	if err := fillEvents(w.db, dataset{shape: uniform, rows: rows}); err != nil {
		return err
	}
	server, serverErr := remote.NewServer(remote.ServerConfig{Source: w.db, Queries: queries.Queries(), AllowPlaintext: true})
	listener, listenErr := net.Listen("tcp", "127.0.0.1:0")
	if err := errors.Join(serverErr, listenErr); err != nil {
		return err
	}
	host := grpc.NewServer(grpc.StaticStreamWindowSize(window), grpc.StaticConnWindowSize(window))
	defer host.Stop()
	server.Register(host)
	grpc_health_v1.RegisterHealthServer(host, health.NewServer())
	go func() { _ = host.Serve(countingListener{listener, &w.bytes}) }()

	w.address = listener.Addr().String()
	source, err := remote.Connect(remote.Config{Addresses: []string{w.address}, Credentials: insecure.NewCredentials()})
	if err != nil {
		return err
	}
	defer source.Close()
	w.source = source
	return use(w)
}

// window is fixed, as a Source's is, so that gRPC's probing pings slow neither contender.
const window = 1 << 20

func (w *worker) fixedCost(ctx context.Context, c *config) error {
	conn, err := grpc.NewClient(w.address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithStaticStreamWindowSize(window), grpc.WithStaticConnWindowSize(window))
	if err != nil {
		return err
	}
	defer conn.Close()
	bare := grpc_health_v1.NewHealthClient(conn)
	times, err := c.medians(
		func() error { _, err := bare.Check(ctx, &grpc_health_v1.HealthCheckRequest{}); return err },
		func() error { _, err := queries.TwoRanges(ctx, w.source); return err },
		func() error { _, err := queries.CountByHost(ctx, w.source); return err },
	)
	if err != nil {
		return err
	}
	c.header("Call", "Time", "Over a bare call")
	for i, name := range []string{"Bare unary gRPC call", "TwoRanges", "CountByHost"} {
		if i > 0 {
			name = fmt.Sprintf("%s on %d rows", name, smallTable)
		}
		c.row(name, duration(times[i]), ratio(times[i], times[0]))
	}
	return nil
}

func (w *worker) traffic(ctx context.Context, c *config, rows int) error {
	few, fewErr := bytesOf(ctx, w, queries.AvgByHost)
	lots, lotsErr := bytesOf(ctx, w, queries.ThreeByName)
	c.row(count(rows), count(few), count(lots))
	return errors.Join(fewErr, lotsErr)
}

// bytesOf counts a query's second run, when the connection is set up, and checks its answer.
func bytesOf[Row comparable](ctx context.Context, w *worker, query func(context.Context, ql.Source, ...ql.Option) ([]Row, error)) (int64, error) {
	want, localErr := query(ctx, w.db)
	_, firstErr := query(ctx, w.source)
	before := w.bytes.Load()
	got, err := query(ctx, w.source)
	if err = errors.Join(localErr, firstErr, err); err != nil {
		return 0, err
	}
	if len(got) != len(want) || slices.ContainsFunc(want, func(row Row) bool { return !slices.Contains(got, row) }) {
		return 0, fmt.Errorf("the worker answers %v, and its table %v", got, want)
	}
	return w.bytes.Load() - before, nil
}

type countingListener struct {
	net.Listener
	bytes *atomic.Int64
}

func (l countingListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	return countingConn{conn, l.bytes}, err
}

type countingConn struct {
	net.Conn
	bytes *atomic.Int64
}

func (c countingConn) Read(b []byte) (int, error) {
	n, err := c.Conn.Read(b)
	c.bytes.Add(int64(n))
	return n, err
}

// Write counts first, so that the count is complete when the caller has the answer.
func (c countingConn) Write(b []byte) (int, error) {
	c.bytes.Add(int64(len(b)))
	return c.Conn.Write(b)
}
