package scan

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"unicode/utf8"
)

// MaxRecord bounds one row, so that a stray quote does not pull a whole file into memory.
const MaxRecord = 64 << 20

// Chunk is whole rows.
type Chunk struct {
	Data []byte
	// Line is the number of the line on which Data begins.
	Line int64
	Last bool
}

// CheckUTF8 returns an error for the first line that is not UTF-8.
func (c Chunk) CheckUTF8() error {
	if utf8.Valid(c.Data) {
		return nil
	}
	for at := 0; ; {
		r, size := utf8.DecodeRune(c.Data[at:])
		if r == utf8.RuneError && size <= 1 {
			return &Error{c.Line + CountLines(c.Data[:at]), fmt.Sprintf(
				"byte 0x%02X is not UTF-8; name the file's character set, as in --encoding windows-1252", c.Data[at])}
		}
		at += size
	}
}

// Chunker cuts text into chunks.
type Chunker struct {
	Reader io.Reader
	// Cut returns the length of the whole rows with which text begins.
	Cut func(text []byte) int
	// Line is the number of the next line to be read.
	Line int64
	rest []byte
}

// Next reads about size bytes into buffer, whose content it replaces.
func (c *Chunker) Next(buffer []byte, size int) (Chunk, error) {
	data := buffer[:0]
	data = append(data, c.rest...)
	for {
		held := len(data)
		data = slices.Grow(data, size)[:held+size]
		n, err := fill(c.Reader, data[held:])
		data = data[:held+n]
		if errors.Is(err, io.EOF) {
			return Chunk{Data: data, Line: c.Line, Last: true}, nil
		} else if err != nil {
			return Chunk{}, err
		}
		if end := c.Cut(data); end > 0 {
			chunk := Chunk{Data: data[:end], Line: c.Line}
			c.rest = append(c.rest[:0], data[end:]...)
			c.Line += CountLines(chunk.Data)
			return chunk, nil
		}
		if len(data) > MaxRecord {
			return Chunk{}, &Error{c.Line, fmt.Sprintf("a row is longer than the limit of %d MiB; is a quote or bracket left open?", MaxRecord>>20)}
		}
		size = min(len(data), MaxRecord+1-len(data))
	}
}

// fill is io.ReadFull, except that it keeps the end of the text apart from the
// io.ErrUnexpectedEOF of a truncated gzip stream.
func fill(r io.Reader, buffer []byte) (n int, err error) {
	for n < len(buffer) && err == nil {
		var read int
		read, err = r.Read(buffer[n:])
		n += read
	}
	return n, err
}

// lastLineEnd returns the offset after the last line end in text[from:to], or 0.
// A carriage return that ends the text may be half of one.
func lastLineEnd(text []byte, from, to int) int {
	if i := bytes.LastIndexByte(text[from:to], '\n'); i >= 0 {
		return from + i + 1
	}
	if i := bytes.LastIndexByte(text[from:max(from, min(to, len(text)-1))], '\r'); i >= 0 {
		return from + i + 1
	}
	return 0
}
