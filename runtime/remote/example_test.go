package remote_test

import (
	"context"
	"fmt"
	"log"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"github.com/qlc/qlc/runtime/remote"
	queries "github.com/qlc/qlc/runtime/remote/internal/sample"
	"github.com/qlc/qlc/runtime/table"
)

func Example() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}

	// Each replica mounts a worker on its gRPC server.
	var addresses []string
	for _, size := range []int64{1, 20, 300} {
		db := table.New()
		calls, err := queries.OpenCalls(db)
		check(err)
		check(calls.Append(queries.Calls{Time: time.Now(), Name: "checkout", Size: size}))

		worker, err := remote.NewServer(remote.ServerConfig{Source: db, Queries: queries.Queries(), AllowPlaintext: true})
		check(err)
		host := grpc.NewServer()
		defer host.Stop()
		worker.Register(host)
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(err)
		go func() { _ = host.Serve(listener) }()
		addresses = append(addresses, listener.Addr().String())
	}

	// A caller passes the Source in place of a database.
	replicas, err := remote.Connect(remote.Config{Addresses: addresses, Credentials: insecure.NewCredentials()})
	check(err)
	defer replicas.Close()
	rows, err := queries.Top(context.Background(), replicas, queries.TopParams{Limit: 10})
	fmt.Println(rows, err)
	// Output: [{checkout 321}] <nil>
}
