package fingerprints

import (
	"fmt"
	"io/fs"
	"path"

	"golang.org/x/tools/txtar"

	"github.com/qlc/qlc/compiler/syntax"
	"github.com/qlc/qlc/fingerprints/internal/digest"
	"github.com/qlc/qlc/fingerprints/internal/g4"
	"github.com/qlc/qlc/runtime/ql"
)

// untestedAlternatives parses the .ql files in testdata/, those inside .txtar
// archives too, and returns a fault for each part of the grammar that none uses.
func untestedAlternatives(repo fs.FS) ([]string, error) {
	grammar, err := fs.ReadFile(repo, digest.GrammarPath)
	if err != nil {
		return nil, ql.Errorf(ql.Unavailable, "%w", err)
	}
	rules, err := g4.Rules(string(grammar))
	if err != nil {
		return nil, ql.Errorf(ql.InvalidArgument, "%s: %w", digest.GrammarPath, err)
	}
	byName := map[string]*g4.Rule{}
	for _, rule := range rules {
		byName[rule.Name] = rule
	}
	foreign := false
	err = eachFile(repo, "testdata", []string{".ql", ".txtar"}, func(name string, content []byte) {
		for _, text := range queryTexts(name, content) {
			syntax.Derivations(text, func(name string, symbols []string) {
				if rule := byName[name]; rule == nil || !rule.Cover(symbols) {
					foreign = true
				}
			})
		}
	})
	if err != nil {
		return nil, err
	}
	if foreign {
		return []string{digest.GrammarPath + ` is not the grammar that this qlc was built from: run "go run ./cmd/qlc fingerprint"`}, nil
	}
	var faults []string
	for _, rule := range rules {
		for _, a := range rule.Alternatives {
			if !a.Covered {
				faults = append(faults, fmt.Sprintf("%s:%d: no case uses %s in the rule %s: add one to testdata/syntax", digest.GrammarPath, a.Line, a.Text, a.Rule))
			}
		}
	}
	return faults, nil
}

func queryTexts(name string, content []byte) [][]byte {
	if path.Ext(name) == ".ql" {
		return [][]byte{content}
	}
	var texts [][]byte
	for _, member := range txtar.Parse(content).Files {
		if path.Ext(member.Name) == ".ql" {
			texts = append(texts, member.Data)
		}
	}
	return texts
}
