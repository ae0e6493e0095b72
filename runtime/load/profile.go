package load

import (
	"cmp"
	"fmt"
	"math"

	"github.com/qlc/qlc/runtime/load/internal/cell"
	"github.com/qlc/qlc/runtime/ql"
)

// readings is a set of ways to read a cell. Any cell can also be read as text.
type readings uint16

// The readings of a time are the bits of cell.Order.
const (
	asTime              = readings(cell.AnyOrder)
	asIntPoint readings = 1 << (iota + 2)
	asFloatPoint
	asIntComma
	asFloatComma
	asBool
	asInts
	asStrings
	asBinary

	withPoint = asIntPoint | asFloatPoint
	withComma = asIntComma | asFloatComma
	asInt     = asIntPoint | asIntComma
	asFloat   = asFloatPoint | asFloatComma
	asNumber  = asInt | asFloat
	anyway    = ^readings(0)
)

// example is a cell to quote in a message.
type example struct {
	in           *file
	line         int64 // for Parquet, the row
	column, text string
}

func (e *example) String() string {
	if e.in.format == Parquet {
		return fmt.Sprintf("%s: row %d: column %.80q", e.in.name, e.line, e.column)
	}
	return fmt.Sprintf("%s:%d: column %.80q", e.in.name, e.line, e.column)
}

func (e *example) errorf(format string, args ...any) error {
	return ql.Errorf(ql.InvalidArgument, "%s: %s", e, fmt.Sprintf(format, args...))
}

// profile sums up the cells of one column.
type profile struct {
	name string
	// rank is the nameRank, while cells are being observed.
	rank int
	// can holds the readings that every cell allows.
	can readings
	// Of the cells that are not empty, some are words such as NA and NaN, which
	// are text unless they stand among typed cells.
	typed, untyped, words int64
	// times counts the typed cells that are times.
	times int64
	// declared is set if the file states the type. Then typed counts every row, and nulls those without a value.
	declared bool
	nulls    int64
	// least and most bound the numbers, if the name suggests a time.
	least, most float64

	// misfit is the first cell that left no reading, and inexact an integer that no FLOAT holds.
	first, misfit, inexact *example
	// twoMarks is a number whose value depends on the decimal mark, and twoOrders a date like it.
	twoMarks, twoOrders *example
}

func newProfile(name string) *profile {
	return &profile{name: name, can: anyway, least: math.Inf(1), most: math.Inf(-1)}
}

// add counts in cells that come later.
func (p *profile) add(later *profile) {
	if p.can&later.can == 0 {
		p.misfit = cmp.Or(p.misfit, later.misfit, later.first, p.first)
	}
	p.can &= later.can
	p.typed, p.untyped, p.words, p.times = p.typed+later.typed, p.untyped+later.untyped, p.words+later.words, p.times+later.times
	p.declared, p.nulls = p.declared || later.declared, p.nulls+later.nulls
	p.least, p.most = min(p.least, later.least), max(p.most, later.most)
	p.first, p.inexact = cmp.Or(p.first, later.first), cmp.Or(p.inexact, later.inexact)
	p.twoMarks, p.twoOrders = cmp.Or(p.twoMarks, later.twoMarks), cmp.Or(p.twoOrders, later.twoOrders)
}

func (p *profile) empty() bool { return p.typed+p.untyped+p.words == 0 }

// is reports whether the column has typed cells, and all allow one of the readings.
func (p *profile) is(r readings) bool { return (p.typed > 0 || p.declared) && p.can&r != 0 }

// mostlyTyped reports whether text is the exception in the column.
func (p *profile) mostlyTyped() bool { return p.typed > 0 && p.typed >= p.untyped }

// plainlyText reports whether more cells could change nothing that is decided or said.
func (p *profile) plainlyText() bool { return p.untyped > p.typed+32 }

func (in *file) profile(name string) *profile {
	if in.byName[name] == nil {
		in.byName[name] = newProfile(name)
		in.columns = append(in.columns, in.byName[name])
	}
	return in.byName[name]
}
