package main

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/internal/capture"
	"github.com/spanplan/spanplan/planner/report"
	"github.com/spanplan/spanplan/planner/result"
)

func availableCommand() *cobra.Command {
	inputs := inputFlags{anyFiles: true, forUser: true, needs: capture.Options{ForTime: true}}
	var parts planner.AvailableParts
	var asJSON, full bool
	command := &cobra.Command{
		Use:   "available [flags] [FILE…] [-- bsub OPTIONS]",
		Short: "Show the largest jobs that you can get in each queue, and the waits",
		Long: `Show, for each queue that takes you, the largest job that starts now, the largest
that can ever start, and how long some sizes would wait. Options after -- narrow the
question: memory, a select, a span, GPUs, -W or -q. A single queue is shown with its
bsub lines and its map of waits. It asks LSF itself, unless a file gives the hosts.
The exit status is 3 if no queue takes such a job.`,
		Example: `  spanplan available
  spanplan available --cluster cluster.txt -- bsub -R 'rusage[mem=2G]'
  spanplan available cluster.log --queue short`,
		RunE: func(command *cobra.Command, args []string) error {
			in, snapshot, err := inputs.load(command, args)
			if err != nil {
				return err
			}
			meter := newMeter(command.ErrOrStderr(), "started in the forecast")
			a, err := snapshot.WithProgress(meter.show).AvailableContext(command.Context(), in.Job, parts)
			meter.clear()
			if err != nil {
				return err
			}
			out := command.OutOrStdout()
			if asJSON {
				return printJSON(out, a, availableStatus(a))
			}
			text := report.Available(a, in, styleOf(out), full, "add --queue NAME, or --full")
			return printText(out, text, availableStatus(a))
		},
	}
	inputs.addTo(command)
	command.Flags().StringVar(&parts.Queue, "queue", "", "show only the queue of this `name`")
	command.Flags().BoolVar(&full, "full", false,
		"show every queue with its bsub lines and its map, and why others are left out")
	command.Flags().BoolVar(&parts.OnlySizes, "no-time", false, "leave out the waits, which take a forecast")
	command.Flags().BoolVar(&asJSON, "json", false, "print the answer as JSON")
	return command
}

func availableStatus(a result.Available) exitStatus {
	switch {
	case slices.ContainsFunc(a.Diagnostics, isError):
		return exitInvalid
	case len(a.Queues) == 0:
		return exitOf[result.Rejected]
	}
	return exitOf[result.Fits]
}
