// What the manual's Go code takes for granted. The test appends that code to this file.
package main

import (
	"context"
	"errors"
	"log"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials"

	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/load"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/table"
	"github.com/qlc/qlc/runtime/wildcard"

	"example.com/app/queries"
)

var (
	ctx, db, now = context.Background(), table.New(), time.Now()
	rows         = []queries.Activity{{Time: now, Name: "api-v1", Value: 3}}
	params       = struct {
		Pattern string `json:"pattern"`
		Limit   int64  `json:"limit"`
	}{"api%", 10}

	readings = &schema.Table{Kind: schema.Measure, Group: "weather", Name: "readings", Columns: []schema.Column{
		{Name: "pressure", Role: schema.Field, Type: schema.Int, NotNull: true},
	}}
	nameColumn = schema.Column{Name: "name", Role: schema.Tag, Type: schema.String}
	segment    *column.Segment

	typed, name         = "100%", "api-v1"
	sortedDistinctNames = []string{"api-v1", "web"}
	glob, err           = wildcard.CompileGlob("api-*", wildcard.GlobOptions{})
	ok                  bool

	serverTLS, clientTLS credentials.TransportCredentials
)

// examples holds the code to run.
var examples []func() error

func write[Row any](Row) {}

func must(err error) {
	if err != nil {
		panic(err)
	}
}

func main() {
	activity, err := queries.OpenActivity(db)
	must(err)
	must(activity.Append(rows...))
	times := &column.Column{Min: 1, Max: 1, Ints: column.Packed{I64: []int64{1}}}
	segment, err = column.NewSegment(1, times, nil, nil)
	must(err)
	for _, example := range examples {
		must(example())
	}
}
