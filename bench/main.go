// Command bench measures generated queries beside DuckDB and prints Markdown tables.
//
// Run it in its own folder. To tune a query, keep DuckDB's times once and then leave it out:
//
//	go run . -sections queries -rows 10m -threads 1 -data uniform -save duck.json
//	go run . -sections queries -rows 10m -threads 1 -data uniform -run Having -qlc-only -against duck.json -cpuprofile cpu.out
//
// The profile leaves out loading, and labels each sample with its query.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// A section is one part of the report. It writes Markdown to the config's out.
type section struct {
	name  string // for -sections
	title string
	order int // its place in the report
	run   func(ctx context.Context, c *config) error
}

var sections []section

// register adds a section. Call it from an init function in the section's file.
func register(s section) {
	sections = append(sections, s)
	slices.SortStableFunc(sections, func(a, b section) int { return a.order - b.order })
}

func main() {
	c, err := parseFlags(os.Args[1:], os.Stdout, os.Stderr)
	if errors.Is(err, flag.ErrHelp) {
		return
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(2)
	}
	if err := run(context.Background(), c); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

// run goes on after a section fails, so that one failure does not cost a long run.
func run(ctx context.Context, c *config) (err error) {
	if c.scratch, err = os.MkdirTemp("", "qlc-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(c.scratch)

	c.printf("%s\n", describeMachine())
	for _, s := range sections {
		if !slices.Contains(c.sections, s.name) {
			continue
		}
		start := time.Now()
		c.printf("\n## %s\n", s.title)
		if failure := s.run(ctx, c); failure != nil {
			err = errors.Join(err, fmt.Errorf("%s: %w", s.name, failure))
		}
		c.logf("section %s took %s", s.name, time.Since(start).Round(time.Second))
	}
	return err
}

func sectionNames() string {
	var names []string
	for _, s := range sections {
		names = append(names, s.name)
	}
	return strings.Join(names, ",")
}
