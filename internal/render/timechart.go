package render

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/qlc/qlc/runtime/scalar"
)

// A few series are drawn tall, and many short, to keep them on one screen.
const (
	tallChart, shortChart = 8, 2
	fewSeries             = 3
	widestBucket          = 6
)

// margin is the room left of every chart, so that their time axes line up.
const margin = len("-1.234e+100")

var eighthsHigh = []string{" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"}

// drawOverTime draws a chart for each label, all on the same axes.
func (c *chart) drawOverTime(name string, points []point) {
	all := len(points)
	points = slices.DeleteFunc(points, func(p point) bool { return p.time.IsZero() || !scalar.Finite(p.value) })
	if left := all - len(points); left > 0 {
		name = fmt.Sprintf("%s (%d not drawn: NULL or not finite)", name, left)
	}
	fmt.Fprintln(c.out, name)
	if len(points) == 0 {
		return
	}
	slices.SortStableFunc(points, func(a, b point) int { return a.time.Compare(b.time) })

	var labels []string
	series := map[string][]point{}
	for _, p := range points {
		if series[p.label] == nil {
			labels = append(labels, p.label)
		}
		series[p.label] = append(series[p.label], p)
	}
	slices.Sort(labels)

	s := scaleOf(points)
	axis := newTimeAxis(points, c.width-margin-2)
	height := tallChart
	if len(labels) > fewSeries {
		height = shortChart
	}
	for _, label := range labels {
		if len(c.labels) > 0 {
			fmt.Fprintf(c.out, "%*s  %s\n", margin, "", label)
		}
		c.drawSeries(series[label], axis, s, height)
	}
	first, last := axis.first.UTC().Format(time.RFC3339Nano), points[len(points)-1].time.UTC().Format(time.RFC3339Nano)
	fmt.Fprintf(c.out, "%*s └%s\n", margin, "", strings.Repeat("─", axis.slots*axis.slotWidth))
	fmt.Fprintf(c.out, "%*s  %s %*s\n", margin, "", first, max(axis.slots*axis.slotWidth-len(first)-1, 0), last)
	if axis.merged {
		fmt.Fprintf(c.out, "%*s  each column is the highest value in %s\n", margin, "", axis.step)
	}
}

func (c *chart) drawSeries(points []point, axis timeAxis, s scale, height int) {
	levels := make([]int, axis.slots)
	for _, p := range points {
		// The lowest value still shows, so that only a gap in the data is blank.
		slot := axis.slot(p.time)
		levels[slot] = max(levels[slot], int(math.Round(s.at(p.value)*float64(height*8))), 1)
	}
	for line := height - 1; line >= 0; line-- {
		mark := ""
		switch line {
		case height - 1:
			mark = axisMark(s.high)
		case 0:
			mark = axisMark(s.low)
		}
		var text strings.Builder
		for _, level := range levels {
			text.WriteString(strings.Repeat(eighthsHigh[min(max(level-line*8, 0), 8)], axis.slotWidth))
		}
		fmt.Fprintf(c.out, "%*s │%s\n", margin, mark, strings.TrimRight(text.String(), " "))
	}
}

// axisMark rounds a value to fit the margin.
func axisMark(value float64) string {
	if value == math.Trunc(value) && math.Abs(value) < 1e9 {
		return strconv.Itoa(int(value))
	}
	return strconv.FormatFloat(value, 'g', 4, 64)
}

// timeAxis gives each step of time a slot, with or without data.
type timeAxis struct {
	first            time.Time
	step             time.Duration
	slots, slotWidth int
	// merged says that a slot covers several of the data's own steps.
	merged bool
}

// newTimeAxis fits points, which are in time order, into room columns.
func newTimeAxis(points []point, room int) timeAxis {
	a := timeAxis{first: points[0].time, step: math.MaxInt64}
	for i := 1; i < len(points); i++ {
		if gap := points[i].time.Sub(points[i-1].time); gap > 0 {
			a.step = min(a.step, gap)
		}
	}
	last := points[len(points)-1].time
	if steps := last.Sub(a.first) / a.step; steps >= time.Duration(room) {
		a.step, a.merged = a.step*(steps/time.Duration(room)+1), true
	}
	a.slots = a.slot(last) + 1
	a.slotWidth = min(room/a.slots, widestBucket)
	return a
}

func (a timeAxis) slot(t time.Time) int { return int(t.Sub(a.first) / a.step) }
