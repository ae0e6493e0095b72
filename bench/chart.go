package main

import (
	"errors"
	"fmt"
	"html"
	"math"
	"os"
	"slices"
	"strings"
)

// The chart is two panels side by side, with a line for each query. Sizes are pixels.
const (
	panelWidth, labelWidth, plotWidth = 480, 135, 320
	chartTop, lineHeight              = 120, 15
	// The axis is logarithmic. A ratio beyond it is drawn at its end.
	leastRatio, mostRatio = 0.5, 500
)

var (
	chartTicks   = []float64{1, 2, 4, 8, 16, 50, 100, 500}
	seriesColors = []string{"#1b6ca8", "#e07b00"}
)

// drawChart plots the ratios at the largest size, on the fewest threads and the most.
func drawChart(path string, all []series) error {
	largest := slices.MaxFunc(all, func(a, b series) int { return a.rows - b.rows })
	shown := slices.DeleteFunc(slices.Clone(all), func(s series) bool { return s.dataset != largest.dataset || len(s.results) == 0 })
	if len(shown) == 0 {
		return errors.New("no ratios to draw")
	}
	if len(shown) > 2 {
		shown = slices.Delete(shown, 1, len(shown)-1)
	}
	ranked := shown[0].ranked()
	slices.Reverse(ranked)
	lines := (len(ranked) + 1) / 2

	var svg strings.Builder
	width, height := 2*panelWidth, chartTop+lines*lineHeight+24
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" font-family="sans-serif">
<rect width="%[1]d" height="%[2]d" fill="#fff"/>
`, width, height)
	svgText(&svg, 20, 30, 18, "start", fmt.Sprintf("How many times faster than DuckDB: %d queries over %s rows", len(ranked), count(largest.rows)))
	for i, s := range shown {
		y, results := float64(52+i*19), s.ranked()
		svgDot(&svg, 26, y, seriesColors[i])
		svgText(&svg, 36, y+4, 13, "start", fmt.Sprintf("%s: geometric mean %s×, worst %s×",
			threadCount(s.threads), figure(geometricMean(results, comparison.speedup)), figure(results[0].speedup())))
	}
	left := labelWidth
	for panel := range slices.Chunk(ranked, lines) {
		drawPanel(&svg, float64(left), panel, shown)
		left += panelWidth
	}
	svg.WriteString("</svg>\n")
	return os.WriteFile(path, []byte(svg.String()), 0o644)
}

func drawPanel(svg *strings.Builder, left float64, panel []comparison, shown []series) {
	x := func(ratio float64) float64 {
		return left + plotWidth*math.Log(min(max(ratio, leastRatio), mostRatio)/leastRatio)/math.Log(mostRatio/leastRatio)
	}
	for _, tick := range chartTicks {
		color, label := "#ddd", fmt.Sprint(tick, "×")
		if tick == 1 {
			color = "#444"
		}
		if tick == mostRatio {
			label += "+"
		}
		svgLine(svg, x(tick), chartTop-10, x(tick), float64(chartTop+len(panel)*lineHeight-4), color)
		svgText(svg, x(tick), chartTop-16, 11, "middle", label)
	}
	for i, r := range panel {
		y := float64(chartTop + i*lineHeight)
		svgText(svg, left-6, y+4, 11, "end", r.name)
		svgLine(svg, x(1), y, x(r.speedup()), y, "#a9c6dd")
		for j, s := range slices.Backward(shown) {
			if same := s.find(r.name); same.duck > 0 {
				svgDot(svg, x(same.speedup()), y, seriesColors[j])
			}
		}
	}
}

func svgText(svg *strings.Builder, x, y float64, fontSize int, anchor, text string) {
	fmt.Fprintf(svg, "<text x=\"%.0f\" y=\"%.0f\" font-size=\"%d\" text-anchor=%q fill=\"#222\">%s</text>\n", x, y, fontSize, anchor, html.EscapeString(text))
}

func svgLine(svg *strings.Builder, x1, y1, x2, y2 float64, color string) {
	fmt.Fprintf(svg, "<line x1=\"%.1f\" y1=\"%.0f\" x2=\"%.1f\" y2=\"%.0f\" stroke=%q/>\n", x1, y1, x2, y2, color)
}

func svgDot(svg *strings.Builder, x, y float64, color string) {
	fmt.Fprintf(svg, "<circle cx=\"%.1f\" cy=\"%.0f\" r=\"4\" fill=%q/>\n", x, y, color)
}
