package column

import (
	"bytes"
	"errors"
	"slices"

	"github.com/RoaringBitmap/roaring/v2"
)

var errPostings = errors.New("its postings do not fit its rows")

// Encode returns postings as they are stored. The directory has the start of each
// term's rows in lists and their end, then the code and count of each frequent
// term. Their bitmaps follow one another in roaring's portable format.
func (p *Postings) Encode() (directory, lists []uint32, bitmaps []byte, err error) {
	if err := p.Load(); err != nil {
		return nil, nil, nil, err
	}
	directory = slices.Clip(p.starts)
	var encoded bytes.Buffer
	for _, f := range p.frequent {
		directory = append(directory, f.code, f.count)
		if _, err := f.rows.WriteTo(&encoded); err != nil {
			return nil, nil, nil, err
		}
	}
	return directory, p.lists, encoded.Bytes(), nil
}

// DecodePostings checks and keeps what Encode returned for a column with so many
// rows and terms. Only the directory is needed now: the first Mark calls read,
// which passes the rest to decode and returns its error or one of its own.
func DecodePostings(rows, terms int, directory []uint32, read func(decode func(lists []uint32, bitmaps []byte) error) error) (*Postings, error) {
	if len(directory) <= terms || (len(directory)-terms)%2 == 0 || directory[0] != 0 || !slices.IsSorted(directory[:terms+1]) {
		return nil, errPostings
	}
	p := &Postings{starts: directory[:terms+1]}
	total := int64(p.starts[terms])
	for pair := range slices.Chunk(directory[terms+1:], 2) {
		if int64(pair[0]) >= int64(terms) || pair[1] == 0 {
			return nil, errPostings
		}
		p.frequent = append(p.frequent, frequentTerm{code: pair[0], count: pair[1]})
		total += int64(pair[1])
	}
	if total > int64(rows) {
		return nil, errPostings
	}
	p.load = func() error {
		return read(func(lists []uint32, bitmaps []byte) error { return p.decode(uint32(rows), lists, bitmaps) })
	}
	return p, nil
}

func (p *Postings) decode(rows uint32, lists []uint32, bitmaps []byte) error {
	if int64(len(lists)) != int64(p.starts[len(p.starts)-1]) || len(lists) > 0 && slices.Max(lists) >= rows {
		return errPostings
	}
	for i := range p.frequent {
		f, bitmap := &p.frequent[i], roaring.New()
		size, err := bitmap.FromBuffer(bitmaps)
		if err != nil || bitmap.Validate() != nil || bitmap.GetCardinality() != uint64(f.count) || bitmap.Maximum() >= rows {
			return errPostings
		}
		f.rows, bitmaps = bitmap, bitmaps[size:]
	}
	p.lists = lists
	return nil
}

// Load reads and checks the rows of stored postings, unless that is done. Mark calls it.
func (p *Postings) Load() error {
	if p.loaded.Load() {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.loaded.Load() {
		return nil
	}
	err := p.load()
	p.loaded.Store(err == nil)
	return err
}
