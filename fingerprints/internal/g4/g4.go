// Package g4 reads an ANTLR grammar just far enough to fingerprint it and to
// list the alternatives of its parser rules.
package g4

import (
	"regexp"
	"strings"
)

// lexeme matches a comment, a literal, a character set, a word or any other character.
var lexeme = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|\[(?:\\.|[^\]\\])*\]|\w+|[^\s\x{FEFF}]`)

type token struct {
	text string
	line int
}

// tokenize leaves out comments and white space.
func tokenize(grammar string) []token {
	var tokens []token
	line, counted := 1, 0
	for _, at := range lexeme.FindAllStringIndex(grammar, -1) {
		line += strings.Count(grammar[counted:at[0]], "\n")
		counted = at[0]
		if text := grammar[at[0]:at[1]]; !strings.HasPrefix(text, "//") && !strings.HasPrefix(text, "/*") {
			tokens = append(tokens, token{text, line})
		}
	}
	return tokens
}

// Canonical returns the grammar with no comments and one space between tokens.
func Canonical(grammar string) string { return join(tokenize(grammar)) }

func join(tokens []token) string {
	texts := make([]string, len(tokens))
	for i, t := range tokens {
		texts[i] = t.text
	}
	return strings.Join(texts, " ")
}
