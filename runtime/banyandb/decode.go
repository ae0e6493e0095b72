package banyandb

import (
	"math"

	"github.com/qlc/qlc/runtime/banyandb/internal/api"
	"github.com/qlc/qlc/runtime/banyandb/internal/wire"
	"github.com/qlc/qlc/runtime/column"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// segments decodes rows, and charges the result to memory.
func (p *plan) segments(rows []rawRow, memory *lease) (segments []ql.Segment, err error) {
	scratch := &lease{budget: memory.budget}
	defer scratch.release()
	// A cell takes more on the wire than in a builder, which may have doubled.
	if err := scratch.grow(2 * wireBytes(rows)); err != nil {
		return nil, err
	}
	d := rowDecoder{kind: &api.Kinds[p.Kind], batch: column.NewBatch(p.request.Columns[1:])}
	d.columns = d.batch.Columns()
	d.filled = make([]int, len(d.columns))
	for _, row := range rows {
		d.row(row)
	}
	if d.Damaged {
		return nil, damaged(p.FullName())
	}
	if c := d.missing; c != nil {
		return nil, ql.Errorf(ql.FailedPrecondition, "column %q is declared NOT NULL, but a row of %s on BanyanDB has NULL there", c.Name, p.FullName())
	}
	if err := scratch.grow(d.batch.Bytes()); err != nil {
		return nil, err
	}
	// Postings would take longer to build than their one use saves.
	sealed, err := d.batch.Seal(nil)
	if err != nil {
		return nil, ql.Errorf(ql.FailedPrecondition, "the rows of %s on BanyanDB do not fit its schema: %w", p.FullName(), err)
	}
	scratch.release()
	for _, segment := range sealed {
		if err := memory.grow(segment.Bytes()); err != nil {
			return nil, err
		}
		segments = append(segments, segment)
	}
	return segments, nil
}

// rowDecoder appends rows to a batch.
type rowDecoder struct {
	api.Decoder
	kind    *api.Kind
	batch   *column.Batch
	columns []schema.Column
	// filled counts each column's values, and rows the rows that were begun.
	filled []int
	rows   int
	// order holds the column that each cell of the last row belonged to, or -1. Rows
	// name their cells, but keep them in one order, so this spares a search.
	order []int
	cell  int
	// missing is a NOT NULL column that had a NULL.
	missing *schema.Column
}

func (d *rowDecoder) row(row rawRow) {
	d.batch.Time().AppendInt(row.time)
	d.rows, d.cell = d.rows+1, 0
	for rest := row.message; len(rest) > 0; {
		number, part := rest.Short()
		if number != 0 {
			rest = rest.After(part)
		} else {
			var field wire.Field
			field, rest = d.Next(rest)
			number, part = field.Number, field.Sub
		}
		switch number {
		case d.kind.RowFields:
			d.readCell(schema.Field, part)
		case d.kind.RowFamilies:
			for len(part) > 0 {
				var field wire.Field
				if field, part = d.Next(part); field.Number == api.FamilyTags {
					d.readCell(schema.Tag, field.Sub)
				}
			}
		}
	}
	for i, n := range d.filled {
		if n < d.rows {
			d.append(i, api.Value{})
		}
	}
}

func (d *rowDecoder) readCell(role schema.Role, cell wire.Message) {
	var name, value wire.Message
	for len(cell) > 0 {
		number, part := cell.Short()
		if number != 0 {
			cell = cell.After(part)
		} else {
			var field wire.Field
			field, cell = d.Next(cell)
			number, part = field.Number, field.Sub
		}
		switch number {
		case api.CellName:
			name = part
		case api.CellValue:
			value = part
		}
	}
	if i := d.find(role, name); i >= 0 {
		d.append(i, d.Value(role, value))
	}
}

func (d *rowDecoder) find(role schema.Role, name []byte) int {
	if d.cell == len(d.order) {
		d.order = append(d.order, -1)
	}
	guess := &d.order[d.cell]
	d.cell++
	is := func(i int) bool { return d.columns[i].Role == role && d.columns[i].Name == string(name) }
	if *guess < 0 || !is(*guess) {
		for *guess = len(d.columns) - 1; *guess >= 0 && !is(*guess); {
			*guess--
		}
	}
	return *guess
}

// append leaves a value of the wrong type, or a second one, for the batch to report.
func (d *rowDecoder) append(i int, v api.Value) {
	d.filled[i]++
	switch b := d.batch.Column(i); v.Type {
	case schema.Int, schema.Timestamp:
		b.AppendInt(v.Int)
	case schema.Float:
		b.AppendFloat(math.Float64frombits(uint64(v.Int)))
	case schema.String, schema.Binary:
		b.AppendBytes(v.Term)
	case schema.IntArray:
		b.AppendInts(column.IntArray(string(v.Term)))
	case schema.StringArray:
		b.AppendStrings(column.StringArray(string(v.Term)))
	default:
		if b.AppendNull(); d.columns[i].NotNull {
			d.missing = &d.columns[i]
		}
	}
}
