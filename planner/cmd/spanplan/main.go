// Command spanplan says whether a parallel job fits on an LSF-style cluster, and
// if not, why.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner/internal/phrase"
	"github.com/spanplan/spanplan/planner/report"
)

// version is set when a release is built.
var version = "development"

// program is how the user ran this, for the commands that an answer offers.
var program = "spanplan"

// The exit statuses.
const (
	exitFits     = 0
	exitPends    = 1
	exitInvalid  = 2
	exitRejected = 3
)

// exitStatus ends a command that has already said all there is to say.
type exitStatus int

func (e exitStatus) Error() string { return fmt.Sprint("exit status ", int(e)) }

func (e exitStatus) asError() error {
	if e == exitFits {
		return nil
	}
	return e
}

func main() {
	if os.Getenv("GOGC") == "" && !slices.Contains(os.Args, "serve") {
		collectRarely()
	}
	program = os.Args[0]
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	var status exitStatus
	err := root.Execute()
	if err != nil && !errors.As(err, &status) {
		warn(stderr, err.Error())
		return exitInvalid
	}
	return int(status)
}

// warn drops its error, as there is nowhere left to report one.
func warn(stderr io.Writer, message string) {
	_, _ = fmt.Fprintln(stderr, "spanplan:", printable(message))
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:     "spanplan",
		Version: version,
		Short:   "Say whether a parallel job fits on an LSF-style cluster, and if not, why",
		Long: `spanplan takes a job and a table of hosts, and shows the allowed task counts,
the plans and the placement, or why the job pends and what change makes it fit.

Exit status: 0 fits or accepted, 1 pends, 2 invalid or misused, 3 rejected.`,
		Example: `  spanplan why
  spanplan why 4410
  bhosts -w | spanplan plan -n 4,16 -R 'span[ptile=4]' --hosts - --set dialect=lsf
  spanplan plan --job job.sh --hosts hosts.txt --ticket
  spanplan serve`,
		SilenceUsage:     true,
		SilenceErrors:    true,
		PersistentPreRun: escapeJSON,
	}
	root.SetFlagErrorFunc(func(command *cobra.Command, err error) error {
		return fmt.Errorf("%w (see %s --help)", err, command.CommandPath())
	})
	root.AddCommand(planCommand(), whyCommand(), forecastCommand(), availableCommand(), triageCommand(), scoreCommand())
	root.AddCommand(hostsCommand(), captureCommand(), verifyCommand(), serveCommand(), esubCommand())
	root.AddCommand(referenceCommand())
	return root
}

// escapeJSON serves every command that has --json, as that is read on a terminal too.
func escapeJSON(command *cobra.Command, _ []string) {
	if asJSON, _ := command.Flags().GetBool("json"); asJSON { // a command without the flag gives false
		command.SetOut(phrase.EscapingJSON(command.OutOrStdout()))
	}
}

// styleOf gives colour only to a terminal, and not under NO_COLOR.
func styleOf(out io.Writer) report.Style {
	return report.Style{Color: isTerminal(out) && os.Getenv("NO_COLOR") == ""}
}

func isTerminal(out io.Writer) bool { return isDevice(out) && os.Getenv("TERM") != "dumb" }

// isDevice reports a stream that is a terminal, or a file such as /dev/null.
func isDevice(stream any) bool {
	file, isFile := stream.(*os.File)
	if !isFile {
		return false
	}
	info, err := file.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// printable keeps a file's name or contents from driving the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune {
		if phrase.IsUnprintable(r) && r != '\n' && r != '\t' {
			return '?'
		}
		return r
	}, text)
}
