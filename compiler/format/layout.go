package format

import (
	"strings"
	"unicode"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
)

const indent = "  "

// piece is a token with the text to print for it.
type piece struct {
	syntax.Token
	text string
	// breaks counts the line feeds that the author put before it.
	breaks int
}

func (p piece) is(class syntax.Class, text string) bool { return p.Class == class && p.text == text }
func (p piece) isSymbol(text string) bool               { return p.is(syntax.Symbol, text) }
func (p piece) opens() bool                             { return p.isSymbol("(") || p.is(syntax.Keyword, "CASE") }
func (p piece) closes() bool                            { return p.isSymbol(")") || p.is(syntax.Keyword, "END") }
func (p piece) endsLine() bool {
	return p.Class == syntax.Comment && !strings.HasPrefix(p.text, "/*")
}

func pieces(source *diag.File, tokens []syntax.Token) []piece {
	all := make([]piece, 0, len(tokens)+1)
	end, ended := 0, true
	for _, t := range tokens {
		p := piece{Token: t, text: source.Slice(t.Span), breaks: strings.Count(source.Text[end:t.Start], "\n")}
		switch t.Class {
		case syntax.Keyword, syntax.Clause, syntax.Function:
			p.text = strings.Map(upperASCII, p.text)
		case syntax.Comment:
			p.text = strings.TrimRightFunc(p.text, unicode.IsSpace)
		}
		if repeated := ended && p.isSymbol(";"); !repeated {
			all, end, ended = append(all, p), t.End, p.isSymbol(";")
		}
	}
	// After a comment the semicolon stays optional, so that the comment keeps its statement.
	if !ended && all[len(all)-1].Class != syntax.Comment {
		all = append(all, piece{Class: syntax.Symbol, text: ";"})
	}
	return all
}

func upperASCII(r rune) rune {
	if r > unicode.MaxASCII {
		return r
	}
	return unicode.ToUpper(r)
}

// printer writes pieces one after another.
type printer struct {
	out      []byte
	previous piece
	// inStatement is set from a statement's first word to its semicolon, and creating too if that word is CREATE.
	inStatement, creating bool
	// blankDue is set from a semicolon until the next line begins.
	blankDue bool
	// open holds, for each open bracket or CASE, the level of the line that opened it.
	open []int
	// level is the indentation of the current line.
	level int
}

func layOut(source *diag.File, tokens []syntax.Token) []byte {
	var p printer
	all := pieces(source, tokens)
	// upcoming indexes the next piece that is no comment. A comment is indented like it.
	upcoming := 0
	for i, next := range all {
		for upcoming < len(all)-1 && (upcoming < i || all[upcoming].Class == syntax.Comment) {
			upcoming++
		}
		if i > 0 {
			p.separate(next, all[upcoming])
		}
		p.print(next)
	}
	if len(all) > 0 {
		p.out = append(p.out, '\n')
	}
	return p.out
}

// separate writes the white space before next.
func (p *printer) separate(next, upcoming piece) {
	breaks := p.breaksBefore(next)
	if breaks == 0 {
		if p.spaceBefore(next) {
			p.out = append(p.out, ' ')
		}
		return
	}
	switch {
	case !p.inStatement, upcoming.isSymbol(";"), upcoming.Class == syntax.Comment:
		p.level = 0
	case next.closes():
		p.level = p.open[len(p.open)-1]
	case len(p.open) > 0:
		p.level = p.open[len(p.open)-1] + 1
	case upcoming.Class == syntax.Clause:
		p.level = 0
	default:
		p.level = 1
	}
	p.blankDue = false
	p.out = append(p.out, strings.Repeat("\n", breaks)+strings.Repeat(indent, p.level)...)
}

func (p *printer) breaksBefore(next piece) int {
	comment, afterComment := next.Class == syntax.Comment, p.previous.Class == syntax.Comment
	endsColumns := p.creating && next.isSymbol(")") && p.level > 0 && len(p.open) == 1 && p.open[0] == 0
	switch {
	case comment && next.breaks == 0 && next.text[0] != '#' && !p.previous.endsLine():
		return 0
	case next.isSymbol(";") && !p.previous.endsLine():
		return 0
	case p.blankDue:
		return 2
	case !p.inStatement:
		return min(max(next.breaks, 1), 2)
	case comment, p.previous.endsLine(), next.Class == syntax.Clause, endsColumns:
		return 1
	case !afterComment && (p.creating || next.isSymbol(",") || !p.spaceBefore(next) && !p.previous.opens() && !next.closes()):
		return 0
	case p.previous.Class == syntax.Sign:
		return 0
	}
	return min(next.breaks, 1)
}

func (p *printer) spaceBefore(next piece) bool {
	switch previous := p.previous; {
	case next.Class == syntax.Comment:
		return true
	case previous.Class == syntax.Sign:
		// Two hyphens would start a comment.
		return next.Class == syntax.Sign
	case previous.Class == syntax.Joint, previous.Class == syntax.Function, previous.isSymbol("("), previous.isSymbol("::"):
		return false
	}
	return next.Class != syntax.Joint && !next.isSymbol(")") && !next.isSymbol(",") && !next.isSymbol("::") && !next.isSymbol(";")
}

func (p *printer) print(next piece) {
	p.out, p.previous = append(p.out, next.text...), next
	switch {
	case next.Class == syntax.Comment:
	case next.isSymbol(";"):
		p.inStatement, p.creating, p.blankDue = false, false, true
	case !p.inStatement:
		p.inStatement, p.creating = true, next.text == "CREATE"
	case next.opens():
		p.open = append(p.open, p.level)
	case next.closes():
		p.open = p.open[:len(p.open)-1]
	}
}
