package build

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"

	"github.com/qlc/qlc/runtime/ql"
)

const (
	// maxCacheBytes holds some fifty binaries: days of work at a terminal.
	maxCacheBytes = 256 << 20
	// inUse is how long a binary is safe from eviction after another process
	// has been given its path.
	inUse = 10 * time.Second
	// abandoned is the age at which a work folder must be a killed build's.
	abandoned = 6 * time.Hour
)

// The names in the cache. Nothing else is ever removed from it.
var (
	binaryName = regexp.MustCompile(`^[0-9a-f]{40}(\.exe)?$`)
	workName   = regexp.MustCompile(`^work-[0-9]+$`)
)

// cache is a folder of binaries, named by hash, that only its owner can reach.
// Files appear in it by rename, so processes share it without a lock.
type cache struct {
	dir   string
	limit int64
}

func openCache() (cache, error) {
	root := os.Getenv("QLC_CACHE")
	if root == "" {
		user, err := os.UserCacheDir()
		if err != nil {
			return cache{}, cacheError(err)
		}
		root = filepath.Join(user, "qlc")
	}
	dir, err := filepath.Abs(filepath.Join(root, "runners"))
	if err == nil {
		err = os.MkdirAll(dir, 0o700)
	}
	if err == nil {
		err = checkPrivate(dir)
	}
	return cache{dir: dir, limit: maxCacheBytes}, cacheError(err)
}

func cacheError(err error) error {
	if err == nil {
		return nil
	}
	return ql.Errorf(ql.Unavailable, "cannot use qlc's cache: %w; QLC_CACHE names another folder for it", err)
}

func (c cache) path(hash string) string { return filepath.Join(c.dir, hash+exeSuffix()) }

// use reports whether the cache holds binary, and marks it as the newest.
func (c cache) use(binary string) bool { return os.Chtimes(binary, time.Time{}, time.Now()) == nil }

func (c cache) workFolder() (string, error) {
	dir, err := os.MkdirTemp(c.dir, "work-")
	return dir, cacheError(err)
}

// add moves built into the cache and makes room for it.
func (c cache) add(built, binary string) error {
	// Unsynced, a power cut could leave a short file under a name that is trusted.
	file, err := os.OpenFile(built, os.O_WRONLY, 0)
	if err != nil {
		return cacheError(err)
	}
	if err := errors.Join(file.Sync(), file.Close()); err != nil {
		return cacheError(err)
	}
	// Windows cannot replace the same binary while another qlc runs it.
	if err := os.Rename(built, binary); err != nil && !c.use(binary) {
		return cacheError(err)
	}
	c.trim()
	return nil
}

// trim removes the binaries used longest ago until the rest fit. Another
// process may be doing the same, so failures are left for the next time.
func (c cache) trim() {
	entries, _ := os.ReadDir(c.dir)
	var binaries []fs.FileInfo
	for _, entry := range entries {
		info, err := entry.Info()
		switch {
		case err != nil:
		case binaryName.MatchString(info.Name()):
			binaries = append(binaries, info)
		case workName.MatchString(info.Name()) && time.Since(info.ModTime()) > abandoned:
			_ = os.RemoveAll(filepath.Join(c.dir, info.Name()))
		}
	}
	slices.SortFunc(binaries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, info := range binaries {
		if total += info.Size(); total > c.limit && time.Since(info.ModTime()) > inUse {
			_ = os.Remove(filepath.Join(c.dir, info.Name()))
		}
	}
}
