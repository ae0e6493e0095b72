package banyandb_test

import (
	"context"
	"fmt"
	"log"

	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/banyandb/internal/queries"
)

// A generated query takes a Source where it would take the embedded database.
func Example() {
	ctx := context.Background()
	server, err := banyantest.NewFake(banyantest.Faults{}) // stands in for BanyanDB
	if err != nil {
		log.Fatal(err)
	}
	if err := server.Load(ctx, callsTable("", someCalls()...)); err != nil {
		log.Fatal(err)
	}
	source, err := banyandb.Connect(banyandb.Config{Address: server.Address})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Close()
	defer source.Close()

	rows, err := queries.Search(ctx, source, queries.SearchParams{Pattern: "service-14_"})
	fmt.Println(len(rows), "services;", rows[0].Service.V, "has", rows[0].Hosts, "hosts;", err)
	// Output: 10 services; Service-140 has 2 hosts; <nil>
}
