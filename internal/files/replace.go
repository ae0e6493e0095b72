// Package files reads what a command line names, and replaces files so that no
// reader sees half of one.
package files

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// File is the text that a path should hold.
type File struct {
	Path string
	Text []byte
}

// Replace writes every file beside its path before it renames any, so a full
// disk leaves all of them as they were. Permissions and symbolic links are kept.
func Replace(files ...File) error {
	staged := map[string]string{}
	defer func() {
		for _, temporary := range staged {
			_ = os.Remove(temporary)
		}
	}()
	for _, file := range files {
		target, err := filepath.EvalSymlinks(file.Path)
		if err != nil {
			target = file.Path
		}
		// The go command passes over names that start with a dot.
		temporary := filepath.Join(filepath.Dir(target), ".qlc-"+rand.Text())
		if earlier, ok := staged[target]; ok {
			_ = os.Remove(earlier)
		}
		staged[target] = temporary
		if err := stage(temporary, target, file.Text); err != nil {
			if cause, ok := errors.AsType[*os.PathError](err); ok {
				return &os.PathError{Op: "write", Path: file.Path, Err: cause.Err}
			}
			return err
		}
	}
	for target, temporary := range staged {
		if err := os.Rename(temporary, target); err != nil {
			return err
		}
		delete(staged, target)
	}
	return nil
}

func stage(temporary, target string, text []byte) error {
	out, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	if old, missing := os.Stat(target); missing == nil {
		err = out.Chmod(old.Mode().Perm())
	}
	if err == nil {
		_, err = out.Write(text)
	}
	return errors.Join(err, out.Sync(), out.Close())
}
