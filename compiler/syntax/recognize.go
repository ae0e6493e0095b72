package syntax

import (
	"cmp"
	"math/bits"

	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/gen"
)

// recognize runs the generated parser. On a mistake it reports it and returns nil.
func (s *statement) recognize() (tree gen.IStatementContext) {
	parser := gen.NewBydbQLParser(antlr.NewCommonTokenStream(&replay{Lexer: s.lexer, statement: s}, antlr.TokenDefaultChannel))
	parser.RemoveErrorListeners()
	parser.SetErrorHandler(stopAtMistake{antlr.NewDefaultErrorStrategy()})
	parser.Interpreter.SetPredictionMode(antlr.PredictionModeSLL)
	defer func() {
		switch stopped := recover().(type) {
		case nil:
		case *failure:
			stopped.statement = s
			stopped.explain()
		case longRun:
			s.report(stopped.start.Span, tooDeep, tooDeepHint)
		default:
			panic(stopped)
		}
	}()
	return parser.Statement()
}

// replay hands the parser a statement's classified tokens.
type replay struct {
	antlr.Lexer
	statement *statement
	read      int
}

func (r *replay) NextToken() antlr.Token {
	r.read++
	return r.statement.at(r.read - 1)
}

// stopAtMistake unwinds the parser with a *failure. ANTLR's own BailErrorStrategy
// reaches unimplemented methods, and its recovery only adds follow-on errors.
type stopAtMistake struct{ antlr.ErrorStrategy }

// longRun is a run of operators that is past the nesting limit before it has ended.
type longRun struct{ start *token }

// Sync runs on each turn of a loop. The builder judges nesting exactly; this only
// spares the parser the rest of a huge run.
func (stopAtMistake) Sync(p antlr.Parser) {
	node := p.GetParserRuleContext()
	size := node.GetChildCount()
	// Measuring at powers of two keeps the work linear.
	if size < 2*MaxNesting || bits.OnesCount(uint(size)) != 1 {
		return
	}
	sum, isSum := node.(*gen.SumContext)
	if _, isPredicate := node.(*gen.PredicateContext); isPredicate || isSum && longestRun(sum)-1 > MaxNesting {
		panic(longRun{first(node)})
	}
}

func (stopAtMistake) RecoverInline(p antlr.Parser) antlr.Token {
	panic(newFailure(p, p.GetCurrentToken()))
}

func (stopAtMistake) ReportError(p antlr.Parser, e antlr.RecognitionException) {
	// Only a decision that looked further ahead names its token.
	panic(newFailure(p, cmp.Or(e.GetOffendingToken(), p.GetCurrentToken())))
}

func newFailure(p antlr.Parser, offending antlr.Token) *failure {
	f := &failure{index: offending.GetTokenIndex(), rule: p.GetParserRuleContext().GetRuleIndex()}
	for _, kinds := range p.GetExpectedTokens().GetIntervals() {
		for kind := kinds.Start; kind < kinds.Stop; kind++ {
			f.expected = append(f.expected, kind)
		}
	}
	for _, literal := range p.GetLiteralNames() {
		f.spellings = append(f.spellings, unquoteLiteral(literal))
	}
	return f
}

// unquoteLiteral strips the quotes of a literal of the grammar. A token that has none gives "".
func unquoteLiteral(literal string) string {
	if literal == "" {
		return ""
	}
	return literal[1 : len(literal)-1]
}
