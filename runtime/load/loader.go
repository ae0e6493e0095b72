package load

import (
	"context"
	"slices"

	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// loading is one call of Load.
type loading struct {
	*Files
	ctx     context.Context
	times   map[*file]string
	deliver func(*column.Batch) error
	rows    int64
}

// loader fills a batch from each piece.
type loader struct {
	*loading
	batch  *column.Batch
	blocks blocks
	filled int

	// in is the file to which targets and strays belong, and bound how many of its columns they cover.
	in      *file
	matcher matcher
	bound   int
	// targets holds the table's columns, and then the time if the file has one.
	targets []target
	// strays holds the columns of the file that the table lacks.
	strays []int

	scratch   []byte
	array     scan.Array
	ints      []int64
	strings   []string
	texts     scan.Block
	firstRows []int32
}

// target is a column of the batch, and where its values come from.
type target struct {
	schema.Column
	builder *column.Builder
	// sources holds positions among the file's columns. Only JSON objects that
	// spell a key in two ways give more than one.
	sources []int
	name    string
	// decimal and order are zero until a cell needs them.
	decimal byte
	order   cell.Order
}

func (l *loader) work(p *piece) error {
	l.batch.Reset()
	if l.filled = 0; l.in != p.in {
		l.begin(p.in)
	}
	if p.slice != nil {
		return l.parquet(p.slice)
	}
	return l.blocks.each(l.Files, p, l.block)
}

func (l *loader) commit(p *piece) error {
	if l.filled == 0 {
		return nil
	}
	if _, timed := l.times[p.in]; !timed {
		for i := range int64(l.filled) {
			l.batch.Time().AppendInt(l.rows + i)
		}
	}
	if err := l.batch.Err(); err != nil {
		return p.in.wrap(err)
	}
	if p.in.format != JSON {
		for _, t := range l.targets {
			if t.sources == nil {
				l.notice("%s has no column %q, so it is NULL there", p.in.name, t.Name)
			}
		}
	}
	if err := l.deliver(l.batch); err != nil {
		return err
	}
	l.rows += int64(l.filled)
	return nil
}

func (l *loader) begin(in *file) {
	if l.in == nil {
		l.matcher = newMatcher(l.table.Columns)
	}
	l.in, l.bound, l.targets, l.strays = in, 0, l.targets[:0], l.strays[:0]
	for i, c := range l.table.Columns {
		l.targets = append(l.targets, target{Column: c, builder: l.batch.Column(i), name: c.Name})
	}
	if name, timed := l.times[in]; timed {
		l.targets = append(l.targets, target{Column: schema.TimeColumn(), builder: l.batch.Time(), name: name})
	}
}

// bind gives a target to each of the file's columns that it has not seen yet.
func (l *loader) bind(names []string) error {
	for ; l.bound < len(names); l.bound++ {
		name := names[l.bound]
		found := l.matcher.find(name)
		if chosen, timed := l.times[l.in]; timed && name == chosen {
			found = append(slices.Clip(l.matcher.exact[name]), len(l.targets)-1)
		} else if l.settings.skips(name) {
			continue
		}
		if found == nil {
			l.strays = append(l.strays, l.bound)
		}
		for _, at := range found {
			t := &l.targets[at]
			if t.sources != nil && l.in.format != JSON {
				return ql.Errorf(ql.InvalidArgument, "%s: both %q and %q would fill column %q; leave one out with --skip-columns", l.in.name, t.name, name, t.Name)
			}
			t.sources, t.name = append(t.sources, l.bound), name
		}
	}
	return nil
}

func (l *loader) block(b *scan.Block) error {
	if err := l.bind(b.Names); err != nil {
		return err
	}
	for _, at := range l.strays {
		if row := slices.IndexFunc(b.Columns[at], func(c scan.Cell) bool {
			return c.Kind != scan.Null && (c.Kind != scan.Quoted || c.End > c.Start)
		}); row >= 0 {
			return l.stray(b.Names[at], b.Line(row))
		}
	}
	for i := range l.targets {
		t := &l.targets[i]
		var err error
		if t.sources == nil {
			err = l.absent(t, b, b.Rows())
		} else if err = l.unite(t, b); err == nil {
			err = l.convert(t, b, b.Columns[t.sources[0]])
		}
		if err != nil {
			return err
		}
	}
	l.filled += b.Rows()
	return nil
}

// unite gathers the cells of a target's sources in the first.
func (l *loader) unite(t *target, b *scan.Block) error {
	first := b.Columns[t.sources[0]]
	for _, at := range t.sources[1:] {
		for row, c := range b.Columns[at] {
			if c.Kind == scan.Null || c == first[row] {
				continue
			} else if first[row].Kind != scan.Null {
				return l.at(t.Name, b.Line(row)).errorf("both %q and %q would fill it; leave one out with --skip-columns", b.Names[t.sources[0]], b.Names[at])
			}
			first[row] = c
		}
	}
	return nil
}

func (l *loader) at(column string, line int64) *example {
	return &example{in: l.in, line: line, column: column}
}

func (l *loader) stray(name string, line int64) error {
	return l.at(name, line).errorf("table %s has no such column; add it to the schema, leave it out with --skip-columns, or if it is the time pass --time", l.table.FullName())
}

// absent fills a column that the file lacks.
func (l *loader) absent(t *target, b *scan.Block, rows int) error {
	if t.NotNull {
		return l.refuseNull(t, b.Line(0))
	}
	for range rows {
		t.builder.AppendNull()
	}
	return nil
}

func (l *loader) refuseNull(t *target, line int64) error {
	if t.Role == schema.Time {
		return l.at(t.name, line).errorf("the time is missing; mend the row, choose another column with --time, or pass --time none")
	}
	return l.at(t.name, line).errorf("the value is missing, and the column is NOT NULL")
}
