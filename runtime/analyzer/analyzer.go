// Package analyzer splits text into tokens for MATCH, as BanyanDB's analyzers do.
// Only queries that use MATCH link it.
package analyzer

import (
	"iter"
	"strings"
	"unicode"

	"github.com/clipperhouse/uax29/v2/words"
)

// Matcher returns what makes the test of a MATCH from its values. The index's
// analyzer splits stored terms and the query's splits the values. A term needs all
// of their tokens, or any. Values without a token match nothing.
func Matcher(index, query string, all bool) func(values []string) func(term string) bool {
	return func(values []string) func(string) bool {
		wanted := map[string]int{}
		for _, value := range values {
			for token := range tokens(query, value) {
				if _, known := wanted[token]; !known {
					wanted[token] = len(wanted)
				}
			}
		}
		return func(term string) bool { return matches(tokens(index, term), wanted, all) }
	}
}

func matches(tokens iter.Seq[string], wanted map[string]int, all bool) bool {
	var found map[int]bool
	for token := range tokens {
		number, ok := wanted[token]
		switch {
		case !ok:
			continue
		case !all || len(wanted) == 1:
			return true
		case found == nil:
			found = map[int]bool{}
		}
		if found[number] = true; len(found) == len(wanted) {
			return true
		}
	}
	return false
}

func tokens(analyzer, text string) iter.Seq[string] {
	switch analyzer {
	case "simple":
		return strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	case "url":
		return strings.FieldsFuncSeq(text, func(r rune) bool { return !isLetterOrDigit(r) })
	case "standard":
		return func(yield func(string) bool) {
			for pieces := words.FromString(text); pieces.Next(); {
				if word := pieces.Value(); strings.ContainsFunc(word, isLetterOrDigit) && !yield(strings.ToLower(word)) {
					return
				}
			}
		}
	}
	return func(yield func(string) bool) { yield(text) }
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }
