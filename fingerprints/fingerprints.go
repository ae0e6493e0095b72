// Package fingerprints is the gate that keeps the grammar, the generated code
// and the test cases in step. It needs no Java.
package fingerprints

import (
	_ "embed" // for the recorded hashes
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/qlc/qlc/fingerprints/internal/digest"
	"github.com/qlc/qlc/runtime/ql"
)

const recordPath = "fingerprints/recorded.sum"

// The commands that mend what the gate finds.
const (
	regenerate = `run "make generate"`
	record     = `run "qlc fingerprint --update"`
)

//go:embed recorded.sum
var recorded string

// Grammar returns the fingerprint of the grammar that this program was built
// from: the first 16 hexadecimal digits of its recorded hash.
func Grammar() string {
	hash := digest.Parse(recorded)[digest.GrammarPath]
	return hash[:min(len(hash), 16)]
}

// Check verifies the repository at root. Its error has a line for each fault,
// which names the file and what mends it.
func Check(root string) error {
	repo := os.DirFS(root)
	current, err := hashAll(repo)
	if err != nil {
		return err
	}
	if err := checkParser(repo, current); err != nil {
		return err
	}
	sums, err := readSums(repo, recordPath, record)
	if err != nil {
		return err
	}
	var faults []string
	for _, path := range differences(sums, current) {
		if isParserPath(path) {
			faults = append(faults, fmt.Sprintf("%s was regenerated but not recorded: %s", path, record))
		} else {
			faults = append(faults, fmt.Sprintf("%s %s: %s; if its generator changed, also %s", path, change(path, sums, current), regenerate, record))
		}
	}
	untested, err := untestedAlternatives(repo)
	if err != nil {
		return err
	}
	return refusal(append(faults, untested...))
}

// Update records the hashes of the repository at root. It refuses while gen/ is
// not what the generator made of the current grammar.
func Update(root string) error {
	repo := os.DirFS(root)
	current, err := hashAll(repo)
	if err != nil {
		return err
	}
	if err := checkParser(repo, current); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(root, recordPath), current.Bytes(), 0o644); err != nil {
		return ql.Errorf(ql.Unavailable, "recording the fingerprints: %w", err)
	}
	return nil
}

func isParserPath(path string) bool {
	return path == digest.GrammarPath || strings.HasPrefix(path, "gen/")
}

// checkParser compares the grammar and gen/ with what the generator left.
func checkParser(repo fs.FS, current digest.Sums) error {
	origin, err := readSums(repo, digest.OriginPath, regenerate)
	if err != nil {
		return err
	}
	var faults []string
	for _, path := range differences(origin, current) {
		switch {
		case path == digest.GrammarPath:
			faults = append(faults, fmt.Sprintf("%s changed after gen/ was generated: %s", path, regenerate))
		case isParserPath(path) && origin[path] == "":
			faults = append(faults, path+" was not generated from the grammar: remove it")
		case isParserPath(path):
			faults = append(faults, fmt.Sprintf("%s %s: %s", path, change(path, origin, current), regenerate))
		}
	}
	return refusal(faults)
}

func readSums(repo fs.FS, path, remedy string) (digest.Sums, error) {
	text, err := fs.ReadFile(repo, path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, refusal([]string{path + " is missing: " + remedy})
	}
	if err != nil {
		return nil, ql.Errorf(ql.Unavailable, "%w", err)
	}
	return digest.Parse(string(text)), nil
}

// differences returns, in order, the paths on which two records disagree.
func differences(before, after digest.Sums) []string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(path string) bool { return before[path] == after[path] })
}

func change(path string, before, after digest.Sums) string {
	switch {
	case before[path] == "":
		return "is not recorded"
	case after[path] == "":
		return "is missing or has lost its header"
	}
	return "was edited"
}

func refusal(faults []string) error {
	if len(faults) == 0 {
		return nil
	}
	return ql.Errorf(ql.FailedPrecondition, "%s", strings.Join(faults, "\n"))
}
