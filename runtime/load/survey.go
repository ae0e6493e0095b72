package load

import (
	"bytes"
	"context"
	"fmt"
	"regexp"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/load/internal/scan"
)

// survey profiles every cell, once. Load calls it only when a cell needs it.
func (f *Files) survey(ctx context.Context) error {
	f.surveying.Lock()
	defer f.surveying.Unlock()
	if f.surveyed {
		return nil
	}
	for _, in := range f.files {
		in.rows, in.columns, in.byName = 0, nil, map[string]*profile{}
		for _, name := range in.csv.Names {
			if !f.settings.skips(name) {
				in.profile(name)
			}
		}
	}
	err := f.pass(ctx, false, func() worker { return &surveyor{Files: f, ranks: map[string]int{}} })
	f.surveyed = err == nil
	return err
}

type surveyor struct {
	*Files
	blocks  blocks
	rows    int64
	columns []*profile // nil where skipped
	// totalLine is the line of the piece's last row, if that looks like a sum of the others.
	totalLine int64

	// The cell being looked at.
	in    *file
	block *scan.Block
	row   int

	ranks map[string]int
	plain []byte
	array scan.Array
	texts scan.Block
}

func (s *surveyor) work(p *piece) error {
	s.in, s.rows, s.totalLine, s.columns = p.in, 0, 0, s.columns[:0]
	if p.slice != nil {
		return s.parquet(p.slice)
	}
	return s.blocks.each(s.Files, p, func(b *scan.Block) error {
		s.rows += int64(b.Rows())
		s.lookForTotal(b)
		for i, cells := range b.Columns {
			if i == len(s.columns) {
				s.begin(b.Names[i])
			}
			if s.columns[i] != nil {
				s.observe(s.columns[i], b, cells)
			}
		}
		return nil
	})
}

var totalLabel = regexp.MustCompile(`(?i)^(grand |sub)?(totals?|sum|summe|gesamt|totale):?$`)

func (s *surveyor) lookForTotal(b *scan.Block) {
	s.totalLine = 0
	if last := b.Rows() - 1; s.in.format != JSON && totalLabel.Match(b.Text(b.Columns[0][last])) {
		s.totalLine = b.Line(last)
	}
}

func (s *surveyor) begin(name string) {
	var p *profile
	if !s.settings.skips(name) {
		rank, known := s.ranks[name]
		if !known {
			rank = nameRank(name)
			s.ranks[name] = rank
		}
		p = newProfile(name)
		p.rank = rank
	}
	s.columns = append(s.columns, p)
}

func (s *surveyor) commit(p *piece) error {
	if p.in.rows += s.rows; p.last && s.totalLine > 0 {
		s.notice("%s:%d: the last row looks like a total, but is read like the others; if it is one, delete it", p.in.name, s.totalLine)
	}
	for _, c := range s.columns {
		if c != nil {
			p.in.profile(c.name).add(c)
		}
	}
	if len(p.in.columns) > scan.MaxColumns {
		return p.in.wrap(fmt.Errorf("there are more than the limit of %d columns; "+
			"name an object whose keys vary in --text-columns or --skip-columns", scan.MaxColumns))
	}
	return nil
}

func (s *surveyor) observe(p *profile, b *scan.Block, cells []scan.Cell) {
	s.block = b
	for row := 0; !p.plainlyText(); row++ {
		if row += skipAlike(p, b, cells[row:]); row == len(cells) {
			return
		}
		c := cells[row]
		s.row = row
		text := b.Text(c)
		can := s.classify(p, text, c.Kind)
		if can == 0 {
			text = bytes.TrimSpace(text)
			if _, number := cell.NonFinite(text); number || cell.Missing(text) {
				if p.words++; number {
					p.can &= asFloat
				}
				s.note(&p.misfit, p.can == 0, p, text)
				continue
			}
			p.untyped++
		} else {
			p.typed++
		}
		p.can &= can
		s.note(&p.first, true, p, text)
		s.note(&p.misfit, p.can == 0, p, text)
	}
}

// skipAlike counts the cells with which a column goes on as it began, and returns how many there are.
func skipAlike(p *profile, b *scan.Block, cells []scan.Cell) int {
	var t cell.Time
	for row, c := range cells {
		text, alike := b.Text(c), false
		switch {
		case c.Kind == scan.Null:
			continue
		case p.typed == 0 || c.Kind == scan.Nested:
		case p.can == asTime:
			if alike = t.Parse(text) && !t.Loose && t.Ordinary(); alike {
				p.times++
			}
		case c.Kind == scan.String:
		case p.rank > unrelated: // it may be the time, so its least and greatest values matter
		case p.can == asBool:
			_, alike = cell.Bool(text)
		case p.can&asFloatPoint != 0:
			// A point can only tell something new while a comma or an INT is still possible.
			alike = cell.Ordinary(text, p.can == asFloatPoint || p.can == asFloat && c.Kind == scan.Literal)
		}
		if !alike {
			return row
		}
		p.typed++
	}
	return len(cells)
}

// note keeps the current cell as an example, if it is the first.
func (s *surveyor) note(kept **example, applies bool, p *profile, text []byte) {
	if *kept == nil && applies {
		*kept = s.example(p, text)
	}
}

func (s *surveyor) example(p *profile, text []byte) *example {
	return &example{s.in, s.block.Line(s.row), p.name, clip(text)}
}

// clip keeps enough of a cell for a message.
func clip(text []byte) string {
	if most := 60; len(text) > most {
		return string(bytes.ToValidUTF8(text[:most], nil)) + "..."
	}
	return string(text)
}
