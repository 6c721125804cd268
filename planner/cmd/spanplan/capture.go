package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/scenario"
)

func captureCommand() *cobra.Command {
	var options capture.Options
	var output string
	var withoutPending bool
	command := &cobra.Command{
		Use:   "capture",
		Short: "Print the cluster's state as one terminal log",
		Long: `Run LSF's read-only commands, three at a time and through no shell, and print
what planning needs of their output as one log. It has no job's command or paths.
A command that is missing, fails or hangs becomes a note. Without the hosts, the
queues or the jobs, the exit status is 2, and -o leaves its file as it was.
-o replaces only an empty file or an earlier capture. A new file has mode 0640.`,
		Example: "  spanplan capture -o /var/lib/spanplan/cluster.txt\n  spanplan capture | spanplan triage -",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options.Pending, options.Finished = !withoutPending, true
			if output != "" && output != "-" {
				return leftAsItWas(output, saveCapture(command, options, output))
			}
			captured, err := runCapture(command, options)
			if err != nil {
				return err
			}
			if isTerminal(command.OutOrStdout()) {
				captured.Log = printable(captured.Log)
			}
			if err := printText(command.OutOrStdout(), captured.Log, exitFits); err != nil || captured.Unfit() == nil {
				return err
			}
			return fmt.Errorf("the capture is not whole: %w", captured.Unfit())
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "a `file` to write, whole or not at all")
	command.Flags().BoolVar(&withoutPending, "no-pending", false, "leave out the pending jobs")
	addTimeout(command, &options.Timeout)
	return command
}

// saveCapture leaves the file alone if it is no capture, if the new one fails, or if that is worse than the old.
func saveCapture(command *cobra.Command, options capture.Options, path string) error {
	if _, err := earlierCapture(path); err != nil {
		return err
	}
	captured, err := runCapture(command, options)
	if err != nil {
		return err
	}
	// The commands may take minutes, so the file is read again.
	earlier, err := earlierCapture(path)
	if err != nil {
		return err
	}
	if err := captured.CheckReplaces(earlier, scenario.StaleAfter); err != nil {
		return err
	}
	return replaceFile(path, []byte(captured.Log))
}

// earlierCapture reads the file that -o names, and refuses one that holds anything but a capture.
func earlierCapture(path string) (string, error) {
	if info, err := plainFile(path); info == nil {
		return "", err
	}
	reader := files{}
	text := reader.cluster(path)
	if reader.err != nil {
		return "", reader.err
	}
	// A comment of someone's own may start with the same words, but has no time after them.
	made, _ := capture.TimeOf(text)
	if made.IsZero() && strings.TrimSpace(text) != "" {
		return "", errors.New("it is not a capture, and -o replaces nothing else. Name another file, or remove it")
	}
	return text, nil
}
