package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/gen"
)

// statement is the tokens up to a semicolon or the end of the file.
type statement struct {
	source *diag.File
	lexer  *gen.BydbQLLexer
	// tokens leaves out comments and the semicolon. end stands just after them.
	tokens []token
	end    token
	// comments are those since the previous statement.
	comments []Span
	// next is where the following statement begins, and ended is set if a semicolon stands before it.
	next     int
	ended    bool
	mistakes []diag.Diagnostic
}

// scan reads the statement that begins at an offset. It never reads much past
// the size limit, however large the file.
func scan(source *diag.File, at int) *statement {
	text := source.Text
	in := &input{text: text, at: at}
	s := &statement{source: source, lexer: gen.NewBydbQLLexer(in), next: len(text), end: token{kind: antlr.TokenEOF}}
	for start := at; ; {
		if len(s.tokens) == 0 {
			start = len(text) - len(strings.TrimLeftFunc(text[in.at:], isSpace))
			in.at, in.end = start, min(start+MaxStatementBytes+utf8.UTFMax, len(text))
		}
		raw := s.lexer.NextToken()
		t := token{Start: raw.GetStart(), End: raw.GetStop() + 1, kind: raw.GetTokenType()}
		switch {
		case t.kind == tSemicolon || t.kind == antlr.TokenEOF && in.end == len(text):
			s.next, s.ended = in.at, t.kind == tSemicolon
			return s
		case t.kind == tSelect && s.runsInto(t):
			// The parser will stop at this word at the latest, and the next statement gets its own reading.
			s.next = s.end.Start
			s.tokens = append(s.tokens, t)
			return s
		case t.End-start > MaxStatementBytes:
			s.report(Span{Start: start, End: start + 1}, "this is longer than 1 MiB, the limit of a statement",
				"pass long lists and texts as parameters, such as IN (@ids)")
			return s
		case t.kind == tComment && (text[t.Start] != '#' || s.startsLine(t.Start)):
			s.comments = append(s.comments, t.Span)
			continue
		case t.kind == tComment:
			// This # is a mistake, and what it hid may hold the statement's semicolon.
			hidden, _, _ := strings.Cut(source.Slice(t.Span), ";")
			t.kind, t.End = tStray, t.Start+len(hidden)
			in.at, s.lexer = t.End, gen.NewBydbQLLexer(in)
		}
		if len(s.tokens) == cap(s.tokens) {
			// Left to append, a long statement is copied five times over.
			s.tokens = slices.Grow(s.tokens, len(s.tokens)+32)
		}
		s.tokens, s.end.Span = append(s.tokens, t), Span{Start: t.End, End: t.End}
	}
}

// runsInto reports whether a SELECT begins another statement, though this one has no semicolon.
func (s *statement) runsInto(t token) bool {
	rest := s.source.Text[t.End:]
	spaced := strings.HasPrefix(rest, " ") || strings.HasPrefix(rest, "\n")
	return len(s.tokens) > 0 && !s.at(len(s.tokens)-1).is(tOpen, tComma) && spaced && s.startsLine(t.Start)
}

func (s *statement) startsLine(offset int) bool {
	before := strings.TrimRightFunc(s.source.Text[:offset], func(r rune) bool { return r != '\n' && isSpace(r) })
	return before == "" || strings.HasSuffix(before, "\n")
}

// at returns the token with an index, or the end for any index outside the statement.
func (s *statement) at(i int) *token {
	if i < 0 || i >= len(s.tokens) {
		return &s.end
	}
	return &s.tokens[i]
}

// touches reports whether no space stands between token i and the next.
func (s *statement) touches(i int) bool {
	return i >= 0 && i+1 < len(s.tokens) && s.tokens[i].End == s.tokens[i+1].Start
}

func (s *statement) report(span Span, message, hint string) {
	if len(s.mistakes) < maxMistakes {
		s.mistakes = append(s.mistakes, diag.Diagnostic{File: s.source, Span: span, Message: message, Hint: hint})
	}
}

const (
	tooDeep     = "this is nested deeper than 200 levels, the limit of a statement"
	tooDeepHint = "remove brackets, or split a long run of operators as in (a + b) + (c + d); a flat chain of AND or OR has no such limit"
)

// withinLimits checks brackets and lists before the parser spends stack and memory on them.
func (s *statement) withinLimits() bool {
	items := []int{1}
	for i := range s.tokens {
		switch t := &s.tokens[i]; t.kind {
		case tOpen:
			if items = append(items, 1); len(items) > MaxNesting+1 {
				s.report(t.Span, tooDeep, tooDeepHint)
				return false
			}
		case tClose:
			items = items[:max(len(items)-1, 1)]
		case tComma:
			if items[len(items)-1]++; items[len(items)-1] > MaxListItems {
				s.report(s.at(i+1).Span, "this list has more than 100,000 items, the limit of a list",
					"pass the values as one parameter, such as IN (@ids)")
				return false
			}
		}
	}
	return true
}
