package render

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/runtime/ql"
)

// Error prints err for a person. Mistakes in a template come with their source lines.
func Error(w io.Writer, err error) {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			Error(w, err)
		}
		return
	}
	if mistakes, ok := errors.AsType[diag.List](err); ok {
		for _, mistake := range mistakes {
			fmt.Fprint(w, terminal.Text(mistake.Render()))
		}
		return
	}
	text := terminal.Text(err.Error()) + "\n"
	if code := codeOf(err); code != ql.InvalidArgument {
		text = strings.Replace(text, "\n", " ["+string(code)+"]\n", 1)
	}
	fmt.Fprint(w, "qlc: ", text)
}

// appendErrorLines appends a JSON line for err, or for each mistake if it is a list of them.
func appendErrorLines(text []byte, query string, err error) []byte {
	mistakes, ok := errors.AsType[diag.List](err)
	if !ok {
		return append(appendError(text, query, err), "}}\n"...)
	}
	for _, mistake := range mistakes {
		text = appendError(text, mistake.Query, mistake)
		if mistake.File != nil {
			line, column := mistake.File.Position(mistake.Span.Start)
			text = appendQuoted(append(text, `,"file":`...), mistake.File.Name)
			text = fmt.Appendf(text, `,"line":%d,"column":%d`, line, column)
		}
		text = append(text, "}}\n"...)
	}
	return text
}

// appendError leaves the line's two objects open.
func appendError(text []byte, query string, err error) []byte {
	text = append(text, '{')
	if query != "" {
		text = append(appendQuoted(append(text, `"query":`...), query), ',')
	}
	text = appendQuoted(append(text, `"error":{"code":`...), string(codeOf(err)))
	return appendQuoted(append(text, `,"message":`...), err.Error())
}
