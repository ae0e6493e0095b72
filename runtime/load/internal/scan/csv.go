package scan

import (
	"bytes"
	"math/bits"
)

// CSV splits delimited text. Unlike encoding/csv it keeps CRLF inside quotes,
// tells "" from an empty cell, and allocates nothing for a row.
type CSV struct {
	Delimiter byte
	Names     []string
	// Required is how many cells a row must have: the header's, less unnamed ones at its end.
	Required int
}

// Cut returns the length of the whole rows with which text begins.
func (c *CSV) Cut(text []byte) int {
	end := 0
	for outside, at := 0, 0; ; {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return max(end, lastLineEnd(text, outside, len(text)))
		}
		if at += i + 1; !c.opens(text, at-1) {
			continue
		}
		if at-outside > 2 || text[outside] != c.Delimiter {
			end = max(end, lastLineEnd(text, outside, at))
		}
		closing, _ := closingQuote(text, at)
		if closing < 0 {
			return end
		}
		outside, at = closing+1, closing+1
	}
}

// opens reports whether a quote begins its cell. Elsewhere, as in 5" disk, it is text.
func (c *CSV) opens(text []byte, at int) bool {
	for at > 0 && c.isSpace(text[at-1]) {
		at--
	}
	return at == 0 || text[at-1] == c.Delimiter || text[at-1] == '\n' || text[at-1] == '\r'
}

func (c *CSV) isSpace(b byte) bool { return (b == ' ' || b == '\t') && b != c.Delimiter }

func closingQuote(text []byte, at int) (closing int, escaped bool) {
	for {
		i := bytes.IndexByte(text[at:], '"')
		if i < 0 {
			return -1, false
		}
		if at += i + 1; at == len(text) || text[at] != '"' {
			return at - 1, escaped
		}
		at, escaped = at+1, true
	}
}

// cellEnd returns the offset of the next delimiter or line end.
func cellEnd(text []byte, at int, delimiter byte) int {
	for at < len(text) && text[at] != delimiter && text[at] != '\n' && text[at] != '\r' {
		at++
	}
	return at
}

// Split implements Splitter. It passes over rows with nothing in them.
func (c *CSV) Split(b *Block) error {
	b.Names, b.Starts = c.Names, b.Starts[:0]
	width := len(c.Names)
	if len(b.cells) != width*stride {
		b.cells, b.Columns = make([]Cell, width*stride), make([][]Cell, width)
	}
	for b.at < b.size && b.Rows() < BlockRows {
		if c.plainRows(b); b.at < b.size && b.Rows() < BlockRows {
			if err := c.anyRow(b); err != nil {
				return err
			}
		}
	}
	for i := range b.Columns {
		b.Columns[i] = b.cells[i*stride:][:b.Rows()]
	}
	return nil
}

// stride is the room for a column. The excess keeps columns from sharing cache sets.
const stride = BlockRows + 8

// plainRows splits rows up to the first that needs anyRow.
func (c *CSV) plainRows(b *Block) {
	text, cells, delimiter := b.Data[:b.size], b.cells, c.Delimiter
	at, base, slot := b.at, b.at, b.Rows()
	for found := marks(text, base, delimiter); ; {
		for found == 0 {
			base += window
			found = marks(text, base, delimiter)
		}
		end := base + bits.TrailingZeros64(found)
		if found &= found - 1; end >= len(text) || slot >= len(cells) {
			return
		}
		cell := Cell{uint32(at), uint32(end), Bare}
		if end == at {
			cell.Kind = Null
		} else if text[at] <= '"' || text[end-1] == ' ' {
			var err error
			if cell, end, err = c.cell(b, at); err != nil || end == len(text) {
				return
			}
			if end-base >= window {
				base, found = end, marks(text, end, delimiter)
			}
			found &= ^uint64(1) << (end - base)
		}
		cells[slot] = cell
		if at, slot = end+1, slot+stride; text[end] == delimiter {
			continue
		}
		if text[end] == '\r' && at < len(text) && text[at] == '\n' && found != 0 {
			at, found = at+1, found&(found-1)
		} else if text[end] != '\n' {
			return
		}
		if slot < len(cells) || cell.End == cell.Start && b.blank(b.Rows()) {
			return
		}
		b.Starts, b.at = append(b.Starts, uint32(b.at)), at
		if slot = b.Rows(); slot == BlockRows {
			return
		}
	}
}

// blank reports whether a row has nothing in it. A lone "" is how writers spell
// the empty text in a file of one column.
func (b *Block) blank(row int) bool {
	for slot := row; slot < len(b.cells); slot += stride {
		if c := b.cells[slot]; c.End > c.Start || c.Kind == Quoted && len(b.cells) == stride {
			return false
		}
	}
	return true
}

// anyRow splits one row, however it is written.
func (c *CSV) anyRow(b *Block) error {
	start, row, count := b.at, b.Rows(), 0
	for more := true; more; count++ {
		cell, err := c.next(b, &more)
		if err != nil {
			return err
		}
		if count < len(c.Names) {
			b.cells[count*stride+row] = cell
		} else if cell.End > cell.Start {
			return c.wrongWidth(b, start)
		}
	}
	for missing := count; missing < len(c.Names); missing++ {
		b.cells[missing*stride+row] = Cell{}
	}
	if b.blank(row) {
		return nil
	} else if count < c.Required {
		return c.wrongWidth(b, start)
	}
	b.Starts = append(b.Starts, uint32(start))
	return nil
}

// next reads a cell and what ends it, and sets more if that is a delimiter.
func (c *CSV) next(b *Block, more *bool) (Cell, error) {
	cell, end, err := c.cell(b, b.at)
	*more, b.at = end < b.size && b.Data[end] == c.Delimiter, min(end+1, b.size)
	if bytes.HasPrefix(b.Data[end:b.size], []byte("\r\n")) {
		b.at++
	}
	return cell, err
}

func (c *CSV) wrongWidth(b *Block, start int) error {
	b.at = start
	record, err := c.Record(b)
	if err != nil {
		return err
	}
	return b.errorAt(start, "the header has %d cells and the row that begins %.30q has %d; mend the row, quote cells that hold %q, or set --delimiter or --header-row",
		len(c.Names), record.Cells[0], len(record.Cells), rune(c.Delimiter))
}

// cell reads a cell that may have quotes or spaces around it, and returns where it ends.
func (c *CSV) cell(b *Block, at int) (cell Cell, end int, err error) {
	text := b.Data[:b.size]
	for at < len(text) && c.isSpace(text[at]) {
		at++
	}
	if at < len(text) && text[at] == '"' {
		closing, escaped := closingQuote(text, at+1)
		if closing < 0 {
			return cell, 0, b.errorAt(at, "a quote is never closed")
		}
		for end = closing + 1; end < len(text) && c.isSpace(text[end]); {
			end++
		}
		if end == len(text) || text[end] == c.Delimiter || text[end] == '\n' || text[end] == '\r' {
			if escaped {
				return b.undouble(text[at+1 : closing]), end, nil
			}
			return Cell{uint32(at + 1), uint32(closing), Quoted}, end, nil
		}
		// The quotes of `"Heroes" live` are text, unless that changes where the cell ends.
		if cellEnd(text, at, c.Delimiter) < closing {
			return cell, 0, b.errorAt(at, `text follows the quote that closes a cell; write a quote inside a cell as ""`)
		}
	}
	end = cellEnd(text, at, c.Delimiter)
	last := end
	for last > at && c.isSpace(text[last-1]) {
		last--
	}
	if last == at {
		return Cell{}, end, nil
	}
	return Cell{uint32(at), uint32(last), Bare}, end, nil
}

func (b *Block) undouble(text []byte) Cell {
	start := len(b.Data)
	for i := bytes.IndexByte(text, '"'); i >= 0; i = bytes.IndexByte(text, '"') {
		b.Data, text = append(b.Data, text[:i+1]...), text[i+2:]
	}
	b.Data = append(b.Data, text...)
	return Cell{uint32(start), uint32(len(b.Data)), Quoted}
}

// Record is one row of any width, for finding the header.
type Record struct {
	Cells      []string
	Start, End int
}

// Record reads the next row. At the end of the chunk it has no cells.
func (c *CSV) Record(b *Block) (Record, error) {
	record := Record{Start: b.at}
	for more := b.at < b.size; more; {
		cell, err := c.next(b, &more)
		if err != nil {
			return record, err
		}
		if len(record.Cells) == MaxColumns {
			return record, b.errorAt(record.Start, "the row has more than the limit of %d cells", MaxColumns)
		}
		record.Cells = append(record.Cells, string(b.Text(cell)))
	}
	record.End = b.at
	return record, nil
}
