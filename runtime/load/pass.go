package load

import (
	"context"
	"io"
	"sync"
	"sync/atomic"

	"github.com/qlc/qlc/runtime/load/internal/scan"
)

// piece is a part of a file that can be read by itself.
type piece struct {
	in *file
	// A text file gives a chunk, and a Parquet file a slice of a row group.
	chunk scan.Chunk
	slice *slice
	// done counts the file's bytes up to the end of the piece.
	done int64
	last bool
}

// reader cuts one file into pieces.
type reader interface {
	next(*piece) error
	io.Closer
}

// worker is one goroutine's part in a pass. Pieces are worked on in parallel, and
// committed one at a time in file order.
type worker interface {
	work(*piece) error
	commit(*piece) error
}

// passing is one reading of all the files. Each goroutine cuts its own piece and
// commits it, so no more pieces are in memory than there are goroutines.
type passing struct {
	*Files
	failed atomic.Bool

	cutting sync.Mutex
	unread  []*file
	current reader
	// committed is closed when the piece that was cut last has had its turn.
	committed chan struct{}

	// These belong to the goroutine whose turn it is.
	progress Progress
	finished int64
	err      error
}

// pass returns the error that is first in file order, however many threads there are.
func (f *Files) pass(ctx context.Context, loading bool, newWorker func() worker) error {
	p := &passing{Files: f, unread: f.files, committed: make(chan struct{}), progress: Progress{Loading: loading}}
	close(p.committed)
	for _, in := range f.files {
		p.progress.Total += in.size
	}
	var running sync.WaitGroup
	for range f.settings.Threads {
		running.Go(func() {
			for w, own := newWorker(), new(piece); p.step(ctx, w, own); {
				continue
			}
		})
	}
	running.Wait()
	if p.current != nil {
		_ = p.current.Close() // it was only read
	}
	return p.err
}

// step handles one piece, and reports whether there was one.
func (p *passing) step(ctx context.Context, w worker, own *piece) bool {
	p.cutting.Lock()
	if len(p.unread) == 0 || p.failed.Load() {
		p.cutting.Unlock()
		return false
	}
	turn, committed := p.committed, make(chan struct{})
	defer close(committed)
	p.committed = committed
	exhausted, err := p.cut(ctx, own)
	if err != nil {
		p.failed.Store(true)
	}
	p.cutting.Unlock()

	if err == nil {
		err = w.work(own)
	}
	err = own.in.wrap(err)
	<-turn
	if exhausted != nil {
		_ = exhausted.Close() // it was only read
	}
	if p.err != nil {
		return false
	}
	if p.err = err; err == nil {
		p.err = w.commit(own)
	}
	if p.err != nil {
		p.failed.Store(true)
		return false
	}
	if p.progress.Done = p.finished + own.done; own.last {
		p.finished += own.in.size
		p.progress.Done = p.finished
	}
	p.report(p.progress)
	return true
}

// cut fills own. After a file's last piece it returns the reader, which pieces
// still in progress may need.
func (p *passing) cut(ctx context.Context, own *piece) (exhausted reader, err error) {
	own.in, own.slice = p.unread[0], nil
	if ctx.Err() != nil {
		return nil, canceled(ctx)
	}
	if p.current == nil {
		opened, err := p.read(own.in)
		if err != nil {
			return nil, err
		}
		p.current = opened
	}
	if err = p.current.next(own); err == nil && own.last {
		exhausted, p.current, p.unread = p.current, nil, p.unread[1:]
	}
	return exhausted, err
}

func (f *Files) read(in *file) (reader, error) {
	if in.format == Parquet {
		return readParquet(in)
	}
	return f.readText(in)
}
