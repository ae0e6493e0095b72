package syntax

import (
	"unicode"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"
)

// input feeds the lexer bytes, so that its offsets are ours. Each byte beyond ASCII
// reads as an ASCII one of the same class, because ANTLR caches no other transition.
type input struct {
	text string
	at   int
	// end is where the lexer sees the end of the text.
	end int
}

func (in *input) LA(offset int) int {
	at := in.at + offset
	if offset > 0 {
		at--
	}
	switch {
	case at < 0 || at >= in.end:
		return antlr.TokenEOF
	case in.text[at] < utf8.RuneSelf:
		return int(in.text[at])
	}
	for !utf8.RuneStart(in.text[at]) {
		at--
	}
	switch r, _ := utf8.DecodeRuneInString(in.text[at:]); {
	case isWordRune(r):
		return '_'
	case isSpace(r):
		return ' '
	}
	return unicode.MaxASCII
}

func isWordRune(r rune) bool {
	return r == '_' || unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit)
}

// isSpace includes the byte order mark, which joining files leaves in their middle.
func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func (in *input) Consume()              { in.at++ }
func (in *input) Index() int            { return in.at }
func (in *input) Seek(index int)        { in.at = index }
func (in *input) Size() int             { return in.end }
func (in *input) Mark() int             { return -1 }
func (in *input) Release(int)           {}
func (in *input) GetSourceName() string { return "" }

func (in *input) GetText(start, stop int) string {
	return in.text[min(start, in.end):min(stop+1, in.end)]
}

func (in *input) GetTextFromTokens(first, last antlr.Token) string {
	return in.GetText(first.GetStart(), last.GetStop())
}

func (in *input) GetTextFromInterval(i antlr.Interval) string { return in.GetText(i.Start, i.Stop) }
