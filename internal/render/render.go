// Package render prints the results of queries.
package render

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize"

	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// Formats lists the names that New takes.
var Formats = []string{"table", "csv", "json", "chart"}

// Result describes the rows of one query.
type Result struct {
	Query   string
	Columns []Column
	// Streamed says that the query may still fail after its first rows.
	Streamed bool
	// Titled asks for the query's name above its rows.
	Titled bool
}

// Column is a column of a result.
type Column struct {
	Name string
	Type schema.Type
	// Key is set for a grouping key.
	Key bool
}

func (c Column) numeric() bool { return c.Type == schema.Int || c.Type == schema.Float }

// Printer prints results one after another. Each is a Begin, any number of
// Rows, and an End or a Fail. An error returned is one of writing.
type Printer interface {
	// Check says why a result of this shape cannot be printed, or returns nil.
	Check(Result) error
	Begin(Result)
	Rows(*wire.Rows) error
	// End prints stats unless they are nil.
	End(*wire.Stats) error
	// Fail reports the failure of the query, or of the whole run if none has begun.
	Fail(error) error
}

// New returns the Printer of one of Formats.
func New(format string, stdout, stderr io.Writer) Printer {
	out := bufio.NewWriterSize(stdout, 64<<10)
	width, onTerminal := terminal.Width(stdout)
	printer := &textPrinter{out: out, stderr: stderr}
	switch format {
	case "json":
		return &jsonPrinter{out: out}
	case "csv":
		printer.layout = func(r Result) layout { return &csvLayout{out: out, columns: r.Columns, onTerminal: onTerminal} }
	case "chart":
		printer.check, printer.titles = checkChart, true
		printer.layout = func(r Result) layout { return newChart(out, r.Columns, cmp.Or(width, 80)) }
	default:
		printer.titles = true
		printer.layout = func(r Result) layout { return newTable(out, r.Columns) }
	}
	return printer
}

// layout arranges the rows of one result. It writes to a buffer that keeps its first error.
type layout interface {
	add(*wire.Rows)
	finish()
}

// textPrinter prints rows for people, with failures and stats on standard error.
type textPrinter struct {
	out    *bufio.Writer
	stderr io.Writer
	layout func(Result) layout
	check  func([]Column) error
	titles bool

	result  Result
	current layout
	printed bool
}

func (p *textPrinter) Check(r Result) error {
	if p.check == nil {
		return nil
	}
	return p.check(r.Columns)
}

func (p *textPrinter) Begin(r Result) { p.result = r }

// started returns the layout of the result, which waits for rows or success so
// that a query that fails prints nothing.
func (p *textPrinter) started() layout {
	if p.current == nil {
		if p.printed {
			_ = p.out.WriteByte('\n')
		}
		if p.titles && p.result.Titled {
			fmt.Fprintf(p.out, "%s\n", p.result.Query)
		}
		p.current, p.printed = p.layout(p.result), true
	}
	return p.current
}

func (p *textPrinter) Rows(rows *wire.Rows) error {
	p.started().add(rows)
	return p.out.Flush()
}

func (p *textPrinter) End(stats *wire.Stats) error {
	p.started().finish()
	p.result, p.current = Result{}, nil
	if err := p.out.Flush(); err != nil {
		return err
	}
	if stats != nil {
		fmt.Fprintln(p.stderr, describeStats(stats))
	}
	return nil
}

func (p *textPrinter) Fail(err error) error {
	if p.result.Titled {
		err = fmt.Errorf("%s: %w", p.result.Query, err)
	}
	p.result, p.current = Result{}, nil
	Error(p.stderr, err)
	return nil
}

func describeStats(s *wire.Stats) string {
	var text strings.Builder
	precision := time.Microsecond
	if s.Elapsed < time.Millisecond {
		precision = 100 * time.Nanosecond
	}
	fmt.Fprintf(&text, "elapsed %s, peak memory %s\n", s.Elapsed.Round(precision), humanize.IBytes(uint64(s.PeakMemory)))
	fmt.Fprintf(&text, "segments %d (%d pruned), rows read %d, WHERE kept %d of %d", s.Segments, s.SegmentsPruned, s.RowsRead, s.WhereOut, s.WhereIn)
	if s.Groups > 0 {
		fmt.Fprintf(&text, ", groups %d", s.Groups)
	}
	if s.HavingIn > 0 {
		fmt.Fprintf(&text, ", HAVING kept %d of %d", s.HavingOut, s.HavingIn)
	}
	if s.DictionaryWork > 0 || s.TermsAccepted > 0 {
		fmt.Fprintf(&text, "\ndictionary work %d, terms accepted %d", s.DictionaryWork, s.TermsAccepted)
	}
	return text.String()
}

// codeOf gives an error that has no code of its own the one for input.
func codeOf(err error) ql.Code { return cmp.Or(ql.CodeOf(err), ql.InvalidArgument) }
