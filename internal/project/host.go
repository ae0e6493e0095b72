package project

import (
	"cmp"
	"context"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/tools/go/packages"

	"github.com/qlc/qlc/runtime/ql"
)

// host is the Go package that generated files join.
type host struct {
	name string
	// taken holds its own top-level names, under any build tag and in its tests,
	// so that output is the same on every platform.
	taken map[string]bool
}

// findHost reads the package in dir from its hand-written files, given by path.
// A name that is not empty settles the package's.
func findHost(ctx context.Context, dir, name string, sources map[string][]byte) (host, error) {
	parsed := map[string]*ast.File{}
	for path, text := range sources {
		// A file that is being edited still gives the names before its mistake.
		file, _ := parser.ParseFile(token.NewFileSet(), path, text, parser.SkipObjectResolution)
		if file != nil && file.Name.Name != "" {
			parsed[filepath.Base(path)] = file
		}
	}
	if name == "" && len(parsed) > 0 {
		built, err := builtFiles(ctx, dir)
		if err != nil {
			return host{}, err
		}
		if at := slices.IndexFunc(built, func(base string) bool { return parsed[base] != nil }); at >= 0 {
			name = parsed[built[at]].Name.Name
		} else {
			name = nameOutsideBuild(parsed)
		}
	}
	h := host{name: cmp.Or(name, folderPackage(dir)), taken: map[string]bool{}}
	for _, file := range parsed {
		if file.Name.Name == h.name {
			addTopLevel(h.taken, file)
		}
	}
	return h, nil
}

// builtFiles returns the names of the files in dir that the go command builds.
func builtFiles(ctx context.Context, dir string) ([]string, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, ql.Errorf(ql.FailedPrecondition, "there is no go command on PATH to find the package in %s; install Go from https://go.dev/dl/, or pass --package NAME", dir)
	}
	// Without modules the answer needs no network, and no go.mod or vendor folder in good order.
	config := &packages.Config{Context: ctx, Dir: dir, Mode: packages.NeedFiles, Env: append(os.Environ(), "GO111MODULE=off", "GOPACKAGESDRIVER=off")}
	found, err := packages.Load(config, ".")
	if err != nil {
		return nil, ql.Errorf(ql.FailedPrecondition, "cannot find the Go package in %s, so pass --package NAME: %w", dir, err)
	}
	var names []string
	for _, pkg := range found {
		for _, path := range pkg.GoFiles {
			names = append(names, filepath.Base(path))
		}
	}
	return names, nil
}

// nameOutsideBuild names a package that has only tests or files for other
// platforms. Among those, a main package is a script that go generate runs.
func nameOutsideBuild(parsed map[string]*ast.File) (name string) {
	for _, file := range parsed {
		if file.Name.Name != "main" {
			name = max(name, strings.TrimSuffix(file.Name.Name, "_test"))
		}
	}
	return name
}

// folderPackage makes a package name from the name of dir.
func folderPackage(dir string) string {
	if abs, err := filepath.Abs(dir); err == nil {
		dir = abs
	}
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, filepath.Base(dir))
	if !token.IsIdentifier(name) || name == "main" || name == "init" || types.Universe.Lookup(name) != nil {
		return "queries"
	}
	return name
}

func addTopLevel(names map[string]bool, file *ast.File) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names[decl.Name.Name] = true
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names[spec.Name.Name] = true
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names[name.Name] = true
					}
				}
			}
		}
	}
	delete(names, "_")
}
