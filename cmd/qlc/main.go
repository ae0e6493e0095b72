// Qlc compiles BydbQL query templates into Go, and runs them against files,
// stored tables or BanyanDB. Run "qlc help" for its commands.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/qlc/qlc/internal/render"
	"github.com/qlc/qlc/internal/run"
	"github.com/qlc/qlc/internal/terminal"
)

// The exit statuses besides 0.
const (
	exitFailure = 1
	exitUsage   = 2
)

func main() {
	ctx, stop := interruptible()
	cmd, err := newRoot().ExecuteContextC(ctx)
	stop()
	failed, isFailure := errors.AsType[failure](err)
	switch {
	case err == nil:
	case !isFailure:
		fmt.Fprintf(os.Stderr, "qlc: %s\nRun '%s --help' for usage.\n", terminal.Text(err.Error()), cmd.CommandPath())
		os.Exit(exitUsage)
	default:
		// A closed pipe is a reader such as head that has seen enough.
		if !errors.Is(failed.error, run.ErrReported) && !errors.Is(failed.error, syscall.EPIPE) {
			render.Error(os.Stderr, failed.error)
		}
		os.Exit(exitFailure)
	}
}

// interruptible returns a context that the first signal cancels, so that
// temporary files are removed. A second signal ends the process at once.
func interruptible() (context.Context, context.CancelFunc) {
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	context.AfterFunc(ctx, stop)
	return ctx, stop
}

// failure is an error of a command that was used rightly. Any other is wrong usage.
type failure struct{ error }

// action adapts the work of a command, which starts once its usage is known to be right.
func action(do func(cmd *cobra.Command, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		if err := do(cmd, args); err != nil {
			return failure{run.UnlessInterrupted(cmd.Context(), err)}
		}
		return nil
	}
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "qlc",
		Short: "Compile BydbQL queries into Go, and run them",
		Long: `qlc compiles BydbQL query templates into typed Go functions whose bodies are
loops specialised to those queries. It also runs queries from the terminal, over
files, stored tables or a BanyanDB cluster.

The exit status is 0, 1 when a query or its input fails, and 2 for wrong usage.`,
		Example: `  qlc init queries     # a schema, a query and the go:generate line
  qlc compile queries  # write Go beside the .ql files
  qlc run --data requests.csv -e "SELECT path, COUNT(*) FROM requests GROUP BY path"`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("qlc {{.Version}}\n")
	root.AddCommand(newCompile(), newRun(), newExplain(), newLoad(), newSchema(), newInit(), newFormat(), newFingerprint(), newVersion())
	// Left alone, cobra answers an unknown shell with help that a profile would then source.
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Args = cobra.ArbitraryArgs
		completion.RunE = func(*cobra.Command, []string) error { return errors.New("name a shell: bash, zsh, fish or powershell") }
	}
	return root
}

func newStatus(cmd *cobra.Command) *terminal.Status { return terminal.NewStatus(cmd.ErrOrStderr()) }
