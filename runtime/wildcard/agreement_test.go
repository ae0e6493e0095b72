package wildcard

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/require"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
)

const kelvin, longS = "\u212a", "\u017f"

func TestEverySmallPattern(t *testing.T) {
	// The Kelvin sign sends a chunk to the walk, so the filters need terms without it.
	// The stray halves of é are invalid alone and valid across two neighbouring terms.
	awkward := dictionary(every(3, "k", kelvin, "é", "\n", "\xc3", "\xa9")...)
	plain := dictionary(every(3, "k", "K", "É", "\n", "%")...)
	var session Session
	matches := 0
	for _, text := range every(4, "%", "_", "k", "é") {
		for _, fold := range []bool{false, true} {
			matches += agree(t, &session, spec{text: text, fold: fold}, awkward) + agree(t, &session, spec{text: text, fold: fold}, plain)
		}
	}
	for _, text := range every(3, "%", "_", `\`, kelvin, "\n") {
		matches += agree(t, &session, spec{text: text, escape: `\`, fold: true}, plain)
	}
	for _, text := range every(4, "*", "?", "k", "\n") {
		matches += agree(t, &session, spec{text: text, glob: true}, awkward)
	}
	require.Greater(t, matches, 5000)
}

var alphabets = [][]string{
	{"a", "b"},
	{"a", "A", "b", "c", "d", "e", "f", "g", "-", "0", "1", "@", "`"},
	{"k", "K", "s", "S", "é", "É", "р", "Р", "о", "О", "ß", "世", "😀", "𐐀", "𐐨", "σ", "ς", "Σ", "ⱥ", "Ⱥ", "ı", "i", "\ufffd", "\x00"},
	{"a", "k", "s", "\n", "é", "%", "_", "*", `\`},
}

var rarities = []string{kelvin, longS, "ᲂ", "ẞ", "\n", "\xff", "\x80", "\xc3", "\xe2\x84", "\xed\xa0\x80", "\xc0\xaf", "\xf4\x90\x80\x80"}

// randomTerms grows many terms from earlier ones, so that they share prefixes.
func randomTerms(r *rand.Rand, alphabet []string, n, length int) []string {
	terms, rare := []string{""}, []int{5, 300, 1 << 30}[r.IntN(3)]
	for range n {
		var term strings.Builder
		if stem := []rune(terms[r.IntN(len(terms))]); r.IntN(2) == 0 {
			term.WriteString(string(stem[:r.IntN(len(stem)+1)]))
		}
		for range r.IntN(length) {
			term.WriteString(alphabet[r.IntN(len(alphabet))])
		}
		text := term.String()
		if at := r.IntN(len(text) + 1); r.IntN(rare) == 0 {
			text = text[:at] + rarities[r.IntN(len(rarities))] + text[at:]
		}
		terms = append(terms, text)
	}
	return terms
}

// randomSpec turns parts of a term into wildcards, so that some terms match.
func randomSpec(r *rand.Rand, term string, glob bool) spec {
	many, one := "%", "_"
	if glob {
		many, one = "*", "?"
	}
	var text strings.Builder
	scalars, odds := []rune(term), 3+r.IntN(len(term)+1)
	from, to := r.IntN(2)*r.IntN(len(scalars)+1), len(scalars)
	to -= r.IntN(2) * r.IntN(to-from+1)
	if from > 0 {
		text.WriteString(many)
	}
	for i := from; i < to && text.Len() < 1000; i++ {
		switch r.IntN(odds) {
		case 0:
			text.WriteString(many)
			i += r.IntN(4) - 1
		case 1:
			text.WriteString(one)
		default:
			if strings.ContainsRune(`%_*?\`, scalars[i]) {
				text.WriteByte('\\')
			}
			text.WriteRune(scalars[i])
		}
	}
	if to < len(scalars) {
		text.WriteString(many)
	}
	return spec{text: text.String(), escape: `\`, fold: r.IntN(2) == 0, glob: glob}
}

func TestRandomPatterns(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	var session Session
	for _, size := range []struct{ terms, length, patterns int }{{2500, 6, 8}, {200, 30, 15}, {12, 400, 5}} {
		for _, alphabet := range alphabets {
			terms := randomTerms(r, alphabet, size.terms, size.length)
			dict, matches := dictionary(terms...), 0
			for i := range size.patterns {
				matches += agree(t, &session, randomSpec(r, terms[r.IntN(len(terms))], i%3 == 0), dict)
			}
			require.Positive(t, matches)
		}
	}
}

func TestTermsLongerThanAChunkOrASharedPrefix(t *testing.T) {
	stem, huge := strings.Repeat("é", 150), strings.Repeat("x", chunkBytes)
	dict := dictionary(stem, stem+"a", stem+"ab", stem+"b", stem+"b\xff", stem+"ba", huge+"ab", huge[2:]+"ab", "ab"+huge+"\xff", "z")
	var session Session
	for text, want := range map[string]int{"%ab": 3, "%ab%": 3, "%b_": 1, "%": 8} {
		require.Equal(t, want, agree(t, &session, spec{text: text}, dict), text)
	}
	require.Equal(t, 2, agree(t, &session, spec{text: "_" + stem[2:] + "a%"}, dictionary(stem+"a", stem+"ab", stem+"b", stem+"ba")))
}

func TestLiteralNeverSpansTwoTerms(t *testing.T) {
	var terms []string
	for i := range 2000 {
		terms = append(terms, fmt.Sprintf("au-%04d-cl", i))
	}
	var session Session
	require.Zero(t, agree(t, &session, spec{text: "%clau%"}, dictionary(terms...)))
	require.Equal(t, 1, agree(t, &session, spec{text: "%cl_u%"}, dictionary(append(terms, "au-1000-clau")...)))
}

// Names like these take the paths that need whole chunks: ASCII or not, hits few or many,
// terms shorter and longer than one load of the hits, and a range that starts inside a word.
func TestManySimilarNames(t *testing.T) {
	r := rand.New(rand.NewPCG(9, 10))
	var terms []string
	for i := range 2400 {
		stem := []string{"api-", "auth-" + strings.Repeat("x", r.IntN(130)), "db-prod-", "größe-"}[i%4]
		terms = append(terms, fmt.Sprint(stem, r.IntN(100_000), []string{"", "k", "K"}[r.IntN(3)]))
	}
	dict := dictionary(append(terms, "api-77\xff", "größe-7"+kelvin)...)
	var session Session
	for _, text := range []string{"%7%", "%77%", "%777%", "%7k%", "%-%", "%1_3%", "%1%2%3%", "%7_", "%x7%k", "au%7%", "d%77%", "_____7%", "__ö_e%", "a_t%k", "___________"} {
		require.Positive(t, agree(t, &session, spec{text: text, fold: strings.Contains(text, "k")}, dict), text)
	}
}

// Terms of about one vector are glanced at, until one hides its hit beyond that. Long runs of one length are walked.
func TestNamesOfOneVector(t *testing.T) {
	r := rand.New(rand.NewPCG(11, 12))
	var terms []string
	for i := range 6000 {
		stem := []string{"checkout-gateway-", "größe-prod-kasse-", "zone-" + strings.Repeat("x", r.IntN(40))}[i/2500]
		terms = append(terms, fmt.Sprintf("%s%07d%s", stem, r.IntN(10_000_000), []string{"", "", "k", "K", "é"}[r.IntN(5)]))
	}
	var session Session
	for _, dict := range []*column.Dictionary{dictionary(append(terms, "checkout-gateway-77\xff")...), dictionary(terms[5000:]...)} {
		for _, text := range []string{"%7%", "%77%", "%7k%", "%7É%", "%1_3%", "%1%2%3%", "%42", "%7_", strings.Repeat("_", 24)} {
			require.Positive(t, agree(t, &session, spec{text: text, fold: strings.ContainsAny(text, "kÉ")}, dict), text)
		}
	}
}

// A run of terms with a dead prefix ends at each place where the search for its end changes its method.
func TestRunsOfEveryLength(t *testing.T) {
	var session Session
	for _, border := range []int{8, 8 + 64, 8 + 64 + 256, 8 + 64 + 256 + 1024} {
		for run := border; run < border+4; run++ {
			terms := []string{"b", "c"}
			for i := range run {
				terms = append(terms, fmt.Sprint("a", i))
			}
			require.Equal(t, 2, agree(t, &session, spec{text: "_"}, dictionary(terms...)))
		}
	}
}

func TestEveryByteInOnePattern(t *testing.T) {
	var text strings.Builder
	for r, seen := rune(0), map[byte]bool{}; r <= unicode.MaxRune; r += 1 + r/2048*63/(1+r/2048) {
		fresh := false
		for _, b := range []byte(string(r)) {
			fresh, seen[b] = fresh || !seen[b], true
		}
		if fresh {
			text.WriteRune(r)
		}
	}
	s := spec{text: "%" + ql.EscapeLike(text.String()), escape: `\`}
	p, err := s.compile()
	require.NoError(t, err)
	require.Equal(t, 256, p.classCount)
	require.Equal(t, 1, agree(t, new(Session), s, dictionary("x"+text.String(), text.String()+"x", text.String()[1:])))
}

func TestGlobsAgreeWithRegexp(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	translate := strings.NewReplacer(`\\`, `\\`, `\*`, `\*`, `\%`, `%`, `\_`, `_`, `*`, `.*`, `?`, `.`)
	for _, alphabet := range alphabets {
		terms := randomTerms(r, alphabet, 200, 8)
		dict := dictionary(terms...)
		for range 25 {
			s := randomSpec(r, terms[r.IntN(len(terms))], true)
			expression := regexp.MustCompile(map[bool]string{true: "(?i)"}[s.fold] + "^" + translate.Replace(s.text) + "$")
			want := []string{}
			for code := range dict.Len() {
				if term := dict.Term(code); utf8.ValidString(term) && expression.MatchString(term) {
					want = append(want, term)
				}
			}
			p, err := s.compile()
			require.NoError(t, err)
			got, err := p.Search(t.Context(), dict, ql.Limits{})
			require.NoError(t, err)
			require.Equal(t, want, got, "%+v", s)
		}
	}
}

func TestFoldTable(t *testing.T) {
	for _, same := range []string{"kK" + kelvin, "sS" + longS, "σςΣ", "ßẞ", "ǅǆǄ", "𐐀𐐨", "ı", "İ", "iI", "世"} {
		var spellings []rune
		for r := range folding.spellings([]rune(same)[0]) {
			spellings = append(spellings, r)
		}
		require.ElementsMatch(t, []rune(same), spellings)
	}
	// Go's Unicode is later, so it folds more.
	folded := 0
	for r := range rune(0x20000) {
		if next := folding.nextSpelling(r); next != r {
			require.True(t, strings.EqualFold(string(r), string(next)), "%U folds to %U", r, next)
			folded++
		}
	}
	require.Equal(t, 2878, folded, "scalars that fold in Unicode %s", UnicodeVersion)
}

// The pattern _ has no shortcut, so this reaches the generated tables alone.
func TestUTF8Tables(t *testing.T) {
	edges := []string{"\x7f", "\x80", "\x8f", "\x90", "\x9f", "\xa0", "\xbf", "\xc0"}
	var terms []string
	for lead := 0x7f; lead <= 0xff; lead++ {
		for _, second := range edges {
			for _, rest := range every(2, "\x7f", "\xbf") {
				terms = append(terms, string([]byte{byte(lead)})+second+rest)
			}
		}
	}
	m, _ := open(t, unlimited, "_")
	for _, term := range terms {
		got, err := m.accepts(term)
		require.NoError(t, err)
		require.Equal(t, utf8.ValidString(term) && utf8.RuneCountInString(term) == 1, got, "%+q", term)
	}
}

func FuzzSearch(f *testing.F) {
	f.Add("%k_s%", `\`, "K\u212axs|k\nſ|\xffkas|kaS", true, false)
	f.Add("a*\n?", "", "a\nb|ab\n\n|a\n\xc3|\xa9", false, true)
	f.Add("%!%é", "!", "100%é|100%É|%", true, false)
	f.Fuzz(func(t *testing.T, text, escape, terms string, fold, glob bool) {
		if len(text) > MaxLikeBytes || len(terms) > 2000 {
			t.Skip()
		}
		agree(t, new(Session), spec{text, escape, fold, glob}, dictionary(strings.Split(terms, "|")...))
	})
}
