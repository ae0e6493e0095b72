package table_test

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// childDirVariable is set, to a database's directory, in a process that a test has started.
const childDirVariable = "QLC_TABLE_TEST_DIR"

// child returns a command that runs the current test again in a process of its own.
func child(t *testing.T, dir string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=2m")
	cmd.Env = append(os.Environ(), childDirVariable+"="+dir, "GORACE=atexit_sleep_ms=0")
	return cmd
}

// writer is a process that prints a number whenever it has stored so many rows.
type writer struct {
	cmd   *exec.Cmd
	lines *bufio.Scanner
}

func startWriter(t *testing.T, dir string) *writer {
	t.Helper()
	cmd := child(t, dir)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	return &writer{cmd, bufio.NewScanner(out)}
}

func (w *writer) next(t *testing.T) int {
	t.Helper()
	require.True(t, w.lines.Scan(), "the writer ended")
	return w.number(t)
}

func (w *writer) number(t *testing.T) int {
	t.Helper()
	rows, err := strconv.Atoi(w.lines.Text())
	require.NoError(t, err)
	return rows
}

// kill sends SIGKILL after the first report and a delay, and returns the last report.
func (w *writer) kill(t *testing.T, delay time.Duration) int {
	t.Helper()
	rows := w.next(t)
	time.Sleep(delay)
	require.NoError(t, w.cmd.Process.Kill())
	for w.lines.Scan() {
		rows = w.number(t)
	}
	require.Error(t, w.cmd.Wait())
	return rows
}

// appendSize does not divide the writers' segment size, so appends straddle segments.
const appendSize = 30

func openToWrite(t *testing.T, dir string) *table.DB {
	t.Helper()
	db, err := table.Open(dir, table.WithSegmentRows(100))
	require.NoError(t, err)
	return db
}

func TestFlushSurvivesKill(t *testing.T) {
	if dir := os.Getenv(childDirVariable); dir != "" {
		h := mustTable(t, openToWrite(t, dir), "t")
		for rows := int(h.Usage().Rows); ; {
			for range 1 + rows%7 {
				require.NoError(t, h.Append(fillEvents(sequence(rows, rows+appendSize)...)))
				rows += appendSize
			}
			require.NoError(t, h.Flush())
			fmt.Println(rows)
		}
	}
	dir := t.TempDir()
	for round := range 6 {
		flushed := startWriter(t, dir).kill(t, time.Duration(round)*1700*time.Microsecond)
		db := mustOpen(t, dir)
		rows := int(db.Usage().Rows)
		assert.GreaterOrEqual(t, rows, flushed)
		assert.Zero(t, rows%appendSize, "part of an append")
		requireEvents(t, db, "t", sequence(0, rows))
		assert.Equal(t, db.Usage().DiskBytes, diskBytes(t, dir), "no file is left over")
		require.NoError(t, db.Close())
	}
}

func TestLoadSurvivesKillWholeOrNotAtAll(t *testing.T) {
	const loadSize = 11 * appendSize
	if dir := os.Getenv(childDirVariable); dir != "" {
		db := openToWrite(t, dir)
		for rows := int(db.Usage().Rows) / 2; ; rows += loadSize {
			require.NoError(t, db.Load(func(staging *table.DB) error {
				for from := rows; from < rows+loadSize; from += appendSize {
					mustTable(t, staging, "a", sequence(from, from+appendSize)...)
					mustTable(t, staging, "b", sequence(from, from+appendSize)...)
				}
				return nil
			}))
			fmt.Println(rows + loadSize)
		}
	}
	dir := t.TempDir()
	for round := range 6 {
		loaded := startWriter(t, dir).kill(t, time.Duration(round)*2300*time.Microsecond)
		db := mustOpen(t, dir)
		rows := int(db.Usage().Rows) / 2
		assert.Contains(t, []int{loaded, loaded + loadSize}, rows)
		requireEvents(t, db, "a", sequence(0, rows))
		requireEvents(t, db, "b", sequence(0, rows))
		assert.Equal(t, db.Usage().DiskBytes, diskBytes(t, dir), "no file is left over")
		require.NoError(t, db.Close())
	}
}

func TestReadersBesideABusyWriter(t *testing.T) {
	const window = 500
	if dir := os.Getenv(childDirVariable); dir != "" {
		h := mustTable(t, mustOpen(t, dir, table.WithSegmentRows(100)), "t")
		for rows := appendSize; ; rows += appendSize {
			require.NoError(t, h.Append(fillEvents(sequence(rows-appendSize, rows)...)))
			require.NoError(t, h.DropBefore(time.Unix(0, int64(rows-window))))
			fmt.Println(rows)
		}
	}
	dir := t.TempDir()
	w := startWriter(t, dir)
	defer w.kill(t, 0)
	w.next(t)
	_, err := table.Open(dir)
	require.ErrorIs(t, err, ql.FailedPrecondition)
	require.ErrorContains(t, err, "already has a writer")

	follower := mustOpen(t, dir, table.ReadOnly(), table.WithMmap())
	for range 80 {
		flushed := w.next(t)
		opened, err := openAndRead(dir)
		require.NoError(t, err)
		require.NoError(t, follower.Refresh())
		refreshed, err := readEvents(follower, "t")
		require.NoError(t, err)
		for _, events := range [][]event{opened, refreshed} {
			first, end := int(events[0].Time), int(events[len(events)-1].Time)+1
			require.GreaterOrEqual(t, end, flushed)
			require.LessOrEqual(t, first, max(end+appendSize-window, 0))
			require.Equal(t, sequence(first, end), events)
		}
	}
}
