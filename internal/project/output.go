package project

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/emit"
	"github.com/qlc/qlc/internal/files"
	"github.com/qlc/qlc/runtime/ql"
)

// Changes is what it takes to bring a folder's generated files up to date.
type Changes struct {
	missing, stale []files.File
	orphans        []string
}

// plan compares output with the generated files that the folder has.
func (f *folder) plan(output []emit.File) (*Changes, error) {
	changes, left := &Changes{}, maps.Clone(f.generated)
	for _, out := range output {
		file := files.File{Path: filepath.Join(f.dir, out.Name), Text: out.Text}
		old, ours := left[file.Path]
		delete(left, file.Path)
		switch {
		case !ours:
			if err := f.checkFree(file.Path); err != nil {
				return nil, err
			}
			changes.missing = append(changes.missing, file)
		// Git on Windows checks files out with CRLF.
		case !bytes.Equal(bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), file.Text):
			changes.stale = append(changes.stale, file)
		}
	}
	changes.orphans = slices.Sorted(maps.Keys(left))
	return changes, nil
}

// checkFree refuses a path that holds anything but a generated file. One of
// those can be there under a name in another letter case.
func (f *folder) checkFree(path string) error {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for other := range f.generated {
		if strings.EqualFold(other, path) && f.handWritten[path] == nil {
			return ql.Errorf(ql.FailedPrecondition, "%s differs from %s only in letter case; delete it and compile again", other, path)
		}
	}
	return ql.Errorf(ql.FailedPrecondition, "%s was not written by qlc, so it is left alone; rename it or the .ql file", path)
}

// Apply makes the changes.
func (c *Changes) Apply() error {
	if err := files.Replace(slices.Concat(c.missing, c.stale)...); err != nil {
		return err
	}
	for _, path := range c.orphans {
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// Check returns an error that lists the changes, or nil if there are none.
func (c *Changes) Check() error {
	var list strings.Builder
	for _, file := range c.missing {
		fmt.Fprintf(&list, "\n  %s is missing", file.Path)
	}
	for _, file := range c.stale {
		fmt.Fprintf(&list, "\n  %s is stale", file.Path)
	}
	for _, path := range c.orphans {
		fmt.Fprintf(&list, "\n  %s is orphaned", path)
	}
	if list.Len() == 0 {
		return nil
	}
	return ql.Errorf(ql.FailedPrecondition, "generated code is out of date; run go generate or qlc compile%s", list.String())
}
