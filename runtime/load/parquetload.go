package load

import (
	"errors"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/load/internal/pages"
	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/schema"
)

func (l *loader) parquet(s *slice) error {
	err := l.bind(l.in.names)
	if l.texts.FirstLine = s.first; err == nil && len(l.strays) > 0 && s.rows > 0 {
		err = l.stray(l.in.names[l.strays[0]], s.first)
	}
	fills := make([][]*target, len(s.leaves))
	for i := range l.targets {
		if t := &l.targets[i]; t.sources != nil {
			fills[t.sources[0]] = append(fills[t.sources[0]], t)
		} else if err == nil && s.rows > 0 {
			err = l.absent(t, &l.texts, s.rows)
		}
	}
	l.filled = s.rows
	return s.each(err, func(at int) bool { return fills[at] != nil }, func(at int, c *pages.Cursor) error {
		if targets := fills[at]; len(targets) == 1 && c.Direct(targets[0].Type) {
			return l.copyColumn(targets[0], s, c)
		}
		return s.eachText(c, &l.texts, func(cells []scan.Cell) error {
			for _, t := range fills[at] {
				if err := l.convertLeaf(t, c.Leaf, cells); err != nil {
					return err
				}
			}
			return nil
		})
	})
}

// convertLeaf appends values of another type than their column's.
func (l *loader) convertLeaf(t *target, leaf *pages.Leaf, cells []scan.Cell) error {
	for row, c := range cells {
		switch text := l.texts.Text(c); {
		case t.Type == schema.String && !utf8.Valid(text):
			return l.at(t.name, l.texts.Line(row)).errorf("the value is not UTF-8 text")
		case t.Type == schema.Float && leaf.Type == schema.Int:
			if n, ok := cell.Int(text); c.Kind != scan.Null && (!ok || n > cell.MaxExact || n < -cell.MaxExact) {
				return l.refuseValue(t, l.texts.Line(row), text, errors.New("has more digits than a FLOAT holds"))
			}
		}
	}
	return l.convert(t, &l.texts, cells)
}

func (l *loader) refuseValue(t *target, row int64, text []byte, reason error) error {
	outermost, _, _ := strings.Cut(t.name, ".")
	return l.at(t.name, row).errorf("%s %v; keep it as text with --text-columns %.80[3]q, or load the rest with --skip-columns %.80[3]q", clip(text), reason, outermost)
}

// copyColumn appends values that have their column's type.
func (l *loader) copyColumn(t *target, s *slice, c *pages.Cursor) error {
	l.firstRows = l.firstRows[:0]
	for done := 0; done < s.rows; {
		run, err := c.Next(s.rows - done)
		if err != nil {
			return err
		}
		// A stretch of values, then one of NULLs.
		for row, taken := 0, 0; row < run.Rows; {
			end := run.Rows
			if run.Levels != nil {
				for end = row; end < run.Rows && run.Levels[end] == run.Defined; {
					end++
				}
			}
			if bad, err := l.copyValues(t, c, &run, taken, taken+end-row, done+row); err != nil {
				return l.refuseValue(t, s.first+int64(done+row+bad-taken), c.AppendText(nil, run.Values, run.Position(bad)), err)
			}
			for taken, row = taken+end-row, end; row < run.Rows && run.Levels[row] != run.Defined; row++ {
				if t.NotNull {
					return l.refuseNull(t, s.first+int64(done+row))
				}
				t.builder.AppendNull()
			}
		}
		done += run.Rows
	}
	return nil
}

// copyValues appends the run's values from one position to another, the first as
// the given row of the batch. With an error it returns the position at fault.
func (l *loader) copyValues(t *target, c *pages.Cursor, run *pages.Run, from, to, row int) (int, error) {
	out, values := t.builder, run.Values
	switch {
	case t.Type.IsTerm() && run.Codes != nil:
		l.copyCodes(t, c, run, run.Codes[from:to], row)
	case t.Type.IsTerm():
		for n := from; n < to; n++ {
			out.AppendBytes(values.Bytes(run.First + n))
		}
	case t.Type == schema.Bool:
		for n := from; n < to; n++ {
			out.AppendBool(values.Ints[run.Position(n)] != 0)
		}
	case t.Type == schema.Float && c.Stored():
		for n := from; n < to; n++ {
			out.AppendFloat(values.Floats[run.Position(n)])
		}
	case t.Type == schema.Int && c.Stored():
		for n := from; n < to; n++ {
			out.AppendInt(values.Ints[run.Position(n)])
		}
	case t.Type == schema.Float:
		for n := from; n < to; n++ {
			f, err := c.Float(values, run.Position(n))
			if err != nil {
				return n, err
			}
			out.AppendFloat(f)
		}
	default:
		return l.copyChecked(t, c, run, from, to)
	}
	return 0, nil
}

// copyCodes looks each entry of a dictionary up once a batch.
func (l *loader) copyCodes(t *target, c *pages.Cursor, run *pages.Run, codes []int32, row int) {
	if len(l.firstRows) == 0 {
		l.firstRows = slices.Grow(l.firstRows, c.DictionaryLength)[:c.DictionaryLength]
		clear(l.firstRows)
	}
	for i, code := range codes {
		if first := l.firstRows[code]; first > 0 {
			t.builder.AppendAgain(int(first - 1))
		} else {
			t.builder.AppendBytes(run.Values.Bytes(int(code)))
			l.firstRows[code] = int32(row + i + 1)
		}
	}
}

// copyChecked appends integers and times that may be out of range.
func (l *loader) copyChecked(t *target, c *pages.Cursor, run *pages.Run, from, to int) (int, error) {
	tick, zone := c.Tick(), l.settings.zone
	if tick > 0 && (zone == nil || !c.Wall) {
		for most, ticks := math.MaxInt64/tick, run.Values.Ints; from < to; from++ {
			n := ticks[run.Position(from)]
			if n > most || n < -most {
				break
			}
			t.builder.AppendInt(n * tick)
		}
	}
	for ; from < to; from++ {
		n, err := c.Int(run.Values, run.Position(from))
		if err != nil {
			return from, err
		}
		if c.Wall && zone != nil {
			var ok bool
			if n, ok = l.wallTime(time.Unix(0, n)); !ok {
				return from, errTimeRange
			}
		}
		t.builder.AppendInt(n)
	}
	return 0, nil
}
