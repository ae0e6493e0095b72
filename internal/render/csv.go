package render

import (
	"bufio"
	"strings"
	"unicode"

	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/schema"
)

// csvLayout writes RFC 4180. It does without encoding/csv, which cannot tell
// NULL (nothing) from the empty string ("").
type csvLayout struct {
	out        *bufio.Writer
	columns    []Column
	onTerminal bool
	headed     bool
	line       []byte
}

func (c *csvLayout) add(rows *wire.Rows) {
	c.header()
	for row := range rows.Len {
		for i, column := range c.columns {
			switch v := &rows.Columns[i]; {
			case v.IsNull(row):
			case column.Type == schema.String:
				c.appendText(v.Strings[row])
			case column.Type.IsTerm():
				c.appendText(string(appendValue(nil, column.Type, v, row)))
			default:
				c.line = appendValue(c.line, column.Type, v, row)
			}
			c.endCell(i)
		}
	}
}

func (c *csvLayout) finish() { c.header() }

func (c *csvLayout) header() {
	if c.headed {
		return
	}
	c.headed = true
	for i, column := range c.columns {
		c.appendText(column.Name)
		c.endCell(i)
	}
}

func (c *csvLayout) endCell(column int) {
	if column < len(c.columns)-1 {
		c.line = append(c.line, ',')
		return
	}
	c.line = append(c.line, '\n')
	_, _ = c.out.Write(c.line)
	c.line = c.line[:0]
}

func (c *csvLayout) appendText(text string) {
	if startsFormula(text) {
		text = "'" + text
	}
	if c.onTerminal {
		text = terminal.Text(text)
	}
	// Some spreadsheets also split at semicolons and tabs.
	if text == "" || text != strings.TrimSpace(text) || strings.ContainsAny(text, ",\"\r\n;\t") {
		text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	c.line = append(c.line, text...)
}

// startsFormula reports whether a spreadsheet might evaluate a cell that holds text.
func startsFormula(text string) bool {
	for _, r := range text {
		if strings.ContainsRune("=+-@\t\r＝＋－＠", r) {
			return true
		}
		if !unicode.IsSpace(r) && !unicode.IsControl(r) {
			break
		}
	}
	return false
}
