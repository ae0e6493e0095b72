package load

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/schema"
)

const (
	// chunkBytes is enough text for a batch's fixed costs not to matter.
	chunkBytes = 1 << 20
	// chunkColumns is how many absent columns halve a chunk: a short row costs
	// a NULL for every column that it lacks.
	chunkColumns = 32
	// headBytes is how much text the header is looked for in.
	headBytes = 256 << 10

	jsonSpace = " \t\r\n"
)

// text returns the file as UTF-8.
func (f *Files) text(in *file) (*content, error) {
	c, err := in.bytes()
	if err == nil && !in.bareUTF8 {
		c.Reader = transform.NewReader(c.Reader, unicode.BOMOverride(f.settings.charset.NewDecoder()))
	}
	return c, err
}

// openText settles the format and layout of a text file from its start.
func (f *Files) openText(in *file, byExtension Format) error {
	r, err := f.text(in)
	if err != nil {
		return err
	}
	defer r.Close()
	head, err := io.ReadAll(io.LimitReader(r, headBytes))
	if err != nil {
		return err
	}
	if bytes.IndexByte(head[:min(len(head), 4)], 0) >= 0 {
		return errors.New("this is not UTF-8 text; if it is UTF-16, pass --encoding utf-16le or utf-16be")
	}
	start := bytes.TrimLeft(head, jsonSpace)
	inside, isArray := bytes.CutPrefix(start, []byte("["))
	if in.format == "" && looksLikeJSON(bytes.TrimLeft(inside, jsonSpace), isArray) {
		in.format = JSON
	}
	if in.format = cmp.Or(in.format, byExtension, CSV); in.format != JSON {
		return f.findHeader(in, head)
	}
	if in.jsonArray = isArray; isArray {
		in.preamble = int64(len(head) - len(inside))
		in.firstLine += int64(bytes.Count(head[:in.preamble], []byte("\n")))
	}
	// Only a hint of the columns is wanted here. A pass will report any mistake in its place.
	var block scan.Block
	block.Reset(scan.Chunk{Data: inside[:scan.CutJSON(inside)]})
	_ = f.splitter(in).Split(&block)
	in.names = block.Names
	return nil
}

func looksLikeJSON(text []byte, inArray bool) bool {
	rest, isObject := bytes.CutPrefix(text, []byte("{"))
	rest = bytes.TrimLeft(rest, jsonSpace)
	return isObject && len(rest) > 0 && (rest[0] == '"' || rest[0] == '}') || inArray && string(rest) == "]"
}

func (f *Files) splitter(in *file) scan.Splitter {
	if in.format == JSON {
		return &scan.JSON{Whole: f.keepsWhole}
	}
	return &in.csv
}

// keepsWhole reports whether a JSON object under this name is one value, and not a column for each key.
func (f *Files) keepsWhole(name string) bool {
	if f.settings.skips(name) || f.settings.keepsText(name) {
		return true
	}
	return f.table != nil &&
		slices.ContainsFunc(f.table.Columns, func(c schema.Column) bool { return c.Name == name }) &&
		!slices.ContainsFunc(f.table.Columns, func(c schema.Column) bool { return strings.HasPrefix(c.Name, name+".") })
}

// textReader cuts a text file into pieces.
type textReader struct {
	*content
	in      *file
	chunker scan.Chunker
	size    int
}

func (f *Files) readText(in *file) (reader, error) {
	c, err := f.text(in)
	if err != nil {
		return nil, err
	}
	if _, err := io.CopyN(io.Discard, c, in.preamble); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	r := &textReader{content: c, in: in, size: chunkBytes, chunker: scan.Chunker{Reader: c, Cut: in.csv.Cut, Line: in.firstLine}}
	if in.format == JSON {
		r.chunker.Cut = scan.CutJSON
	}
	if f.table != nil && len(f.table.Columns) > len(in.names) {
		r.size /= 1 + (len(f.table.Columns)-len(in.names))/chunkColumns
	}
	return r, nil
}

func (r *textReader) next(p *piece) (err error) {
	if p.chunk, err = r.chunker.Next(p.chunk.Data, r.size); err != nil {
		return err
	}
	if p.last = p.chunk.Last; p.last && r.in.jsonArray {
		var closed bool
		if p.chunk.Data, closed = bytes.CutSuffix(bytes.TrimRight(p.chunk.Data, jsonSpace), []byte("]")); !closed {
			return errors.New("the JSON array does not end with ]; is the file cut short?")
		}
	}
	p.done, err = r.onDisk.Seek(0, io.SeekCurrent)
	return err
}

// blocks splits the chunks of one worker.
type blocks struct {
	in       *file
	splitter scan.Splitter
	block    scan.Block
}

func (b *blocks) each(f *Files, p *piece, use func(*scan.Block) error) error {
	if b.in != p.in {
		*b = blocks{in: p.in, splitter: f.splitter(p.in)}
	}
	if err := p.chunk.CheckUTF8(); err != nil {
		return err
	}
	for b.block.Reset(p.chunk); ; {
		if err := b.splitter.Split(&b.block); err != nil {
			return err
		}
		if b.block.Rows() == 0 {
			p.chunk.Data = b.block.Data // with the room that unescaping needed
			return nil
		}
		if err := use(&b.block); err != nil {
			return err
		}
	}
}
