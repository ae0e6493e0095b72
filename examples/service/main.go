// Command service is a small HTTP server that records its own requests in a stored
// table, and reports on them with generated queries.
//
//	go run ./service
//	curl localhost:8080/delay/20 localhost:8080/status/503
//	curl localhost:8080/stats/endpoints
package main

import (
	"context"
	"errors"
	"flag"
	"log"
	"net"
	"net/http"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/qlc/qlc/examples/service/queries"
	"github.com/qlc/qlc/runtime/table"
)

const (
	// flushEvery is how much of the record a crash can lose.
	flushEvery = 5 * time.Second
	// dropEvery is long, since dropping rows rewrites the oldest segments.
	dropEvery = 10 * time.Minute
	// shutdownTime is how long requests get to finish.
	shutdownTime = 10 * time.Second
)

func main() {
	address := flag.String("listen", "127.0.0.1:8080", "address to serve on; whoever can reach it can read the statistics")
	dir := flag.String("data", "service-data", "folder of the stored table")
	retention := flag.Duration("retention", 7*24*time.Hour, "how long to keep a request")
	flag.Parse()
	if *retention <= 0 {
		log.Fatal("-retention must be positive")
	}
	listener, err := net.Listen("tcp", *address)
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("see http://%s/stats/endpoints", listener.Addr())
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err = run(ctx, listener, *dir, *retention)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// run serves until ctx ends. It then lets requests finish, and stores them all.
func run(ctx context.Context, listener net.Listener, dir string, retention time.Duration) (err error) {
	db, err := table.Open(dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	requests, err := queries.OpenRequests(db)
	if err != nil {
		return err
	}
	dropOld := func() error { return requests.DropBefore(time.Now().Add(-retention)) }
	if err := dropOld(); err != nil {
		return err
	}

	mux := http.NewServeMux()
	handleWork(mux)
	handleStats(mux, db)
	server := &http.Server{Handler: record(requests, mux), ReadHeaderTimeout: 10 * time.Second}

	tasks, ctx := errgroup.WithContext(ctx)
	tasks.Go(func() error { return repeat(ctx, flushEvery, requests.Flush) })
	tasks.Go(func() error { return repeat(ctx, dropEvery, dropOld) })
	tasks.Go(func() error {
		if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
			return err
		}
		return nil
	})
	<-ctx.Done()
	deadline, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	return errors.Join(server.Shutdown(deadline), tasks.Wait())
}

// repeat does a chore until ctx ends. After a failure, such as a full disk, it tries again.
func repeat(ctx context.Context, period time.Duration, chore func() error) error {
	for ticks := time.Tick(period); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks:
			if err := chore(); err != nil {
				log.Print(err)
			}
		}
	}
}
