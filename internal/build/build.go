// Package build turns generated queries into a runner binary with the Go
// toolchain, and caches it.
package build

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Program is a main package and the module that it is built in.
type Program struct {
	// Module holds go.mod, go.sum and the packages that Files import.
	Module fs.FS
	// Files holds the text of each file of the main package by name.
	Files map[string][]byte
}

// mainFolder is where in the module the main package goes.
const mainFolder = "queries"

// Binary returns the path of the program's binary, which it builds unless the cache has it.
func (p Program) Binary(ctx context.Context) (string, error) {
	tool, err := findToolchain()
	if err != nil {
		return "", err
	}
	files, err := p.tree()
	if err != nil {
		return "", err
	}
	store, err := openCache()
	if err != nil {
		return "", err
	}
	binary := store.path(hash(tool.identity, files))
	if store.use(binary) {
		return binary, nil
	}

	work, err := store.workFolder()
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(work)
	if err := writeTree(work, files); err != nil {
		return "", err
	}
	built := filepath.Join(work, "runner"+exeSuffix())
	if err := tool.build(ctx, work, built, files["go.mod"]); err != nil {
		return "", err
	}
	return binary, store.add(built, binary)
}

// tree returns every file of the build by its slash-separated path.
func (p Program) tree() (map[string][]byte, error) {
	files := map[string][]byte{}
	for name, text := range p.Files {
		files[path.Join(mainFolder, name)] = text
	}
	err := fs.WalkDir(p.Module, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.Name() == "testdata":
			return fs.SkipDir
		case !entry.IsDir() && !strings.HasSuffix(name, "_test.go"):
			files[name], err = fs.ReadFile(p.Module, name)
		}
		return err
	})
	return files, err
}

func hash(toolchain string, files map[string][]byte) string {
	sum := sha256.New()
	fmt.Fprintf(sum, "%q %q %q\n", toolchain, buildFlags, buildEnvironment)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(sum, "%q %d\n", name, len(files[name]))
		sum.Write(files[name])
	}
	return hex.EncodeToString(sum.Sum(nil)[:20])
}

func writeTree(root string, files map[string][]byte) error {
	for name, text := range files {
		target := filepath.Join(root, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
			return cacheError(err)
		}
		if err := os.WriteFile(target, text, 0o600); err != nil {
			return cacheError(err)
		}
	}
	return nil
}
