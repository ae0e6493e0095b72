package syntax

import (
	"cmp"
	"slices"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/gen"
)

// Class is the part that a token plays, as far as layout cares.
type Class uint8

// The classes of token.
const (
	// Word is a name, literal or parameter. Its letter case may matter.
	Word Class = iota
	// Keyword is any word whose case does not matter, but for the next two classes.
	Keyword
	// Clause is a keyword that begins a clause or a column's definition.
	Clause
	// Function is a keyword or function name whose parenthesis follows directly.
	Function
	// Sign is a unary - or +.
	Sign
	// Joint is a - or * that may be part of a name. A space beside it would change its meaning.
	Joint
	// Symbol is any other operator or punctuation.
	Symbol
	Comment
)

// Token is a piece of a file's text.
type Token struct {
	Span
	Class Class
}

// Tokenize is Parse that also returns, in order, everything in the file but white space.
// The tokens are complete only if there is no mistake.
func Tokenize(name string, data []byte) (*File, []Token, []diag.Diagnostic) {
	var tokens []Token
	file, mistakes := parse(name, data, func(s *statement, tree gen.IStatementContext) {
		start := len(tokens)
		tokens = append(tokens, make([]Token, len(s.tokens))...)
		s.classes(tree, tokens[start:])
		for _, comment := range s.comments {
			tokens = append(tokens, Token{comment, Comment})
		}
		if s.ended {
			tokens = append(tokens, Token{Span{Start: s.next - 1, End: s.next}, Symbol})
		}
	})
	slices.SortFunc(tokens, func(a, b Token) int { return cmp.Compare(a.Start, b.Start) })
	return file, tokens, mistakes
}

// classes fills in the Token of each leaf below node.
func (s *statement) classes(node antlr.ParserRuleContext, tokens []Token) {
	if node == nil {
		return
	}
	for _, child := range node.GetChildren() {
		switch child := child.(type) {
		case antlr.ParserRuleContext:
			s.classes(child, tokens)
		case antlr.TerminalNode:
			if t := leaf(child); t.kind != antlr.TokenEOF {
				tokens[t.index] = Token{t.Span, s.classOf(t, node, tokens)}
			}
		}
	}
}

// classOf classifies a leaf of parent, given the tokens before it.
func (s *statement) classOf(t *token, parent antlr.ParserRuleContext, tokens []Token) Class {
	i := t.index
	afterJoint := i > 0 && tokens[i-1].Class == Joint
	switch parent.(type) {
	case *gen.NameContext:
		return Word
	case *gen.TypeNameContext:
		return Keyword
	case *gen.SignContext:
		return Sign
	case *gen.OperatorContext:
		inName := s.at(i-1).is(tName, tTrue, tFalse, tNull) || i > 1 && tokens[i-2].Class == Joint
		if inName && s.startsRun(i-1) && !s.at(i+1).is(tCase, tCast, tTryCast) && s.at(i+2).kind != tOpen {
			return Joint
		}
	case *gen.SourceContext, *gen.TimeRangeContext, *gen.GroupByContext, *gen.HavingContext, *gen.OrderByContext, *gen.ColumnDefContext:
		if t == first(parent) {
			return Clause
		}
	case *gen.WhereContext:
		if s.at(i-1).kind != tOpen {
			return Clause
		}
	case *gen.ShowTopContext:
		if t.is(tAggregate, tOrder) {
			return Clause
		}
	case *gen.ModifierContext, *gen.TraceContext:
		if t == first(parent) && (t.kind != tOffset || s.at(i-2).kind != tLimit) {
			return Clause
		}
	}
	switch {
	case t.kind == tName && s.at(i+1).kind == tOpen, t.is(tCast, tTryCast, tMatch):
		return Function
	case t.kind == tNull && !afterJoint && !s.startsRun(i):
		return Keyword
	case t.isLiteral() || t.is(tName, tNameTail):
		return Word
	case t.isWord():
		return Keyword
	}
	return Symbol
}
