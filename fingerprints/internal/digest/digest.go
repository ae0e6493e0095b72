// Package digest computes the hashes that the parser's generator and the gate
// share. It does not import gen, so the generator builds while gen is broken.
package digest

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/qlc/qlc/fingerprints/internal/g4"
)

// Paths from the root of the repository.
const (
	GrammarPath = "grammar/BydbQL.g4"
	// OriginPath holds the Sums of the grammar and the parser as the generator last saw them.
	OriginPath = "gen/origin.sum"
)

// File hashes a text file. Line endings do not count, since git may convert them.
func File(content []byte) string {
	return fmt.Sprintf("%x", sha256.Sum256(bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))))
}

// Grammar hashes a grammar without its comments and white space.
func Grammar(content []byte) string { return File([]byte(g4.Canonical(string(content)))) }

// Sums maps slash-separated paths to hashes.
type Sums map[string]string

// Parse reads what Bytes wrote. A damaged line gives a hash that matches nothing.
func Parse(text string) Sums {
	sums := Sums{}
	for line := range strings.Lines(text) {
		if hash, path, ok := strings.Cut(strings.TrimSpace(line), "  "); ok {
			sums[path] = hash
		}
	}
	return sums
}

// Bytes returns a line for each path, in order.
func (s Sums) Bytes() []byte {
	var text []byte
	for _, path := range slices.Sorted(maps.Keys(s)) {
		text = fmt.Appendf(text, "%s  %s\n", s[path], path)
	}
	return text
}
