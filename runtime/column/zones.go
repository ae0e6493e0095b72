package column

import "math"

// ZoneRows is how many rows share a zone.
const ZoneRows = 1 << 16

// zone bounds some rows as Min and Max bound them all. Zones fall out of the pass that
// finds or checks those, so they are not stored.
type zone struct{ least, greatest int64 }

// Zone returns bounds, within Min and Max, on the rows near the given one that are not NULL:
// on all with the same quotient by ZoneRows. least may exceed greatest if there are none.
func (c *Column) Zone(row int) (least, greatest int64) {
	if c.surveyed != c {
		return c.Min, c.Max
	}
	z := c.zones[row/ZoneRows]
	return z.least, z.greatest
}

// survey returns the bounds of so many rows, and keeps those of each zone if there are several.
func (c *Column) survey(rows int, bounds func(from, to int) (least, greatest int64)) (least, greatest int64) {
	if rows <= ZoneRows {
		return bounds(0, rows)
	}
	least, greatest, c.surveyed, c.sketch = math.MaxInt64, math.MinInt64, c, new(Sketch)
	for from := 0; from < rows; from += ZoneRows {
		lo, hi := bounds(from, min(from+ZoneRows, rows))
		c.zones, least, greatest = append(c.zones, zone{lo, hi}), min(least, lo), max(greatest, hi)
	}
	return least, greatest
}

func (c *Column) surveyInts(p *Packed, rows int) (least, greatest int64) {
	return c.survey(rows, func(from, to int) (int64, int64) { return intBounds(p, from, to) })
}

func (c *Column) surveyFloats() (least, greatest int64) {
	return c.survey(len(c.Floats), func(from, to int) (int64, int64) {
		return floatBounds(c.Floats[from:to], c.Nulls[min(from/64, len(c.Nulls)):])
	})
}
