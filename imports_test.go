package qlc_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
)

const (
	module   = "github.com/qlc/qlc/"
	antlr    = "github.com/antlr4-go/antlr"
	jennifer = "github.com/dave/jennifer"
	grpc     = "google.golang.org/grpc"
	parquet  = "github.com/parquet-go"
)

// stages lists the compiler's packages. Each may import only those before it.
var stages = []string{"compiler/diag", "compiler/syntax", "compiler/catalog", "compiler/check", "compiler/recipe", "compiler/emit"}

// under reports whether an import path is one of roots or below one. Paths in
// this module are written without its name.
func under(path string, roots ...string) bool {
	path = strings.TrimPrefix(path, module)
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(path+"/", root+"/") })
}

func TestImportRules(t *testing.T) {
	all, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps}, "./...")
	require.NoError(t, err)
	for _, stage := range stages {
		require.True(t, slices.ContainsFunc(all, func(p *packages.Package) bool { return p.PkgPath == module+stage }), stage)
	}

	for _, pkg := range all {
		from := pkg.PkgPath
		for to := range pkg.Imports {
			only := func(importers ...string) { assert.True(t, under(from, importers...), "%s imports %s", from, to) }
			switch {
			case under(to, "gen", antlr):
				only("gen", "compiler/syntax")
			case under(to, jennifer):
				only("compiler/emit", "wildcardgen")
			case under(to, grpc):
				only("runtime/banyandb", "runtime/remote")
			case to == "runtime/cgo":
				only()
			}
			if stage := slices.IndexFunc(stages, func(s string) bool { return under(from, s) }); stage >= 0 {
				assert.False(t, under(to, stages[stage+1:]...), "%s imports the later stage %s", from, to)
			}
		}

		if !under(from, "runtime", "internal/runner") {
			continue
		}
		banned := []string{"compiler", "gen", antlr, jennifer}
		if !under(from, "runtime/banyandb", "runtime/remote", "internal/runner/cluster") {
			banned = append(banned, grpc)
		}
		if !under(from, "runtime/load") {
			banned = append(banned, parquet)
		}
		for linked := range packages.Postorder([]*packages.Package{pkg}) {
			assert.False(t, under(linked.PkgPath, banned...), "%s links %s", from, linked.PkgPath)
		}
	}
}
