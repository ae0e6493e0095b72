// Package banyan lets the suite run its cases on BanyanDB.
package banyan

import (
	"context"
	"errors"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/suite/driver"
	"github.com/qlc/qlc/runtime/banyandb"
	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

// LayoutVariable names the layout of the server that Open uses. Empty means the fake.
const LayoutVariable = "QLC_SUITE_LAYOUT"

// Open is a driver.Opener.
func Open(tables []driver.Table, _ []ql.Query) (ql.Source, func(), error) {
	source, suffix := &alternating{}, banyantest.NewSuffix()
	var loaded []*banyantest.Table
	for _, t := range tables {
		table := &banyantest.Table{Table: *t.Schema}
		table.Group += suffix
		for _, row := range slices.Concat(t.Segments...) {
			table.Rows = append(table.Rows, values(row))
		}
		loaded = append(loaded, table)
	}
	address, stop, err := serve(loaded)
	if err != nil {
		return nil, nil, err
	}
	for i := range source.routes {
		if source.routes[i], err = banyandb.Connect(banyandb.Config{Address: address, ScanOnly: i == 1}); err != nil {
			return nil, nil, err
		}
	}
	return banyantest.Suffixed{Source: source, Suffix: suffix}, func() {
		_ = errors.Join(source.routes[0].Close(), source.routes[1].Close())
		stop()
	}, nil
}

func serve(tables []*banyantest.Table) (address string, stop func(), err error) {
	ctx, layout := context.Background(), banyantest.Layout(os.Getenv(LayoutVariable))
	if layout == "" {
		fake, err := banyantest.NewFake(banyantest.Faults{Cluster: true})
		if err != nil {
			return "", nil, err
		}
		return fake.Address, fake.Close, fake.Load(ctx, tables...)
	}
	server, err := banyantest.Start(ctx, layout)
	if err != nil {
		return "", nil, err
	}
	return server.Address, server.Close, server.Load(ctx, tables...)
}

// alternating takes the native route and the scan in turn, so that the repeats
// of a query hold both to the oracle.
type alternating struct {
	routes [2]*banyandb.Source
	opened atomic.Int64
}

func (a *alternating) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	return a.routes[a.opened.Add(1)%2].Open(ctx, request)
}

func values(row cell.Row) []ql.Value {
	values := make([]ql.Value, len(row))
	for i, v := range row {
		switch v := v.(type) {
		case nil:
			values[i].Null = true
		case int64:
			values[i].Int = v
		case float64:
			values[i].Float = v
		case time.Time:
			values[i] = ql.TimeValue(v)
		case string:
			values[i].Text = v
		case cell.Binary:
			values[i].Text = string(v)
		case []int64:
			values[i].Text = column.IntArrayTerm(v)
		case []string:
			values[i].Text = column.StringArrayTerm(v)
		}
	}
	return values
}
