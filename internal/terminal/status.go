package terminal

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

// Work that ends sooner than these shows nothing. Elsewhere than on a terminal
// the line cannot be taken back, so it is kept for a real wait.
const (
	terminalPatience = 700 * time.Millisecond
	logPatience      = 5 * time.Second
	redrawEvery      = 100 * time.Millisecond
)

// Status writes notes and progress to standard error. It is safe for concurrent use.
type Status struct {
	out io.Writer
	mu  sync.Mutex
	bar *progressbar.ProgressBar
}

// NewStatus returns a Status that writes to out.
func NewStatus(out io.Writer) *Status { return &Status{out: out} }

// Notef prints a message that a person should see but that is no failure.
func (s *Status) Notef(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.clear()
	fmt.Fprintf(s.out, "qlc: %s\n", Line(fmt.Sprintf(format, args...)))
}

func (s *Status) clear() {
	if s.bar != nil {
		_ = s.bar.Clear()
		s.bar = nil
	}
}

// Task is work in progress. One task at a time shows on a Status.
type Task struct {
	status      *Status
	label       string
	done, total int64
	stop        chan struct{}
	watcher     sync.WaitGroup
}

// Start begins a task that shows itself if it takes long. The caller must End it.
func (s *Status) Start(label string) *Task {
	t := &Task{status: s, label: label, total: -1, stop: make(chan struct{})}
	t.watcher.Go(t.watch)
	return t
}

// Update says how many bytes of the task are done.
func (t *Task) Update(done, total int64) {
	t.status.mu.Lock()
	defer t.status.mu.Unlock()
	t.done, t.total = min(done, total), max(total, 1)
}

// End takes the task off the screen.
func (t *Task) End() {
	close(t.stop)
	t.watcher.Wait()
	t.status.mu.Lock()
	defer t.status.mu.Unlock()
	t.status.clear()
}

func (t *Task) watch() {
	if _, ok := Width(t.status.out); !ok {
		if t.lasts(logPatience) {
			t.status.Notef("%s", t.label)
		}
		return
	}
	for wait := terminalPatience; t.lasts(wait); wait = redrawEvery {
		t.draw()
	}
}

// lasts waits for d, and reports whether the task is still running.
func (t *Task) lasts(d time.Duration) bool {
	select {
	case <-t.stop:
		return false
	case <-time.After(d):
		return true
	}
}

func (t *Task) draw() {
	s := t.status
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.bar == nil || s.bar.GetMax64() != t.total && t.total > 0 {
		s.clear()
		s.bar = progressbar.NewOptions64(t.total,
			progressbar.OptionSetWriter(s.out), progressbar.OptionSetDescription(Line(t.label)),
			progressbar.OptionSetWidth(20), progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false),
			progressbar.OptionSetSpinnerChangeInterval(0), progressbar.OptionClearOnFinish())
	}
	if t.total < 0 {
		_ = s.bar.Add(1)
	} else {
		_ = s.bar.Set64(t.done)
	}
}
