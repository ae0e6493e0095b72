package pages

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"github.com/parquet-go/parquet-go"

	"github.com/qlc/qlc/runtime/load/internal/scan"
)

// Run is consecutive rows of one page.
type Run struct {
	Rows int
	// Levels is nil if no row is NULL. Otherwise the rows whose level is Defined have a value.
	Levels  []byte
	Defined byte
	// The rows that have values have those of Values from First on, or with a
	// dictionary those at Codes.
	Values *Values
	First  int
	Codes  []int32
}

// Position returns where the run's nth value is in Values.
func (r *Run) Position(n int) int {
	if r.Codes != nil {
		return int(r.Codes[n])
	}
	return r.First + n
}

// Cursor reads one column of one row group.
type Cursor struct {
	*Leaf
	pages            parquet.Pages
	page             parquet.Page
	plain            Values
	dictionary       *Values
	DictionaryLength int

	// rest is what is left of the page. In a list, its Rows counts elements.
	rest    Run
	repeats []byte
}

// NewCursor returns a cursor at the start of a row group. Close it.
func NewCursor(leaf *Leaf, group parquet.RowGroup) *Cursor {
	return &Cursor{Leaf: leaf, pages: group.ColumnChunks()[leaf.Chunk].Pages()}
}

// Close releases the page.
func (c *Cursor) Close() {
	if c.page != nil {
		parquet.Release(c.page)
		c.page = nil
	}
	_ = c.pages.Close() // it was only read
}

// Guard turns a panic into an error: parquet-go trusts the lengths and positions in a file.
func Guard(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("the Parquet data is damaged (%v)", cause)
	}
}

// fill reads pages until one has something left, or returns io.EOF.
func (c *Cursor) fill() error {
	for c.rest.Rows == 0 {
		page, err := c.pages.ReadPage()
		if err != nil {
			return err
		}
		if c.page != nil {
			parquet.Release(c.page)
		}
		c.page, c.repeats = page, page.RepetitionLevels()
		c.rest = Run{Rows: int(page.NumValues()), Defined: c.defined, Values: &c.plain}
		if page.NumNulls() > 0 || c.List {
			c.rest.Levels = page.DefinitionLevels()
		}
		if page.Dictionary() == nil {
			c.plain.decode(c.Leaf, page)
			continue
		}
		if c.dictionary == nil {
			c.dictionary, c.DictionaryLength = new(Values), page.Dictionary().Len()
			c.dictionary.decode(c.Leaf, page.Dictionary().Page())
		}
		data := page.Data()
		c.rest.Values, c.rest.Codes = c.dictionary, data.Int32()
	}
	return nil
}

var errShort = errors.New("the Parquet data is damaged: it has fewer values than rows")

// Next returns at least one row, and at most so many. The column is no list.
func (c *Cursor) Next(rows int) (Run, error) {
	if err := c.fill(); errors.Is(err, io.EOF) {
		return Run{}, errShort
	} else if err != nil {
		return Run{}, err
	}
	return c.take(min(rows, c.rest.Rows)), nil
}

func (c *Cursor) take(rows int) Run {
	run, values := c.rest, rows
	run.Rows, c.rest.Rows = rows, c.rest.Rows-rows
	if run.Levels != nil {
		run.Levels, c.rest.Levels = run.Levels[:rows], run.Levels[rows:]
		values = bytes.Count(run.Levels, []byte{c.defined})
	}
	if c.rest.First += values; run.Codes != nil {
		run.Codes, c.rest.Codes = run.Codes[:values], run.Codes[values:]
	}
	return run
}

// Text makes b one column of the next rows, written as in a text file.
func (c *Cursor) Text(b *scan.Block, rows int) (cells []scan.Cell, err error) {
	if len(b.Columns) == 0 {
		b.Columns = make([][]scan.Cell, 1)
	}
	b.Data, cells = b.Data[:0], b.Columns[0][:0]
	defer func() { b.Columns[0] = cells }()
	kind := scan.String
	if c.Literal() {
		kind = scan.Literal
	}
	for len(cells) < rows && len(b.Data) < scan.MaxRecord {
		if c.List {
			cell, err := c.list(b)
			if err != nil {
				return nil, err
			}
			cells = append(cells, cell)
			continue
		}
		run, err := c.Next(1)
		if err != nil {
			return nil, err
		}
		cell := scan.Cell{Start: uint32(len(b.Data))}
		if c.Type != 0 && (run.Levels == nil || run.Levels[0] == run.Defined) {
			b.Data, cell.Kind = c.AppendText(b.Data, run.Values, run.Position(0)), kind
		}
		cell.End = uint32(len(b.Data))
		cells = append(cells, cell)
	}
	return cells, nil
}

// list writes one row as a JSON array. It may continue on the next page.
func (c *Cursor) list(b *scan.Block) (scan.Cell, error) {
	start := len(b.Data)
	b.Data = append(b.Data, '[')
	for first := true; ; first = false {
		err := c.fill()
		if end := errors.Is(err, io.EOF); end && first {
			return scan.Cell{}, errShort
		} else if !end && err != nil {
			return scan.Cell{}, err
		} else if end || !first && c.repeats[0] == 0 {
			b.Data = append(b.Data, ']')
			return scan.Cell{Start: uint32(start), End: uint32(len(b.Data)), Kind: scan.Nested}, nil
		}
		if len(b.Data)-start > scan.MaxRecord {
			return scan.Cell{}, fmt.Errorf("a list is longer than the limit of %d MiB", scan.MaxRecord>>20)
		}
		run := c.take(1)
		if c.repeats = c.repeats[1:]; !first {
			b.Data = append(b.Data, ',')
		}
		switch level := run.Levels[0]; {
		case level == c.defined:
			b.Data = c.appendElement(b.Data, run.Values, run.Position(0))
		case level >= c.element:
			b.Data = append(b.Data, "null"...)
		case level < c.element-1:
			b.Data = b.Data[:start]
			return scan.Cell{}, nil
		}
	}
}
