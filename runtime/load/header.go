package load

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/load/internal/scan"
)

// sampleRows is how many rows decide the delimiter and the header.
const sampleRows = 200

// row is a record of the sample that has something in it.
type row struct {
	scan.Record
	line, nextLine int64
	// filled counts the cells that are not empty, and extent those up to the last such.
	filled, extent int
	afterBlank     bool
}

// sample is the start of a file, as one delimiter splits it.
type sample struct {
	delimiter byte
	rows      []row
	// width is the usual number of cells, and agree how many rows have it.
	width, agree int
	err          error
}

func takeSample(head scan.Chunk, delimiter byte, fromLine int64) *sample {
	s, csv := &sample{delimiter: delimiter}, scan.CSV{Delimiter: delimiter}
	if !head.Last {
		head.Data = head.Data[:csv.Cut(head.Data)]
	}
	var block scan.Block
	block.Reset(scan.Chunk{Data: slices.Clip(head.Data), Line: head.Line})
	widths := map[int]int{}
	for line, afterBlank := head.Line, false; len(s.rows) < sampleRows; {
		r := row{line: line, afterBlank: afterBlank}
		if r.Record, s.err = csv.Record(&block); s.err != nil || len(r.Cells) == 0 {
			break
		}
		line += scan.CountLines(head.Data[r.Start:r.End])
		for i, text := range r.Cells {
			if text != "" {
				r.filled, r.extent = r.filled+1, i+1
			}
		}
		if r.nextLine, afterBlank = line, r.filled == 0; afterBlank || r.line < fromLine {
			continue
		}
		s.rows = append(s.rows, r)
		// A title has one cell under every delimiter, so it says nothing of which is right.
		if width := len(r.Cells); width > 1 {
			if widths[width]++; widths[width] > s.agree || widths[width] == s.agree && width > s.width {
				s.width, s.agree = width, widths[width]
			}
		}
	}
	// A mark in a few rows of a file with one column is part of their text.
	if 2*s.agree < len(s.rows) && len(s.rows[0].Cells) == 1 && len(s.rows[len(s.rows)-1].Cells) != s.width {
		s.width, s.agree = 1, 0
	}
	return s
}

// bestSample finds the delimiter under which the most rows have one width.
func (f *Files) bestSample(in *file, head scan.Chunk, stated byte) (*sample, error) {
	if delimiter := cmp.Or(f.settings.delimiter, stated); delimiter != 0 {
		return takeSample(head, delimiter, f.settings.headerLine), nil
	}
	var samples []*sample
	for _, delimiter := range []byte("\t,;|") {
		samples = append(samples, takeSample(head, delimiter, f.settings.headerLine))
	}
	tab, comma := samples[0], samples[1]
	slices.SortStableFunc(samples, func(a, b *sample) int { return cmp.Or(b.agree-a.agree, b.width-a.width) })
	switch best, second := samples[0], samples[1]; {
	case in.format == TSV && (f.settings.format == TSV || best.agree < len(best.rows)), tab.agree > 0 && tab.agree == best.agree:
		return tab, nil
	case best.agree == 0:
		return comma, nil
	case best.agree == second.agree && best.width == second.width:
		return nil, &scan.Error{Line: best.rows[0].line, Message: fmt.Sprintf(
			"both %q and %q could separate the cells; choose with --delimiter", best.delimiter, second.delimiter)}
	}
	return samples[0], nil
}

// header returns the position of the first row that is no title or note.
func (s *sample) header() int {
	extent := 0
	for _, r := range s.rows {
		if len(r.Cells) == s.width {
			extent = max(extent, r.extent)
		}
	}
	widest := 0
	for i, r := range s.rows[:min(len(s.rows), 30)] {
		// Notes, then a blank line, then a row that is wider than any of them.
		if i > 0 && r.afterBlank && r.filled == extent && widest < extent && !s.looksLikeData(i) {
			return i
		}
		widest = max(widest, r.extent)
	}
	at := max(0, slices.IndexFunc(s.rows, func(r row) bool {
		comment := r.isComment() && len(r.Cells) != s.width
		return !comment && (2*r.filled > extent || r.extent == extent && r.filled == extent-1)
	}))
	// A comment may hold as many delimiters as a row, and a header may begin with #.
	if plain := slices.IndexFunc(s.rows, func(r row) bool { return !r.isComment() }); plain > at && s.namesValues(plain, extent) {
		return plain
	}
	// Names of groups of columns leave gaps, which the names under them do not.
	if s.namesValues(at+1, extent) && s.rows[at].Cells[0] != "" && s.rows[at].filled < extent {
		at++
	}
	return at
}

func (r row) isComment() bool { return strings.HasPrefix(r.Cells[0], "#") }

// namesValues reports whether a row is full of words, above one with a time or a number.
func (s *sample) namesValues(at, extent int) bool {
	return at+1 < len(s.rows) && s.rows[at].filled == extent &&
		!slices.ContainsFunc(s.rows[at].Cells, isValue) && slices.ContainsFunc(s.rows[at+1].Cells, isTyped)
}

func isTyped(text string) bool { return isTime(text) || isNumber(text) }

func isValue(text string) bool { return isTyped(text) || text != "" && cell.Missing([]byte(text)) }

func isTime(text string) bool { return new(cell.Time).Parse([]byte(text)) }

// looksLikeData reports whether a row has a time or a number where the next has
// one too. Dates and years may head columns, beside a first one that is named.
func (s *sample) looksLikeData(at int) bool {
	var below []string
	if at+1 < len(s.rows) {
		below = s.rows[at+1].Cells
	}
	for i, text := range s.rows[at].Cells[:min(len(below), len(s.rows[at].Cells))] {
		year, err := strconv.Atoi(text)
		isYear := err == nil && year >= 1800 && year <= 2200 && i > 0
		if isTime(text) && isTime(below[i]) || isNumber(text) && !isYear && isNumber(below[i]) {
			return true
		}
	}
	return false
}

func isNumber(text string) bool {
	_, ok := cell.Float([]byte(strings.Replace(text, ",", ".", 1)))
	return ok
}

// excelHint is the line with which a file tells Excel its delimiter.
var excelHint = regexp.MustCompile(`^"?sep=([,;|\t])"?(?:\r\n|\r|\n)`)

// findHeader settles a CSV file's delimiter and column names, and where its rows begin.
func (f *Files) findHeader(in *file, text []byte) error {
	head, stated := scan.Chunk{Data: text, Line: 1, Last: len(text) < headBytes}, byte(0)
	if hint := excelHint.FindSubmatch(text); hint != nil {
		head.Data, head.Line, stated = text[len(hint[0]):], 2, hint[1][0]
	}
	s, err := f.bestSample(in, head, stated)
	if err != nil {
		return err
	}
	in.csv.Delimiter, in.preamble, in.firstLine = s.delimiter, int64(len(text)-len(head.Data)), head.Line
	switch blank := len(bytes.Trim(head.Data, "\",;|"+jsonSpace)) == 0; {
	case len(s.rows) == 0 && s.err != nil:
		return s.err
	case len(s.rows) == 0 && blank && head.Last:
		in.preamble = int64(len(text))
		return nil
	case f.settings.headerLine > 0 && (len(s.rows) == 0 || s.rows[0].line != f.settings.headerLine):
		return fmt.Errorf("--header-row is %d, and no row begins on that line", f.settings.headerLine)
	case len(s.rows) == 0:
		return errors.New("no row ends within the first 256 KiB; is a quote left open?")
	case f.settings.headerLine == noHeader:
		in.names = columnNames(make([]string, len(s.rows[0].Cells)))
		in.csv.Names, in.csv.Required = in.names, len(in.names)
		return nil
	}
	at := 0
	if f.settings.headerLine == 0 {
		if at = s.header(); s.looksLikeData(at) {
			return &scan.Error{Line: s.rows[at].line, Message: "this row looks like data and not a header; pass --header-row none if the file " +
				"has no header, or else --header-row with its line number, and --delimiter if the cells were split wrongly"}
		}
	}
	header := s.rows[at]
	if err := (scan.Chunk{Data: head.Data[:header.End], Line: head.Line}).CheckUTF8(); err != nil {
		return err
	}
	if at > 0 {
		f.notice("%s: the header is line %d, and what is above it is taken for a title; --header-row changes that", in.name, header.line)
	}
	in.names = columnNames(header.Cells)
	for i, name := range in.names {
		if given := tidyName(header.Cells[i]); given != "" && given != name {
			f.notice("%s: column %d repeats the name %q, and is loaded as %q", in.name, i+1, given, name)
		}
	}
	in.csv.Names, in.csv.Required = in.names, header.extent
	in.preamble, in.firstLine = in.preamble+int64(header.End), header.nextLine
	return nil
}
