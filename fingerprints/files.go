package fingerprints

import (
	"errors"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/qlc/qlc/fingerprints/internal/digest"
	"github.com/qlc/qlc/runtime/ql"
)

var generatedHeader = regexp.MustCompile(`(?m)^// Code generated .* DO NOT EDIT\.\r?$`)

// hashAll hashes the grammar, the code in gen/ and the outputs of wildcardgen.
func hashAll(repo fs.FS) (digest.Sums, error) {
	grammar, err := fs.ReadFile(repo, digest.GrammarPath)
	if err != nil {
		return nil, ql.Errorf(ql.InvalidArgument, "the fingerprint gate runs in the root of qlc's own repository: %w", err)
	}
	sums := digest.Sums{digest.GrammarPath: digest.Grammar(grammar)}
	for _, dir := range []string{"gen", "runtime/wildcard", "runtime/simd"} {
		err := eachFile(repo, dir, []string{".go", ".s"}, func(name string, content []byte) {
			if strings.HasPrefix(name, "gen/") || generatedHeader.Match(content) {
				sums[name] = digest.File(content)
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return sums, nil
}

// eachFile reads the files below dir that have one of the extensions. A missing dir has none.
func eachFile(repo fs.FS, dir string, extensions []string, visit func(name string, content []byte)) error {
	err := fs.WalkDir(repo, dir, func(name string, entry fs.DirEntry, err error) error {
		if name == dir && errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		if err != nil || entry.IsDir() || !slices.Contains(extensions, path.Ext(name)) {
			return err
		}
		content, err := fs.ReadFile(repo, name)
		if err == nil {
			visit(name, content)
		}
		return err
	})
	if err != nil {
		return ql.Errorf(ql.Unavailable, "%w", err)
	}
	return nil
}
