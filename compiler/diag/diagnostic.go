package diag

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/qlc/qlc/runtime/ql"
)

// Diagnostic is one mistake. As an error it has the code ql.InvalidArgument.
type Diagnostic struct {
	// File is nil for a mistake that has no place.
	File *File
	Span Span
	// Message says what is wrong, and Hint, which may be empty, what to write instead.
	Message, Hint string
	// Query is the name of the query that holds the mistake, or empty.
	Query string
}

// Errorf returns a Diagnostic for a span of f.
func (f *File) Errorf(span Span, format string, args ...any) Diagnostic {
	return Diagnostic{File: f, Span: span, Message: fmt.Sprintf(format, args...)}
}

// WithHint returns d with a hint.
func (d Diagnostic) WithHint(hint string) Diagnostic {
	d.Hint = hint
	return d
}

// Error returns one printable line: "file:line:column: message; hint".
func (d Diagnostic) Error() string {
	if d.Hint == "" {
		return d.headline()
	}
	return d.headline() + "; " + Printable(d.Hint)
}

// Unwrap gives every Diagnostic its error code.
func (Diagnostic) Unwrap() error { return ql.InvalidArgument }

func (d Diagnostic) headline() string {
	if d.File == nil {
		return Printable(d.Message)
	}
	return Printable(d.File.Location(d.Span.Start) + ": " + d.Message)
}

// List is several mistakes as one error.
type List []Diagnostic

// Err returns l, or nil if it is empty.
func (l List) Err() error {
	if len(l) == 0 {
		return nil
	}
	return l
}

// Error returns one line for each mistake.
func (l List) Error() string {
	lines := make([]string, len(l))
	for i, d := range l {
		lines[i] = d.Error()
	}
	return strings.Join(lines, "\n")
}

// Unwrap gives a List its error code.
func (List) Unwrap() error { return ql.InvalidArgument }

// Sort orders diagnostics by file name and position.
func Sort(list []Diagnostic) {
	name := func(d Diagnostic) string {
		if d.File == nil {
			return ""
		}
		return d.File.Name
	}
	slices.SortStableFunc(list, func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(name(a), name(b)), cmp.Compare(a.Span.Start, b.Span.Start))
	})
}
