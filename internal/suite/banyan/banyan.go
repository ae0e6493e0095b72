// Package banyan lets the suite run its cases on BanyanDB.
package banyan

import (
	"context"
	"errors"
	"fmt"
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
	source := &source{suffix: fmt.Sprintf("_%x", time.Now().UnixMicro())}
	var loaded []*banyantest.Table
	for _, t := range tables {
		table := &banyantest.Table{Table: *t.Schema}
		table.Group += source.suffix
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
	return source, func() {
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

// source gives each load groups of its own. It takes the native route and the
// scan in turn, so the repeats of a query hold both to the oracle.
type source struct {
	suffix string
	routes [2]*banyandb.Source
	opened atomic.Int64
}

func (s *source) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	renamed := *request
	renamed.Groups = nil
	for _, group := range request.Groups {
		renamed.Groups = append(renamed.Groups, group+s.suffix)
	}
	return s.routes[s.opened.Add(1)%2].Open(ctx, &renamed)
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
