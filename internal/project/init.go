package project

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/mod/modfile"

	"github.com/qlc/qlc/internal/files"
	"github.com/qlc/qlc/runtime/ql"
)

// Command is the import path of the qlc command.
const Command = "github.com/qlc/qlc/cmd/qlc"

//go:embed starter
var starter embed.FS

// Started says what Init did and found.
type Started struct {
	Paths []string
	// InModule says that a go.mod covers the folder, and HasTool that it lists qlc as a tool.
	InModule, HasTool bool
}

// Init writes a schema, a query, rows to try it on and the go:generate line. If
// any of the files exists it writes none.
func Init(ctx context.Context, dir string) (*Started, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	host, err := findHost(ctx, dir, "", f.handWritten)
	if err != nil {
		return nil, err
	}
	list := []files.File{{Path: filepath.Join(dir, "generate.go"), Text: fmt.Appendf(nil, "package %s\n\n//go:generate go tool qlc compile\n", host.name)}}
	entries, err := starter.ReadDir("starter")
	for _, entry := range entries {
		text, readErr := starter.ReadFile("starter/" + entry.Name())
		list, err = append(list, files.File{Path: filepath.Join(dir, entry.Name()), Text: text}), errors.Join(err, readErr)
	}
	if err != nil {
		return nil, err
	}

	started := &Started{}
	for _, file := range list {
		if _, err := os.Lstat(file.Path); !errors.Is(err, fs.ErrNotExist) {
			return nil, ql.Errorf(ql.FailedPrecondition, "%s exists, so nothing was written; name a new folder, as in qlc init queries", file.Path)
		}
		started.Paths = append(started.Paths, file.Path)
	}
	if module := findModule(dir); module != nil {
		started.InModule = true
		started.HasTool = slices.ContainsFunc(module.Tool, func(tool *modfile.Tool) bool { return tool.Path == Command })
	}
	return started, files.Replace(list...)
}

// findModule returns the nearest go.mod at or above dir, or nil.
func findModule(dir string) *modfile.File {
	dir, _ = filepath.Abs(dir)
	for ; ; dir = filepath.Dir(dir) {
		if text, err := os.ReadFile(filepath.Join(dir, "go.mod")); err == nil {
			module, _ := modfile.Parse("go.mod", text, nil)
			return module
		}
		if dir == filepath.Dir(dir) {
			return nil
		}
	}
}
