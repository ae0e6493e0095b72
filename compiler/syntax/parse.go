package syntax

import "github.com/qlc/qlc/compiler/diag"

// MaxNesting bounds the depth of an expression.
const MaxNesting = 200

// Parse parses the bytes of a .ql file. The File is never nil, and holds the
// statements that have no syntax error.
func Parse(name string, data []byte) (*File, []diag.Diagnostic) {
	source := &diag.File{Name: name, Text: string(data)}
	return &File{Source: source}, []diag.Diagnostic{source.Errorf(Span{}, "the parser is not generated yet")}
}
