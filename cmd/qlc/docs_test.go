//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/internal/project"
)

var (
	// A console block holds commands after "$ ", each with what it prints. A go
	// block whose first line is a comment with a file's name is that file.
	block = regexp.MustCompile("(?ms)^```(?:console\n|go\n// (\\S+\\.go)\n)(.*?)^```$")
	// A command goes on over line ends that are quoted or escaped.
	command = regexp.MustCompile(`^(?s)\$ ((?:"[^"]*"|'[^']*'|\\.|[^\n"'\\])*)\n`)
)

func userEnv(t *testing.T) []string {
	return append(append(os.Environ(), goSettings(t)...), "QLC_CACHE="+t.TempDir(), "GOFLAGS=-buildvcs=false", "GOWORK=off")
}

// follow does what a page says in dir, and compares what is printed with the page,
// where "..." stands for the rest of a bracket.
func follow(t *testing.T, page, dir string) {
	text, err := os.ReadFile(filepath.Join("..", "..", page))
	require.NoError(t, err)
	env := userEnv(t)
	blocks := block.FindAllStringSubmatch(string(text), -1)
	require.NotEmpty(t, blocks)
	for _, b := range blocks {
		file, body := b[1], b[2]
		if file != "" {
			require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(body), 0o666))
			continue
		}
		for body != "" {
			line, rest := cutCommand(t, body)
			want, next := cutOutput(rest)
			shell := exec.CommandContext(t.Context(), "sh", "-c", line)
			shell.Dir, shell.Env = dir, env
			got, err := shell.CombinedOutput()
			pattern := `^(qlc: building .*\n)?` + strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.\)`, `.*\)`) + "$"
			assert.Regexp(t, pattern, string(got), line)
			// Every failure of qlc says so, and so is caught by its output.
			if want == "" {
				require.NoError(t, err, line)
			}
			body = next
		}
	}
}

func cutCommand(t *testing.T, body string) (line, rest string) {
	match := command.FindStringSubmatch(body)
	require.NotNil(t, match, body)
	return match[1], body[len(match[0]):]
}

func cutOutput(text string) (output, rest string) {
	if at := strings.Index("\n"+text, "\n$ "); at >= 0 {
		return text[:at], text[at:]
	}
	return text, ""
}

func TestCommandManual(t *testing.T) {
	t.Parallel()
	follow(t, "docs/cli.md", t.TempDir())
}

func TestReadme(t *testing.T) {
	t.Parallel()
	checkout := filepath.Join("..", "..")
	follow(t, "README.md", checkout)
	template, err := os.ReadFile(filepath.Join(checkout, "examples", "activity", "queries.ql"))
	require.NoError(t, err)
	// The template that it shows is the one that the examples compile and test.
	for line := range strings.Lines(fenced(t, "../README.md", "sql")[0]) {
		assert.Contains(t, string(template), line)
	}
}

func TestGettingStarted(t *testing.T) {
	t.Parallel()
	follow(t, "docs/getting-started.md", hostModule(t))
}

// hostModule returns a folder with the module that "go get -tool" would leave.
func hostModule(t *testing.T) string {
	dir := t.TempDir()
	checkout, err := filepath.Abs(filepath.Join("..", ".."))
	require.NoError(t, err)
	for _, name := range []string{"go.mod", "go.sum"} {
		text, err := os.ReadFile(filepath.Join(checkout, name))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o666))
	}
	module := strings.TrimSuffix(project.Command, "/cmd/qlc")
	edit := exec.Command("go", "mod", "edit", "-module=example.com/app", "-require="+module+"@v0.0.0", "-replace="+module+"="+checkout, "-tool="+project.Command)
	edit.Dir = dir
	out, err := edit.CombinedOutput()
	require.NoError(t, err, string(out))
	return dir
}

// TestManualNamesEveryFlag keeps the reference whole.
func TestManualNamesEveryFlag(t *testing.T) {
	text, err := os.ReadFile("../../docs/cli.md")
	require.NoError(t, err)
	for _, cmd := range newRoot().Commands() {
		assert.Contains(t, string(text), "`qlc "+cmd.Name())
		for _, flag := range regexp.MustCompile(`(?m)^ +(?:-\w, )?(--[\w-]+)`).FindAllStringSubmatch(cmd.Flags().FlagUsages(), -1) {
			assert.True(t, regexp.MustCompile(flag[1]+"[ `]").Match(text), flag[1])
		}
	}
}
