package schema

import (
	"fmt"
	"slices"
)

// IndexType is the data structure behind an index rule.
type IndexType uint8

// The index types of BanyanDB. The embedded table builds only inverted ones.
const (
	Inverted IndexType = iota
	Skipping
	Tree
	Unspecified
)

// String returns the type in lower case.
func (t IndexType) String() string {
	return [...]string{"inverted", "skipping", "tree", "unspecified"}[t]
}

// Index is an index rule.
type Index struct {
	Name string
	Tags []string
	Type IndexType
	// Analyzer is empty, "keyword", "simple", "standard" or "url".
	Analyzer string
}

// covering returns the first two different rules on tag. A rule that names a
// tag the table no longer has does not count.
func (t *Table) covering(tag string) (first, second *Index) {
	removed := func(name string) bool { return t.Find(name, Tag) < 0 }
	for i := range t.Indexes {
		rule := &t.Indexes[i]
		switch {
		case !slices.Contains(rule.Tags, tag) || slices.ContainsFunc(rule.Tags, removed):
		case first == nil:
			first = rule
		case rule.Name != first.Name:
			return first, rule
		}
	}
	return first, nil
}

// CheckPatternIndex says why LIKE and ILIKE cannot search tag, or returns nil.
func (t *Table) CheckPatternIndex(tag string) error {
	if reason := t.patternRefusal(tag); reason != "" {
		return fmt.Errorf("LIKE cannot search tag %q of %s: %s", tag, t.FullName(), reason)
	}
	return nil
}

func (t *Table) patternRefusal(tag string) string {
	at := t.Find(tag, Tag)
	rule, other := t.covering(tag)
	switch {
	case at < 0:
		return "the table has no such tag"
	case t.Columns[at].Type.IsArray():
		return "it is an array; use CONTAINS"
	case t.Columns[at].Type != String:
		return fmt.Sprintf("it is %s, not STRING", t.Columns[at].Type)
	case rule == nil:
		return "it has no index; declare it INDEXED"
	case other != nil:
		return fmt.Sprintf("two index rules cover it, %q and %q; keep one", min(rule.Name, other.Name), max(rule.Name, other.Name))
	case len(rule.Tags) > 1:
		return fmt.Sprintf("index rule %q covers several tags; give it a rule of its own", rule.Name)
	case rule.Type != Inverted:
		return fmt.Sprintf("index rule %q has type %s; it must be inverted", rule.Name, rule.Type)
	case rule.Analyzer != "" && rule.Analyzer != "keyword":
		return fmt.Sprintf("its index has the %q analyzer, which keeps tokens and not whole values; use MATCH", rule.Analyzer)
	}
	return ""
}

// MatchAnalyzer returns the analyzer with which tag is indexed, or says why
// MATCH cannot search it.
func (t *Table) MatchAnalyzer(tag string) (string, error) {
	for i := range t.Indexes {
		if rule := &t.Indexes[i]; rule.Type == Inverted && rule.Analyzer != "" && slices.Contains(rule.Tags, tag) {
			return rule.Analyzer, nil
		}
	}
	return "", fmt.Errorf("MATCH cannot search tag %q of %s: it needs an index with an analyzer, such as INDEXED ANALYZER 'standard'", tag, t.FullName())
}
