package syntax

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/qlc/qlc/compiler/diag"
	"github.com/qlc/qlc/gen"
)

// The limits of a statement. They bound the time, memory and stack of every later stage.
const (
	// MaxStatementBytes bounds a statement's text, and a single comment's.
	MaxStatementBytes = 1 << 20
	// MaxNesting bounds brackets and CASE, together with runs of operators such as
	// a + b + c or NOT NOT a, which nest in the tree. AND, OR and || do not. People write
	// fewer than ten levels, and Go cannot recover from a stack overflow.
	MaxNesting = 200
	// MaxListItems bounds a list.
	MaxListItems = 100_000
)

// maxMistakes bounds the work spent on a file that is no BydbQL at all.
const maxMistakes = 100

// Parse parses the bytes of a .ql file: UTF-8, or UTF-16 with a byte order mark.
// The File is never nil, and holds the statements that have no syntax error.
// It is safe to call concurrently.
func Parse(name string, data []byte) (*File, []diag.Diagnostic) {
	return parse(name, data, func(*statement, gen.IStatementContext) {})
}

// parse also shows observe each statement that has no mistake.
func parse(name string, data []byte, observe func(*statement, gen.IStatementContext)) (*File, []diag.Diagnostic) {
	source, mistakes := decode(name, data)
	file := &File{Source: source}
	if mistakes != nil {
		return file, mistakes
	}
	for at := 0; at < len(source.Text); {
		if len(mistakes) >= maxMistakes {
			mistakes = append(mistakes[:maxMistakes], source.Errorf(Span{Start: at, End: at}, "too many mistakes; the rest of the file was not read"))
			break
		}
		s := scan(source, at)
		s.parseInto(file, observe)
		diag.Sort(s.mistakes)
		mistakes, at = append(mistakes, s.mistakes...), s.next
	}
	return file, mistakes
}

func (s *statement) parseInto(file *File, observe func(*statement, gen.IStatementContext)) {
	if s.mistakes != nil {
		return
	}
	if len(s.tokens) == 0 {
		s.refuseHeader()
		observe(s, nil)
		return
	}
	if !s.withinLimits() {
		return
	}
	if s.classify(); s.mistakes != nil {
		return
	}
	tree := s.recognize()
	if tree == nil {
		return
	}
	b := &builder{statement: s}
	if node := tree.Create(); node != nil {
		s.refuseHeader()
		if create := b.create(node); s.mistakes == nil {
			file.Creates = append(file.Creates, create)
		}
	} else if query := b.anyQuery(tree); s.mistakes == nil {
		file.Queries = append(file.Queries, query)
	}
	if s.mistakes == nil {
		observe(s, tree)
	}
}

var lineEndings = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func decode(name string, data []byte) (*diag.File, []diag.Diagnostic) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	source := &diag.File{Name: name, Text: lineEndings.Replace(string(decoded))}
	if err != nil {
		return source, []diag.Diagnostic{source.Errorf(Span{}, "the file cannot be decoded: %v", err)}
	}
	for at, r := range source.Text {
		if r == 0 || r == utf8.RuneError && !strings.HasPrefix(source.Text[at:], string(utf8.RuneError)) {
			d := source.Errorf(Span{Start: at, End: at + 1}, "the byte 0x%02X is not UTF-8 text", source.Text[at])
			return source, []diag.Diagnostic{d.WithHint("save the file as UTF-8")}
		}
	}
	return source, nil
}
