package emit

import (
	"go/token"
	"go/types"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// namespace hands out identifiers that differ from each other and from Go's own.
type namespace struct {
	taken map[string]bool
	// next remembers where numbering each name got to.
	next map[string]int
}

func newNamespace(reserved ...string) *namespace {
	ns := &namespace{taken: map[string]bool{}, next: map[string]int{}}
	for _, name := range reserved {
		ns.taken[name] = true
	}
	return ns
}

func (ns *namespace) has(name string) bool {
	return ns.taken[name] || token.IsKeyword(name) || types.Universe.Lookup(name) != nil
}

// take returns name or, if that is in use, name with a number from 2 on.
func (ns *namespace) take(name string) string {
	free := name
	for ns.has(free) {
		ns.next[name] = max(ns.next[name], 1) + 1
		free = name + strconv.Itoa(ns.next[name])
	}
	ns.taken[free] = true
	return free
}

// maxNameWords keeps the name of a long expression short.
const maxNameWords = 6

func nameWords(text string) []string {
	words := strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if strings.ContainsAny(text, " (") {
		return words[:min(len(words), maxNameWords)]
	}
	return words
}

// exportedName turns any text into an exported identifier: "SUM(value)" into
// SumValue, "isRobot" into IsRobot, and "trace_id" into TraceID.
func exportedName(text string) string {
	var name strings.Builder
	for _, word := range nameWords(text) {
		if word == strings.ToUpper(word) {
			word = strings.ToLower(word)
		}
		if word == "id" {
			word = "ID"
		}
		name.WriteString(mapFirst(word, unicode.ToUpper))
	}
	if !token.IsExported(name.String()) {
		return "X" + name.String()
	}
	return name.String()
}

// localName is exportedName with a small first letter.
func localName(text string) string {
	name := exportedName(text)
	if rest, cut := strings.CutPrefix(name, "ID"); cut {
		return "id" + rest
	}
	return unexported(name)
}

func unexported(name string) string {
	if name = mapFirst(name, unicode.ToLower); token.IsExported(name) {
		// Some capitals have no small letter.
		return "x" + name
	}
	return name
}

func mapFirst(word string, to func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(word)
	return string(to(first)) + word[size:]
}

// jsonName is a column's name if encoding/json can take it, and else its words in snake case.
func jsonName(text string) string {
	odd := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.-", r)
	}
	words := nameWords(text)
	switch {
	case len(words) == 0:
		return "x"
	case strings.ContainsFunc(text, odd):
		return strings.ToLower(strings.Join(words, "_"))
	}
	return text
}
