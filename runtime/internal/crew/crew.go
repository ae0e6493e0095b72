// Package crew runs the pieces of one step of a query, or of sealing, on several cores.
package crew

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"
)

// patience is how long the caller stays awake for the last piece. Waking a core can take longer than that piece.
const patience = 100 * time.Microsecond

// Run calls do for each piece, on the caller's goroutine and up to threads-1 others.
// A piece goes to whichever is free first, so nothing waits for
// a sleeping core to wake. After an error no more pieces begin. A panic in do goes on in the caller.
func Run(threads, pieces int, do func(piece int) error) error {
	if threads <= 1 || pieces <= 1 {
		for piece := range pieces {
			if err := do(piece); err != nil {
				return err
			}
		}
		return nil
	}
	j := &job{do: do, pieces: int64(pieces)}
	j.unfinished.Add(pieces)
	for range min(threads, pieces) - 1 {
		go j.work()
	}
	// Go keeps its newest goroutine for this core, and lets another take it only after a pause.
	go func() {}()
	j.work()
	for start := time.Now(); j.finished.Load() < j.pieces && time.Since(start) < patience; {
		runtime.Gosched()
	}
	j.unfinished.Wait()
	if p := j.panicked.Load(); p != nil {
		panic(p)
	}
	if err := j.failed.Load(); err != nil {
		return *err
	}
	return nil
}

// Part returns the bounds of one of so many equal pieces of n things.
//
//go:noinline
func Part(piece, pieces, n int) (lo, hi int) {
	return int(int64(n) * int64(piece) / int64(pieces)), int(int64(n) * int64(piece+1) / int64(pieces))
}

// job is all that a goroutine touches if it starts too late.
type job struct {
	do                func(piece int) error
	pieces            int64
	claimed, finished atomic.Int64
	unfinished        sync.WaitGroup
	panicked          atomic.Pointer[Panic]
	failed            atomic.Pointer[error]
}

func (j *job) work() {
	// Reading a mapped file that was cut short must not end the process.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	for piece := j.claimed.Add(1) - 1; piece < j.pieces; piece = j.claimed.Add(1) - 1 {
		j.run(int(piece))
	}
}

func (j *job) run(piece int) {
	defer func() {
		if cause := recover(); cause != nil {
			j.panicked.CompareAndSwap(nil, &Panic{cause, debug.Stack()})
		}
		j.unfinished.Done()
		j.finished.Add(1)
	}()
	if j.failed.Load() == nil && j.panicked.Load() == nil {
		if err := j.do(piece); err != nil {
			j.failed.CompareAndSwap(nil, new(err))
		}
	}
}

// Panic is a panic on its way to the calling goroutine, where a host can recover from it.
type Panic struct {
	Cause any
	stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\n%s", p.Cause, p.stack) }
