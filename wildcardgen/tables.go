package main

import (
	"fmt"
	"go/format"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/rangetable"
)

// pinnedUnicode decides what ILIKE matches. Raising it changes query results.
const pinnedUnicode = "15.0.0"

// foldedLater holds three pairs that the pinned version has, but does not yet fold together.
const foldedLater = "\u0390\u1fd3\u03b0\u1fe3\ufb05\ufb06"

// pinnedFold is unicode.SimpleFold without what came after the pinned version.
func pinnedFold(r rune) rune {
	assigned := rangetable.Assigned(pinnedUnicode)
	if !unicode.Is(assigned, r) || strings.ContainsRune(foldedLater, r) {
		return r
	}
	next := unicode.SimpleFold(r)
	for !unicode.Is(assigned, next) {
		next = unicode.SimpleFold(next)
	}
	return next
}

// foldRun is neighbouring scalars whose successors lie delta away or, if that is zero, pairs that fold together.
type foldRun struct{ first, last, delta rune }

func foldRuns() (runs []foldRun) {
	for r := rune(utf8.RuneSelf); r <= unicode.MaxRune; r++ {
		run := foldRun{r, r, pinnedFold(r) - r}
		if run.delta == 0 {
			continue
		}
		if run.delta == 1 && pinnedFold(r+1) == r {
			r++
			run.last, run.delta = r, 0
		}
		if n := len(runs) - 1; n >= 0 && runs[n].last+1 == run.first && runs[n].delta == run.delta {
			runs[n].last = r
		} else {
			runs = append(runs, run)
		}
	}
	return runs
}

func addFoldTable(files outputs) (err error) {
	const path = "runtime/wildcard/fold_table.go"
	var ascii, others []string
	for r := range rune(utf8.RuneSelf) {
		ascii = append(ascii, fmt.Sprintf("%#02x", pinnedFold(r)))
	}
	for _, run := range foldRuns() {
		others = append(others, fmt.Sprintf("{%#04x, %#04x, %d}", run.first, run.last, run.delta))
	}
	files[path], err = format.Source(fmt.Appendf(nil, `%spackage wildcard

// UnicodeVersion is the version of the simple case folding that patterns use,
// whichever Go release builds them.
const UnicodeVersion = %q

// Scalars that fold together form a cycle in rising order. These tables give each one's successor.
var (
	asciiFolds = [...]rune{%s}
	// From first to last it lies delta away. If that is zero, the scalars fold in pairs.
	otherFolds = [...]struct{ first, last, delta rune }{%s}
)
`, header, pinnedUnicode, rows(ascii, 16), rows(others, 5)))
	return err
}

type byteRange struct{ lo, hi int }

// wellFormed is table 3-7 of the Unicode standard.
var wellFormed = func() [][]byteRange {
	tail := byteRange{0x80, 0xbf}
	return [][]byteRange{
		{{0x00, 0x7f}},
		{{0xc2, 0xdf}, tail},
		{{0xe0, 0xe0}, {0xa0, 0xbf}, tail},
		{{0xe1, 0xec}, tail, tail},
		{{0xed, 0xed}, {0x80, 0x9f}, tail},
		{{0xee, 0xef}, tail, tail},
		{{0xf0, 0xf0}, {0x90, 0xbf}, tail, tail},
		{{0xf1, 0xf3}, tail, tail, tail},
		{{0xf4, 0xf4}, {0x80, 0x8f}, tail, tail},
	}
}()

const invalidPosition = 0xff

// utf8Moves returns, for each position within a scalar, where each byte leads.
// A position stands for the ranges still to come; position 0 is between scalars.
func utf8Moves() (moves [][]byte) {
	positions := [][]byteRange{{}}
	for from := 0; from < len(positions); from++ {
		row, choices := slices.Repeat([]byte{invalidPosition}, 256), positions[from:from+1]
		if from == 0 {
			choices = wellFormed
		}
		for _, ranges := range choices {
			to := slices.IndexFunc(positions, func(rest []byteRange) bool { return slices.Equal(rest, ranges[1:]) })
			if to < 0 {
				to, positions = len(positions), append(positions, ranges[1:])
			}
			for b := ranges[0].lo; b <= ranges[0].hi; b++ {
				row[b] = byte(to)
			}
		}
		moves = append(moves, row)
	}
	return moves
}

// addUTF8Tables gives bytes one class if they lead to the same place from every position.
func addUTF8Tables(files outputs) (err error) {
	moves := utf8Moves()
	var classes, columns []string
	for b := range 256 {
		var column []string
		for _, row := range moves {
			column = append(column, fmt.Sprintf("%#02x", row[b]))
		}
		text := "{" + strings.Join(column, ", ") + "}"
		if !slices.Contains(columns, text) {
			columns = append(columns, text)
		}
		classes = append(classes, fmt.Sprint(slices.Index(columns, text)))
	}
	files["runtime/wildcard/utf8_table.go"], err = format.Source(fmt.Appendf(nil, `%spackage wildcard

const (
	utf8Boundary   = 0    // the position between two scalars
	utf8Invalid    = %#x // where a byte leads that cannot come next
	utf8ClassCount = %d
)

// utf8Classes groups the bytes that a decoder need not tell apart.
var utf8Classes = [256]uint8{%s}

// utf8Moves gives the position that a byte's class leads to from each position.
var utf8Moves = [utf8ClassCount][%d]uint8{%s}
`, header, invalidPosition, len(columns), rows(classes, 16), len(moves), rows(columns, 1)))
	return err
}

// rows lays out the elements of a composite literal.
func rows(elements []string, perRow int) string {
	var text strings.Builder
	for row := range slices.Chunk(elements, perRow) {
		text.WriteString("\n" + strings.Join(row, ", ") + ",")
	}
	return text.String() + "\n"
}
