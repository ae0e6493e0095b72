// Package terminal makes text safe to show, and reports progress.
package terminal

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"
)

// Unsafe reports whether a terminal would act on r, or let it reorder the text around it.
func Unsafe(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7f
	}
	return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp)
}

// Line returns text on one line, with Go's escapes for what is unsafe or not UTF-8.
func Line(text string) string { return escape(text, "") }

// Text is like Line, but keeps line feeds and tabs.
func Text(text string) string { return escape(text, "\n\t") }

func escape(text, keep string) string {
	if utf8.ValidString(text) && !strings.ContainsFunc(text, Unsafe) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case Unsafe(r) && !strings.ContainsRune(keep, r):
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// Count returns n and a noun, in the plural unless n is 1.
func Count(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Width returns the columns of the terminal that w writes to, and whether it is one.
func Width(w io.Writer) (int, bool) {
	file, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(file.Fd())) {
		return 0, false
	}
	width, _, _ := term.GetSize(int(file.Fd()))
	return width, true
}

// Write writes text as it is to a file or a pipe, and made safe to a terminal.
func Write(w io.Writer, text string) error {
	if _, ok := Width(w); ok {
		text = Text(text)
	}
	_, err := io.WriteString(w, text)
	return err
}
