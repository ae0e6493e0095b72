package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"
)

// config is what the flags chose, and where a section writes.
type config struct {
	sections []string
	rows     []int
	threads  []int
	shapes   []shape
	filter   *regexp.Regexp
	// budget is how long to keep repeating one comparison, after minRounds.
	budget  time.Duration
	qlcOnly bool

	wikipedia, chart          string
	save, against, cpuProfile string

	// scratch is a folder that is removed after the run.
	scratch  string
	out, log io.Writer
}

func parseFlags(args []string, out, log io.Writer) (*config, error) {
	c := &config{out: out, log: log}
	flags := flag.NewFlagSet("bench", flag.ContinueOnError)
	flags.SetOutput(log)
	chosen := flags.String("sections", sectionNames(), "sections to run")
	rows := flags.String("rows", "1024,1m,10m", "table sizes")
	threads := flags.String("threads", "1,all", "thread counts")
	shapes := flags.String("data", "uniform,skewed,wikipedia,requests", "data of the queries section")
	filter := flags.String("run", "", "measure only the queries and patterns whose name matches this `regexp`")
	flags.DurationVar(&c.budget, "time", 75*time.Millisecond, "how long to keep repeating each comparison")
	flags.BoolVar(&c.qlcOnly, "qlc-only", false, "leave DuckDB out of the queries section, and so check no answers")
	flags.StringVar(&c.wikipedia, "wikipedia", os.Getenv("QLC_BENCH_WIKIPEDIA"), "gzipped JSON Lines `file` of Wikipedia edits (default $QLC_BENCH_WIKIPEDIA)")
	flags.StringVar(&c.save, "save", "", "add DuckDB's medians to this `file`")
	flags.StringVar(&c.against, "against", "", "with -qlc-only, take DuckDB's medians from this `file`")
	flags.StringVar(&c.cpuProfile, "cpuprofile", "", "with -qlc-only, profile the queries of the last table into this `file`")
	flags.StringVar(&c.chart, "chart", "", "draw the ratios of the largest table into this SVG `file`")
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if flags.NArg() > 0 {
		return nil, fmt.Errorf("unexpected argument %q: choose queries with -run", flags.Arg(0))
	}
	if c.qlcOnly && (c.save != "" || c.chart != "") {
		return nil, errors.New("-save and -chart need DuckDB: leave out -qlc-only")
	}
	if !c.qlcOnly && (c.against != "" || c.cpuProfile != "") {
		return nil, errors.New("-against and -cpuprofile need -qlc-only")
	}

	var errs [5]error
	c.sections, errs[0] = parseList(*chosen, oneOf(strings.Split(sectionNames(), ",")...))
	c.rows, errs[1] = parseList(*rows, parseCount)
	c.threads, errs[2] = parseList(strings.ReplaceAll(*threads, "all", strconv.Itoa(runtime.GOMAXPROCS(0))), parseCount)
	c.shapes, errs[3] = parseList(*shapes, oneOf(uniform, skewed, wikipedia, requests))
	c.filter, errs[4] = regexp.Compile(*filter)
	slices.Sort(c.rows)
	slices.Sort(c.threads)
	return c, errors.Join(errs[:]...)
}

// parseList reads a list with commas, without its repeats.
func parseList[T comparable](text string, parse func(string) (T, error)) (list []T, err error) {
	for field := range strings.SplitSeq(text, ",") {
		item, err := parse(field)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list, nil
}

func oneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		if !slices.Contains(choices, T(text)) {
			return "", fmt.Errorf("%q is not one of %v", text, choices)
		}
		return T(text), nil
	}
}

func parseCount(text string) (int, error) {
	n, err := strconv.Atoi(strings.NewReplacer("k", "000", "m", "000000").Replace(strings.ToLower(text)))
	if err != nil || n < 1 {
		return 0, fmt.Errorf("%q is not a count such as 1024, 10k or 1m", text)
	}
	return n, nil
}

// largest returns the largest table size.
func (c *config) largest() int { return slices.Max(c.rows) }

// chosen drops the queries that -run leaves out.
func (c *config) chosen(list []query) []query {
	return slices.DeleteFunc(list, func(q query) bool { return !c.filter.MatchString(q.name) })
}

// printf adds to the report.
func (c *config) printf(format string, args ...any) { fmt.Fprintf(c.out, format, args...) }

// logf prints a line of progress, which is no part of the report.
func (c *config) logf(format string, args ...any) { fmt.Fprintf(c.log, format+"\n", args...) }
