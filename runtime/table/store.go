package table

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/gofrs/flock"

	"github.com/qlc/qlc/runtime/ql"
)

// The files of a database, beside its segments.
const (
	manifestName = "manifest.qlc"
	draftName    = "manifest.qlc.new"
	lockName     = "writer.lock"
	reserveName  = "manifest.reserve"
)

//go:noinline
func fileName(id uint64) string { return fmt.Sprintf("%010d.seg", id) }

// fileID is the inverse of fileName.
func fileID(name string) (id uint64, ok bool) {
	id, err := strconv.ParseUint(strings.TrimSuffix(name, ".seg"), 10, 64)
	return id, err == nil && name == fileName(id)
}

// store is the directory of a database.
type store struct {
	*settings
	dir  string
	root *os.Root
	// lock is nil for a reader.
	lock     *flock.Flock
	nextFile atomic.Uint64
	// keepFiles is set unless a file without users is sure to be in no manifest.
	keepFiles atomic.Bool

	// mu guards tables, which is what the manifest lists, and serialises commits.
	mu       sync.Mutex
	tables   map[tableName]state
	reserved int
}

var errChecksum = errors.New("its checksum does not match")

func corrupt(path string, cause error) error {
	return ql.Errorf(ql.Corrupt, "%s is damaged: %w", path, cause)
}

// unavailable is for rare failures at many places, where it is not worth inlining.
//
//go:noinline
func (s *store) unavailable(action string, cause error) error {
	return ql.Errorf(ql.Unavailable, "cannot %s the database in %s: %w", action, s.dir, cause)
}

func (s *store) errNoDatabase() error {
	return ql.Errorf(ql.NotFound, "there is no database in %s", s.dir)
}

// path is no filepath.Join, which takes ".." after a link to another directory than the system does.
func (s *store) path(name string) string {
	const separator = string(os.PathSeparator)
	return strings.TrimSuffix(s.dir, separator) + separator + name
}

func openStore(dir string, settings *settings) (*store, error) {
	s := &store{settings: settings, dir: dir, tables: map[tableName]state{}}
	s.keepFiles.Store(true)
	if binary.NativeEndian.Uint16([]byte{1, 0}) != 1 {
		return nil, ql.Errorf(ql.FailedPrecondition, "stored tables need a little-endian processor")
	}
	if info, err := os.Stat(dir); dir == "" || err == nil && !info.IsDir() {
		return nil, ql.Errorf(ql.InvalidArgument, "%q is not a directory, which a database must be", dir)
	}
	if !s.readOnly {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return nil, s.unavailable("create", err)
		}
	}
	var err error
	if s.root, err = os.OpenRoot(dir); errors.Is(err, fs.ErrNotExist) {
		return nil, s.errNoDatabase()
	} else if err != nil {
		return nil, s.unavailable("open", err)
	}
	if !s.readOnly {
		if err := s.becomeWriter(); err != nil {
			return nil, cmp.Or(err, s.close())
		}
	}
	return s, nil
}

func (s *store) becomeWriter() error {
	s.lock = flock.New(s.path(lockName))
	if locked, err := s.lock.TryLock(); err != nil {
		return s.unavailable("lock", err)
	} else if !locked {
		return ql.Errorf(ql.FailedPrecondition, "the database in %s already has a writer; wait until it closes, or open the database read-only", s.dir)
	}
	if _, err := s.readManifest(); !errors.Is(err, ql.NotFound) {
		return err
	}
	s.nextFile.Store(1)
	if err := s.replaceManifest(nil); err != nil {
		return err
	}
	// The parent may be closed to us, and then we did not create the directory.
	_ = s.syncDirectory(os.Open(s.path("..")))
	return nil
}

func (s *store) readManifest() ([]byte, error) {
	text, err := s.root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		var ids []uint64
		if ids, err = s.fileIDs(); err == nil && len(ids) == 0 {
			return nil, s.errNoDatabase()
		}
		// Either the manifest is lost, or a writer has only just created the database.
		if text, err = s.root.ReadFile(manifestName); errors.Is(err, fs.ErrNotExist) {
			return nil, corrupt(s.path(manifestName), errors.New("it is missing, though there are segment files"))
		}
	}
	if err != nil {
		return nil, s.unavailable("read", err)
	}
	return text, nil
}

func (s *store) fileIDs() (ids []uint64, err error) {
	dir, err := s.root.Open(".")
	if err != nil {
		return nil, err
	}
	names, err := dir.Readdirnames(0)
	for _, name := range names {
		if id, ok := fileID(name); ok {
			ids = append(ids, id)
		}
	}
	return ids, cmp.Or(err, dir.Close())
}

// startWriting deletes the segment files that an earlier writer left out of the manifest.
func (s *store) startWriting() error {
	listed := map[uint64]bool{}
	for _, t := range s.tables {
		for _, segment := range t.segments {
			listed[segment.file.entry.ID] = true
		}
	}
	ids, err := s.fileIDs()
	if err == nil {
		// The last writer may have died before its manifest was safe from a power cut.
		err = s.syncDirectory(s.root.Open("."))
	}
	if err != nil {
		return s.unavailable("open", err)
	}
	for _, id := range ids {
		if !listed[id] && s.root.Remove(fileName(id)) != nil {
			s.nextFile.Store(max(s.nextFile.Load(), id+1))
		}
	}
	s.keepFiles.Store(false)
	return nil
}

// writeFile leaves either the whole file, on disk, or none.
func (s *store) writeFile(name string, parts ...[]byte) error {
	f, err := s.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o644)
	if err != nil {
		return s.unavailable("write", err)
	}
	for _, part := range parts {
		if err == nil && len(part) > 0 {
			_, err = f.Write(part)
		}
	}
	if err == nil && !s.noSync {
		err = f.Sync()
	}
	if err = cmp.Or(err, f.Close()); err != nil {
		_ = s.root.Remove(name)
		return s.unavailable("write", err)
	}
	return nil
}

// syncDirectory syncs and closes a directory that has just been opened.
func (s *store) syncDirectory(dir *os.File, err error) error {
	if err != nil {
		return err
	}
	defer dir.Close()
	if s.noSync || runtime.GOOS == "windows" {
		return nil
	}
	return dir.Sync()
}

func (s *store) close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, t := range s.tables {
		release(t.segments)
	}
	s.tables = nil
	err := s.root.Close()
	if s.lock != nil {
		err = cmp.Or(err, s.lock.Unlock())
	}
	if err != nil {
		return s.unavailable("close", err)
	}
	return nil
}
