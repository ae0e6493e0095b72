// Package runner is the main program of the binaries that "qlc run" builds. It
// calls generated functions as a host would, and sends their rows to qlc.
package runner

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"slices"
	"time"

	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
)

// Opener connects to a job's data. The connection lasts as long as the process.
type Opener func(wire.Source) (ql.Source, error)

// Explanation is the error with which a Source ends a call that it only describes.
type Explanation string

func (e Explanation) Error() string { return string(e) }

// Main serves the job on standard input. Each of funcs is a generated query function.
func Main(open Opener, funcs ...any) {
	var job wire.Job
	err := gob.NewDecoder(os.Stdin).Decode(&job)
	if err == nil {
		// qlc keeps the pipe open for as long as it lives, however it ends.
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			os.Exit(1)
		}()
		err = serve(&job, open, funcs, gob.NewEncoder(os.Stdout))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func serve(job *wire.Job, open Opener, funcs []any, out *gob.Encoder) error {
	source, openErr := open(job.Source)
	for _, call := range job.Calls {
		end, err := wire.End{}, openErr
		if err == nil {
			end.Stats, err = execute(job, call, source, reflect.ValueOf(funcs[call.Func]), out)
		}
		if text, ok := errors.AsType[Explanation](err); ok {
			end.Explanation = string(text)
		} else if err != nil {
			end.Failed, end.Code, end.Message = true, ql.CodeOf(err), err.Error()
		}
		if err := out.Encode(wire.Reply{End: &end}); err != nil {
			return err
		}
	}
	return nil
}

// execute makes a call as often as the job asks, and sends the last one's rows.
func execute(job *wire.Job, call wire.Call, source ql.Source, fn reflect.Value, out *gob.Encoder) (wire.Stats, error) {
	var stats wire.Stats
	options := []ql.Option{ql.WithLimits(job.Limits), ql.WithNow(job.Now), ql.WithThreads(job.Threads)}
	if call.Stats {
		options = append(options, ql.WithStats(&stats.Stats))
	}
	args := []reflect.Value{reflect.ValueOf(context.Background()), reflect.ValueOf(source)}
	if len(call.Args) > 0 {
		args = append(args, params(fn.Type().In(2), call.Args))
	}
	args = append(args, reflect.ValueOf(options))

	var times []time.Duration
	for left := job.Repeat; left > 0; left-- {
		stats.Stats = ql.Stats{}
		elapsed, err := callOnce(fn, args, &sender{out: out, discard: left > 1})
		if err != nil {
			return stats, err
		}
		times = append(times, elapsed)
	}
	slices.Sort(times)
	stats.Elapsed = (times[(len(times)-1)/2] + times[len(times)/2]) / 2
	return stats, nil
}

// callOnce returns the time that the function took, without that of sending.
func callOnce(fn reflect.Value, args []reflect.Value, rows *sender) (time.Duration, error) {
	start := time.Now()
	results := fn.CallSlice(args)
	elapsed := time.Since(start)

	switch result := results[0]; {
	case result.Kind() == reflect.Func:
		for row, err := range result.Seq2() {
			if !err.IsNil() {
				return 0, err.Interface().(error)
			}
			if rows.add(row); rows.err != nil {
				break
			}
		}
		elapsed = time.Since(start) - rows.waited
	case !results[1].IsNil():
		return 0, results[1].Interface().(error)
	case result.Kind() == reflect.Struct:
		rows.add(result)
	case !rows.discard:
		for i := range result.Len() {
			rows.add(result.Index(i))
		}
	}
	rows.flush()
	return elapsed, rows.err
}
