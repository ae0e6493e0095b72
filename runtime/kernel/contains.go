package kernel

import (
	"strings"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/internal/crew"
	"github.com/qlc/qlc/runtime/schema"
	"github.com/qlc/qlc/runtime/simd"
)

// These bound how much of a dictionary is searched at once, so that it is still in
// the cache for the next value.
const searchBytes, searchTerms = 16 << 10, 1 << 10

// searchArrays accepts the arrays of dict that hold all of t's values. In the only segment,
// the threads that would wait for that take some of the terms.
func (w *worker) searchArrays(t *BoundTest, dict *column.Dictionary, accepted []uint64) {
	// So many bytes are searched in the time that a row is scanned.
	const rowBytes, piecesPerThread = 8, 8
	x := w.x
	threads := 1
	if len(x.parts) == 1 {
		threads = x.threadsFor(len(dict.Text) / rowBytes)
	}
	pieces := threads * piecesPerThread
	w.fail(crew.Run(threads, pieces, func(piece int) error {
		lo, hi := crew.Part(piece, pieces, words(dict.Len()))
		return t.acceptArrays(dict, 64*lo, min(64*hi, dict.Len()), accepted)
	}))
}

// acceptArrays tests the terms from lo, a multiple of 64, up to hi. A vector search for the
// ends of the first few values finds the candidates.
func (t *BoundTest) acceptArrays(dict *column.Dictionary, lo, hi int, accepted []uint64) error {
	const maxSearches = 3
	searched := t.texts.Data[:min(len(t.texts.Data), maxSearches)]
	for first, end := lo, 0; first < hi; first = end {
		if err := t.x.canceled(); err != nil {
			return err
		}
		// A run of terms fills whole words of accepted.
		end = min(first+64, hi)
		for end < hi && end-first < searchTerms && dict.Offsets[end]-dict.Offsets[first] < searchBytes {
			end = min(end+64, hi)
		}
		candidates, exact := accepted[first/64:words(end)], len(searched) == len(t.texts.Data)
		setBits(candidates, 0, end-first)
		for _, element := range searched {
			probes, whole := needle(t.spec.Type, element)
			exact = exact && whole
			keepFound(candidates, dict.Text, dict.Offsets[first:end+1], &probes)
		}
		for i := range ones(candidates) {
			if !exact && !t.containsAll(dict.Term(first+i)) {
				candidates[i/64] &^= 1 << (i % 64)
			}
		}
	}
	return nil
}

// keepFound clears the bits of the terms in which no match of probes starts.
func keepFound(terms []uint64, text string, offsets []uint32, probes *simd.Needle) {
	var found [searchTerms / 64]uint64
	var hits [searchBytes/64 + 1]uint64
	term, end := 0, int(offsets[len(offsets)-1])
	for start := int(offsets[0]); start < end; start += searchBytes {
		// Pieces overlap, for a match that lies across their border.
		piece := text[start:min(start+searchBytes+len(probes), end)]
		simd.Find(hits[:], piece, probes)
		for hit := range ones(hits[:min(words(len(piece)), searchBytes/64)]) {
			for int(offsets[term+1]) <= start+hit {
				term++
			}
			setBit(found[:], uint(term))
		}
	}
	for i := range terms {
		terms[i] &= found[i]
	}
}

// encodeElements replaces the values by the bytes that an array which holds them has.
func (t *BoundTest) encodeElements() error {
	for i, s := range t.texts.Data {
		// A string lies between two zero bytes, unless it is the first.
		t.texts.Data[i] = string(column.AppendStringElement([]byte{0}, s))
	}
	elements, err := t.texts.Extend(&t.x.budget, len(t.ints.Data))
	for i := range elements {
		elements[i] = column.IntArrayTerm(t.ints.Data[i : i+1])
	}
	t.ints.Free(&t.x.budget)
	return err
}

// needle returns the last bytes of an element, where elements differ most, and
// whether those are all of it.
func needle(t schema.Type, element string) (needle simd.Needle, exact bool) {
	if t == schema.StringArray {
		element = element[1:]
	}
	tail := element[max(0, len(element)-len(needle)):]
	for i := range needle {
		at := min(i, len(tail)-1)
		needle[i] = simd.Probe{Offset: uint8(at), Value: tail[at]}
	}
	return needle, t == schema.IntArray && tail == element
}

func (t *BoundTest) containsAll(array string) bool {
	for _, element := range t.texts.Data {
		first := t.spec.Type == schema.StringArray && strings.HasPrefix(array, element[1:])
		if !first && !strings.Contains(array, element) {
			return false
		}
	}
	return true
}
