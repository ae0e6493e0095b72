package load

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"unsafe"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/load/internal/scan"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/schema"
)

// convert appends a column of cells. Each loop reads its type's plainest
// spelling, and leaves the others to unusual.
func (l *loader) convert(t *target, b *scan.Block, cells []scan.Cell) (err error) {
	out := t.builder
	switch t.Type {
	case schema.String:
		for row, c := range cells {
			if c.Kind != scan.Null {
				out.AppendBytes(b.Text(c))
			} else if err = l.unusual(t, b, row, c); err != nil {
				return err
			}
		}
	case schema.Int:
		for row, c := range cells {
			if n, ok := cell.Int(b.Text(c)); ok {
				out.AppendInt(n)
			} else if err = l.unusual(t, b, row, c); err != nil {
				return err
			}
		}
	case schema.Float:
		for row, c := range cells {
			text := b.Text(c)
			if n, ok := cell.Float(text); ok && (t.decimal == '.' || t.decimal == 0 && l.pointIsCertain(l.in, text, c.Kind)) {
				out.AppendFloat(n)
			} else if err = l.unusual(t, b, row, c); err != nil {
				return err
			}
		}
	case schema.Timestamp:
		var written cell.Time
		for row, c := range cells {
			if nanos, ok := l.plainTime(&written, b.Text(c)); ok {
				out.AppendInt(nanos)
			} else if err = l.unusual(t, b, row, c); err != nil {
				return err
			}
		}
	default:
		for row, c := range cells {
			if err = l.unusual(t, b, row, c); err != nil {
				return err
			}
		}
	}
	return nil
}

// errWrongType is a cell that needs no more words than its column's type.
var errWrongType = errors.New("wrong type")

// unusual appends one cell of any type and spelling.
func (l *loader) unusual(t *target, b *scan.Block, row int, c scan.Cell) error {
	text := bytes.TrimSpace(b.Text(c))
	if c.Kind == scan.Null || t.Type != schema.Binary && cell.Missing(text) {
		if t.NotNull {
			return l.refuseNull(t, b.Line(row))
		}
		t.builder.AppendNull()
		return nil
	}
	err := l.appendCell(t, text, c.Kind)
	switch {
	case err == nil || ql.CodeOf(err) != "":
		return err
	case !errors.Is(err, errWrongType):
		return l.at(t.name, b.Line(row)).errorf("%q %v", clip(text), err)
	case t.Role == schema.Time:
		return l.at(t.name, b.Line(row)).errorf("%q is not a time; mend the row, choose another column with --time, or pass --time none", clip(text))
	}
	return l.at(t.name, b.Line(row)).errorf("%q is not a value of type %s", clip(text), t.Type)
}

func (l *loader) appendCell(t *target, text []byte, kind scan.Kind) (err error) {
	switch t.Type {
	case schema.Int, schema.Float:
		return l.appendNumber(t, text, kind)
	case schema.Timestamp:
		return l.appendTime(t, text)
	case schema.Bool:
		if value, ok := cell.DeclaredBool(text); ok {
			t.builder.AppendBool(value)
			return nil
		}
	case schema.Binary:
		if l.scratch, err = base64.StdEncoding.AppendDecode(l.scratch[:0], text); err != nil || kind == scan.Literal {
			return errors.New("is not base64, as BINARY values are written")
		}
		t.builder.AppendBytes(l.scratch)
		return nil
	case schema.IntArray, schema.StringArray:
		if l.array.Parse(text) {
			return l.appendArray(t)
		}
	}
	return errWrongType
}

// markOf returns the decimal mark of a cell, which may take a survey of its column.
func (l *loader) markOf(t *target, text []byte, kind scan.Kind) (mark byte, err error) {
	switch mark = cmp.Or(l.settings.decimal, t.decimal); {
	case kind == scan.Literal:
		return '.', nil
	case mark != 0:
		return mark, nil
	}
	if _, plain := cell.Float(text); plain && l.pointIsCertain(l.in, text, kind) || !bytes.ContainsAny(text, ".,") {
		return '.', nil
	}
	if err := l.survey(l.ctx); err != nil {
		return 0, err
	}
	switch p := l.in.byName[t.name]; {
	case p != nil && p.is(asNumber):
		t.decimal, err = l.decimalMark(l.in, p)
		return t.decimal, err
	case p != nil && p.misfit != nil && p.misfit.text != clip(text):
		return 0, p.misfit.errorf("%q is not a number written as the others are; mend it, or set --decimal", p.misfit.text)
	}
	return 0, fmt.Errorf("is not a value of type %s; if it is a number, set --decimal", t.Type)
}

func (l *loader) appendNumber(t *target, text []byte, kind scan.Kind) error {
	if n, ok := cell.NonFinite(text); ok && t.Type == schema.Float {
		t.builder.AppendFloat(n)
		return nil
	}
	mark, err := l.markOf(t, text, kind)
	if err != nil {
		return err
	}
	plain, ok := cell.Plain(l.scratch[:0], text, mark)
	if l.scratch = plain; !ok {
		return errWrongType
	}
	if t.Type == schema.Float {
		if n, ok := cell.Float(plain); ok {
			t.builder.AppendFloat(n)
			return nil
		}
	} else if n, ok := cell.Scaled(plain, 1, false); ok {
		t.builder.AppendInt(n)
		return nil
	}
	return errWrongType
}

func (l *loader) appendArray(t *target) error {
	l.ints, l.strings = l.ints[:0], l.strings[:0]
	for _, element := range l.array.Elements {
		text := l.array.Text(element)
		if element.Kind == scan.Null {
			return errors.New("holds a null, which an array cannot; a STRING column can keep it as JSON")
		} else if t.Type == schema.StringArray {
			l.strings = append(l.strings, unsafe.String(unsafe.SliceData(text), len(text))) // AppendStrings copies it
		} else if n, ok := cell.Scaled(text, 1, false); ok {
			l.ints = append(l.ints, n)
		} else {
			return errWrongType
		}
	}
	if t.Type == schema.IntArray {
		t.builder.AppendInts(l.ints)
	} else {
		t.builder.AppendStrings(l.strings)
	}
	return nil
}
