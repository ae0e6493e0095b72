package render

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"os"

	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// holdBytes is how much of a line waits in memory for its query to succeed.
const holdBytes = 1 << 20

// jsonPrinter prints one line a query, with either all its rows or an error.
type jsonPrinter struct {
	out    *bufio.Writer
	result Result
	rows   int
	// line is what has not been written yet. For a streamed result, the text
	// before it waits in spool; for another, it is already out.
	line    []byte
	spool   *os.File
	started bool
}

func (p *jsonPrinter) Check(Result) error { return nil }

func (p *jsonPrinter) Begin(r Result) {
	p.result = r
	p.line = appendQuoted(append(p.line, `{"query":`...), r.Query)
	p.line = appendArray(append(p.line, `,"columns":`...), r.Columns, func(text []byte, c Column) []byte { return appendQuoted(text, c.Name) })
	p.line = append(p.line, `,"rows":[`...)
}

func (p *jsonPrinter) Rows(rows *wire.Rows) error {
	for row := range rows.Len {
		if p.rows++; p.rows > 1 {
			p.line = append(p.line, ',')
		}
		p.line = append(p.line, '[')
		for i, column := range p.result.Columns {
			if i > 0 {
				p.line = append(p.line, ',')
			}
			p.line = appendJSON(p.line, column.Type, &rows.Columns[i], row)
		}
		p.line = append(p.line, ']')
	}
	if len(p.line) < holdBytes {
		return nil
	}
	return p.release()
}

// release empties line into the output, or into the spool if the query may yet fail.
func (p *jsonPrinter) release() (err error) {
	if p.result.Streamed && p.spool == nil {
		if p.spool, err = os.CreateTemp("", "qlc-rows-"); err != nil {
			return err
		}
	}
	if p.spool != nil {
		_, err = p.spool.Write(p.line)
	} else {
		_, err = p.out.Write(p.line)
		p.started = true
	}
	p.line = p.line[:0]
	return err
}

func (p *jsonPrinter) End(stats *wire.Stats) error {
	defer p.reset()
	p.line = append(p.line, ']')
	if stats != nil {
		text, err := json.Marshal(stats)
		if err != nil {
			return err
		}
		p.line = append(append(p.line, `,"stats":`...), text...)
	}
	if p.spool != nil {
		if _, err := p.spool.Seek(0, io.SeekStart); err != nil {
			return err
		}
		if _, err := p.out.ReadFrom(p.spool); err != nil {
			return err
		}
	}
	_, err := p.out.Write(append(p.line, "}\n"...))
	return errors.Join(err, p.out.Flush())
}

func (p *jsonPrinter) Fail(err error) error {
	defer p.reset()
	if p.started {
		// The process died while sending a finished result. The line stays unparsable.
		_ = p.out.WriteByte('\n')
	}
	_, _ = p.out.Write(appendErrorLines(nil, p.result.Query, err))
	return p.out.Flush()
}

func (p *jsonPrinter) reset() {
	if p.spool != nil {
		_ = p.spool.Close()
		_ = os.Remove(p.spool.Name())
	}
	*p = jsonPrinter{out: p.out, line: p.line[:0]}
}

func appendJSON(text []byte, t schema.Type, v *wire.Vector, row int) []byte {
	switch {
	case v.IsNull(row):
		return append(text, "null"...)
	case t == schema.String:
		return appendQuoted(text, v.Strings[row])
	case t == schema.Timestamp, t == schema.Binary, t == schema.Float && !scalar.Finite(v.Floats[row]):
		return append(appendValue(append(text, '"'), t, v, row), '"')
	}
	return appendValue(text, t, v, row)
}
