// Package project works on a host's folder of .ql files: it compiles, formats
// and starts one.
package project

import (
	"context"
	"errors"
	"maps"
	"path/filepath"
	"slices"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/emit"
	"github.com/qlc/qlc/compiler/recipe"
	"github.com/qlc/qlc/fingerprints"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/runtime/ql"
)

// Options holds the settings of a compilation.
type Options struct {
	// Schemas names more files and folders to take tables from.
	Schemas []string
	// Package names the Go package, or is empty for the folder's own.
	Package string
}

// Compile compiles the .ql files of each DIR or DIR/..., and writes nothing.
func Compile(ctx context.Context, patterns []string, options Options, status *terminal.Status) (*Changes, error) {
	var dirs []string
	for _, pattern := range patterns {
		found, err := expand(pattern)
		if err != nil {
			return nil, err
		}
		dirs = append(dirs, found...)
	}
	all := &Changes{}
	var failures []error
	for _, dir := range dirs {
		changes, err := compileFolder(ctx, dir, options, status)
		if err != nil {
			failures = append(failures, err)
			continue
		}
		all.missing, all.stale = append(all.missing, changes.missing...), append(all.stale, changes.stale...)
		all.orphans = append(all.orphans, changes.orphans...)
	}
	return all, errors.Join(failures...)
}

func compileFolder(ctx context.Context, dir string, options Options, status *terminal.Status) (*Changes, error) {
	f, err := readFolder(dir)
	if err != nil {
		return nil, err
	}
	if len(f.templates) == 0 && len(options.Schemas) == 0 {
		if len(f.generated) == 0 {
			return nil, ql.Errorf(ql.InvalidArgument, "there is no .ql file in %s; qlc init writes some to start from", describeDir(dir))
		}
		return f.plan(nil)
	}
	unit, mistakes := compiler.Check(compiler.Input{Files: f.templates, SchemaPaths: options.Schemas})
	if len(mistakes) > 0 {
		return nil, diag.List(mistakes)
	}
	host, err := findHost(ctx, dir, options.Package, f.handWritten)
	if err != nil {
		return nil, err
	}
	output, err := Generate(emit.Input{Package: host.name, Taken: host.taken, Tables: unit.Declared}, unit.Files)
	if err != nil {
		return nil, err
	}
	for _, query := range slices.Sorted(maps.Keys(output.Funcs)) {
		if function := output.Funcs[query]; function != query {
			status.Notef("package %s has another %s, so that query's function is %s", host.name, query, function)
		}
	}
	return f.plan(output.Files)
}

// Generate emits in with the recipes of files.
func Generate(in emit.Input, files []compiler.CheckedFile) (*emit.Output, error) {
	in.Grammar = fingerprints.Grammar()
	for _, file := range files {
		source := emit.Source{Name: filepath.Base(file.Name)}
		for _, query := range file.Queries {
			source.Recipes = append(source.Recipes, recipe.Build(query))
		}
		in.Files = append(in.Files, source)
	}
	return emit.Package(in)
}

func describeDir(dir string) string {
	if dir == "." {
		return "this folder"
	}
	return dir
}
