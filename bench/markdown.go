package main

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/klauspost/cpuid/v2"
	"github.com/pbnjay/memory"
)

// header starts a Markdown table. Every column but the first is aligned right.
func (c *config) header(titles ...string) {
	c.printf("\n")
	c.row(titles...)
	c.printf("|---|%s\n", strings.Repeat("--:|", len(titles)-1))
}

// row prints a row of the table that header started.
func (c *config) row(cells ...string) {
	for _, cell := range cells {
		c.printf("| %s ", strings.ReplaceAll(cell, "|", `\|`))
	}
	c.printf("|\n")
}

// missing stands in a cell for a figure that was not measured.
const missing = "–"

// figure writes about three significant digits, and never an exponent.
func figure(x float64) string {
	switch {
	case x >= 99.95:
		return count(int64(x + 0.5))
	case x >= 9.995:
		return fmt.Sprintf("%.1f", x)
	}
	return fmt.Sprintf("%.2f", x)
}

func count[N int | int64 | uint64](n N) string { return humanize.Comma(int64(n)) }

func size[N int | int64 | uint64](bytes N) string { return humanize.IBytes(uint64(bytes)) }

func duration(d time.Duration) string {
	switch {
	case d == 0:
		return missing
	case d < time.Millisecond:
		return figure(d.Seconds()*1e6) + " µs"
	case d < time.Second:
		return figure(d.Seconds()*1e3) + " ms"
	}
	return figure(d.Seconds()) + " s"
}

// ratio writes a over b.
func ratio(a, b time.Duration) string {
	if a == 0 || b == 0 {
		return missing
	}
	return figure(float64(a) / float64(b))
}

func threadCount(n int) string {
	if n == 1 {
		return "1 thread"
	}
	return fmt.Sprintf("%d threads", n)
}

func describeMachine() string {
	vectors := "without AVX2"
	if cpuid.CPU.Has(cpuid.AVX2) {
		vectors = "with AVX2"
	}
	return fmt.Sprintf("%s %s, %d logical cores, %s of memory, %s/%s. Built with %s, duckdb-go %s and vellum %s.",
		cpuid.CPU.BrandName, vectors, runtime.GOMAXPROCS(0), size(memory.TotalMemory()), runtime.GOOS, runtime.GOARCH,
		runtime.Version(), moduleVersion("github.com/duckdb/duckdb-go/v2"), moduleVersion("github.com/blevesearch/vellum"))
}

func moduleVersion(path string) string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, module := range info.Deps {
			if module.Path == path {
				return module.Version
			}
		}
	}
	return "(version unknown)"
}
