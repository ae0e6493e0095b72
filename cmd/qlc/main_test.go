package main

import (
	"context"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/banyandb/banyantest"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"qlc": main}) }

// goSettings returns the variables that let a go command in another home use
// this one's caches and proxy.
func goSettings(t *testing.T) (settings []string) {
	t.Helper()
	names := []string{"GOCACHE", "GOMODCACHE", "GOPROXY", "GOTOOLCHAIN"}
	out, err := exec.Command("go", append([]string{"env"}, names...)...).Output()
	require.NoError(t, err)
	for i, value := range strings.Split(strings.TrimSpace(string(out)), "\n") {
		settings = append(settings, names[i]+"="+value)
	}
	return append(settings, "GORACE=atexit_sleep_ms=0")
}

func TestScripts(t *testing.T) {
	settings := goSettings(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Vars = append(append(env.Vars, settings...), "QLC_CACHE="+filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "entries": entries, "banyandb": fakeBanyanDB},
	})
}

// status runs "status N COMMAND...", and fails unless the command exits with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := "exit status 0"
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		got = err.Error()
	}
	if got != "exit status "+args[0] {
		ts.Fatalf("%s, want %s", got, args[0])
	}
}

// entries runs "entries N GLOB", and fails unless N files match.
func entries(ts *testscript.TestScript, _ bool, args []string) {
	matches, err := filepath.Glob(ts.MkAbs(args[1]))
	ts.Check(err)
	if args[0] != strconv.Itoa(len(matches)) {
		ts.Fatalf("%s matches %q, want %s files", args[1], matches, args[0])
	}
}

// fakeBanyanDB runs "banyandb", which serves one measure at $ADDRESS until the script ends.
func fakeBanyanDB(ts *testscript.TestScript, _ bool, _ []string) {
	server, err := banyantest.NewFake(banyantest.Faults{})
	ts.Check(err)
	ts.Defer(server.Close)
	const noon = 1_768_478_400_000_000_000
	ts.Check(server.Load(context.Background(), &banyantest.Table{
		Group: "g", Name: "calls", Entity: []string{"host"}, Columns: []schema.Column{
			{Name: "host", Role: schema.Tag, Type: schema.String},
			{Name: "n", Role: schema.Field, Type: schema.Int},
		},
		Rows: [][]ql.Value{{{Int: noon}, {Text: "a"}, {Int: 3}}, {{Int: noon}, {Text: "b"}, {Int: 4}}},
	}))
	ts.Setenv("ADDRESS", server.Address)
}
