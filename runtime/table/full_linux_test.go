package table_test

import (
	"bytes"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/table"
)

// onSmallDisk returns a directory on a file system of 256 KiB. That takes a process
// with its own mount namespace: in the first process it runs the test there, and returns "".
func onSmallDisk(t *testing.T) string {
	const noMount = "cannot mount a file system:"
	if dir := os.Getenv(childDirVariable); dir != "" {
		require.NoError(t, syscall.Mount("tmpfs", dir, "tmpfs", 0, "size=256k"), noMount)
		return dir
	}
	var out bytes.Buffer
	cmd := child(t, t.TempDir())
	cmd.Stdout, cmd.Stderr = &out, &out
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNS,
		UidMappings: []syscall.SysProcIDMap{{HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{HostID: os.Getgid(), Size: 1}},
	}
	if err := cmd.Start(); err != nil {
		t.Skip("this system allows no user namespaces:", err)
	}
	err := cmd.Wait()
	if bytes.Contains(out.Bytes(), []byte(noMount)) {
		t.Skip("this system allows no mounts in a user namespace")
	}
	require.NoError(t, err, out.String())
	return ""
}

func TestFullDiskLosesNothing(t *testing.T) {
	dir := onSmallDisk(t)
	if dir == "" {
		return
	}
	requireFull := func(err error) {
		t.Helper()
		require.ErrorIs(t, err, ql.Unavailable)
		require.ErrorIs(t, err, syscall.ENOSPC)
	}
	fillDisk := func(name string) {
		t.Helper()
		require.ErrorIs(t, os.WriteFile(filepath.Join(dir, name), make([]byte, 1<<20), 0o600), syscall.ENOSPC)
	}
	requireStored := func(want []event) {
		t.Helper()
		got, err := openAndRead(dir)
		require.NoError(t, err)
		require.Equal(t, want, got)
	}
	db, err := table.Open(dir, table.WithSegmentRows(1000))
	require.NoError(t, err)
	h := mustTable(t, db, "t", sequence(0, 6000)...)
	require.NoError(t, h.Flush())

	requireFull(db.Load(func(staging *table.DB) error {
		mustTable(t, staging, "t", sequence(6000, 40000)...)
		return nil
	}))
	assert.Len(t, segmentFiles(t, dir), 6)

	fillDisk("filler")
	require.NoError(t, h.Append(fillEvents(sequence(6000, 6100)...)))
	requireFull(h.Flush())
	_, err = db.Table(eventSchema("other"))
	requireFull(err)
	require.NoError(t, h.Append(fillEvents(sequence(6100, 7000)...)))
	requireFull(h.Append(fillEvents(sequence(7000, 7001)...)))
	requireEvents(t, db, "t", sequence(0, 7000))
	requireStored(sequence(0, 6000))

	// Retention frees the disk, and what waited in memory is stored.
	require.NoError(t, h.DropBefore(time.Unix(0, 4500)))
	requireStored(sequence(4500, 7000))
	require.NoError(t, h.Append(fillEvents(sequence(7000, 7001)...)))
	require.NoError(t, db.Close())

	// A writer can also start on a full disk.
	fillDisk("more filler")
	require.NoError(t, mustTable(t, mustOpen(t, dir), "t").DropBefore(time.Unix(0, 6000)))
	requireStored(sequence(6000, 7001))
}
