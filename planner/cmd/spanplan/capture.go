package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/scenario"
	"github.com/spf13/cobra"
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
queues or the jobs, the exit status is 2, and -o leaves its file as it was.`,
		Example: "  spanplan capture -o /var/lib/spanplan/cluster.txt\n  spanplan capture | spanplan triage -",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			options.Pending, options.Finished = !withoutPending, true
			captured, err := runCapture(command, options)
			switch {
			case output != "":
				return saveCapture(output, captured, err)
			case err != nil:
				return err
			case isTerminal(command.OutOrStdout()):
				captured.Log = printable(captured.Log)
			}
			if err := printText(command.OutOrStdout(), captured.Log, exitFits); err != nil || captured.Unfit() == nil {
				return err
			}
			return fmt.Errorf("the capture is not whole: %w", captured.Unfit())
		},
	}
	command.Flags().StringVarP(&output, "output", "o", "", "a `file` to replace, whole or not at all")
	command.Flags().BoolVar(&withoutPending, "no-pending", false, "leave out the pending jobs")
	addTimeout(command, &options.Timeout)
	return command
}

// saveCapture leaves the file alone if the capture failed, or is worse than what the file has.
func saveCapture(path string, captured capture.Capture, failure error) error {
	if failure == nil {
		failure = captured.CheckReplaces((&files{}).cluster(path), scenario.StaleAfter)
	}
	if failure != nil {
		return fmt.Errorf("%s is left as it was: %w", path, failure)
	}
	return replaceFile(path, []byte(captured.Log))
}

// replaceFile writes beside a file and then renames, so that a reader never sees half of it. It keeps the file's mode.
func replaceFile(path string, data []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, missing := os.Stat(path)
	if missing == nil && !old.Mode().IsRegular() {
		return fmt.Errorf("%s is not a plain file", path)
	}
	file, err := os.OpenFile(path+"."+rand.Text()+".tmp", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(file.Name()) }() // it is gone after the rename
	if missing == nil {
		err = file.Chmod(old.Mode().Perm())
	}
	_, writing := file.Write(data)
	if err := errors.Join(err, writing, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func whyCommand() *cobra.Command {
	var inputs inputFlags
	var output planOutput
	command := &cobra.Command{
		Use:     "why JOBID",
		Short:   "Say why a job pends, asking LSF itself",
		Long:    "Say why a job pends. It is plan --live --job-id JOBID; with --cluster, that file is used instead of LSF.",
		Example: "  spanplan why 4410\n  spanplan why '4410[3]' --ticket",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			inputs.jobID = args[0]
			inputs.cluster.live = inputs.cluster.file == ""
			in, snapshot, err := inputs.load(command, nil)
			if err != nil {
				return err
			}
			return output.print(command, in, snapshot)
		},
	}
	inputs.addSiteFlags(command)
	output.addTo(command)
	return command
}
