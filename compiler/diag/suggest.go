package diag

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// maxTypoLength keeps the quadratic edit distance away from names that nobody typed.
const maxTypoLength = 200

// Nearest returns the candidate that name is most likely a misspelling of. It
// ignores letter case, and prefers the earliest of equally near candidates.
func Nearest(name string, candidates []string) (nearest string, ok bool) {
	if len(name) > maxTypoLength {
		return "", false
	}
	name = strings.ToLower(name)
	limit := min(utf8.RuneCountInString(name)/3, 3)
	for _, candidate := range candidates {
		if len(candidate) > maxTypoLength {
			continue
		}
		if d := distance(name, strings.ToLower(candidate)); d <= limit {
			nearest, ok, limit = candidate, true, d-1
		}
	}
	return nearest, ok
}

// DidYouMean returns a hint that names the Nearest candidate, or "" if there is none.
func DidYouMean(name string, candidates []string) string {
	if nearest, ok := Nearest(name, candidates); ok {
		return "did you mean " + nearest + "?"
	}
	return ""
}

// distance is the edit distance, with two swapped letters as one slip.
func distance(a, b string) int {
	d := levenshtein.ComputeDistance(a, b)
	if d == 2 && slices.Equal(slices.Sorted(slices.Values([]rune(a))), slices.Sorted(slices.Values([]rune(b)))) {
		return 1
	}
	return d
}
