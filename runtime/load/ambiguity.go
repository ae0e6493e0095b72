package load

import (
	"math/bits"
	"strings"

	"github.com/qlc/qlc/runtime/load/internal/cell"
)

// decimalMark returns the mark of a surveyed column. Its own cells decide, and
// failing that the other columns of its file.
func (f *Files) decimalMark(in *file, p *profile) (byte, error) {
	if f.settings.decimal != 0 {
		return f.settings.decimal, nil
	}
	var point, comma *profile
	for _, other := range in.columns {
		switch {
		case f.settings.keepsText(other.name):
		case other.is(withPoint) && !other.is(withComma):
			point = other
		case other.is(withComma) && !other.is(withPoint):
			comma = other
		}
	}
	switch {
	case p.is(withComma) && !p.is(withPoint):
		// Where commas separate the cells and other numbers have points, "1,2" may be a list.
		if point != nil && in.csv.Delimiter == ',' {
			return 0, p.first.errorf("its numbers seem to have a decimal comma, and those of column %q a point; "+
				"choose with --decimal , or --decimal . and the other column stays text", point.name)
		}
		return ',', nil
	case p.twoMarks == nil || !p.is(withComma) || point != nil && comma == nil:
		return '.', nil
	case comma != nil && point == nil:
		return ',', nil
	case comma == nil && in.csv.Delimiter != ';' && !strings.Contains(p.twoMarks.text, ","):
		return '.', nil
	}
	return 0, p.twoMarks.errorf("the mark in %q may be a decimal mark or stand between thousands; choose with --decimal . or --decimal ,", p.twoMarks.text)
}

// dateOrder returns the order of a surveyed column's dates. Its own cells decide,
// then the other columns of its file, and then the other files.
func (f *Files) dateOrder(in *file, p *profile) (cell.Order, error) {
	if f.settings.order != 0 {
		return f.settings.order, nil
	}
	can := p.can & asTime
	if can == 0 {
		return 0, p.misfit.errorf("%q is not a time written as the others are; mend it, or set --date-order, or keep the column with --text-columns", p.misfit.text)
	}
	for _, witnesses := range [][]*file{{in}, f.files} {
		if p.twoOrders == nil || bits.OnesCount16(uint16(can)) == 1 {
			break
		}
		agreed := can
		for _, witness := range witnesses {
			for _, other := range witness.columns {
				if other.is(asTime) && !f.settings.keepsText(other.name) {
					agreed &= other.can
				}
			}
		}
		if agreed == 0 {
			break
		}
		can = agreed
	}
	if p.twoOrders != nil && bits.OnesCount16(uint16(can)) > 1 {
		return 0, p.twoOrders.errorf("%q is a date in more than one order; choose with --date-order dmy, mdy or ymd", p.twoOrders.text)
	}
	return cell.Order(can & -can), nil
}
