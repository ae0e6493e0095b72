// Package scan cuts CSV and JSON text into chunks that can be read in parallel,
// and splits each chunk into columns of cells without allocating for them.
package scan

import (
	"bytes"
	"fmt"
)

// Kind says how a cell was written.
type Kind uint8

// The kinds of cell.
const (
	// Null is an empty CSV cell, a JSON null or a missing key.
	Null Kind = iota
	// Bare and Quoted are CSV cells, which may hold any type.
	Bare
	Quoted
	// String is text for certain, and Literal a number, true or false for certain.
	String
	Literal
	// Nested is the JSON text of an array or an object.
	Nested
)

// Cell locates one value in its Block's Data.
type Cell struct {
	Start, End uint32
	Kind       Kind
}

// BlockRows is the most rows in a Block, few enough for its cells to stay in cache.
const BlockRows = 512

// Block is a run of rows, by column.
type Block struct {
	// Data is the chunk, followed by the cells that had to be unescaped.
	Data    []byte
	Names   []string
	Columns [][]Cell
	// Starts holds the offset of each row in Data.
	Starts []uint32
	// FirstLine is the number of the line on which Data begins.
	FirstLine int64
	cells     []Cell // the memory of a CSV block's Columns
	size      int    // of the chunk
	at        int    // where the next row begins
}

// Reset makes chunk the text to be split. The Block appends to it.
func (b *Block) Reset(chunk Chunk) {
	b.Data, b.size, b.at, b.FirstLine = chunk.Data, len(chunk.Data), 0, chunk.Line
}

// Rows returns the number of rows.
func (b *Block) Rows() int { return len(b.Starts) }

// Text returns the content of c.
func (b *Block) Text(c Cell) []byte { return b.Data[c.Start:c.End] }

// Line returns the number of the line on which a row begins. In a Block that was
// not split from a chunk, each row counts as a line.
func (b *Block) Line(row int) int64 {
	if b.Starts == nil {
		return b.FirstLine + int64(row)
	}
	return b.lineAt(int(b.Starts[row]))
}

func (b *Block) lineAt(offset int) int64 { return b.FirstLine + CountLines(b.Data[:offset]) }

// CountLines counts line feeds, or in text with none, carriage returns.
func CountLines(text []byte) int64 {
	if n := bytes.Count(text, []byte("\n")); n > 0 {
		return int64(n)
	}
	return int64(bytes.Count(text, []byte("\r")))
}

// Error is a mistake in the text.
type Error struct {
	Line    int64
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

func (b *Block) errorAt(offset int, format string, args ...any) error {
	return &Error{Line: b.lineAt(offset), Message: fmt.Sprintf(format, args...)}
}

// MaxColumns bounds a table's width, which keys that are really data would otherwise not.
const MaxColumns = 4096

// Splitter fills its Block with the next rows of the chunk, and with none at its end.
type Splitter interface {
	Split(*Block) error
}
