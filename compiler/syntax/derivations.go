package syntax

import (
	"github.com/antlr4-go/antlr/v4"

	"github.com/qlc/qlc/gen"
)

// Derivations parses a file, and calls visit for each use of a grammar rule in a
// statement without mistakes. Symbols are the rule's children as the grammar spells them.
// It is how the cases are measured against the grammar.
func Derivations(data []byte, visit func(rule string, symbols []string)) {
	vocabulary := gen.NewBydbQLParser(nil)
	spell := func(t *token) string {
		switch {
		case t.kind == antlr.TokenEOF:
			return "EOF"
		case t.kind >= tEqual:
			return vocabulary.LiteralNames[t.kind]
		}
		return vocabulary.SymbolicNames[t.kind]
	}
	var walk func(node antlr.ParserRuleContext) string
	walk = func(node antlr.ParserRuleContext) string {
		rule := vocabulary.RuleNames[node.GetRuleIndex()]
		visit(rule, each(node.GetChildren(), func(child antlr.Tree) string {
			if terminal, ok := child.(antlr.TerminalNode); ok {
				return spell(leaf(terminal))
			}
			return walk(child.(antlr.ParserRuleContext))
		}))
		return rule
	}
	parse("", data, func(_ *statement, tree gen.IStatementContext) {
		if tree != nil {
			walk(tree)
		}
	})
}
