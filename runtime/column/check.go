package column

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/qlc/qlc/runtime/schema"
)

// Check says how c breaks the rules of a Column with so many rows, or returns
// nil. Queries trust those rules, so check whatever a Batch did not build.
func (c *Column) Check(of schema.Column, rows int) error {
	_, err := c.Checked(of, rows)
	return err
}

// Checked is Check, and also returns a Column with the same data that knows its zones, and whether its terms are UTF-8.
func (c *Column) Checked(of schema.Column, rows int) (*Column, error) {
	if c != nil {
		c = new(*c)
		c.zones = nil
	}
	if err := c.check(of, rows); err != nil {
		return nil, fmt.Errorf("column %q: %w", of.Name, err)
	}
	if c != nil && of.Type == schema.String && c.Dict.isUTF8() != c.Dict.knownUTF8 {
		// Other columns may share the dictionary, and be in use.
		c.Dict = new(*c.Dict)
		c.Dict.knownUTF8 = !c.Dict.knownUTF8
	}
	return c, nil
}

func (c *Column) check(of schema.Column, rows int) error {
	switch {
	case rows < 1 || rows > MaxRows:
		return fmt.Errorf("a segment has 1 to %d rows, not %d", MaxRows, rows)
	case of.NotNull && (c == nil || c.Nulls != nil):
		return errors.New("it is NOT NULL, and has NULLs")
	case c == nil:
		return nil
	case c.Nulls != nil && (len(c.Nulls) != (rows+63)/64 || c.Nulls[len(c.Nulls)-1]>>1>>((rows-1)%64) != 0):
		return errors.New("its NULL mask does not fit its rows")
	case (c.Dict != nil) != of.Type.IsTerm() || (c.Floats != nil) != (of.Type == schema.Float):
		return fmt.Errorf("its data is not that of type %s", of.Type)
	case of.Type == schema.Float:
		return c.checkFloats(rows)
	case of.Type == schema.Bool && (c.Min < 0 || c.Max > 1):
		return errors.New("a BOOL is neither 0 nor 1")
	case c.Dict != nil && (c.Min < 0 || c.Max >= int64(c.Dict.Len())):
		return errors.New("a code is outside its dictionary")
	}
	if err := c.checkInts(rows, of.Role == schema.Time); err != nil || c.Dict == nil {
		return err
	}
	return c.Dict.check(of.Type)
}

var (
	errLength = errors.New("it does not have one value for each row")
	errBounds = errors.New("its values do not have the stated minimum and maximum")
	errFiller = errors.New("a NULL row holds a value")
)

func (c *Column) checkFloats(rows int) error {
	if len(c.Floats) != rows {
		return errLength
	}
	for row := range setBits(c.Nulls) {
		if math.Float64bits(c.Floats[row]) != 0 {
			return errFiller
		}
	}
	if least, greatest := c.surveyFloats(); least != c.Min || greatest != c.Max || least > greatest {
		return errBounds
	}
	return nil
}

func (c *Column) checkInts(rows int, sorted bool) error {
	p := &c.Ints
	least, greatest, arrays := p.Base, p.Base, 0
	for _, isSet := range [...]bool{p.I64 != nil, p.U8 != nil, p.U16 != nil, p.U32 != nil} {
		if isSet {
			arrays++
		}
	}
	switch {
	case arrays == 0:
	case arrays > 1 || len(p.I64)+len(p.U8)+len(p.U16)+len(p.U32) != rows:
		return errLength
	case !sorted:
		least, greatest = c.surveyInts(p, rows)
	case !isSorted(p, rows):
		return errors.New("it is not in ascending order")
	default:
		least, greatest = p.At(0), p.At(rows-1)
	}
	// A value below the base is an offset that reaches past the greatest integer.
	if least != c.Min || greatest != c.Max || p.I64 == nil && least < p.Base {
		return errBounds
	}
	for row := range setBits(c.Nulls) {
		if p.At(row) != c.Min {
			return errFiller
		}
	}
	return nil
}

func (d *Dictionary) check(t schema.Type) error {
	if len(d.Shared) != d.Len() || d.Offsets[0] != 0 || int64(d.Offsets[d.Len()]) != int64(len(d.Text)) || !slices.IsSorted(d.Offsets) {
		return errors.New("its dictionary's offsets do not fit its text")
	}
	previous := ""
	for code, length := range d.Shared {
		term, shared := d.Term(code), int(length)
		common := min(len(term), len(previous))
		switch {
		case shared > common || term[:shared] != previous[:shared] || shared < min(common, math.MaxUint8) && term[shared] == previous[shared]:
			return errors.New("its dictionary has a wrong shared-prefix length")
		case code > 0 && term[shared:] <= previous[shared:]:
			return errors.New("its dictionary is not in ascending order")
		case t == schema.IntArray && !isIntArray(term), t == schema.StringArray && term != "" && term[len(term)-1] != 0:
			return errors.New("an array ends inside an element")
		}
		previous = term
	}
	return nil
}
