// Package diag holds source positions and the messages that point at them.
package diag

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// Span is the bytes [Start, End) of a File's Text.
type Span struct{ Start, End int }

// Range returns s, so that a node that embeds a Span can report it through an interface.
func (s Span) Range() Span { return s }

// To returns the span from the start of s to the end of last.
func (s Span) To(last Span) Span { return Span{s.Start, last.End} }

// File is a named source text: UTF-8 with line feeds and no byte order mark.
// It is safe for concurrent use, and must not be copied or changed.
type File struct {
	Name, Text string

	index      sync.Once
	lineStarts []int
	// runesBefore[i] counts the characters in Text[:i*stride].
	runesBefore []int
}

// stride bounds the bytes counted for one position, so that asking for every
// position on a very long line stays linear.
const stride = 256

// Slice returns the text of a span.
func (f *File) Slice(s Span) string { return f.Text[s.Start:s.End] }

// Position returns the line and column of a byte offset. Both count from 1, and
// a column counts characters.
func (f *File) Position(offset int) (line, column int) {
	f.index.Do(f.buildIndex)
	offset = min(max(offset, 0), len(f.Text))
	line, _ = slices.BinarySearch(f.lineStarts, offset+1)
	return line, f.runesUpTo(offset) - f.runesUpTo(f.lineStarts[line-1]) + 1
}

// Location returns "name:line:column" for a byte offset.
func (f *File) Location(offset int) string {
	line, column := f.Position(offset)
	return fmt.Sprintf("%s:%d:%d", f.Name, line, column)
}

// line returns the span of the line that holds offset, without its line feed.
func (f *File) line(offset int) Span {
	n, _ := f.Position(offset)
	if n < len(f.lineStarts) {
		return Span{f.lineStarts[n-1], f.lineStarts[n] - 1}
	}
	return Span{f.lineStarts[n-1], len(f.Text)}
}

func (f *File) buildIndex() {
	end := 0
	f.lineStarts = []int{0}
	for line := range strings.Lines(f.Text) {
		if end += len(line); strings.HasSuffix(line, "\n") {
			f.lineStarts = append(f.lineStarts, end)
		}
	}
	f.runesBefore = []int{0}
	for at := stride; at <= len(f.Text); at += stride {
		f.runesBefore = append(f.runesBefore, f.runesBefore[at/stride-1]+runeStarts(f.Text[at-stride:at]))
	}
}

func (f *File) runesUpTo(offset int) int {
	return f.runesBefore[offset/stride] + runeStarts(f.Text[offset-offset%stride:offset])
}

// runeStarts counts characters in a piece that may begin or end inside one.
func runeStarts(piece string) (n int) {
	for i := range len(piece) {
		if utf8.RuneStart(piece[i]) {
			n++
		}
	}
	return n
}
