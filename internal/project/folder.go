package project

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/emit"
	"github.com/qlc/qlc/runtime/ql"
)

// folder is the files of one Go package.
type folder struct {
	dir       string
	templates []compiler.File
	// generated and handWritten hold the text of the Go files by path.
	generated, handWritten map[string][]byte
}

func readFolder(dir string) (*folder, error) {
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, ql.Errorf(ql.InvalidArgument, "%s is a file, but the .ql files of a folder are compiled together; run qlc compile %s", dir, filepath.Dir(dir))
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{dir: dir, generated: map[string][]byte{}, handWritten: map[string][]byte{}}
	for _, entry := range entries {
		path, kind := filepath.Join(dir, entry.Name()), filepath.Ext(entry.Name())
		if entry.IsDir() || hidden(entry.Name()) || kind != ".go" && kind != templateExt {
			continue
		}
		text, err := os.ReadFile(path)
		switch {
		case err != nil:
			return nil, err
		case kind == templateExt:
			f.templates = append(f.templates, compiler.File{Name: path, Text: text})
		// A link leads to another folder's file, which is not ours to replace.
		case entry.Type().IsRegular() && isGenerated(text):
			f.generated[path] = text
		default:
			f.handWritten[path] = text
		}
	}
	return f, nil
}

// Templates returns the .ql files that qlc compile would read in a folder.
func Templates(dir string) ([]compiler.File, error) {
	f, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	if len(f.templates) == 0 {
		return nil, ql.Errorf(ql.InvalidArgument, "the folder %s holds no .ql file", dir)
	}
	return f.templates, nil
}

const templateExt = ".ql"

// hidden reports whether the go command passes over a name, such as an editor's lock file.
func hidden(name string) bool { return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_") }

func isGenerated(text []byte) bool {
	first, _, _ := bytes.Cut(bytes.TrimPrefix(text, []byte("\ufeff")), []byte("\n"))
	return string(bytes.TrimSpace(first)) == emit.Header
}

// filesUnder returns root if it is no folder, and otherwise the files below it
// with this extension that the go command would see.
func filesUnder(root, ext string) (names []string, err error) {
	if info, _ := os.Stat(root); info == nil || !info.IsDir() {
		return []string{root}, nil
	}
	err = fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || path == ".":
		case entry.IsDir() && (hidden(entry.Name()) || entry.Name() == "vendor" || entry.Name() == "testdata"):
			return fs.SkipDir
		case !entry.IsDir() && !hidden(entry.Name()) && filepath.Ext(path) == ext:
			names = append(names, filepath.Join(root, path))
		}
		return err
	})
	return names, err
}

// expand returns the folder that arg names or, for DIR/..., each Go package at
// or below DIR that has templates or generated files.
func expand(arg string) (dirs []string, err error) {
	if filepath.Base(arg) != "..." {
		return []string{arg}, nil
	}
	root := filepath.Dir(arg)
	if _, err := os.ReadDir(root); err != nil {
		return nil, err
	}
	sources, err := filesUnder(root, ".go")
	if err != nil {
		return nil, err
	}
	for i, path := range sources {
		sources[i] = filepath.Dir(path)
	}
	slices.Sort(sources)
	for _, dir := range slices.Compact(sources) {
		f, err := readFolder(dir)
		if err != nil {
			return nil, err
		}
		if len(f.templates) > 0 || len(f.generated) > 0 {
			dirs = append(dirs, dir)
		}
	}
	if len(dirs) == 0 {
		return nil, ql.Errorf(ql.InvalidArgument, "%s matches no Go package with a .ql file", arg)
	}
	return dirs, nil
}
