package build

import (
	"bytes"
	"context"
	"fmt"
	"go/version"
	"os"
	"os/exec"
	"runtime"
	"strings"

	"golang.org/x/mod/modfile"

	"github.com/qlc/qlc/runtime/ql"
)

// buildFlags keep the work folder's name out of Go's build cache keys, so that
// only the queries are compiled anew, and leave out what only a debugger needs.
var buildFlags = []string{"-trimpath", "-gcflags=all=-dwarf=false", "-ldflags=-s -w"}

// buildEnvironment overrides the settings that a user keeps for their own
// projects. No value is empty, since Go then falls back to "go env -w".
var buildEnvironment = []string{
	"GOFLAGS=-mod=readonly", "GOWORK=off", "GO111MODULE=on", "CGO_ENABLED=0",
	"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH, "GOAMD64=v1", "GOARM64=v8.0",
}

const installGo = "install it from https://go.dev/dl/"

type toolchain struct {
	path string
	// identity changes when Go is replaced. Reading it starts no process.
	identity string
}

func findToolchain() (toolchain, error) {
	path, err := exec.LookPath("go")
	if err != nil {
		return toolchain{}, ql.Errorf(ql.FailedPrecondition, "qlc run builds queries with the Go toolchain, but there is no go command on PATH; %s", installGo)
	}
	info, err := os.Stat(path)
	if err != nil {
		return toolchain{}, ql.Errorf(ql.FailedPrecondition, "cannot use the go command: %w", err)
	}
	return toolchain{path: path, identity: fmt.Sprint(path, info.Size(), info.ModTime().UnixNano(), os.Getenv("GOTOOLCHAIN"))}, nil
}

// run returns what the go command printed to each of its outputs.
func (t toolchain) run(ctx context.Context, dir string, args ...string) (stdout, stderr string, err error) {
	var out, problems bytes.Buffer
	cmd := exec.CommandContext(ctx, t.path, args...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &out, &problems
	// Go's temporary files go with the work folder, even if the build is interrupted.
	cmd.Env = append(append(cmd.Environ(), buildEnvironment...), "GOTMPDIR="+dir)
	if err = cmd.Run(); err != nil && problems.Len() == 0 {
		problems.WriteString(err.Error())
	}
	return strings.TrimSpace(out.String()), strings.TrimSpace(problems.String()), err
}

func (t toolchain) build(ctx context.Context, dir, output string, goMod []byte) error {
	args := append([]string{"build", "-buildvcs=false", "-o", output}, buildFlags...)
	_, problems, err := t.run(ctx, dir, append(args, "./"+mainFolder)...)
	if err == nil {
		return nil
	}
	err = t.explainFailure(ctx, dir, problems, goMod)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// explainFailure finds the first step of a build that does not work.
func (t toolchain) explainFailure(ctx context.Context, dir, problems string, goMod []byte) error {
	module, err := modfile.ParseLax("go.mod", goMod, nil)
	if err != nil {
		return err
	}
	need := module.Go.Version
	have, why, err := t.run(ctx, dir, "env", "GOVERSION")
	if err != nil {
		return ql.Errorf(ql.FailedPrecondition, "qlc run needs Go %s or later, and %s could not provide it; %s\n%s", need, t.path, installGo, why)
	}
	if have, _, _ = strings.Cut(have, " "); version.IsValid(have) && version.Compare(have, "go"+need) < 0 {
		return ql.Errorf(ql.FailedPrecondition, "qlc run needs Go %s or later, but %s is %s; %s", need, t.path, have, installGo)
	}
	if _, why, err := t.run(ctx, dir, "list", "-deps", "./"+mainFolder); err != nil {
		return ql.Errorf(ql.Unavailable, "the Go modules that queries are built with are not in the module cache and could not be fetched; "+
			"check the network and GOPROXY, which are needed only once\n%s", why)
	}
	return ql.Errorf(ql.FailedPrecondition, "the Go toolchain could not build the queries:\n%s", problems)
}

func exeSuffix() string {
	if runtime.GOOS == "windows" {
		return ".exe"
	}
	return ""
}
