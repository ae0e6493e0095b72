package scan

import (
	"bytes"
	"encoding/binary"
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

const (
	eachByte = 0x0101010101010101
	highBits = 0x8080808080808080
)

// cellEnd returns the offset of the next delimiter or line end. It tests eight bytes at a time.
func cellEnd(text []byte, at int, delimiter byte) int {
	for at+8 <= len(text) {
		word := binary.LittleEndian.Uint64(text[at:])
		other := word ^ uint64(delimiter)*eachByte
		found := ((other-eachByte)&^other | (word-('\r'+1)*eachByte)&^word) & highBits
		if found == 0 {
			at += 8
			continue
		}
		at += bits.TrailingZeros64(found) / 8
		if b := text[at]; b == delimiter || b == '\n' || b == '\r' {
			return at
		}
		at++
	}
	for at < len(text) && text[at] != delimiter && text[at] != '\n' && text[at] != '\r' {
		at++
	}
	return at
}

// Split implements Splitter. It passes over rows with nothing in them.
func (c *CSV) Split(b *Block) error {
	b.Names, b.Starts = c.Names, b.Starts[:0]
	for len(b.Columns) < len(c.Names) {
		b.Columns = append(b.Columns, make([]Cell, BlockRows))
	}
	b.Columns = b.Columns[:len(c.Names)]
	columns, text, at, delimiter := b.Columns, b.Data[:b.size], b.at, c.Delimiter
	for i := range columns {
		columns[i] = columns[i][:BlockRows]
	}
	for row := 0; row < BlockRows && at < len(text); {
		start, count, filled := at, 0, uint32(0)
		for {
			end := cellEnd(text, at, delimiter)
			cell := Cell{uint32(at), uint32(end), Bare}
			if end == at {
				cell.Kind = Null
			} else if text[at] <= '"' || text[end-1] <= ' ' {
				var err error
				if cell, end, err = c.cell(b, at); err != nil {
					return err
				}
			}
			filled |= cell.End - cell.Start
			if count < len(columns) {
				columns[count][row] = cell
			} else if cell.End > cell.Start {
				return c.wrongWidth(b, start)
			}
			count, at = count+1, end+1
			if end == len(text) || text[end] != delimiter {
				break
			}
		}
		if at < len(text) && text[at] == '\n' && text[at-1] == '\r' {
			at++
		}
		// A lone "" is how writers spell the empty text in a file of one column.
		if filled == 0 && (len(columns) > 1 || columns[0][row].Kind == Null) {
			continue
		}
		if count < c.Required {
			return c.wrongWidth(b, start)
		}
		for ; count < len(columns); count++ {
			columns[count][row] = Cell{}
		}
		b.Starts, row = append(b.Starts, uint32(start)), row+1
	}
	for i := range columns {
		columns[i] = columns[i][:len(b.Starts)]
	}
	b.at = at
	return nil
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
		cell, end, err := c.cell(b, b.at)
		if err != nil {
			return record, err
		}
		if len(record.Cells) == MaxColumns {
			return record, b.errorAt(record.Start, "the row has more than the limit of %d cells", MaxColumns)
		}
		record.Cells = append(record.Cells, string(b.Text(cell)))
		more, b.at = end < b.size && b.Data[end] == c.Delimiter, min(end+1, b.size)
		if bytes.HasPrefix(b.Data[end:b.size], []byte("\r\n")) {
			b.at++
		}
	}
	record.End = b.at
	return record, nil
}
