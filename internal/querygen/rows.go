package querygen

import (
	"math"
	"slices"
	"time"

	"github.com/qlc/qlc/internal/cell"
	"github.com/qlc/qlc/internal/querycase"
)

// size is mostly small, and sometimes at or past the edge of a mask word or a block.
func (g *generator) size() int {
	switch n := g.IntN(100); {
	case g.Rows > 0:
		return g.Rows
	case n < 3:
		return 0
	case n < 45:
		return g.between(1, 40)
	case n < 60:
		return oneOf(g, 64, 128, 1024, 2048) + g.between(-1, 1)
	case n < 93:
		return g.between(100, 3000)
	}
	return g.between(5000, 12000)
}

// clock returns the rows' times. They rise, with ties, and the last few are after now.
func (g *generator) clock() func(row int) cell.Value {
	span := oneOf(g, time.Millisecond, time.Minute, 3*time.Hour, 3*time.Hour, 72*time.Hour, 2000*time.Hour)
	ties, late, extreme := oneOf(g, 1, 1, 2, 7, 500, 5000), oneOf(g, 0, 0, 3, 100), g.chance(4)
	step := span / time.Duration(g.rows+1)
	if step > time.Second && g.chance(70) {
		step = step.Truncate(time.Second)
	}
	if g.BanyanDB {
		step = max(min(step, 20*time.Hour/time.Duration(g.rows+1)).Truncate(time.Millisecond), time.Millisecond)
		ties, late, extreme = 1, 0, false
	}
	return func(row int) cell.Value {
		if extreme && g.chance(10) {
			return time.Unix(0, oneOf[int64](g, math.MinInt64, math.MaxInt64, 0, -1)).UTC()
		}
		if g.chance(late) {
			row = g.IntN(g.rows + 1)
		}
		t := g.Now.Add(time.Duration(row/ties*ties-g.rows*9/10) * step)
		if g.BanyanDB {
			return t.Truncate(time.Millisecond)
		}
		return t
	}
}

func (g *generator) fill() map[string]querycase.Segments {
	nulls := make([]int, len(g.columns))
	for i, c := range g.columns {
		if entity := g.BanyanDB && i == 1; !c.NotNull && !entity {
			nulls[i] = oneOf(g, 0, 0, 2, 2, 15, 15, 15, 50, 50, 100)
		}
	}
	receiving := g.groups[g.IntN(len(g.groups))/2:] // sometimes one group stays empty
	byGroup, firstOfSeries := map[string][]cell.Row{}, map[cell.Value]cell.Row{}
	for n := range g.rows {
		row := make(cell.Row, len(g.columns))
		for i, c := range g.columns {
			if !g.chance(nulls[i]) {
				row[i] = c.draw(n)
			}
		}
		if firstOfSeries[row[1]] == nil {
			firstOfSeries[row[1]] = row
		}
		group := oneOf(g, receiving...)
		var kept cell.Row
		for i, c := range g.columns {
			if g.BanyanDB && c.indexed {
				row[i] = firstOfSeries[row[1]][i]
			}
			if c.absentFrom != group {
				kept = append(kept, row[i])
			}
		}
		byGroup[group] = append(byGroup[group], kept)
	}
	tables := map[string]querycase.Segments{}
	for _, group := range g.groups {
		tables[group+"."+g.table] = g.split(byGroup[group])
	}
	return tables
}

func (g *generator) split(rows []cell.Row) (segments querycase.Segments) {
	cuts := repeat(oneOf(g, 0, 1, 2, 4, 9), func() int { return g.IntN(len(rows) + 1) })
	if g.chance(60) {
		cuts = append(cuts, len(rows))
	}
	slices.Sort(cuts)
	start := 0
	for _, cut := range cuts {
		segments, start = append(segments, rows[start:cut]), cut
	}
	return append(segments, rows[start:])
}
