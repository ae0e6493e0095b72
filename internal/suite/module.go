package suite

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/mod/modfile"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/compiler/check"
	"github.com/qlc/qlc/compiler/emit"
	"github.com/qlc/qlc/compiler/recipe"
)

const (
	projectPath = "github.com/qlc/qlc"
	// modulePath lies under the project's, and so may import its internal packages.
	modulePath = projectPath + "/generated"
)

// module is a Go module of generated code that builds against this checkout.
// Run "go test -artifacts" to keep it.
type module struct {
	t   *testing.T
	dir string
}

func newModule(t *testing.T) *module {
	t.Helper()
	found, err := exec.Command("go", "env", "GOMOD").Output()
	require.NoError(t, err)
	root := filepath.Dir(strings.TrimSpace(string(found)))
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		return data
	}
	goMod, err := modfile.Parse("go.mod", read("go.mod"), nil)
	require.NoError(t, err)
	require.NoError(t, goMod.AddModuleStmt(modulePath))
	require.NoError(t, goMod.AddRequire(projectPath, "v0.0.0"))
	require.NoError(t, goMod.AddReplace(projectPath, "", root, ""))

	m := &module{t: t, dir: t.ArtifactDir()}
	m.write("go.mod", modfile.Format(goMod.Syntax))
	m.write("go.sum", read("go.sum"))
	return m
}

func (m *module) write(name string, data []byte) {
	path := filepath.Join(m.dir, name)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(m.t, os.WriteFile(path, data, 0o644))
}

// goTool runs the go command in the module. An error holds its output.
func (m *module) goTool(args ...string) error {
	command := exec.CommandContext(m.t.Context(), "go", args...)
	command.Dir, command.Env = m.dir, append(os.Environ(), "GOWORK=off")
	if output, err := command.CombinedOutput(); err != nil {
		return fmt.Errorf("go %s: %w\n%s", args[0], err, output)
	}
	return nil
}

// function is a query that has been generated.
type function struct {
	*check.Query
	goName string
}

// generate writes a package with the queries of files, and returns them by name. Those
// that do not compile fail the test and are left out.
func (m *module) generate(name string, files ...compiler.File) (funcs map[string]function) {
	defer func() {
		if cause := recover(); cause != nil {
			funcs = nil
			m.t.Errorf("%s: the compiler panicked: %v\n%s", name, cause, debug.Stack())
		}
	}()
	unit, mistakes := compiler.Check(compiler.Input{Files: files})
	for _, mistake := range mistakes {
		m.t.Errorf("%s does not compile: %s", name, mistake.Render())
	}
	var queries []*check.Query
	funcs = map[string]function{}
	input := emit.Input{Package: name, Tables: unit.Declared}
	for _, file := range unit.Files {
		source := emit.Source{Name: file.Name}
		for _, q := range file.Queries {
			queries, source.Recipes = append(queries, q), append(source.Recipes, recipe.Build(q))
		}
		input.Files = append(input.Files, source)
	}
	output, err := emit.Package(input)
	if err != nil {
		m.t.Errorf("%s: %v", name, err)
		return nil
	}
	for _, file := range output.Files {
		m.write(filepath.Join(name, file.Name), file.Text)
	}
	for _, q := range queries {
		funcs[q.Name] = function{Query: q, goName: output.Funcs[q.Name]}
	}
	return funcs
}
