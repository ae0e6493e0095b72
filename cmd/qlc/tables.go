package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/qlc/qlc/internal/data"
	"github.com/qlc/qlc/internal/terminal"
)

func newLoad() *cobra.Command {
	var flags data.Flags
	cmd := &cobra.Command{
		Use:   "load --data FILE... --db DIR",
		Short: "Append files to stored tables",
		Long: `Load appends files to the tables of a stored database, and creates those that
are new. It stores every row or none. A table's schema comes from --schema, else
from the database, else from the files.`,
		Example: `  qlc load --data requests.csv --db metrics.db
  qlc load --schema schema.ql --data 'web.requests=*.csv' --db declared.db`,
		Args: onlyFlags,
		PreRunE: func(*cobra.Command, []string) error {
			if len(flags.Data) == 0 || flags.Dir == "" {
				return errors.New("load needs both --data FILE and --db DIR")
			}
			return nil
		},
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			loaded, err := data.Load(cmd.Context(), flags, newStatus(cmd))
			for _, l := range loaded {
				fmt.Fprintf(cmd.OutOrStdout(), "%s: appended %s\n", terminal.Line(l.Table), terminal.Count(l.Rows, "row"))
			}
			return err
		}),
	}
	addDataFlags(cmd, &flags)
	addLoaderFlags(cmd, &flags)
	return cmd
}

func newSchema() *cobra.Command {
	var flags data.Flags
	cmd := &cobra.Command{
		Use:   "schema",
		Short: "Print CREATE statements for files, a stored database or BanyanDB",
		Long: `Schema prints the tables that are inferred from --data, stored in --db, live on
--banyandb or declared in --schema. Saved as a .ql file, the output is a schema
for qlc compile and qlc run.`,
		Example: `  qlc schema --data requests.csv
  qlc schema --db metrics.db`,
		Args: onlyFlags,
		PreRunE: func(*cobra.Command, []string) error {
			if len(flags.Data) == 0 && len(flags.Schemas) == 0 && flags.Dir == "" && flags.Address == "" {
				return errors.New("schema needs --data, --db, --banyandb or --schema")
			}
			return checkOneSource(&flags)
		},
		RunE: action(func(cmd *cobra.Command, _ []string) error {
			text, err := data.Describe(cmd.Context(), flags, newStatus(cmd))
			if err != nil {
				return err
			}
			return terminal.Write(cmd.OutOrStdout(), text)
		}),
	}
	addDataFlags(cmd, &flags)
	addClusterFlag(cmd, &flags)
	addLoaderFlags(cmd, &flags)
	return cmd
}

// onlyFlags catches a file without its flag, as a shell leaves after expanding --data *.csv.
func onlyFlags(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%q needs a flag; give each file its own --data, or quote a glob: --data 'NAME=*.csv'", args[0])
	}
	return nil
}
