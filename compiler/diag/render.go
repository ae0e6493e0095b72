package diag

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// How many bytes of a long line are shown before and after the start of a mistake.
const (
	shownBefore = 60
	shownAfter  = 100
)

// maxQuoted bounds the bytes of source text that a message quotes.
const maxQuoted = 60

// cells measures text alike in every locale.
var cells = runewidth.Condition{StrictEmojiNeutral: true}

// Render returns d for a terminal: its place and message, the source line with
// a caret under the span, and the hint. It ends with a line feed.
func (d Diagnostic) Render() string {
	var out strings.Builder
	out.WriteString(d.headline() + "\n")
	if d.File != nil {
		before, marked, after := d.excerpt()
		line, _ := d.File.Position(d.Span.Start)
		number := strconv.Itoa(line)
		fmt.Fprintf(&out, "  %s | %s\n", number, before+marked+after)
		fmt.Fprintf(&out, "  %*s | %*s^%s\n", len(number), "", cells.StringWidth(before), "",
			strings.Repeat("~", max(cells.StringWidth(marked)-1, 0)))
	}
	if d.Hint != "" {
		out.WriteString("  hint: " + Printable(d.Hint) + "\n")
	}
	return out.String()
}

// excerpt returns the printable pieces of the span's first line.
func (d Diagnostic) excerpt() (before, marked, after string) {
	text, line := d.File.Text, d.File.line(d.Span.Start)
	start := min(max(d.Span.Start, line.Start), line.End)
	from, to := line.Start, line.End
	if to-from > shownBefore+shownAfter {
		from = max(from, runeStart(text, start-shownBefore))
		to = max(start, min(to, runeStart(text, start+shownAfter)))
	}
	end := min(max(d.Span.End, start), to)
	show := func(s string) string { return Printable(strings.ReplaceAll(s, "\t", "    ")) }
	before, marked, after = show(text[from:start]), show(text[start:end]), show(text[end:to])
	if from > line.Start {
		before = "..." + before
	}
	if to < line.End {
		after += "..."
	}
	return before, marked, after
}

// runeStart moves an offset back to the start of a character of text.
func runeStart(text string, offset int) int {
	offset = min(max(offset, 0), len(text))
	for back := 1; back < utf8.UTFMax && offset > 0 && offset < len(text) && !utf8.RuneStart(text[offset]); back++ {
		offset--
	}
	return offset
}

// Printable replaces control characters, invisible ones and invalid UTF-8 by Go
// escapes, so that the text cannot steer a terminal.
func Printable(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			out.WriteRune(r)
		} else {
			out.WriteString(strings.Trim(strconv.QuoteToASCII(text[:size]), `"`))
		}
		text = text[size:]
	}
	return out.String()
}

// Shorten puts source text on one line and clips it, for quoting in a message.
func Shorten(text string) string {
	kept := text
	if len(text) > maxQuoted {
		kept = text[:runeStart(text, maxQuoted)] + "..."
	}
	return strings.Join(strings.Fields(kept), " ")
}
