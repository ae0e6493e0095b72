// Command workers starts three processes that each hold a share of a table, and
// asks them all one query.
//
//	go run ./workers
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"os"
	"os/exec"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/qlc/qlc/examples/activity"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/table"
)

const workers = 3

func main() {
	share := flag.Int("serve", -1, "be the worker that holds this share, until standard input ends")
	flag.Parse()
	run := ask
	if *share >= 0 {
		run = func() error { return serve(*share) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

// serve is what each replica of a service does.
func serve(share int) error {
	db := table.New()
	events, err := activity.OpenActivity(db)
	if err != nil {
		return err
	}
	for i, row := range activity.Sample() {
		if i%workers != share {
			continue
		}
		if err := events.Append(row); err != nil {
			return err
		}
	}

	// Beyond loopback, leave AllowPlaintext out and give the server grpc.Creds.
	worker, err := remote.NewServer(remote.ServerConfig{Source: db, Queries: activity.Queries(), AllowPlaintext: true})
	if err != nil {
		return err
	}
	server := grpc.NewServer()
	worker.Register(server)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	go func() {
		_, _ = io.Copy(io.Discard, os.Stdin)
		server.GracefulStop()
	}()
	fmt.Println(listener.Addr())
	return server.Serve(listener)
}

// ask calls the same function as the quickstart, with workers in place of a database.
func ask() (err error) {
	addresses := make([]string, workers)
	for share := range addresses {
		var stop func() error
		if addresses[share], stop, err = start(share); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, stop()) }()
	}
	source, err := remote.Connect(remote.Config{Addresses: addresses, Credentials: insecure.NewCredentials()})
	if err != nil {
		return err
	}
	defer source.Close()

	var stats ql.Stats
	rows, err := activity.BusiestNames(context.Background(), source, activity.BusiestNamesParams{
		From: activity.SampleStart, To: activity.SampleStart.Add(time.Hour), Pattern: "%api%", Limit: 10,
	}, ql.WithStats(&stats))
	if err != nil {
		return err
	}
	fmt.Printf("%d rows matched on the workers at %v\n", stats.WhereOut, addresses)
	for _, row := range rows {
		fmt.Printf("%-10s  %d\n", row.Name, row.Members)
	}
	return nil
}

// start runs this program again as a worker, and waits for its address.
func start(share int) (address string, stop func() error, err error) {
	program, err := os.Executable()
	if err != nil {
		return "", nil, err
	}
	command := exec.Command(program, "-serve", fmt.Sprint(share))
	command.Stderr = os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, command.Start()); err != nil {
		return "", nil, err
	}
	stop = func() error { return errors.Join(input.Close(), command.Wait()) }
	if _, err := fmt.Fscanln(output, &address); err != nil {
		return "", nil, errors.Join(err, stop())
	}
	return address, stop, nil
}
