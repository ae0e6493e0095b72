package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qlc/qlc/internal/render"
	"github.com/qlc/qlc/internal/run"
	"github.com/qlc/qlc/internal/terminal"
)

// maxRepeat keeps the times of a query's runs within a gigabyte.
const maxRepeat = 100_000_000

func newRun() *cobra.Command {
	var (
		in      run.Input
		options run.Options
		format  string
	)
	cmd := &cobra.Command{
		Use:   "run (FILE.ql... | DIR | -e TEXT)",
		Short: "Run queries over files, a stored database or BanyanDB",
		Long: `Run builds the queries with the Go toolchain, as qlc compile would emit them,
and prints their results. The binary is cached, and new parameter values reuse it.
A query that fails does not stop the next one.`,
		Example: `  qlc run --data requests.csv -e "SELECT path, COUNT(*) FROM requests GROUP BY path"
  qlc run queries.ql --schema schema.ql --data requests.csv --param pattern=/api/%
  qlc run --db metrics.db --format chart -e "
    SELECT TIME_BUCKET('1m'), MAX(millis) FROM requests GROUP BY 1"`,
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			return run.Run(cmd.Context(), in, options, render.New(format, cmd.OutOrStdout(), cmd.ErrOrStderr()), newStatus(cmd))
		}),
	}
	addInput(cmd, &in)
	flags := cmd.Flags()
	addChoice(cmd, &format, "format", "how to print results (default table)", render.Formats...)
	flags.BoolVar(&options.Stats, "stats", false, "report each query's time and work")
	flags.Var(countFlag(&options.Repeat, maxRepeat), "repeat", "run each query this many times, and report the median time")
	flags.Var(limitFlag(&options.Limits.Memory, "SIZE", "512MiB"), "max-memory", "the memory of one query, tables aside (default: half the machine's)")
	flags.Var(limitFlag(&options.Limits.Work, "N", "1000000"), "max-work", "the units of dictionary work of one query (default unlimited)")
	flags.Var(limitFlag(&options.Limits.Terms, "N", "100000"), "max-terms", "the terms that one query's patterns may accept (default unlimited)")
	addLoaderFlags(cmd, &in.Data)
	return cmd
}

func newExplain() *cobra.Command {
	var (
		in   run.Input
		code bool
	)
	cmd := &cobra.Command{
		Use:   "explain (FILE.ql... | DIR | -e TEXT)",
		Short: "Show how queries will run",
		Long: `Explain prints each query's recipe: what goes to the index, what is left for
the scan, its keys and aggregates, and its order and page. It reads no rows.
With --banyandb it adds what is sent to the server and what stays with qlc.`,
		Example: `  qlc explain queries.ql --schema schema.ql
  qlc explain --go --data requests.csv -e "SELECT SUM(millis) FROM requests WHERE status >= 500"`,
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			text, err := run.Explain(cmd.Context(), in, code, newStatus(cmd))
			if err != nil {
				return err
			}
			return terminal.Write(cmd.OutOrStdout(), text)
		}),
	}
	addInput(cmd, &in)
	cmd.Flags().BoolVar(&code, "go", false, "print the generated Go instead")
	addLoaderFlags(cmd, &in.Data)
	return cmd
}

// addInput gives a command the flags and arguments that name queries, tables and parameters.
func addInput(cmd *cobra.Command, in *run.Input) {
	var params []string
	flags := cmd.Flags()
	flags.StringVarP(&in.Text, "execute", "e", "", "take the queries from `TEXT` instead of a file")
	flags.StringVar(&in.Query, "query", "", "take only the query with this `NAME`")
	addDataFlags(cmd, &in.Data)
	addClusterFlag(cmd, &in.Data)
	flags.StringArrayVar(&params, "param", nil, "bind `NAME=TEXT`, where a ? goes by its name or position (repeatable)")
	flags.StringVar(&in.ParamsFile, "params", "", "bind the JSON object in `FILE`")
	flags.Var(timeFlag(&in.Now), "now", "what 'now' and offsets such as '-30m' are read against, in RFC 3339")

	cmd.ValidArgsFunction = completeTemplates
	cmd.PreRunE = func(_ *cobra.Command, args []string) error {
		switch inline := flags.Changed("execute"); {
		case inline && len(args) > 0:
			return fmt.Errorf("-e leaves no place for %q; quote the whole query, and give each data file its own --data or quote a glob", args[0])
		case !inline && len(args) == 0:
			return errors.New(`name a .ql file, or pass -e "SELECT ..."`)
		}
		in.Paths = args
		for _, param := range params {
			if !in.Params.AddFlag(param) {
				return fmt.Errorf("--param %s: write NAME=TEXT", param)
			}
		}
		return checkOneSource(&in.Data)
	}
}
