package main

import (
	"errors"
	"fmt"
	"go/token"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/qlc/qlc/fingerprints"
	"github.com/qlc/qlc/internal/files"
	"github.com/qlc/qlc/internal/project"
	"github.com/qlc/qlc/internal/terminal"
)

// orHere returns args, or the current folder if there are none.
func orHere(args []string) []string {
	if len(args) == 0 {
		return []string{"."}
	}
	return args
}

func newCompile() *cobra.Command {
	var (
		options project.Options
		check   bool
	)
	cmd := &cobra.Command{
		Use:   "compile [DIR...]",
		Short: "Write Go beside a folder's .ql files",
		Long: `Compile turns the .ql files of each folder into Go in that folder's package.
It leaves unchanged files alone, removes its own that are no longer needed, and
touches no file without its header. If a template has a mistake it writes nothing.

In a Go package, run it with the line: //go:generate go tool qlc compile`,
		Example: `  qlc compile
  qlc compile --check ./...  # in CI`,
		ValidArgsFunction: completeFolders,
		PreRunE: func(*cobra.Command, []string) error {
			if name := options.Package; name != "" && (!token.IsIdentifier(name) || name == "_") {
				return fmt.Errorf("--package %s is not a Go package name", name)
			}
			return nil
		},
		RunE: action(func(cmd *cobra.Command, args []string) error {
			changes, err := project.Compile(cmd.Context(), orHere(args), options, newStatus(cmd))
			switch {
			case err != nil:
				return err
			case check:
				return changes.Check()
			}
			return changes.Apply()
		}),
	}
	addSchemaFlag(cmd, &options.Schemas)
	cmd.Flags().StringVar(&options.Package, "package", "", "the Go package's `NAME` (default: that of the folder's Go files, else the folder's)")
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and fail if a generated file is stale, missing or orphaned")
	return cmd
}

func newInit() *cobra.Command {
	return &cobra.Command{
		Use:               "init [DIR]",
		Short:             "Write a schema, a query, sample rows and the go:generate line",
		Example:           "  qlc init queries",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			dir := orHere(args)[0]
			started, err := project.Init(cmd.Context(), dir)
			if err != nil {
				return err
			}
			text := ""
			for _, path := range started.Paths {
				text += "wrote " + path + "\n"
			}
			text += "\n"
			if filepath.Clean(dir) != "." {
				text += "In " + dir + ", try"
			} else {
				text += "Try"
			}
			text += " the query:\n  qlc run queries.ql --schema schema.ql --data requests.csv --param pattern=/api/%\n\nGenerate Go, from the root of your module:\n"
			if !started.InModule {
				text += "  go mod init example.com/app\n"
			}
			if !started.HasTool {
				text += "  go get -tool " + project.Command + "\n"
			}
			return terminal.Write(cmd.OutOrStdout(), text+"  go generate ./...\n")
		}),
	}
}

func newFormat() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use:   "fmt [FILE|DIR...]",
		Short: "Format .ql files",
		Long: `Fmt rewrites .ql files, and those under folders, in the standard layout, and
prints the names of those it changed. Comments and meaning are kept. With - it
formats standard input to standard output.`,
		Example: `  qlc fmt
  qlc fmt --check  # in CI`,
		ValidArgsFunction: completeTemplates,
		RunE: action(func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == files.Stdin && !check {
				text, err := project.FormatStdin(cmd.Context())
				if err != nil {
					return err
				}
				return terminal.Write(cmd.OutOrStdout(), string(text))
			}
			names, err := project.Format(cmd.Context(), orHere(args), !check)
			for _, name := range names {
				fmt.Fprintln(cmd.OutOrStdout(), terminal.Line(name))
			}
			if check && len(names) > 0 {
				return errors.Join(err, fmt.Errorf("%s to format; run qlc fmt", terminal.Count(int64(len(names)), "file")))
			}
			return err
		}),
	}
	cmd.Flags().BoolVar(&check, "check", false, "write nothing, and fail if a file would change")
	return cmd
}

func newFingerprint() *cobra.Command {
	var update bool
	cmd := &cobra.Command{
		Use:   "fingerprint [DIR]",
		Short: "Check that qlc's own generated files match their sources",
		Long: `Fingerprint is the gate for a checkout of qlc itself. It fails when the grammar
changed without regeneration, when a generated file was edited, or when an
alternative of the grammar has no test case. It needs no Java.`,
		Example: `  qlc fingerprint
  qlc fingerprint --update  # make generate ends with this`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: action(func(_ *cobra.Command, args []string) error {
			if update {
				return fingerprints.Update(orHere(args)[0])
			}
			return fingerprints.Check(orHere(args)[0])
		}),
	}
	cmd.Flags().BoolVar(&update, "update", false, "record the current fingerprints")
	return cmd
}
