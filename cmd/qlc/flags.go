package main

import (
	"errors"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"github.com/qlc/qlc/internal/data"
	"github.com/qlc/qlc/runtime/ql"
)

// parsed is a flag that a function reads, so that a bad value is wrong usage.
type parsed[T any] struct {
	value *T
	kind  string
	parse func(string) (T, error)
}

func (p parsed[T]) String() string { return "" }
func (p parsed[T]) Type() string   { return p.kind }

func (p parsed[T]) Set(text string) (err error) {
	*p.value, err = p.parse(text)
	return err
}

// countFlag is a whole number from 1 to most.
func countFlag(value *int, most int) parsed[int] {
	return parsed[int]{value, "N", func(text string) (int, error) {
		n, err := strconv.Atoi(text)
		if err != nil || n < 1 || n > most {
			return 0, errors.New("write a whole number from 1 to " + strconv.Itoa(most))
		}
		return n, nil
	}}
}

// limitFlag is a positive number, with or without a unit such as k or MiB.
func limitFlag(value *int64, kind, example string) parsed[int64] {
	return parsed[int64]{value, kind, func(text string) (int64, error) {
		if text == "unlimited" {
			return ql.Unlimited, nil
		}
		n, err := humanize.ParseBytes(text)
		if err != nil || n < 1 || n > math.MaxInt64 {
			return 0, errors.New("write a positive number, such as " + example + ", or unlimited")
		}
		return int64(n), nil
	}}
}

func timeFlag(value *time.Time) parsed[time.Time] {
	return parsed[time.Time]{value, "TIME", func(text string) (time.Time, error) {
		t, err := time.Parse(time.RFC3339Nano, text)
		if err != nil {
			return t, errors.New("write RFC 3339, such as 2026-01-15T12:00:00Z")
		}
		return t, nil
	}}
}

// addChoice adds a flag that takes one of a few words, and completes them.
func addChoice[T ~string](cmd *cobra.Command, value *T, name, usage string, choices ...string) {
	cmd.Flags().Var(parsed[T]{value, strings.Join(choices, "|"), func(text string) (T, error) {
		if !slices.Contains(choices, text) {
			return "", errors.New("choose from " + strings.Join(choices, ", "))
		}
		return T(text), nil
	}}, name, usage)
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

func addSchemaFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "schema", nil, "take tables from a .ql, .json or .yaml `FILE`, or a folder of them (repeatable)")
}

// maxThreads is far above any machine's cores, and low enough to be harmless.
const maxThreads = 4096

// addDataFlags adds the flags that name files and a database.
func addDataFlags(cmd *cobra.Command, f *data.Flags) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringArrayVar(&f.Data, "data", nil, "fill a table from `[[GROUP.]NAME=]FILE`: CSV, TSV, JSON or Parquet; a glob, or - (repeatable)")
	flags.StringVar(&f.Dir, "db", "", "the stored database in `DIR`")
	_ = cmd.MarkFlagDirname("db")
	addSchemaFlag(cmd, &f.Schemas)
	flags.Var(countFlag(&f.Load.Threads, maxThreads), "threads", "use at most this many threads (default: all cores)")
}

// addClusterFlag adds BanyanDB as a third choice beside --data and --db.
func addClusterFlag(cmd *cobra.Command, f *data.Flags) {
	cmd.Flags().StringVar(&f.Address, "banyandb", "", "the BanyanDB server at `HOST:PORT`; BANYANDB_USERNAME, _PASSWORD, _TLS and _CA_FILE set the login and TLS")
}

// checkOneSource refuses flags that name several places for the same tables.
func checkOneSource(f *data.Flags) error {
	switch {
	case len(f.Data) > 0 && f.Dir != "":
		return errors.New("choose --data or --db; qlc load appends files to a database")
	case f.Address != "" && (len(f.Data) > 0 || f.Dir != ""):
		return errors.New("--banyandb cannot go with --data or --db")
	}
	return nil
}

// addLoaderFlags adds the flags that settle what a file leaves open.
func addLoaderFlags(cmd *cobra.Command, f *data.Flags) {
	flags, o := cmd.Flags(), &f.Load
	addChoice(cmd, &o.Format, "input-format", "the format of --data (default: by content and name)", "csv", "tsv", "json", "jsonl", "parquet")
	flags.StringVar(&o.Encoding, "encoding", "", "the character set `NAME` of text files, such as windows-1252 (default UTF-8)")
	flags.StringVar(&o.Delimiter, "delimiter", "", "the `CHAR` between cells, or tab")
	flags.StringVar(&o.HeaderRow, "header-row", "", "the `LINE` that names the columns, from 1, or none")
	addChoice(cmd, &o.Decimal, "decimal", "the decimal mark", ".", ",")
	flags.StringVar(&o.Time, "time", "", "the `COLUMN` that becomes time, or none")
	addChoice(cmd, &o.DateOrder, "date-order", "how to read dates such as 01/02/2024", "dmy", "mdy", "ymd")
	flags.StringVar(&o.Timezone, "timezone", "", "the `ZONE` of times that name none, such as Europe/Paris or +02:00 (default UTC)")
	addChoice(cmd, &o.EpochUnit, "epoch-unit", "the unit of times written as numbers", "s", "ms", "us", "ns", "excel")
	flags.StringSliceVar(&o.SkipColumns, "skip-columns", nil, "leave out these `COLUMNS`")
	flags.StringSliceVar(&o.TextColumns, "text-columns", nil, "infer STRING for these `COLUMNS`, whatever they hold")
}

func completeTemplates(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []cobra.Completion{"ql"}, cobra.ShellCompDirectiveFilterFileExt
}

var completeFolders = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
