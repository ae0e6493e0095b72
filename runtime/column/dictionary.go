package column

import (
	"sort"
	"strings"
	"unicode/utf8"
)

// Dictionary is a set of terms in byte order. A term's code is its position.
type Dictionary struct {
	// Text is the terms, one after another.
	Text string
	// Offsets has one entry more than there are terms: term i is Text[Offsets[i]:Offsets[i+1]].
	Offsets []uint32
	// Shared[i] is how many leading bytes term i has in common with term i-1, up to 255.
	Shared []uint8

	knownUTF8 bool
}

// NewDictionary copies terms, which must be sorted and distinct and total less than 4 GiB.
func NewDictionary(terms []string) *Dictionary {
	d := &Dictionary{Text: strings.Join(terms, ""), Offsets: make([]uint32, len(terms)+1), Shared: make([]uint8, len(terms))}
	previous := ""
	for i, term := range terms {
		d.Offsets[i+1] = d.Offsets[i] + uint32(len(term))
		shared, most := 0, min(len(term), len(previous), 255)
		for shared < most && term[shared] == previous[shared] {
			shared++
		}
		d.Shared[i], previous = uint8(shared), term
	}
	d.knownUTF8 = d.isUTF8()
	return d
}

// KnownUTF8 reports whether every term was found to be valid UTF-8, by NewDictionary or Column.Checked.
func (d *Dictionary) KnownUTF8() bool { return d.knownUTF8 }

func (d *Dictionary) isUTF8() bool {
	// Valid text is cut into valid terms unless one starts with a continuation byte,
	// and in byte order those would lie together.
	first, _ := d.Search("\x80")
	return (first == d.Len() || utf8.RuneStart(d.Term(first)[0])) && utf8.ValidString(d.Text)
}

// Len returns the number of terms.
func (d *Dictionary) Len() int { return len(d.Offsets) - 1 }

// Term returns the term with the given code. It lives as long as the dictionary.
//
//go:noinline
func (d *Dictionary) Term(code int) string { return d.Text[d.Offsets[code]:d.Offsets[code+1]] }

// Search returns the code of the first term that is not below term, and whether it is term.
func (d *Dictionary) Search(term string) (code int, found bool) {
	return sort.Find(d.Len(), func(i int) int { return strings.Compare(term, d.Term(i)) })
}
