package render

import (
	"bufio"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/mattn/go-runewidth"

	"github.com/qlc/qlc/internal/terminal"
	"github.com/qlc/qlc/internal/wire"
	"github.com/qlc/qlc/runtime/ql"
	"github.com/qlc/qlc/runtime/scalar"
	"github.com/qlc/qlc/runtime/schema"
)

// chart draws each number of a result: over time if time is one of its keys,
// and otherwise as one bar a row.
type chart struct {
	out     *bufio.Writer
	width   int
	columns []Column
	// time, labels and values are positions in columns. time is -1 if there is none.
	time           int
	labels, values []int
	// points holds the rows, once for each of values.
	points [][]point
}

// point is one value. It is NaN where the cell is NULL.
type point struct {
	time        time.Time
	label, text string
	value       float64
}

func checkChart(columns []Column) error {
	if !slices.ContainsFunc(columns, Column.numeric) {
		return ql.Errorf(ql.InvalidArgument, "--format chart needs an INT or FLOAT column to draw, such as COUNT(*)")
	}
	return nil
}

func newChart(out *bufio.Writer, columns []Column, width int) *chart {
	c := &chart{out: out, width: max(width, 40), columns: columns, time: -1}
	grouped := slices.ContainsFunc(columns, func(c Column) bool { return c.Key })
	measured := slices.ContainsFunc(columns, func(c Column) bool { return c.numeric() && !c.Key })
	for i, column := range columns {
		switch {
		case column.numeric() && (!column.Key || !measured):
			c.values = append(c.values, i)
		case column.Type == schema.Timestamp && c.time < 0 && column.Key == grouped:
			c.time = i
		default:
			c.labels = append(c.labels, i)
		}
	}
	c.points = make([][]point, len(c.values))
	return c
}

func (c *chart) add(rows *wire.Rows) {
	for row := range rows.Len {
		var p point
		var labels []string
		for _, i := range c.labels {
			labels = append(labels, display(c.columns[i].Type, &rows.Columns[i], row))
		}
		p.label = strings.Join(labels, ", ")
		if c.time >= 0 && !rows.Columns[c.time].IsNull(row) {
			p.time = rows.Columns[c.time].Times[row]
		}
		for n, i := range c.values {
			switch v := &rows.Columns[i]; {
			case v.IsNull(row):
				p.value = math.NaN()
			case c.columns[i].Type == schema.Int:
				p.value = float64(v.Ints[row])
			default:
				p.value = v.Floats[row]
			}
			p.text = display(c.columns[i].Type, &rows.Columns[i], row)
			c.points[n] = append(c.points[n], p)
		}
	}
}

func (c *chart) finish() {
	if len(c.points[0]) == 0 {
		fmt.Fprintln(c.out, "(0 rows)")
		return
	}
	for n, points := range c.points {
		if n > 0 {
			fmt.Fprintln(c.out)
		}
		if name := terminal.Line(c.columns[c.values[n]].Name); c.time >= 0 {
			c.drawOverTime(name, points)
		} else {
			c.drawBars(name, points)
		}
	}
}

// scale maps values to the range from 0 to 1. It always holds zero.
type scale struct{ low, high float64 }

func scaleOf(points []point) (s scale) {
	for _, p := range points {
		if scalar.Finite(p.value) {
			s.low, s.high = min(s.low, p.value), max(s.high, p.value)
		}
	}
	return s
}

func (s scale) at(value float64) float64 {
	// Halves keep the span of the largest floats finite.
	span := s.high/2 - s.low/2
	if span == 0 {
		return 0
	}
	return (value/2 - s.low/2) / span
}

var eighthsWide = []string{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"}

func (c *chart) drawBars(name string, points []point) {
	labelWidth, textWidth := 0, 0
	for _, p := range points {
		labelWidth, textWidth = max(labelWidth, runewidth.StringWidth(p.label)), max(textWidth, len(p.text))
	}
	labelWidth = min(labelWidth, c.width/2)
	room := float64(max(c.width-labelWidth-textWidth-4, 10))
	s := scaleOf(points)
	zero := int(math.Round(s.at(0) * room))

	fmt.Fprintln(c.out, name)
	for _, p := range points {
		bar := ""
		switch {
		case !scalar.Finite(p.value):
		case p.value < 0:
			start := min(int(math.Round(s.at(p.value)*room)), zero)
			bar = strings.Repeat(" ", start) + strings.Repeat("░", max(zero-start, 1))
		case p.value > 0:
			eighths := max(int(math.Round(s.at(p.value)*room*8))-zero*8, 1)
			bar = strings.Repeat(" ", zero) + strings.Repeat("█", eighths/8) + eighthsWide[eighths%8]
		}
		label := runewidth.FillRight(runewidth.Truncate(p.label, labelWidth, "…"), labelWidth)
		fmt.Fprintln(c.out, strings.TrimRight(fmt.Sprintf("%s  %*s  %s", label, textWidth, p.text, bar), " "))
	}
}
