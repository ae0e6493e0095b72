package render

import (
	"bufio"
	"fmt"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
)

const (
	// pageRows is how many rows are measured before any is printed. Later rows
	// may widen a column, so a result of any length takes bounded memory.
	pageRows = 20_000
	// maxPadding keeps one huge cell from padding every other row to its width.
	maxPadding = 200
)

// table aligns a result in columns.
type table struct {
	out     *bufio.Writer
	columns []Column
	widths  []int
	header  []string
	page    [][]string
	rows    int
}

func newTable(out *bufio.Writer, columns []Column) *table {
	t := &table{out: out, columns: columns, widths: make([]int, len(columns))}
	t.header = t.measured(func(i int) string { return terminal.Line(columns[i].Name) })
	return t
}

// measured returns a row of cells, and widens the columns to fit them.
func (t *table) measured(cell func(column int) string) []string {
	cells := make([]string, len(t.columns))
	for i := range cells {
		cells[i] = cell(i)
		t.widths[i] = max(t.widths[i], min(runewidth.StringWidth(cells[i]), maxPadding))
	}
	return cells
}

func (t *table) add(rows *wire.Rows) {
	for row := range rows.Len {
		t.page = append(t.page, t.measured(func(i int) string { return display(t.columns[i].Type, &rows.Columns[i], row) }))
	}
	if t.rows += rows.Len; len(t.page) >= pageRows {
		t.printPage()
	}
}

func (t *table) finish() {
	t.printPage()
	fmt.Fprintf(t.out, "(%s)\n", terminal.Count(int64(t.rows), "row"))
}

func (t *table) printPage() {
	if t.header != nil {
		t.printRow(t.header)
		for i, width := range t.widths {
			t.header[i] = strings.Repeat("-", width)
		}
		t.printRow(t.header)
		t.header = nil
	}
	for _, cells := range t.page {
		t.printRow(cells)
	}
	t.page = t.page[:0]
}

func (t *table) printRow(cells []string) {
	for i, cell := range cells {
		last := i == len(cells)-1
		switch {
		case t.columns[i].numeric():
			cell = runewidth.FillLeft(cell, t.widths[i])
		case !last:
			cell = runewidth.FillRight(cell, t.widths[i])
		}
		_, _ = t.out.WriteString(cell)
		if !last {
			_, _ = t.out.WriteString("  ")
		}
	}
	_ = t.out.WriteByte('\n')
}
