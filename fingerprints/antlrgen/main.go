// Antlrgen rebuilds gen/ from grammar/BydbQL.g4. Run it from the root of the
// repository, with ANTLR 4.13.2 as antlr4 on PATH or named by $ANTLR:
//
//	go run ./fingerprints/antlrgen
package main

import (
	"bytes"
	"cmp"
	"fmt"
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"

	"github.com/qlc/qlc/fingerprints/internal/digest"
)

const (
	version = "4.13.2"
	header  = "// Code generated from BydbQL.g4 by ANTLR " + version + ". DO NOT EDIT.\n"
)

// deadJump follows each rule's return to keep a label in use, and go vet refuses it.
var deadJump = regexp.MustCompile(`return localctx\s*goto errorExit // Trick.*`)

const liveJump = "if false {\ngoto errorExit\n}\nreturn localctx"

func main() {
	if err := generate(); err != nil {
		fmt.Fprintln(os.Stderr, "antlrgen:", err)
		os.Exit(1)
	}
}

func generate() error {
	grammar, err := os.ReadFile(digest.GrammarPath)
	if err != nil {
		return fmt.Errorf("run this from the root of the repository: %w", err)
	}
	scratch, err := os.MkdirTemp("", "antlrgen")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if err := runANTLR(scratch, grammar); err != nil {
		return err
	}
	origin := digest.Sums{digest.GrammarPath: digest.Grammar(grammar)}
	for _, name := range []string{"bydbql_lexer.go", "bydbql_parser.go"} {
		code, err := tidied(filepath.Join(scratch, name))
		if err != nil {
			return err
		}
		if err := os.MkdirAll("gen", 0o755); err != nil {
			return err
		}
		if err := os.WriteFile("gen/"+name, code, 0o644); err != nil {
			return err
		}
		origin["gen/"+name] = digest.File(code)
	}
	return os.WriteFile(digest.OriginPath, origin.Bytes(), 0o644)
}

// runANTLR works on a copy in dir, because ANTLR writes the grammar's path into its output.
func runANTLR(dir string, grammar []byte) error {
	name := filepath.Base(digest.GrammarPath)
	if err := os.WriteFile(filepath.Join(dir, name), grammar, 0o644); err != nil {
		return err
	}
	tool, err := exec.LookPath(cmp.Or(os.Getenv("ANTLR"), "antlr4"))
	if err != nil {
		return fmt.Errorf("put ANTLR %s on PATH as antlr4, or name it in $ANTLR: %w", version, err)
	}
	if tool, err = filepath.Abs(tool); err != nil {
		return err
	}
	antlr := exec.Command(tool, "-Dlanguage=Go", "-package", "gen", "-no-listener", "-Werror", "-encoding", "UTF-8", name)
	antlr.Dir, antlr.Stdout, antlr.Stderr = dir, os.Stdout, os.Stderr
	if err := antlr.Run(); err != nil {
		return fmt.Errorf("%s: %w", tool, err)
	}
	return nil
}

// tidied returns one of ANTLR's files in a form that passes gofmt and go vet.
func tidied(path string) ([]byte, error) {
	code, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if code, err = format.Source(deadJump.ReplaceAll(code, []byte(liveJump))); err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(code, []byte(header)) {
		first, _, _ := bytes.Cut(code, []byte("\n"))
		return nil, fmt.Errorf("ANTLR %s is needed, but the output begins %q", version, first)
	}
	return code, nil
}
