package scan

import (
	"bytes"
	"encoding/json"
	"unicode/utf8"
)

// maxDepth bounds how far objects are flattened. Deeper ones are kept as JSON text.
const maxDepth = 16

// JSON splits objects into a column for each key. The keys of an object inside
// another become columns named outer.inner. A JSON serves one Block.
type JSON struct {
	// Whole reports whether an object under this name is one cell.
	Whole func(name string) bool

	root    key
	columns map[string]int
	seen    []int // for each column, the rows up to the last that has it
}

// key is a path into the objects. As rows mostly repeat the order of their keys,
// each remembers which came after it last time.
type key struct {
	quoted      string // as written, with its quotes and colon
	name        string
	column      int
	whole       bool
	first, next *key
	children    map[string]*key
}

// CutJSON returns the length of the whole objects with which text begins.
func CutJSON(text []byte) int {
	// No string holds a line feed, and only at the top does one object follow another with no comma.
	if i := bytes.LastIndex(text, []byte("\n{")); i > 0 && bytes.HasSuffix(bytes.TrimRight(text[:i], " \t\r\n"), []byte("}")) {
		return i + 1
	}
	end := 0
	for at := skipSeparators(text, 0); at < len(text) && text[at] != ']'; at = skipSeparators(text, end) {
		if text[at] != '{' {
			return max(lastLineEnd(text, at, len(text)), end) // for Split to refuse
		}
		if at = nestedEnd(text, at); at < 0 {
			break
		}
		end = at
	}
	return end
}

// Split implements Splitter.
func (j *JSON) Split(b *Block) error {
	b.Starts = b.Starts[:0]
	for i := range b.Columns {
		b.Columns[i], j.seen[i] = b.Columns[i][:BlockRows], 0
		clear(b.Columns[i])
	}
	text := b.Data[:b.size]
	for b.Rows() < BlockRows {
		if b.at = skipSeparators(text, b.at); b.at == len(text) {
			break
		}
		if text[b.at] != '{' {
			return b.expected(b.at, "a JSON object")
		}
		b.Starts = append(b.Starts, uint32(b.at))
		var err error
		if b.at, err = j.object(b, &j.root, b.at, 0); err != nil {
			return err
		}
	}
	for i := range b.Columns {
		b.Columns[i] = b.Columns[i][:b.Rows()]
	}
	return nil
}

func (j *JSON) object(b *Block, parent *key, at, depth int) (end int, err error) {
	text, guess := b.Data[:b.size], &parent.first
	for at = skipSpace(text, at+1); at == len(text) || text[at] != '}'; {
		k := *guess
		if k != nil && len(text)-at >= len(k.quoted) && string(text[at:at+len(k.quoted)]) == k.quoted {
			at += len(k.quoted)
		} else if k, at, err = j.key(b, parent, at); err != nil {
			return 0, err
		} else {
			*guess = k
		}
		guess, at = &k.next, skipSpace(text, at)
		if at < len(text) && text[at] == '{' && !k.whole && depth < maxDepth {
			at, err = j.object(b, k, at, depth+1)
		} else {
			at, err = j.store(b, k, at)
		}
		if err != nil {
			return 0, err
		}
		if at = skipSpace(text, at); at < len(text) && text[at] == ',' {
			at = skipSpace(text, at+1)
		} else if at == len(text) || text[at] != '}' {
			return 0, b.expected(at, "a comma or }")
		}
	}
	return at + 1, nil
}

func (j *JSON) key(b *Block, parent *key, start int) (*key, int, error) {
	text := b.Data[:b.size]
	if start == len(text) || text[start] != '"' {
		return nil, 0, b.expected(start, "a key in double quotes")
	}
	cell, at, err := b.quoted(start)
	if err != nil {
		return nil, 0, err
	}
	if at = skipSpace(text, at); at == len(text) || text[at] != ':' {
		return nil, 0, b.expected(at, "a colon")
	}
	k := parent.children[string(b.Text(cell))]
	if k == nil {
		own := string(b.Text(cell))
		k = &key{quoted: string(text[start : at+1]), name: own, column: -1}
		if parent != &j.root {
			k.name = parent.name + "." + own
		}
		if len(parent.children) == MaxColumns {
			return nil, 0, j.tooWide(b, k, at)
		} else if parent.children == nil {
			parent.children = map[string]*key{}
		}
		parent.children[own], k.whole = k, j.Whole(k.name)
	}
	return k, at + 1, nil
}

func (j *JSON) tooWide(b *Block, k *key, at int) error {
	return b.errorAt(at, "key %.60q passes the limit of %d columns; name an object whose keys vary in --text-columns or --skip-columns", k.name, MaxColumns)
}

func (j *JSON) store(b *Block, k *key, at int) (int, error) {
	if k.column < 0 {
		column, known := j.columns[k.name]
		if !known {
			if column = len(b.Columns); column == MaxColumns {
				return 0, j.tooWide(b, k, at)
			} else if column == 0 {
				j.columns = map[string]int{}
			}
			j.columns[k.name], j.seen = column, append(j.seen, 0)
			b.Names, b.Columns = append(b.Names, k.name), append(b.Columns, make([]Cell, BlockRows))
		}
		k.column = column
	}
	if j.seen[k.column] == b.Rows() {
		return 0, b.errorAt(at, "key %.60q is in the object twice", k.name)
	}
	cell, end, err := b.value(at)
	if err == nil && cell.Kind == Nested && !json.Valid(b.Text(cell)) {
		err = b.errorAt(at, "the value of %.60q is not valid JSON", k.name)
	}
	j.seen[k.column], b.Columns[k.column][b.Rows()-1] = b.Rows(), cell
	return end, err
}

func (b *Block) expected(at int, what string) error {
	if at >= b.size {
		return b.errorAt(len(bytes.TrimRight(b.Data[:b.size], " \t\r\n")), "expected %s, but the object is cut short", what)
	}
	found, _ := utf8.DecodeRune(b.Data[at:b.size])
	if found == '/' || found == '#' {
		return b.errorAt(at, "expected %s, but found a comment, which JSON does not have", what)
	}
	return b.errorAt(at, "expected %s, but found %q", what, found)
}

func isJSONSpace(c byte) bool { return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t') }

func skipSpace(text []byte, at int) int {
	for at < len(text) && isJSONSpace(text[at]) {
		at++
	}
	return at
}

func skipSeparators(text []byte, at int) int {
	for at < len(text) && (isJSONSpace(text[at]) || text[at] == ',') {
		at++
	}
	return at
}
