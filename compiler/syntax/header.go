package syntax

import (
	gotoken "go/token"
	"regexp"
	"strings"
	"unicode"

	"github.com/qlc/qlc/compiler/diag"
)

var (
	// directive matches a comment line that starts with "name:" or "param:".
	directive = regexp.MustCompile(`^(?i:(name|param))\s*:`)
	// unmistakableName is a name comment that no sentence is spelled like.
	unmistakableName = regexp.MustCompile(`^(?i:name)\s*:\s*\S+\s+:\w+$`)
	directiveWord    = regexp.MustCompile(`:?[^\s:]+|:`)
)

var returnWords = map[string]Returns{":many": Many, ":one": One, ":iter": Iter}

// commentLines returns each line of each comment, without markers and surrounding space.
func (s *statement) commentLines() []Name {
	var lines []Name
	for _, comment := range s.comments {
		text, at := s.source.Slice(comment), comment.Start+len("--")
		switch text[0] {
		case '#':
			text, at = text[1:], at-1
		case '-':
			text = text[2:]
		default:
			text = text[2 : len(text)-2]
		}
		for line := range strings.SplitSeq(text, "\n") {
			trimmed := strings.TrimLeftFunc(line, isSpace)
			start := at + len(line) - len(trimmed)
			trimmed = strings.TrimRightFunc(trimmed, isSpace)
			lines = append(lines, Name{Start: start, End: start + len(trimmed), Text: trimmed})
			at += len(line) + 1
		}
	}
	return lines
}

// refuseHeader reports a name comment that no query follows.
func (s *statement) refuseHeader() {
	for _, line := range s.commentLines() {
		if unmistakableName.MatchString(line.Text) {
			s.report(line.Span, "no query follows this name", "put the comment directly before its SELECT, and end the statement before it with ;")
		}
	}
}

func (s *statement) header() (h Header) {
	for _, line := range s.commentLines() {
		leading, isName := line.Start < s.tokens[0].Start, unmistakableName.MatchString(line.Text)
		var label string
		if match := directive.FindStringSubmatch(line.Text); match != nil {
			label = match[1]
		}
		switch {
		case label == "param":
			h.Declared = append(h.Declared, s.paramDecl(line))
		case isName && !leading:
			s.report(line.Span, "this name stands inside a query", "put the comment directly before its SELECT, and end the query before it with ;")
		case isName && h.Name != nil:
			s.report(line.Span, "this query is already named "+diag.Shorten(h.Name.Text), "keep one name comment")
		case leading && h.Name == nil && (isName || label == "name"):
			s.nameQuery(&h, line)
		case leading && h.Name != nil && (line.Text != "" || h.Doc != nil):
			h.Doc = append(h.Doc, line.Text)
		}
	}
	for len(h.Doc) > 0 && h.Doc[len(h.Doc)-1] == "" {
		h.Doc = h.Doc[:len(h.Doc)-1]
	}
	return h
}

// directiveWords splits what follows a directive's colon.
func directiveWords(line Name) []Name {
	skip := strings.IndexByte(line.Text, ':') + 1
	return each(directiveWord.FindAllStringIndex(line.Text[skip:], -1), func(at []int) Name {
		start, end := skip+at[0], skip+at[1]
		return Name{Start: line.Start + start, End: line.Start + end, Text: line.Text[start:end]}
	})
}

func (s *statement) nameQuery(h *Header, line Name) {
	words := directiveWords(line)
	if len(words) == 0 || len(words) > 2 || words[0].Text[0] == ':' {
		h.Name = &line
		s.report(line.Span, "this name comment is malformed", "write it as -- name: GoName :many, or with :one or :iter")
		return
	}
	h.Name = &words[0]
	if name := h.Name.Text; !gotoken.IsIdentifier(name) || !gotoken.IsExported(name) {
		hint := "start it with a capital letter, and use only letters, digits and _"
		if fixed := camelCase(name); gotoken.IsIdentifier(fixed) && gotoken.IsExported(fixed) {
			hint = "write " + diag.Shorten(fixed)
		}
		s.report(h.Name.Span, diag.Shorten(name)+" is not an exported Go name", hint)
	}
	if len(words) == 2 {
		var ok bool
		if h.Returns, ok = returnWords[strings.ToLower(words[1].Text)]; !ok {
			s.report(words[1].Span, "a query cannot return "+diag.Shorten(words[1].Text), "write :many for a slice, :one for a row or :iter for a stream of rows")
		}
	}
}

func camelCase(name string) string {
	var joined []rune
	for word := range strings.FieldsFuncSeq(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		runes := []rune(word)
		joined = append(append(joined, unicode.ToUpper(runes[0])), runes[1:]...)
	}
	return string(joined)
}

func (s *statement) paramDecl(line Name) ParamDecl {
	words := directiveWords(line)
	nullable := len(words) == 3 && strings.EqualFold(words[2].Text, "NULL")
	if len(words) != 2 && !nullable {
		s.report(line.Span, "this param comment is malformed", "write it as -- param: name TYPE, with NULL after it if the value may be missing")
		return ParamDecl{}
	}
	words[0].Text = strings.TrimPrefix(words[0].Text, "@")
	return ParamDecl{Span: line.Span, Name: words[0], Type: s.typeNamed(words[1]), Nullable: nullable}
}
