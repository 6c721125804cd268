package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/spanplan/spanplan/planner"
	"github.com/spanplan/spanplan/planner/report"
)

func scoreCommand() *cobra.Command {
	var asJSON bool
	var options planner.ScoreOptions
	command := &cobra.Command{
		Use:   "score [flags] EARLIER LATER",
		Short: "Measure how right the start times are on your cluster, from two captures",
		Long: `Forecast from one capture, and compare that with the starts that a later one shows.

Take the first while jobs pend, and the second once a good many have started.
LSF forgets a finished job after CLEAN_PERIOD (an hour, unless the site has set it),
so wait no longer than that, or the short jobs cannot be compared.

The result has no name of a user, host, queue or job, and no job id, unless you
give --names. The exit status is 0, or 2 if the captures cannot be compared.`,
		Example: `  spanplan capture -o earlier.txt
  sleep 3000; spanplan capture -o later.txt
  spanplan score earlier.txt later.txt`,
		RunE: func(command *cobra.Command, args []string) error {
			earlier, later, err := loadCaptures(command, args)
			if err != nil {
				return err
			}
			meter := newMeter(command.ErrOrStderr(), "started in the forecast")
			options.Progress = meter.show
			score, err := planner.Score(command.Context(), earlier, later, options)
			meter.clear()
			switch out := command.OutOrStdout(); {
			case err != nil:
				return err
			case asJSON:
				return printJSON(out, score, exitFits)
			default:
				return printText(out, report.Score(score, styleOf(out)), exitFits)
			}
		},
	}
	command.Flags().BoolVar(&asJSON, "json", false, "print the score as JSON")
	command.Flags().BoolVar(&options.Names, "names", false, "name the queues, and the jobs and users of the misses")
	return command
}

func loadCaptures(command *cobra.Command, paths []string) (earlier, later *planner.Snapshot, err error) {
	if len(paths) != 2 {
		return nil, nil, errors.New("score takes two captures, the earlier first (see spanplan score --help)")
	}
	files := &files{stdin: command.InOrStdin()}
	first, err := files.loader(paths[0])
	if err != nil {
		return nil, nil, err
	}
	second, err := files.loader(paths[1])
	if err != nil {
		return nil, nil, err
	}
	return first.Read(), second.Read(), nil
}
