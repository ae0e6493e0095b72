// Package format lays out BydbQL files: keywords in capitals, a line for each
// clause and one space between tokens. Comments and the author's other line breaks stay.
package format

import (
	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/compiler/syntax"
)

// Source returns the formatted text of a .ql file as UTF-8 with line feeds.
// A file with a syntax error gives its mistakes and no text.
func Source(name string, text []byte) ([]byte, []diag.Diagnostic) {
	file, tokens, mistakes := syntax.Tokenize(name, text)
	if mistakes != nil {
		return nil, mistakes
	}
	formatted := layOut(file.Source, keepColumnNames(file, tokens))
	// Added spaces can take a statement past its size limit.
	if _, mistakes := syntax.Parse(name, formatted); mistakes != nil {
		return nil, []diag.Diagnostic{file.Source.Errorf(diag.Span{}, "the file cannot be formatted, because then %s", mistakes[0].Message)}
	}
	return formatted, nil
}

// keepColumnNames makes one Word of each select item that is named by its own
// text, since laying it out would rename a result column.
func keepColumnNames(file *syntax.File, tokens []syntax.Token) []syntax.Token {
	var verbatim []diag.Span
	for _, query := range file.Queries {
		for _, item := range query.Items {
			if _, isColumn := item.Expr.(*syntax.Column); item.Alias == nil && !isColumn {
				verbatim = append(verbatim, item.Span)
			}
		}
	}
	kept := make([]syntax.Token, 0, len(tokens))
	for _, t := range tokens {
		switch {
		case len(verbatim) == 0 || t.Start < verbatim[0].Start:
			kept = append(kept, t)
		case t.End == verbatim[0].End:
			kept, verbatim = append(kept, syntax.Token{Span: verbatim[0], Class: syntax.Word}), verbatim[1:]
		}
	}
	return kept
}
