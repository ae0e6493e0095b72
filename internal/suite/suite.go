// Package suite compiles the queries of test cases, runs the generated code, and
// compares every result with the oracle's.
package suite

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/compiler"
	"github.com/qlc/qlc/internal/querycase"
)

const driverPath = projectPath + "/internal/suite/driver"

// Config says how Run executes cases. The zero value uses the embedded table.
type Config struct {
	// Import and Opener name a package and its function of type driver.Opener, which
	// supplies the Source. It runs in the built program, with the test's environment.
	Import, Opener string
	// LoadOnce is for a Source that cannot take a table's rows back. A failing case
	// is then reported whole, not cut down to the rows that matter.
	LoadOnce bool
	// Vet also runs go vet on the generated code.
	Vet bool
}

// Tally counts what Run compared.
type Tally struct {
	Queries, Bindings int
	// Of the bindings, these had rows, had to fail, or had no single right answer.
	WithRows, Failing, Unspecified int
}

// compiled is a case with its package of generated code.
type compiled struct {
	*querycase.Case
	pkg     string
	checked map[string]function
}

// Run builds all cases into one program and executes each query with each of its
// bindings, several times. Every departure from the oracle fails the test, with a
// case that shows it.
func Run(t *testing.T, config Config, cases ...*querycase.Case) Tally {
	t.Helper()
	if config.Opener == "" {
		config.Import, config.Opener = driverPath, "Embedded"
	}
	m := newModule(t)
	var all []compiled
	for _, c := range cases {
		pkg := "case_" + c.Name
		checked := m.generate(pkg, compiler.File{Name: "schema.ql", Text: []byte(c.Schema)}, compiler.File{Name: "queries.ql", Text: []byte(c.QueryText())})
		if len(checked) > 0 {
			all = append(all, compiled{Case: c, pkg: pkg, checked: checked})
		}
	}
	binary := filepath.Join(m.dir, "driver.exe")
	build := func() error {
		m.write("main.go", mainFile(config, all))
		return m.goTool("build", "-buildvcs=false", "-ldflags=-w", "-gcflags=-dwarf=false", "-o", binary, ".")
	}
	if err := build(); !assert.NoError(t, err) {
		all = slices.DeleteFunc(all, func(c compiled) bool { return strings.Contains(err.Error(), c.pkg+"\n") })
		require.NoError(t, build())
	}
	if config.Vet {
		assert.NoError(t, m.goTool("vet", "./..."))
	}
	r := &runner{t: t, config: config, process: process{binary: binary}}
	defer r.process.stop()
	for _, c := range all {
		r.runCase(c)
	}
	return r.tally
}

func mainFile(config Config, all []compiled) []byte {
	var imports, packages string
	for _, c := range all {
		imports += fmt.Sprintf("\t%q\n", modulePath+"/"+c.pkg)
		packages += fmt.Sprintf("\t%q: {Queries: %[1]s.Queries(), Funcs: map[string]any{\n", c.pkg)
		for name, f := range c.checked {
			packages += fmt.Sprintf("\t\t%q: %s.%s,\n", name, c.pkg, f.goName)
		}
		packages += "\t}},\n"
	}
	const text = `package main

import (
	%q
	source %q
%s)

func main() { driver.Main(source.%s, packages) }

var packages = map[string]driver.Package{
%s}
`
	return fmt.Appendf(nil, text, driverPath, config.Import, imports, config.Opener, packages)
}
