package wildcard

import (
	"context"
	"slices"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

// spec is a pattern as the slow matcher reads it.
type spec struct {
	text, escape string
	fold, glob   bool
}

func (s spec) compile() (*Pattern, error) {
	if s.glob {
		return CompileGlob(s.text, GlobOptions{Escape: s.escape, Fold: s.fold})
	}
	return CompileLike(s.text, s.escape, s.fold)
}

// oracle returns a matcher by dynamic programming, or nil if s is malformed.
func (s spec) oracle() func(term string) bool {
	if !utf8.ValidString(s.text) || !utf8.ValidString(s.escape) || utf8.RuneCountInString(s.escape) > 1 {
		return nil
	}
	const many, one = -1, -2
	wildcards := map[rune]rune{'%': many, '_': one}
	if s.glob {
		wildcards = map[rune]rune{'*': many, '?': one}
	}
	var items []rune
	for rest := []rune(s.text); len(rest) > 0; rest = rest[1:] {
		item, wild := wildcards[rest[0]]
		if string(rest[0]) == s.escape {
			if rest = rest[1:]; len(rest) == 0 {
				return nil
			}
			wild = false
		}
		if !wild {
			item = rest[0]
		}
		items = append(items, item)
	}
	// fits[i] says whether items[:i] match the scalars read so far.
	fits := make([]bool, len(items)+1)
	return func(term string) bool {
		fits[0] = true
		for i, item := range items {
			fits[i+1] = fits[i] && item == many
		}
		for _, r := range term {
			wild, diagonal := !s.glob || r != '\n', fits[0]
			fits[0] = false
			for i, item := range items {
				above := fits[i+1]
				switch item {
				case many:
					fits[i+1] = fits[i] || above && wild
				case one:
					fits[i+1] = diagonal && wild
				default:
					fits[i+1] = diagonal && (item == r || s.fold && sameFold(item, r))
				}
				diagonal = above
			}
		}
		return fits[len(items)] && utf8.ValidString(term)
	}
}

// sameFold reads the pinned table, which TestFoldTable checks.
func sameFold(a, b rune) bool { return folding.canonical(a) == folding.canonical(b) }

var folding = &Pattern{fold: true}

// configurations has all shortcuts on, all off, and each strategy on its own or with a part missing.
var configurations = []shortcut{
	0, ^shortcut(0), largeCache, prefixRange | prefixResume, prefixSkip | prefixRange,
	prefixLeap | shapeFilter, prefixLeap | shapeFilter | prefixSkip | largeCache,
	needleFilter | prefixSkip | largeCache, needleFilter | prefixSkip | asciiHints, shapeFilter | prefixSkip,
	shapeFilter | prefixSkip | asciiHints,
	needleFilter | shapeFilter, needleFilter | shapeFilter | largeCache,
}

var unlimited = ql.Limits{Memory: ql.Unlimited, Work: ql.Unlimited, Terms: ql.Unlimited}

func dictionary(terms ...string) *column.Dictionary {
	return column.NewDictionary(slices.Compact(slices.Sorted(slices.Values(terms))))
}

func bitset(dict *column.Dictionary) positions { return make(positions, (dict.Len()+63)/64) }

// agree holds s to the oracle in every configuration. Reusing session also tests Reset.
func agree(t *testing.T, session *Session, s spec, dict *column.Dictionary) (matches int) {
	t.Helper()
	oracle := s.oracle()
	p, err := s.compile()
	if oracle == nil {
		require.ErrorIs(t, err, ql.InvalidArgument, "%+q", s.text)
		return 0
	}
	require.NoError(t, err)
	want := bitset(dict)
	for code := range dict.Len() {
		if oracle(dict.Term(code)) {
			want.add(code)
			matches++
		}
	}
	for _, session.disabled = range configurations {
		session.Reset(context.Background(), unlimited, &ql.Budget{Limit: ql.Unlimited})
		m, err := session.Matcher(p)
		if !s.glob {
			m, err = session.Like(s.text, s.escape, s.fold)
		}
		require.NoError(t, err)
		got := bitset(dict)
		found, err := m.Search(dict, got)
		require.NoError(t, err)
		for w := range got {
			for wrong := range (positions{got[w] ^ want[w]}).all() {
				t.Fatalf("%+v without shortcuts %08b: %+q should give %v", s, session.disabled, dict.Term(64*w+wrong), want.has(64*w+wrong))
			}
		}
		require.Equal(t, matches, found)
		for code := len(s.text) % 7; code < dict.Len() && session.disabled == 0; code += 7 {
			if ok, err := m.Match(dict.Term(code)); err != nil || ok != want.has(code) {
				t.Fatalf("%+v: Match(%+q) = %v, %v", s, dict.Term(code), ok, err)
			}
		}
	}
	return matches
}

// every returns all strings of up to n pieces.
func every(n int, pieces ...string) []string {
	all := []string{""}
	if n > 0 {
		for _, rest := range every(n-1, pieces...) {
			for _, piece := range pieces {
				all = append(all, piece+rest)
			}
		}
	}
	return all
}
