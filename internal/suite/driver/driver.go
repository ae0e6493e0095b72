// Package driver is the main loop of the program that the suite builds around
// generated queries. It loads tables and calls queries as its input asks.
package driver

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
)

// Package is one package of generated code.
type Package struct {
	Funcs   map[string]any
	Queries []ql.Query
}

// Request is a Load or a Call.
type Request struct {
	Load *Load
	Call *Call
}

// Load replaces the Source and the package that calls use. Without a Package, the
// Opener gets the queries of all.
type Load struct {
	Package string
	Tables  []Table
}

// Call is one execution.
type Call struct {
	Func     string
	Params   cell.Row
	Now      time.Time
	Threads  int
	Limits   ql.Limits
	Canceled bool
}

// Reply answers a Request.
type Reply struct {
	Rows []cell.Row
	// Error is empty on success. Code is that of a query's own error.
	Error string
	Code  ql.Code
}

// Opener returns a Source that holds the tables, and a function that disposes of it.
// Standard input and output belong to the driver.
type Opener func(tables []Table, queries []ql.Query) (source ql.Source, dispose func(), err error)

// Main answers the requests on standard input until it ends.
func Main(open Opener, packages map[string]Package) {
	s := &server{open: open, packages: packages, dispose: func() {}}
	err := s.serve(json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout))
	s.dispose()
	if !errors.Is(err, io.EOF) {
		log.Fatal(err)
	}
}

type server struct {
	open     Opener
	packages map[string]Package

	current Package
	source  ql.Source
	dispose func()
}

func (s *server) serve(requests *json.Decoder, replies *json.Encoder) error {
	for {
		var request Request
		if err := requests.Decode(&request); err != nil {
			return err
		}
		var reply Reply
		var err error
		if request.Load != nil {
			err = s.load(request.Load)
		} else {
			reply.Rows, err = s.call(request.Call)
		}
		if err != nil {
			reply.Error, reply.Code = err.Error(), ql.CodeOf(err)
		}
		if err := replies.Encode(reply); err != nil {
			return err
		}
	}
}

func (s *server) load(load *Load) error {
	s.dispose()
	s.current, s.dispose = s.packages[load.Package], func() {}
	if load.Package == "" {
		for _, p := range s.packages {
			s.current.Queries = append(s.current.Queries, p.Queries...)
		}
	}
	source, dispose, err := s.open(load.Tables, s.current.Queries)
	if err == nil {
		s.source, s.dispose = source, dispose
	}
	return err
}

func (s *server) call(call *Call) ([]cell.Row, error) {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	if call.Canceled {
		cancel()
	}
	watched := &watcher{Source: s.source}
	rows, err := invoke(ctx, s.current.Funcs[call.Func], watched, call.Params,
		ql.WithNow(call.Now), ql.WithThreads(call.Threads), ql.WithLimits(call.Limits))
	if watched.budget != nil {
		return nil, errors.New("the scan was not closed")
	}
	if watched.leaked != 0 {
		return nil, fmt.Errorf("%d bytes were still reserved when the scan closed", watched.leaked)
	}
	return rows, err
}

// watcher is a Source that notes what one execution leaves reserved.
type watcher struct {
	ql.Source
	ql.Scan
	// budget is set while the scan is open.
	budget *ql.Budget
	leaked int64
}

func (w *watcher) Open(ctx context.Context, request *ql.Request) (ql.Scan, error) {
	scan, err := w.Source.Open(ctx, request)
	if err != nil {
		return nil, err
	}
	w.Scan, w.budget = scan, request.Budget
	return w, nil
}

func (w *watcher) Close() {
	w.Scan.Close()
	w.leaked, w.budget = w.budget.Used(), nil
}
