// Package workers lets the suite run its cases on three worker processes.
package workers

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/suite/driver"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/remote"
	"github.com/qlc/qlc/runtime/remote/remotetest"
)

// workerVariable is set for a copy of the program that is a worker.
const workerVariable = "QLC_SUITE_WORKER"

// owners deals out rows in turn: most to worker 0, some to worker 2, none to worker 1.
var owners = [...]int{0, 2, 0, 0, 2, 0, 0}

// Open is a driver.Opener. Each worker is the driver's own program, started again.
func Open(tables []driver.Table, queries []ql.Query) (ql.Source, func(), error) {
	if os.Getenv(workerVariable) != "" {
		return serve(tables, queries)
	}
	var addresses []string
	var stops []func() error
	stop := func() {
		for _, stop := range stops {
			_ = stop() // a crash is reported by the query that met it
		}
	}
	for worker := range 3 {
		address, stopWorker, err := start(shareOf(worker, tables))
		if err != nil {
			stop()
			return nil, nil, fmt.Errorf("starting worker %d: %w", worker, err)
		}
		addresses, stops = append(addresses, address), append(stops, stopWorker)
	}
	source, err := remotetest.Connect(addresses...)
	if err != nil {
		stop()
		return nil, nil, err
	}
	stops = append(stops, source.Close)
	return source, stop, nil
}

func shareOf(worker int, tables []driver.Table) (share []driver.Table) {
	dealt := 0
	for _, t := range tables {
		segments := make([][]cell.Row, len(t.Segments))
		for i, rows := range t.Segments {
			for _, row := range rows {
				if dealt++; owners[dealt%len(owners)] == worker {
					segments[i] = append(segments[i], row)
				}
			}
		}
		share = append(share, driver.Table{Schema: t.Schema, Segments: segments})
	}
	return share
}

// start returns once the worker holds the tables. It ends when its input does.
func start(tables []driver.Table) (address string, stop func() error, err error) {
	command := exec.Command(os.Args[0])
	command.Env, command.Stderr = append(os.Environ(), workerVariable+"=1"), os.Stderr
	input, inputErr := command.StdinPipe()
	output, outputErr := command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr, command.Start()); err != nil {
		return "", nil, err
	}
	stop = func() error { return errors.Join(input.Close(), command.Wait()) }
	if err = json.NewEncoder(input).Encode(driver.Request{Load: &driver.Load{Tables: tables}}); err == nil {
		err = json.NewDecoder(output).Decode(&address)
	}
	if err != nil {
		return "", nil, errors.Join(err, stop())
	}
	return address, stop, nil
}

// serve writes the worker's address ahead of the driver's reply.
func serve(tables []driver.Table, queries []ql.Query) (ql.Source, func(), error) {
	db, _, err := driver.Embedded(tables, queries)
	if err != nil {
		return nil, nil, err
	}
	worker, err := remotetest.Start(remote.ServerConfig{Source: db, Queries: queries, Limits: ql.Limits{Work: ql.Unlimited, Terms: ql.Unlimited}})
	if err != nil {
		return nil, nil, err
	}
	return db, worker.Stop, json.NewEncoder(os.Stdout).Encode(worker.Address)
}
