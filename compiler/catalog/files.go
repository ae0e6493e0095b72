package catalog

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
)

// Read adds the tables of .ql, .json and .yaml files, and of all such files under
// folders. It passes over the files named in parsed, which have been added already.
func (c *Catalog) Read(paths, parsed []string) []diag.Diagnostic {
	r := reader{catalog: c, seen: map[string]bool{}}
	for _, name := range parsed {
		r.isNew(name)
	}
	for _, path := range paths {
		r.path(path)
	}
	joined := newRegistry(r.objects)
	for _, resource := range joined.resources {
		t, err := joined.table(resource)
		if err != nil {
			r.fail(resource.file, err)
		} else if earlier, taken := c.add(t, resource.file); taken && !earlier.describes(t) {
			r.fail(resource.file, fmt.Errorf("table %s is declared twice; the first is at %s", t.FullName(), earlier.origin))
		}
	}
	return r.mistakes
}

type reader struct {
	catalog  *Catalog
	seen     map[string]bool
	objects  []*object
	mistakes []diag.Diagnostic
}

func (r *reader) fail(path string, err error) {
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	r.catalog.incomplete = true
	r.mistakes = append(r.mistakes, diag.Diagnostic{Message: fmt.Sprintf("schema %s: %v", path, err)})
}

// isNew reports whether this is the first time that a file is named.
func (r *reader) isNew(path string) bool {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	isNew := !r.seen[path]
	r.seen[path] = true
	return isNew
}

func (r *reader) path(path string) {
	switch info, err := os.Stat(path); {
	case err != nil:
		r.fail(path, err)
	case info.IsDir():
		r.folder(path)
	case !isSchemaFile(path):
		r.fail(path, errors.New("the name must end in .ql, .json, .yaml or .yml"))
	case !r.file(path):
		r.fail(path, errors.New("it holds no BanyanDB schema object, such as a measure with metadata and tag_families"))
	}
}

func (r *reader) folder(root string) {
	found := false
	err := fs.WalkDir(os.DirFS(root), ".", func(path string, entry fs.DirEntry, err error) error {
		hidden := err == nil && path != "." && strings.HasPrefix(entry.Name(), ".")
		switch {
		case err != nil:
			return err
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir() && isSchemaFile(path):
			found = r.file(filepath.Join(root, path)) || found
		}
		return nil
	})
	if err != nil {
		r.fail(root, err)
	} else if !found {
		r.fail(root, errors.New("the folder holds no .ql, .json or .yaml schema file"))
	}
}

func isSchemaFile(path string) bool {
	return slices.Contains([]string{".ql", ".json", ".yaml", ".yml"}, strings.ToLower(filepath.Ext(path)))
}

// file reads one file. It returns false for JSON or YAML about something else.
func (r *reader) file(path string) bool {
	if !r.isNew(path) {
		return true
	}
	text, err := os.ReadFile(path)
	if err != nil {
		r.fail(path, err)
		return true
	}
	if strings.EqualFold(filepath.Ext(path), ".ql") {
		_, mistakes := r.catalog.Parse(path, text)
		r.mistakes = append(r.mistakes, mistakes...)
		return true
	}
	objects, err := decodeObjects(path, text)
	if err != nil {
		r.fail(path, err)
	}
	r.objects = append(r.objects, objects...)
	return err != nil || len(objects) > 0
}
